"""Stopping and resuming mail to a player: by their wish, or because it does not arrive."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Game, Kind, Outbound, Player, Seat, Silence
from games.outbound import limits, outbox, reminders
from games.text.addresses import COMPUTER
from games.wording import Message, Notice

BOUNCES_TO_STOP = 2
BOUNCE_WINDOW = timedelta(days=14)  # mail servers give up well within this
PROBE_AFTER = timedelta(days=7)  # and twice as long after each probe that bounces
PROBE_BOUNCES_WITHIN = timedelta(days=1)
_BY_WISH = (Silence.UNSUBSCRIBED, Silence.COMPLAINED)


@transaction.atomic
def unsubscribe(player: Player) -> Message:
    told = _silence(player, Silence.UNSUBSCRIBED)
    return Message.of(Notice.UNSUBSCRIBED if told else Notice.UNSUBSCRIBED_QUIETLY)


@transaction.atomic
def note_bounce(mail: Outbound) -> None:
    """Counts a hard bounce. Each recent mail counts once, so replaying a notice does nothing."""
    recent = Outbound.objects.filter(pk=mail.pk, written_at__gt=timezone.now() - BOUNCE_WINDOW)
    bounced = Outbound.State.BOUNCED
    if not recent.exclude(state=bounced).update(state=bounced, wake_at=None):
        return
    player = Player.objects.select_for_update(no_key=True).get(pk=mail.player_id)
    if mail.to != player.email:
        return
    probed = mail.kind == Kind.PROBE and player.silence == Silence.BOUNCED
    player.bounces += probed or player.bounces < BOUNCES_TO_STOP
    # Somebody who asked for no mail is not probed, so their wish is not replaced by a bounce.
    if player.bounces >= BOUNCES_TO_STOP and player.silence not in _BY_WISH:
        player.probe_at = timezone.now() + PROBE_AFTER * 2 ** (player.bounces - BOUNCES_TO_STOP)
        _silence(player, Silence.BOUNCED)
    player.save(update_fields=["bounces", "probe_at"])


def probe_bounced_players() -> None:
    """Writes to each whose time has come. Mail starts again if that does not come back."""
    now = timezone.now()
    for number in Player.objects.filter(probe_at__lte=now).values_list("id", flat=True)[:100]:
        with transaction.atomic():
            due = Player.objects.select_for_update(no_key=True).filter(probe_at__lte=now)
            if player := due.filter(pk=number).first():
                player.probe_at = _probe(player, now) if player.silence == Silence.BOUNCED else None
                player.save(update_fields=["probe_at"])


def _probe(player: Player, now: datetime) -> datetime | None:
    """When to look again."""
    latest = player.mail.filter(kind=Kind.PROBE, to__in=("", player.email)).order_by("id").last()
    state, sent_at = (latest.state, latest.sent_at) if latest else (None, None)
    bounced_since = player.mail.filter(
        state=Outbound.State.BOUNCED, pk__gt=latest.pk if latest else 0
    )
    if state == Outbound.State.SENT and sent_at and not bounced_since.exists():
        if now < sent_at + PROBE_BOUNCES_WITHIN:
            return sent_at + PROBE_BOUNCES_WITHIN
        resume(player)
        return None
    if state == Outbound.State.FAILED and latest and now < latest.due_at + PROBE_AFTER:
        return latest.due_at + PROBE_AFTER
    if state != Outbound.State.WAITING:
        outbox.queue(Kind.PROBE, player, Message.of(Notice.PROBE))
    return now + PROBE_BOUNCES_WITHIN


@transaction.atomic
def note_complaint(mail: Outbound) -> None:
    if mail.to == mail.player.email:
        _silence(mail.player, Silence.COMPLAINED)


@transaction.atomic
def note_suppression(mail: Outbound) -> None:
    player = Player.objects.select_for_update(no_key=True).get(pk=mail.player_id)
    if mail.to == player.email and not player.silence:
        _silence(player, Silence.SUPPRESSED)


def note_reply(player: Player, original: Outbound) -> None:
    """Turns their mail on again. Only a reply to a later mail shows that a suppression is over."""
    written_at = original.written_at or original.due_at
    lost = player.mail.filter(state=Outbound.State.FAILED, written_at__gte=written_at)
    if player.silence != Silence.SUPPRESSED or not lost.exists():
        resume(player, original.game_id)


@transaction.atomic
def resume(player: Player, answered_in: int | None = None) -> None:
    """Turns their mail on again, and sends them the other games that wait for them."""
    was_silent = bool(player.silence)
    player.silence, player.bounces = "", 0
    player.save(update_fields=["silence", "bounces"])
    if was_silent:
        waiting = reminders.games_waiting_for(player).exclude(pk=answered_in or 0)
        outbox.queue_all(outbox.draft(Kind.NOTICE, player, game=game) for game in waiting)
        reminders.reschedule(player)


def _silence(player: Player, why: Silence) -> bool:
    """Whether anybody was told."""
    already = player.silence
    if already == Silence.DELETED:
        return False
    player.silence = why
    player.save(update_fields=["silence"])
    if already or not limits.SILENCE_NOTICES.take(f"{player.pk}:{why}"):
        return False
    games = Game.objects.being_played_by(player)
    others = Seat.objects.filter(game__in=games, left_at=None).exclude(player=player)
    news = Message.of(Notice.SILENCED, name=player)  # the turn email below it says why
    outbox.queue_all(
        outbox.draft(Kind.NOTICE, seat.player, news, game=seat.game)
        for seat in others.select_related("player", "game")
    )
    return others.exclude(player__email=COMPUTER).exists()
