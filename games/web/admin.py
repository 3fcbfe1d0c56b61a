"""Django's admin, read-only, and safe to show to a host who is also playing."""

import html
import re
from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponseRedirect
from django.urls import URLPattern, URLResolver, reverse
from django.utils.html import format_html

from games.inbound import mime
from games.models import (
    Alias,
    Deal,
    EarlierDetail,
    Game,
    Inbound,
    Outbound,
    Player,
    Round,
    Seat,
    Witness,
)
from games.rules import Phase, fold
from games.text import addresses, one_line
from games.text.addresses import COMPUTER, TOKEN_LENGTH
from games.text.redaction import redact

SEALED = "Sealed while a game that it may be about is running."
WORDS_IN_A_LINE, WORDS_IN_ALL = 3, 8  # of one board, by which a pasted key is known
LONGEST = 50_000
_TAG = re.compile(r"<[^<>]*>")
_LINE_END = re.compile(r"<(?:br|/p|/div|/tr|/h\d)\b[^<>]*>", re.IGNORECASE)
# A mail app may have wrapped and quoted a line in the middle of a secret.
_WRAPPED = re.compile(
    rf"(sign-in/|\+|duet\.|\[)(?:(?:\n[> ]*+)?[a-z2-7]){{{TOKEN_LENGTH}}}", re.IGNORECASE
)
_LINK = re.compile(r"(/(?:sign-in|unsubscribe)/)\S*", re.IGNORECASE)
_KEPT_PAGES = ("index", "login", "app_list", "jsi18n")

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    Pages = Paginator[Any]
else:
    ModelAdmin = admin.ModelAdmin
    Pages = Paginator

MOST_COUNTED = 5000


class CappedPages(Pages):
    """Counting every row of a large table takes longer than showing a page of it."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.values("pk")[:MOST_COUNTED].count())


class NewestFirst(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return ["-pk"]


class ReadOnly(ModelAdmin):
    actions = None
    sortable_by = ()
    paginator = CappedPages
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    search_fields = ("pk",)  # shows the box; `matching` does the search

    @abstractmethod
    def matching(self, term: str) -> Q:
        """The rows that a search for `term` finds."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = one_line(search_term)
        return queryset.filter(self.matching(term)) if term else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, which can spell out a key one mark at a time."""
        return lookup in {getattr(by, "parameter_name", f"{by}__exact") for by in self.list_filter}

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return NewestFirst

    def get_urls(self) -> list[URLPattern]:
        kept = ("_changelist", "_change")
        return [url for url in super().get_urls() if (url.name or "").endswith(kept)]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


def address_is(field: str, term: str) -> Q:
    """Matches a whole address, local part or domain. A substring search could leak a token."""
    term = term.lower()
    if term.startswith("@"):
        return Q(**{f"{field}__endswith": term})
    return Q(**{field: term}) if "@" in term else Q(**{f"{field}__startswith": f"{term}@"})


def players_at(term: str) -> QuerySet[Player]:
    """Those whose main address, an alias or an earlier address matches."""
    match = address_is("email", term)
    others = Q(pk__in=Alias.objects.filter(match).values("player"))
    earlier = Q(pk__in=EarlierDetail.objects.filter(match).values("player"))
    return Player.objects.filter(match | others | earlier)


class InboundAdmin(ReadOnly):
    list_display = ("id", "received_at", "writer", "outcome", "game_code")
    list_filter = ("outcome",)
    fields = ("received_at", "writer", "outcome", "game_code", "tries", "contents")
    search_help_text = "A sender's address, its part before the @, an @domain, or a game's code."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Inbound]:
        return Inbound.objects.defer("raw", "detail", "token").annotate(code=_code())

    def matching(self, term: str) -> Q:
        game = Game.objects.filter(code=term).first()
        if game:
            return Q(game=game)
        players = players_at(term)
        aliases = Alias.objects.filter(player__in=players)
        earlier = EarlierDetail.objects.filter(player__in=players).exclude(email="")
        found = address_is("sender", term)
        for holders in (players, aliases, earlier):
            found |= Q(sender__in=holders.values("email"))
        return found | Q(replies_to__in=Outbound.objects.filter(player__in=players).values("pk"))

    @admin.display(description="From")
    def writer(self, mail: Inbound) -> str:
        return without_secrets(mail.sender)

    @admin.display(description="Game")
    def game_code(self, mail: Inbound) -> str | None:
        return vars(mail)["code"] or None

    def contents(self, mail: Inbound) -> str:
        text = "" if mail.raw is None else text_of(bytes(mail.raw))
        detail = without_secrets(mail.detail)
        if is_sealed(mail, f"{detail}\n{text}"):
            return SEALED
        if mail.raw is None:
            return "No longer kept."
        return format_html("<p>{}</p><pre>{}</pre>", detail, text)


class OutboundAdmin(ReadOnly):
    """Never a subject or a body: each holds a key, a token or a sign-in link."""

    list_display = ("id", "due_at", "recipient", "kind", "state", "tries", "trouble")
    list_filter = ("state", "kind")
    fields = ("recipient", "kind", "state", "game_code", "due_at", "written_at", "tries", "trouble")
    search_help_text = "A player's address, its part before the @, an @domain, or a game's code."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Outbound]:
        mail = Outbound.objects.defer("copy", "message", "token").prefetch_related("player")
        return mail.annotate(code=_code())

    def matching(self, term: str) -> Q:
        game = Game.objects.filter(code=term).first()
        return Q(game=game) if game else Q(player__in=players_at(term)) | address_is("to", term)

    @admin.display(description="To")
    def recipient(self, mail: Outbound) -> str:
        return without_secrets(mail.to or mail.player.email)

    @admin.display(description="Game")
    def game_code(self, mail: Outbound) -> str | None:
        return vars(mail)["code"] or None

    @admin.display(description="Error")
    def trouble(self, mail: Outbound) -> str:
        return without_secrets(mail.error)


def _code() -> Subquery:
    return Subquery(Game.objects.filter(pk=OuterRef("game_id")).values("code"))


def is_sealed(mail: Inbound, text: str) -> bool:
    """Whether it may be about a secret deal: by what it answers, who wrote it, or its words.

    The rule never looks at a key, or an operator could test guesses by mailing them in.
    """
    running = Game.objects.filter(deal__in=Deal.objects.secret())
    answered = Outbound.objects.filter(pk=mail.replies_to_id or 0)
    writers = Q(player__in=answered.values("player"))
    for address in {mail.sender, addresses.mailbox(mail.sender), addresses.inbox(mail.sender)}:
        writers |= Q(player__in=players_at(address))
    theirs = Q(pk=mail.game_id or 0) | Q(pk__in=Seat.objects.filter(writers).values("game"))
    reported = Q(deal__in=Witness.objects.filter(writers).values("deal"))
    if running.filter(theirs | reported).exists():
        return True
    lines = [set(_words_in(line)) for line in set(text.splitlines())]
    lines.append(set(map(fold, text.splitlines())))  # a list with one word on each line
    # A reply quotes its own game's board, which may share words with others.
    everything = set().union(*lines) - set(map(fold, mail.game.words if mail.game else ()))
    deals = running.filter(created_at__lte=mail.received_at).values("deal")
    for words in Deal.objects.filter(pk__in=deals).values_list("words", flat=True):
        named = everything.intersection(map(fold, words))
        in_a_line = max(len(named & line) for line in lines) if named else 0
        if len(named) >= WORDS_IN_ALL or in_a_line >= WORDS_IN_A_LINE:
            return True
    return False


def _words_in(line: str) -> list[str]:
    """A card may have two words."""
    words = list(map(fold, re.findall(r"\w+", line)))
    return [*words, *map("".join, pairwise(words))]


def text_of(raw: bytes) -> str:
    try:
        root = mime.parse(raw)
    except mime.UnreadableMail as problem:
        return str(problem)
    parts = [part for part in mime.own_parts(root) if not mime.is_file(part)]
    plain, html = (
        [part for part in parts if part.get_content_type() == kind][:10]
        for kind in ("text/plain", "text/html")
    )
    text = "\n".join(mime.text(part).text for part in plain)[:LONGEST]
    if not text.strip():
        markup = "\n".join(mime.text(part).text for part in html)[:LONGEST]
        text = _TAG.sub("", _LINE_END.sub("\n", markup))
    return without_secrets(f"Subject: {mime.header(root, 'subject')}\n\n{text}")


def without_secrets(text: str) -> str:
    plain = unquote(unquote(html.unescape(text)))  # link scanners wrap a link in another
    tidy = "\n".join(line.rstrip() for line in plain.splitlines())
    return redact(_LINK.sub(r"\1[hidden]", _WRAPPED.sub(r"\1[hidden]", tidy)))


class PlayerAdmin(ReadOnly):
    list_display = ("email", "name", "consented", "silence", "is_staff")
    list_filter = ("silence", "consented", "is_staff")
    fields = (
        *("email", "name", "other_addresses", "earlier_addresses", "consented"),
        *("refuses_invitations", "silence", "bounces", "zone", "quiet", "reminders", "away_until"),
        *("is_staff", "last_login"),
    )
    search_help_text = "An address, its part before the @, or an @domain."

    def matching(self, term: str) -> Q:
        return Q(pk__in=players_at(term))

    def other_addresses(self, player: Player) -> str:
        return ", ".join(player.aliases.values_list("email", flat=True))

    def earlier_addresses(self, player: Player) -> str:
        return ", ".join(player.earlier_details.exclude(email="").values_list("email", flat=True))


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> Iterator[tuple[str, str]]:
        return ((phase.value, phase.value) for phase in Phase)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() not in tuple(Phase):
            return queryset
        return queryset.filter(Q(state=self.value(), sealed=False))


def _unless_sealed(field: str, label: str) -> Callable[[Game], object]:
    """The host may be playing at another table, and must not see how this one is doing."""

    @admin.display(description=label)
    def shown(game: Game) -> object:
        return "Sealed" if vars(game)["sealed"] else getattr(game, field)

    shown.__name__ = field
    return shown


class GameAdmin(ReadOnly):
    list_display = ("code", "title", "its_state", "its_moves", "its_score", "its_last_move")
    list_filter = (StateFilter,)
    fields = (
        *("code", "title", "team_name", "seating", "turns", "mistakes", "its_state", "its_turn"),
        *("its_moves", "its_score", "created_at", "its_last_move", "keys"),
    )
    its_state = staticmethod(_unless_sealed("state", "State"))
    its_turn = staticmethod(_unless_sealed("to_move", "To move"))
    its_moves = staticmethod(_unless_sealed("move_count", "Move count"))
    its_score = staticmethod(_unless_sealed("score", "Score"))
    its_last_move = staticmethod(_unless_sealed("active_at", "Active at"))
    search_help_text = "A game's code, or a player's address."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        playing = Game.objects.filter(round=OuterRef("round"), state__in=Game.RUNNING)
        is_open = Round.objects.filter(pk=OuterRef("round"), closed_at=None)
        games = Game.objects.select_related("round__club")
        return games.annotate(sealed=Exists(playing) | Exists(is_open))

    def matching(self, term: str) -> Q:
        theirs = Seat.objects.filter(player__in=players_at(term))
        return Q(code=term) | Q(pk__in=theirs.values("game"))

    @admin.display(description="Team or club")
    def team_name(self, game: Game) -> str:
        return game.round.club.name if game.round else game.require_team().name

    @admin.display(description="Seats")
    def seating(self, game: Game) -> str:
        return ", ".join(
            f"{seat.side}: {seat.player.email}{' (left)' if seat.left_at else ''}"
            for seat in game.seats.select_related("player")
        )

    @admin.display(description="Deal")
    def keys(self, game: Game) -> str:
        if game.deal.is_secret:
            return "Shown when the game is over at every table."
        rows = zip(game.deal.key_a, game.deal.key_b, game.words, strict=True)
        return format_html("<pre>a b\n{}</pre>", "\n".join(map(" ".join, rows)))


class ReadOnlySite(admin.AdminSite):
    site_header = site_title = "Duet by Mail"
    index_title = "For operators"
    final_catch_all_view = enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        """Whoever reaches the practice mailbox can sign in as a practice player."""
        if not super().has_permission(request):
            return False
        people = Player.objects.exclude(email=COMPUTER)
        return not (
            getattr(request.user, "practice", None) and people.filter(practice=False).exists()
        )

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Without passwords, autocompletion and the rest of what editing needs."""
        return [
            url
            for url in super().get_urls()
            if isinstance(url, URLResolver) or url.name in _KEPT_PAGES
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponseRedirect:
        index = reverse("admin:index")
        if self.has_permission(request):
            return HttpResponseRedirect(index)
        if request.user.is_authenticated:
            raise Http404
        return HttpResponseRedirect(reverse("sign-in", query={"next": index}))

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Django's own guard looks up its sign-out page, which this site does not have."""
        guarded = super().admin_view(view, cacheable)

        def for_operators(request: HttpRequest, *args: Any, **route: Any) -> Any:
            if not self.has_permission(request):
                return self.login(request)
            return guarded(request, *args, **route)

        return for_operators


admin_site = ReadOnlySite()
admin_site.register(Inbound, InboundAdmin)
admin_site.register(Outbound, OutboundAdmin)
admin_site.register(Player, PlayerAdmin)
admin_site.register(Game, GameAdmin)
