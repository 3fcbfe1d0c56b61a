"""A finished game, one move at a time, with both keys."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules import Clue, Duet, Foul, Guess, Phase, Position, Side, Stop, Undo
from games.rules.moves import SideMove
from games.rules.reasons import Rationale
from games.text import Code, Joint
from games.web.game import board
from games.web.game.board import Card
from games.wording import Scene, grid, reasons, story
from games.wording.scene import about, by_subject


class Recap(Code):
    GAVE_FOR = by_subject(
        "{who} gave the clue {clue}, meant for {words}.",
        "You gave the clue {clue}, meant for {words}.",
    )
    GUESSED = by_subject("{who} guessed {word}: {result}.", "You guessed {word}: {result}.")
    GUESSED_IN_SUDDEN_DEATH = by_subject(
        "{who} guessed {word} in sudden death: {result}.",
        "You guessed {word} in sudden death: {result}.",
    )
    STOPPED = by_subject("{who} stopped there.", "You stopped there.")
    FOUL = by_subject("{who} called a foul.", "You called a foul.")
    WITHDREW = by_subject("{who} withdrew that clue.", "You withdrew that clue.")
    RESIGNED = by_subject("{who} resigned.", "You resigned.")


class OpenCard(NamedTuple):
    card: Card  # picked, if this step guessed it
    top: grid.Look  # on side a's key
    bottom: grid.Look
    meant: bool


def describe(
    scene: Scene, start: Duet, moves: Sequence[SideMove], step: int | None, why: Sequence[Rationale]
) -> dict[str, object]:
    """The game after `step` moves; without one, at its end."""
    last = len(moves)
    step = last if step is None else min(step, last)
    duets = list(accumulate(moves, lambda duet, move: duet.play(*move), initial=start))
    duet, latest = duets[step], moves[step - 1] if step else None
    position = duet.position
    sudden_death = next(
        (number for number, d in enumerate(duets) if d.position.phase is Phase.SUDDEN_DEATH),
        last + 1,
    )
    in_a_turn = duet.meanings and step < sudden_death
    picked = latest[1].word if latest and isinstance(latest[1], Guess) else ""
    undone = {number for number, (side, move) in enumerate(moves) if move == Undo()}
    clue_steps = [
        number
        for number, (side, move) in enumerate(moves, 1)
        if isinstance(move, Clue) and number not in undone
    ]
    lines = board.lines(scene)
    caption = _caption(scene, duet, latest) if latest else _("The board as it was dealt.")
    if step == sudden_death:
        caption += " " + _("Sudden death begins.")
    return {
        "score": scene.position.score,
        "won": scene.position.phase is Phase.WON,
        "ending": story.latest(scene)[-1],
        "step": step,
        "last": last,
        "steps": [
            ("first", pgettext("replay button", "Start"), 0, step > 0),
            ("back", pgettext("replay button", "Back"), max(step - 1, 0), step > 0),
            ("next", pgettext("replay button", "Next"), min(step + 1, last), step < last),
            ("last", pgettext("replay button", "End"), last, step < last),
        ],
        "caption": caption,
        "reasons": reasons.worded(reason for reason in why if reason.step == step > 0),
        "hindsight": reasons.in_hindsight(why),
        "hindsight_title": reasons.Explanation.HINDSIGHT(),
        "clue": position.turns[-1].clue if in_a_turn else "",
        "rows": board.rows(cards(duet, picked, duet.meanings[-1] if in_a_turn else ())),
        "meter": board.meter(position, start.position.bank.turns),
        "turns": [
            (line, number, step < sudden_death and len(position.turns) == index)
            for index, (line, number) in enumerate(zip(lines, clue_steps, strict=False), 1)
        ]
        + [(line, sudden_death, step >= sudden_death) for line in lines[len(clue_steps) :]],
    }


def cards(duet: Duet, picked: str = "", meant: Sequence[str] = ()) -> list[OpenCard]:
    tops, bottoms = (grid.key_face(duet, side, frozenset()) for side in Side)
    return [
        OpenCard(
            Card(word, _look(duet.position, word), picked=word == picked),
            top,
            bottom,
            word in meant,
        )
        for (word, top), (_word, bottom) in zip(tops, bottoms, strict=True)
    ]


def _look(position: Position, word: str) -> grid.Look:
    if word in position.found:
        return grid.FOUND
    return grid.TRIED if any((side, word) in position.missed for side in Side) else grid.OPEN


def _caption(scene: Scene, duet: Duet, latest: SideMove) -> str:
    side, move = latest
    position = duet.position
    in_a_turn = isinstance(move, Clue | Guess | Stop) and not position.last_chances
    leavers = scene.leavers.get((len(position.turns) - 1, side), ()) if in_a_turn else ()
    who = Joint.LIST(items=leavers) or scene.who(side)
    match move:
        case Clue(meant=meant):
            code = Recap.GAVE_FOR if meant else story.Story.GAVE
            return about(who, code, clue=move, words=meant)
        case Guess(word):
            guessed = (position.last_chances or position.turns[-1].guesses)[-1]
            code = Recap.GUESSED_IN_SUDDEN_DEATH if position.last_chances else Recap.GUESSED
            return about(who, code, word=word, result=story.RESULTS[guessed.result])
        case Stop():
            return about(who, Recap.STOPPED)
        case Foul():
            return about(who, Recap.FOUL)
        case Undo():
            return about(who, Recap.WITHDREW)
    return about(who, Recap.RESIGNED)
