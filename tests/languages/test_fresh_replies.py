"""Model-labelled replies that were written without sight of the lexicons."""

import json
from collections import Counter
from pathlib import Path

import pytest

from games.inbound import mime
from games.inbound.extraction.extractor import extract_typed_text
from games.inbound.extraction.quotes import OurCopy
from games.inbound.reading import reader
from games.inbound.reading.inputs import ReadingContext
from games.inbound.reading.results import Understood
from games.rules import Guess, Resign, Undo, fold, write_move
from tests.support import deals
from tests.support.mail import letter

BOARDS = {
    "de": "ZUG HUND STRASSE KÄSE MOND APFEL BRÜCKE LÖWE WALD BERG ARZT SCHULE GABEL TISCH FENSTER"
    " WOLKE KIRCHE BLUME KATZE SONNE BANK SCHLOSS BALL FEUER INSEL",
    "es": "TREN PERRO CALLE QUESO LUNA MANZANA PUENTE LEÓN BOSQUE MONTE MÉDICO ESCUELA TENEDOR MESA"
    " VENTANA NUBE IGLESIA FLOR GATO SOL BANCO CASTILLO PELOTA FUEGO ISLA",
    "fr": "TRAIN CHIEN RUE FROMAGE LUNE POMME PONT LION FORÊT MONTAGNE MÉDECIN ÉCOLE FOURCHETTE"
    " TABLE FENÊTRE NUAGE ÉGLISE FLEUR CHAT SOLEIL BANQUE CHÂTEAU BALLON FEU ÎLE",
}


def cases_in(name):
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def reading_of(case):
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


@pytest.mark.parametrize("name", ["replies", "replies-second", "replies-third"])
@pytest.mark.parametrize("code", BOARDS)
def test_no_reply_plays_a_wrong_move_and_nine_in_ten_are_read_as_labelled(code, name):
    cases = [case for case in cases_in(name) if case["language"] == code]
    read = [(case["typed"], case["expect"], done_at_once(case)) for case in cases]
    missed = [one for one in read if fold(one[1]) != fold(one[2])]
    print(f"{code} {name}: {len(cases) - len(missed)} of {len(cases)}", *missed, sep="\n")
    assert [one for one in missed if one[2] not in ("nothing", "no")] == []
    assert len(cases) >= 40 and len(missed) <= len(cases) / 10


def test_guesses_that_are_reordered_or_taken_back_are_never_played_wrongly():
    counts = Counter()
    for case in cases_in("replies-order"):
        reading = reading_of(case)
        moves = deals.shorthand(map(write_move, reading.moves))
        done = "played" if isinstance(reading, Understood) else "proposed"
        how = "rightly" if fold(moves) == fold(case["expect"]) else "wrongly"
        counts[f"{case['kind']}: {done} {how}" if moves else f"{case['kind']}: no move"] += 1
    print(*sorted(counts.items()), sep="\n")
    assert counts["plain: played wrongly"] == counts["tricky: played wrongly"] == 0
    assert counts["plain: played rightly"] >= 89 and counts["tricky: proposed wrongly"] <= 24
