"""Each player who has to move has one reminder waiting. Sending it queues the next."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, Min, QuerySet
from django.utils import timezone

from games.models import Game, Kind, Outbound, Player, Question, Silence, Topic
from games.outbound import backlog, outbox
from games.text import Phrase
from games.wording import Message, Notice

_SILENCES = {
    Silence.UNSUBSCRIBED: Notice.HAS_NO_MAIL,
    Silence.COMPLAINED: Notice.HAS_NO_MAIL,
    Silence.BOUNCED: Notice.IS_BOUNCING,
    Silence.SUPPRESSED: Notice.IS_SUPPRESSED,
}


def next_time(game: Game, player: Player, after: datetime | None = None) -> datetime | None:
    """The schedule's first time after `after`, or after now. None once the game sleeps."""
    start, after = max(game.active_at, player.away_until or game.active_at), after or timezone.now()
    return next((start + wait for wait in player.reminder_schedule if start + wait > after), None)


def drafts(game: Game, player: Player, after: datetime | None = None) -> list[Outbound]:
    due = next_time(game, player, after)
    if due is None:
        return []
    reminder = outbox.draft(Kind.REMINDER, player, game=game, due=due)
    reminder.move_count = game.move_count
    return [reminder]


def following(sent: Outbound, game: Game) -> list[Outbound]:
    """After a reminder that was very late, the next keeps its distance instead of its time."""
    now, later = timezone.now(), drafts(game, sent.player, after=sent.due_at)
    for reminder in later:
        gap = reminder.due_at - sent.due_at
        if reminder.due_at < now + gap / 2:
            reminder.wake_at = now + gap
    return later


def earliest(reminder: Outbound, now: datetime) -> datetime:
    """Nobody is reminded whose reply may be waiting for us, or who has only just been told."""
    if not backlog.is_read(reminder.due_at, [reminder.player]):
        return now + settings.DUET_SWEEP
    told = reminder.player.mail.filter(game=reminder.game_id, move_count=reminder.move_count)
    first = told.aggregate(at=Min("sent_at"))["at"]
    wait = next(iter(reminder.player.reminder_schedule), timedelta())
    return first + wait if first and first <= now < first + wait / 2 else now


def message(reminder: Outbound, game: Game) -> Message:
    if next_time(game, reminder.player, reminder.due_at) is None:
        return Message.of(Notice.LAST_REMINDER)
    return Message.of(Notice.REMINDER_TO_ANSWER if reminder.question_id else Notice.REMINDER)


def whereabouts(players: Iterable[Player]) -> list[Phrase]:
    lines = []
    for player in players:
        if player.silence in _SILENCES:
            lines.append(_SILENCES[Silence(player.silence)](name=player))
        elif back_on := player.back_on:
            lines.append(Notice.IS_AWAY(name=player, day=back_on))
    return lines


def unanswered(game: Game, player: Player) -> Question | None:
    """The latest question about their move in this position, if it still waits for an answer."""
    mails = Outbound.objects.filter(game=game, player=player, move_count=game.move_count)
    asking = mails.filter(question__topic__in=(Topic.MOVES, Topic.ALIAS)).select_related("question")
    latest = asking.order_by("question_id").last()
    return latest.question if latest and latest.question and latest.question.stands(game) else None


def games_waiting_for(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(
        seats__player=player, seats__left_at=None, to_move__contains=F("seats__side")
    )


def reschedule(player: Player) -> None:
    Outbound.objects.unwritten().filter(player=player, kind=Kind.REMINDER).delete()
    outbox.queue_all(mail for game in games_waiting_for(player) for mail in drafts(game, player))
