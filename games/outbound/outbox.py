"""Queues mail. A row is written in the caller's transaction, and sent after it commits."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone

from games.models import Club, Game, Kind, Outbound, Outcome, Player, Question
from games.models.outbound import OutboundQuerySet
from games.wording import Message

IMMEDIATE_KINDS = (Kind.ANSWER, Kind.SIGN_IN)  # somebody is waiting for these
FRONT_OF_QUEUE = datetime(2000, 1, 1, tzinfo=UTC)


def draft(
    kind: Kind,
    player: Player,
    message: Message | None = None,
    *,
    game: Game | None = None,
    club: Club | None = None,
    question: Question | None = None,
    due: datetime | None = None,
    in_reply_to: str = "",
    to: str = "",
) -> Outbound:
    """Mail for the computer is drafted as dropped, and is never stored."""
    due = due or timezone.now()
    return Outbound(
        kind=kind,
        state=Outbound.State.DROPPED if player.is_computer else Outbound.State.WAITING,
        player_id=player.pk,
        game_id=game.pk if game else None,
        club_id=club.pk if club else None,
        question_id=question.pk if question else None,
        message=message.to_json() if message else None,
        in_reply_to=in_reply_to,
        to=to,
        due_at=due,
        wake_at=FRONT_OF_QUEUE if kind in IMMEDIATE_KINDS else due,
    )


def queue(kind: Kind, player: Player, message: Message, **details: Any) -> None:
    queue_all([draft(kind, player, message, **details)])


def queue_all(drafts: Iterable[Outbound]) -> None:
    Outbound.objects.bulk_create(mail for mail in drafts if mail.state == Outbound.State.WAITING)


def cancel_overtaken(game: Game) -> None:
    """Deletes the unwritten mail about the position before a move."""
    kinds = (Kind.TURN, Kind.NEWS, Kind.REMINDER, Kind.NUDGE)
    Outbound.objects.filter(game=game.pk, written_at=None, kind__in=kinds).delete()


def release_held(game: Game) -> None:
    """Makes the mail due again that has waited for the computer's turn.

    Rows that are not held yet are updated too, which waits for a sender that is about to hold them.
    """
    due = Outbound.objects.unwritten().filter(game=game, due_at__lte=timezone.now())
    due.filter(kind__in=IMMEDIATE_KINDS).update(wake_at=FRONT_OF_QUEUE)
    due.exclude(kind__in=IMMEDIATE_KINDS).update(wake_at=F("due_at"))


def recheck_quiet_hours(player: Player) -> None:
    """Makes held mail due again, after a change of quiet hours, time zone or digest."""
    held = player.mail.unwritten().exclude(kind__in=IMMEDIATE_KINDS)
    held.update(wake_at=F("due_at"))


def finish(mails: Collection[Outbound], state: Outbound.State) -> None:
    unchanged(mails).finish(state)
    links = [mail.pk for mail in mails if mail.kind == Kind.SIGN_IN]
    if links and not settings.DUET_PRACTICE:
        Outbound.objects.filter(pk__in=links).update(copy=None)  # only the link's hash is kept


def unchanged(mails: Collection[Outbound]) -> OutboundQuerySet:
    """The rows of these mails, except any for which a result has been recorded since loading.

    A bounce can come back, and be recorded, before the worker that sent the mail has marked it.
    """
    same = Q(pk__in=[])
    for tries in {mail.tries for mail in mails}:
        same |= Q(pk__in=[mail.pk for mail in mails if mail.tries == tries], tries=tries)
    return Outbound.objects.filter(same, wake_at__isnull=False)


class Answer(NamedTuple):
    """What to mail, or to show on a page, to a player who has done something."""

    message: Message = Message()
    question: Question | None = None
    game: Game | None = None  # set when it shows another game than the one they wrote about
    # The rest matters only if they did it by mail.
    outcome: Outcome = Outcome.DONE
    detail: str = ""  # for the operator, once the game is over
    named: tuple[str, ...] = ()  # the guesses and clues that it plays, proposes or refuses
    send: bool = True  # false if it has been queued already, or none is due
    club: Club | None = None  # set when a reply to it will be about that club
