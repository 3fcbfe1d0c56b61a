"""Lists of games, a page at a time. They hold only what both sides know."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.models import Game, Map, Move, Player, Seat
from games.rules import Phase
from games.text import listed

PER_PAGE = 12
_PAGES_OF = {
    "games": gettext_lazy("Pages of games"),
    "history": gettext_lazy("Pages of history"),
    "teams": gettext_lazy("Pages of teams"),
    "notes": gettext_lazy("Pages of notes"),
    "rounds": gettext_lazy("Pages of reports"),
    "maps": gettext_lazy("Pages of maps"),
}


class GameRow(NamedTuple):
    code: str
    title: str
    company: str
    status: str
    tone: str  # mine, theirs, won or lost
    for_fun: bool
    on_old_map: bool
    at: datetime


class Listing(NamedTuple):
    items: Sequence[Any]
    parameter: str  # the one in the query that turns its pages
    number: int
    pages: int

    @property
    def label(self) -> str:
        return str(_PAGES_OF[self.parameter])

    @property
    def page_links(self) -> list[tuple[str, str]]:
        previous, following = pgettext("page", "Previous"), pgettext("page", "Next")
        return [
            (label, f"?{self.parameter}={number}#{self.parameter}")
            for label, number in ((previous, self.number - 1), (following, self.number + 1))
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
    ordered = _with_maps(games).filter(state__in=Game.RUNNING).alias(waits=waits)
    ordered = ordered.annotate(moved_at=Subquery(last))  # waking a game changes `active_at` too
    return _entries(paged(ordered.order_by("-waits", "-active_at", "-id"), "games", query), reader)


def finished(games: QuerySet[Game], reader: Player, query: QueryDict) -> Listing:
    ordered = _with_maps(games).exclude(state__in=Game.RUNNING).order_by("-active_at", "-id")
    return _entries(paged(ordered, "history", query), reader)


def _with_maps(games: QuerySet[Game]) -> QuerySet[Game]:
    newer = Map.objects.filter(team=OuterRef("team"), number__gt=OuterRef("map__number"))
    return games.select_related("round__club").annotate(on_old_map=Exists(newer))


def _entries(games: Listing, reader: Player) -> Listing:
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(game__in=games.items, left_at=None).select_related("player"):
        seats[seat.game_id].append(seat)
    return games._replace(items=[_entry(game, seats[game.pk], reader) for game in games.items])


def _entry(game: Game, seats: list[Seat], reader: Player) -> GameRow:
    company = listed(str(seat.player) for seat in seats if seat.player_id != reader.pk)
    movers = [seat.player for seat in seats if seat.side in game.to_move]
    if game.over:
        won = _("Won, score %(score)s") % {"score": game.score}
        status, tone = pgettext("a game", "Lost") if game.score is None else won, game.state
    elif reader in movers:
        clue, guess = pgettext("your turn", "Your clue"), pgettext("your turn", "Your guess")
        status, tone = clue if game.state == Phase.CLUE else guess, "mine"
    else:
        names = listed(map(str, movers), "or")
        status, tone = _("Waiting for %(names)s") % {"names": names}, "theirs"
    for_fun = bool(game.mission and not game.city)
    at = vars(game).get("moved_at") or game.active_at
    return GameRow(
        game.code, game.title, company, status, tone, for_fun, vars(game)["on_old_map"], at
    )
