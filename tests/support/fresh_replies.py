"""Model-labelled replies that were written without sight of the lexicons."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import games.replies.commands  # noqa: F401  (the reader knows those that are declared)
from games.inbound import mime
from games.inbound.quotes import OurCopy
from games.inbound.typed_text import extract_typed_text
from games.reading import reader
from games.reading.inputs import ReadingContext
from games.reading.results import Understood
from games.rules import Guess, Resign, Undo, write_move
from tests.support import deals
from tests.support.mail import letter

FOLDER = Path(__file__).parent.parent / "languages"
SETS = ("replies", "replies-second", "replies-third")
BOARDS = {
    "de": "ZUG HUND STRASSE KÄSE MOND APFEL BRÜCKE LÖWE WALD BERG ARZT SCHULE GABEL TISCH FENSTER"
    " WOLKE KIRCHE BLUME KATZE SONNE BANK SCHLOSS BALL FEUER INSEL",
    "es": "TREN PERRO CALLE QUESO LUNA MANZANA PUENTE LEÓN BOSQUE MONTE MÉDICO ESCUELA TENEDOR MESA"
    " VENTANA NUBE IGLESIA FLOR GATO SOL BANCO CASTILLO PELOTA FUEGO ISLA",
    "fr": "TRAIN CHIEN RUE FROMAGE LUNE POMME PONT LION FORÊT MONTAGNE MÉDECIN ÉCOLE FOURCHETTE"
    " TABLE FENÊTRE NUAGE ÉGLISE FLEUR CHAT SOLEIL BANQUE CHÂTEAU BALLON FEU ÎLE",
}


class Exchange(NamedTuple):
    at_once: str
    proposed: str
    after_yes: str
    named: tuple[str, ...]


def cases_in(name):
    lines = (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def reading_of(case, **situation):
    code, phase = case["language"], case["phase"]
    board = tuple(BOARDS[code].split()) if code in BOARDS else deals.WORDS
    writer, partner = ("alice", "bob") if phase == "clue" else ("bob", "alice")
    context = ReadingContext(
        board,
        board,
        guessing=phase != "clue",
        cluing=phase == "clue",
        may_stop=phase == "more",
        own_names=frozenset([writer]),
        other_names=frozenset([writer, partner]),
        asked=phase == "question",
        asked_moves=(Guess(board[0]),) if phase == "question" else (),
        language=code,
        board_language=code,
    )
    context = replace(context, **situation)
    mail = mime.parse(letter(f"{writer}@example.org", case["typed"]).as_bytes())
    return reader.read(extract_typed_text(mail, OurCopy(), context.own_names), context)


def done_at_once(case):
    reading, asked = reading_of(case), case["phase"] == "question"
    if not isinstance(reading, Understood):
        return "nothing"
    moves = deals.shorthand(map(write_move, reading.moves))
    if reading.moves in ((Resign(),), (Undo(),)):
        return f"command:{moves}"
    commands = [f"command:{command.verb}" for command in reading.commands]
    return moves or (asked and reading.assent) or ", ".join(commands) or "nothing"


def moves_of(case):
    """Whether the reply's moves are played at once, and what they are."""
    reading = reading_of(case)
    return isinstance(reading, Understood), deals.shorthand(map(write_move, reading.moves))


def converse(case):
    """What a reply of Bill Archer's plays at once, proposes, plays after his yes, and names."""
    names = {"own_names": frozenset(["bill", "archer"]), "other_names": frozenset(["alice"])}
    first = reading_of(case, **names)
    moves = deals.shorthand(map(write_move, first.moves))
    if isinstance(first, Understood):
        return Exchange(moves, "", "", first.named)
    asked = {"asked": True, "asked_moves": first.moves, "asked_hashes": first.signature_hashes}
    yes = reading_of({**case, "typed": case.get("yes", "yes")}, **names, **asked)
    named = (*first.named, *(first.problem.words if first.problem else ()))
    firm = isinstance(yes, Understood) or (yes.plain_yes and not yes.moves)
    return Exchange("", moves, moves if yes.assent == "yes" and firm else "", named)
