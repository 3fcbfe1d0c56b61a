"""Mail in and out: who, when, and what came of it."""

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from games.models import Game, Inbound, Outbound, Player
from games.web.operators import bodies
from games.web.operators.reading import ReadOnly, address_is

SEALED = "Shown only for a finished game, and while its writer is in no running one."


class InboundAdmin(ReadOnly):
    list_display = ("id", "received_at", "writer", "outcome", "game_code")
    list_filter = ("outcome",)
    fields = ("received_at", "writer", "outcome", "game_code", "tries", "contents")
    search_help_text = "A sender's address, its part before the @, an @domain, or a game's code."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Inbound]:
        return Inbound.objects.defer("raw", "detail", "token").annotate(code=_code())

    def matching(self, term: str) -> Q:
        game = Game.objects.filter(code=term).first()
        return Q(game=game) if game else address_is("sender", term)

    @admin.display(description="From")
    def writer(self, mail: Inbound) -> str:
        return bodies.without_secrets(mail.sender)

    @admin.display(description="Game")
    def game_code(self, mail: Inbound) -> str | None:
        return vars(mail)["code"] or None

    def contents(self, mail: Inbound) -> str:
        if not bodies.is_open(mail):
            return SEALED
        if mail.raw is None:
            return "No longer kept."
        detail, text = bodies.without_secrets(mail.detail), bodies.text_of(bytes(mail.raw))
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
        return (
            Q(game=game) if game else Q(player__in=Player.objects.filter(address_is("email", term)))
        )

    @admin.display(description="To")
    def recipient(self, mail: Outbound) -> str:
        return bodies.without_secrets(mail.to or mail.player.email)

    @admin.display(description="Game")
    def game_code(self, mail: Outbound) -> str | None:
        return vars(mail)["code"] or None

    @admin.display(description="Error")
    def trouble(self, mail: Outbound) -> str:
        return bodies.without_secrets(mail.error)


def _code() -> Subquery:
    return Subquery(Game.objects.filter(pk=OuterRef("game_id")).values("code"))
