"""Queues mail. A row is written in the caller's transaction, and sent after it commits."""

from collections.abc import Iterable
from datetime import UTC, datetime

from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Game, Kind, Outbound, Player, Question
from games.models.quick import OUTBOUND
from games.models.rows import among, execute
from games.outbound.message import Message

PROMPT_KINDS = (Kind.ANSWER, Kind.SIGN_IN)  # somebody is waiting for these
FRONT_OF_QUEUE = datetime(2000, 1, 1, tzinfo=UTC)


def draft(
    kind: Kind,
    player: Player,
    message: Message | None = None,
    *,
    game: Game | None = None,
    question: Question | None = None,
    due: datetime | None = None,
    in_reply_to: str = "",
    to: str = "",
) -> Outbound:
    due = due or timezone.now()
    return OUTBOUND.new(
        kind=kind,
        player_id=player.pk,
        game_id=game.pk if game else None,
        question_id=question.pk if question else None,
        message=message.to_json() if message else None,
        in_reply_to=in_reply_to,
        to=to,
        due_at=due,
        wake_at=FRONT_OF_QUEUE if kind in PROMPT_KINDS else due,
    )


def post(drafts: Iterable[Outbound]) -> None:
    OUTBOUND.insert(drafts)


def unwritten() -> QuerySet[Outbound]:
    """Mail that can still be called off."""
    return Outbound.objects.filter(state=Outbound.State.WAITING, written_at=None)


def cancel_overtaken(game: Game) -> None:
    """Calls off the mail about a position that a move has just replaced."""
    kinds = (Kind.TURN, Kind.NEWS, Kind.REMINDER, Kind.NUDGE)
    unsent = f"game_id = %s AND written_at IS NULL AND kind {among(kinds)}"
    execute(f"DELETE FROM games_outbound WHERE {unsent}", game.pk, *kinds)


def reconsider(player: Player) -> None:
    """Has held mail looked at again, after a change of quiet hours or time zone."""
    unwritten().filter(player=player).exclude(kind__in=PROMPT_KINDS).update(wake_at=F("due_at"))
