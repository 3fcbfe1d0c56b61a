"""A few figures about a team. Only finished games count, so they give nothing away."""

from typing import NamedTuple

from django.db.models import Count, Max, Q

from games.models import Game, Team
from games.rules import Mark, Turn
from games.text import listed

RECENT = 100  # the figures about clues need a replay, so they cover this many games


class BestClue(NamedTuple):
    clue: str
    by: str
    found: list[str]
    game: str


class Figures(NamedTuple):
    played: int
    wins: int
    best_score: int | None
    words_per_clue: float | None
    best_clue: BestClue | None
    only_latest: int  # 0 when the figures about clues cover every game


class _Clue(NamedTuple):
    game: Game
    turn: int
    found: list[str]


def of(team: Team) -> Figures:
    finished = team.games.exclude(state__in=Game.RUNNING)
    totals = finished.aggregate(
        played=Count("id"), wins=Count("id", Q(state="won")), best_score=Max("score")
    )
    recent = list(finished.order_by("-id").values_list("id", flat=True)[:RECENT])
    games = Game.load_all(recent)
    clues = [
        _Clue(game, index, _found(turn))
        for game in map(games.__getitem__, recent)
        for index, turn in enumerate(game.duet.position.turns)
    ]
    best = max((clue for clue in clues if clue.found), key=lambda c: len(c.found), default=None)
    return Figures(
        **totals,
        words_per_clue=sum(len(clue.found) for clue in clues) / len(clues) if clues else None,
        best_clue=_credited(best) if best else None,
        only_latest=RECENT if totals["played"] > RECENT else 0,
    )


def _credited(clue: _Clue) -> BestClue:
    game = clue.game
    turn = game.duet.position.turns[clue.turn]
    givers = game.movers(game.moves.all())[clue.turn, turn.giver]
    by = listed(str(seat.player) for seat in givers)
    return BestClue(turn.clue, by, clue.found, game.code)


def _found(turn: Turn) -> list[str]:
    return [guess.word for guess in turn.guesses if guess.result is Mark.AGENT]
