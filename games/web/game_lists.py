"""Lists of games, a page at a time. They hold only what both sides know."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import QueryDict

from games.models import Game, Move, Player, Seat
from games.rules import Phase
from games.text import listed

PER_PAGE = 12


class GameRow(NamedTuple):
    code: str
    title: str
    company: str
    status: str
    tone: str  # mine, theirs, won or lost
    for_fun: bool
    at: datetime


class Listing(NamedTuple):
    items: Sequence[Any]
    parameter: str  # the one in the query that turns its pages
    number: int
    pages: int

    @property
    def page_links(self) -> list[tuple[str, str]]:
        return [
            (label, f"?{self.parameter}={number}#{self.parameter}")
            for label, number in (("Previous", self.number - 1), ("Next", self.number + 1))
            if 1 <= number <= self.pages
        ]


def paged(items: Any, parameter: str, query: QueryDict, size: int = PER_PAGE) -> Listing:
    page = Paginator(items, size).get_page(query.get(parameter))
    return Listing(list(page), parameter, page.number, page.paginator.num_pages)


def running(games: QuerySet[Game], reader: Player, query: QueryDict) -> Listing:
    seat = Seat.objects.filter(game=OuterRef("pk"), player=reader, left_at=None)
    waits = Exists(seat.filter(side="a", game__to_move__startswith="a")) | Exists(
        seat.filter(side="b", game__to_move__endswith="b")
    )
    last = Move.objects.filter(game=OuterRef("pk"), number=OuterRef("move_count")).values("at")
    ordered = games.filter(state__in=Game.RUNNING).alias(waits=waits)
    ordered = ordered.annotate(moved_at=Subquery(last))  # waking a game changes `active_at` too
    return _entries(paged(ordered.order_by("-waits", "-active_at", "-id"), "games", query), reader)


def finished(games: QuerySet[Game], reader: Player, query: QueryDict) -> Listing:
    ordered = games.exclude(state__in=Game.RUNNING).order_by("-active_at", "-id")
    return _entries(paged(ordered, "history", query), reader)


def _entries(games: Listing, reader: Player) -> Listing:
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(game__in=games.items, left_at=None).select_related("player"):
        seats[seat.game_id].append(seat)
    return games._replace(items=[_entry(game, seats[game.pk], reader) for game in games.items])


def _entry(game: Game, seats: list[Seat], reader: Player) -> GameRow:
    company = listed(str(seat.player) for seat in seats if seat.player_id != reader.pk)
    movers = [seat.player for seat in seats if seat.side in game.to_move]
    move = "clue" if game.state == Phase.CLUE else "guess"
    if game.over:
        status, tone = "Lost" if game.score is None else f"Won, score {game.score}", game.state
    elif reader in movers:
        status, tone = f"Your {move}", "mine"
    else:
        status, tone = f"Waiting for {listed(map(str, movers), 'or')}", "theirs"
    for_fun = bool(game.mission and not game.city)
    at = vars(game).get("moved_at") or game.active_at
    return GameRow(game.code, game.title, company, status, tone, for_fun, at)
