"""Stores new games with their seats, under names that tell them from their players' others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils import translation

from games.languages import ENGLISH
from games.models import Game, Player, Seat
from games.rules import Side

Seating = Mapping[Side, Sequence[Player]]
_Name = tuple[int, str, frozenset[str]]  # a reader's id, a title, and the other side's names


def store(tables: Sequence[tuple[Game, Seating]]) -> list[Seat]:
    """Their deals are stored already. It takes a few queries, however many games there are."""
    for game, seating in tables:
        game.all_seats = [
            Seat(game=game, player=player, side=side, joined_at=game.created_at)
            for side, group in seating.items()
            for player in group
        ]
    games = [game for game, _ in tables]
    with translation.override(ENGLISH):
        _number_twins([game for game in games if not game.over])
    Game.objects.bulk_create(games)
    # SQLite before 3.35 does not return the ids of rows that are inserted together.
    ids = dict(Game.objects.filter(code__in=[x.code for x in games]).values_list("code", "id"))
    for game in games:
        game.pk = ids[game.code]
    return Seat.objects.bulk_create(seat for game in games for seat in game.all_seats)


def _number_twins(new: Sequence[Game]) -> None:
    people = {x.player_id for game in new for x in game.all_seats if not x.player.is_computer}
    running = Game.objects.filter(state__in=Game.RUNNING, seats__player__in=people)
    earlier = running.select_related("round__club").in_bulk()
    for game in earlier.values():
        game.all_seats = []
    for seat in Seat.objects.filter(game__in=running).select_related("player"):
        if seat.game_id in earlier:  # a game may have begun between the two queries
            earlier[seat.game_id].all_seats.append(seat)
    highest: dict[_Name, int] = defaultdict(int)
    for game in (*earlier.values(), *new):
        names = _names_of(game)
        if game.pk is None:
            game.twin = 1 + max((highest[name] for name in names), default=0)
        for name in names:
            highest[name] = max(highest[name], game.twin)


def _names_of(game: Game) -> list[_Name]:
    """How the game reads to each person in it."""
    sides = {side: frozenset(map(str, game.players(side))) for side in Side}
    people = (seat for seat in game.seated if not seat.player.is_computer)
    return [(x.player_id, str(game.plain_title), sides[Side(x.side).other]) for x in people]
