"""One reader's view of a game, cut into the pieces that templates print."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.models import Game, Player
from games.rules import AGENTS, GRID, Guessed, Mark, Phase, Position, Side, find_fault
from games.rules.moves import Foul, Stop, Undo
from games.text import listed
from games.wording import Scene, grid, story
from games.wording.grid import Look
from games.wording.instructions import HOUSE_RULES, current_task
from games.wording.story import RESULTS

ACROSS = 5
AnyCard = TypeVar("AnyCard")


@dataclass(frozen=True, slots=True)
class Sidelines(Scene):
    """The scene for a team member without a seat. Its key is blank, and it names both sides."""

    first: str = ""  # everyone on side a

    def who(self, side: Side) -> str:
        return self.first if side is Side.A else self.partner


def scene_for(game: Game, player: Player) -> Scene:
    if scene := game.scene_for(player):
        return scene
    blank = replace(game.duet.view(Side.A), face=Mark.BYSTANDER * GRID)
    first, second = map(game.names, Side)
    return Sidelines(blank, game.title, second, leavers=game.leavers, first=first)


class Card(NamedTuple):
    word: str
    look: Look
    guessable: bool = False
    picked: bool = False


class Meter(NamedTuple):
    tokens: list[str]  # mistake, check or spent
    turns: int
    mistakes: int
    found: int
    agents: int = AGENTS


class ClueRow(NamedTuple):
    clue: str
    by: str
    guesses: list[tuple[str, str, str]]  # each word, and what it was: as a class, and in words
    fouled: bool = False
    meant: tuple[str, ...] = ()


def meter(position: Position, full: int) -> Meter:
    bank = position.bank
    tokens = ["mistake"] * bank.mistakes + ["check"] * bank.checks + ["spent"] * (full - bank.turns)
    return Meter(tokens, bank.turns, bank.mistakes, len(position.found))


def lines(scene: Scene) -> list[ClueRow]:
    position, revealed = scene.position, scene.view.revealed
    clues = [
        ClueRow(
            turn.clue,
            scene.giver(turn),
            _results(turn.guesses),
            turn.fouled,
            revealed.meanings[index] if revealed else (),
        )
        for index, turn in enumerate(position.turns)
    ]
    last = position.last_chances
    return clues + [
        ClueRow(_("Sudden death"), _for(scene, side), _results(g for g in last if g.side is side))
        for side in dict.fromkeys(guess.side for guess in last)
    ]


def _for(scene: Scene, side: Side) -> str:
    if isinstance(scene, Sidelines) or side is not scene.view.side:
        return pgettext("sudden death", "for %(names)s") % {"names": scene.who(side)}
    if scene.has_teammates:
        return pgettext("sudden death", "for your side")
    return pgettext("sudden death", "for you")


def _results(guesses: Iterable[Guessed]) -> list[tuple[str, str, str]]:
    return [(g.word, g.result.name.lower(), str(RESULTS[g.result])) for g in guesses]


def rows(cards: Sequence[AnyCard]) -> list[Sequence[AnyCard]]:
    return [cards[start : start + ACROSS] for start in range(0, len(cards), ACROSS)]


def describe_running(scene: Scene, full_bank: int, pick: str) -> dict[str, object]:
    """`pick` is the word that waits to be confirmed as a guess."""
    position = scene.position
    public = {
        "meter": meter(position, full_bank),
        "lines": lines(scene),
        "house_rules": [(rule, HOUSE_RULES[rule]) for rule in sorted(position.house_rules)],
    }
    return public | (_watching(scene) if isinstance(scene, Sidelines) else _playing(scene, pick))


def _playing(scene: Scene, pick: str) -> dict[str, object]:
    view, position, task = scene.view, scene.position, current_task(scene)
    cells = grid.board(view)
    guessable = position.open_to(view.side) if view.must_guess else ()
    pick = pick if pick in guessable else ""
    own_clues = [turn.word for turn in position.turns if turn.giver is view.side]
    return {
        "news": story.latest(scene),
        "twist": story.twist(scene),
        "clue": position.turns[-1].clue if position.phase is Phase.GUESS else "",
        "task": task,
        "headline": _headline(scene, task.headline),
        "rows": rows([Card(word, look, word in guessable, word == pick) for word, look in cells]),
        "legend": grid.legend(cells),
        "pick": pick,
        "shows_key": grid.shows_key(view),
        "agents": view.own(Mark.AGENT),
        "assassins": view.own(Mark.ASSASSIN),
        "can_stop": find_fault(position, view.side, Stop()) is None,
        "can_foul": find_fault(position, view.side, Foul()) is None,
        "can_undo": find_fault(position, view.side, Undo()) is None,
        "silent": position.silent,
        "draft": f"{len(own_clues)}{':again' if position.withdrawn else ''}",
        "last_clue": own_clues[-1] if own_clues else "",
        "partner": scene.partner,
    }


def _headline(scene: Scene, by_mail: str) -> str:
    """A mail tells a guesser who is under way what to reply. A page has buttons for that."""
    position = scene.position
    if position.phase is Phase.GUESS and scene.view.must_guess and position.turns[-1].guesses:
        turn = position.turns[-1]
        return ngettext(
            "%(clue)s: %(count)s agent found. Guess on, or stop?",
            "%(clue)s: %(count)s agents found. Guess on, or stop?",
            len(turn.guesses),
        ) % {"clue": turn.clue, "count": len(turn.guesses)}
    return by_mail


def _watching(scene: Scene) -> dict[str, object]:
    position = scene.position
    looks = {word: grid.TRIED for _side, word in position.missed}
    looks |= dict.fromkeys(position.found, grid.FOUND)
    cells = [grid.Cell(word, looks.get(word, grid.OPEN)) for word in position.words]
    movers = listed(map(scene.who, position.to_move), "or")
    clue, guess = _("Waiting for %(names)s to give a clue"), _("Waiting for %(names)s to guess")
    return {
        "headline": (clue if position.phase is Phase.CLUE else guess) % {"names": movers},
        "rows": rows([Card(*cell) for cell in cells]),
        "legend": grid.legend(cells),
    }
