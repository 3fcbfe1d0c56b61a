"""When a player gets mail: time zone, quiet hours, reminders and absence."""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from games.clock.durations import BadDuration, read_durations, write_durations
from games.clock.quiet import BadHours, read_quiet, start_of
from games.clock.words import is_listed
from games.clock.zones import find_zone
from games.models import Player
from games.outbound import outbox, reminders
from games.text import one_line
from games.wording import Message, Notice, Refusal, Refused
from games.wording.manual import Manual

MOST_REMINDERS = 6
MORNING = timedelta(hours=9)  # so that reminders after an absence don't come at midnight


@transaction.atomic
def set_zone(player: Player, text: str) -> Message:
    zone = find_zone(text[:100], player.effective_language)
    if zone is None:
        raise Refused(Refusal.UNKNOWN_ZONE(zone=one_line(text)[:60]))
    back_on, player.zone = player.back_on, zone
    player.save(update_fields=["zone"])
    if back_on:  # an absence ends on a day, wherever they are
        go_away(player, back_on)
    outbox.recheck_quiet_hours(player)
    now = player.local(timezone.now())
    return Message.of(Notice.ZONE_SET, zone=zone, time=f"{now:%H:%M}")


@transaction.atomic
def set_quiet(player: Player, text: str) -> Message:
    try:
        hours = read_quiet(text[:100], player.effective_language)
    except BadHours as problem:
        raise Refused(problem.phrase) from None
    player.quiet = str(hours or "")
    player.save(update_fields=["quiet"])
    outbox.recheck_quiet_hours(player)
    if hours is None:
        return Message.of(Notice.QUIET_OFF)
    message = Message.of(Notice.QUIET_SET, hours=hours, zone=player.zone)
    return message.plus(Notice.CHANGE_ZONE()) if player.zone == "UTC" else message


@transaction.atomic
def set_reminders(player: Player, text: str) -> Message:
    """A blank `text`, or `default`, returns to the operator's schedule."""
    if not text.strip() or is_listed(text.strip(), player.effective_language, "default"):
        player.reminders = None
    else:
        try:
            schedule = read_durations(text[:100], player.effective_language)
        except BadDuration as problem:
            raise Refused(problem.phrase) from None
        if len(schedule) > MOST_REMINDERS:
            raise Refused(Refusal.TOO_MANY_REMINDERS(most=MOST_REMINDERS))
        player.reminders = write_durations(schedule)
    player.save(update_fields=["reminders"])
    reminders.reschedule(player)
    if not player.reminder_schedule:
        return Message.of(Notice.REMINDERS_OFF)
    return Message.of(Notice.REMINDERS_SET, waits=player.reminder_schedule)


@transaction.atomic
def set_digest(player: Player, on: bool) -> Message:
    player.digest = on
    player.save(update_fields=["digest"])
    outbox.recheck_quiet_hours(player)
    return Message.of(Manual.DIGEST_ON, zone=player.zone) if on else Message.of(Manual.DIGEST_OFF)


@transaction.atomic
def go_away(player: Player, until: date) -> Message:
    player.away_until = start_of(until, player.zone) + MORNING
    player.save(update_fields=["away_until"])
    reminders.reschedule(player)
    return Message.of(Notice.AWAY, day=until)


@transaction.atomic
def come_back(player: Player) -> Message:
    if player.back_on is None:
        return Message.of(Notice.NEVER_AWAY)
    player.away_until = timezone.now()
    player.save(update_fields=["away_until"])
    reminders.reschedule(player)
    return Message.of(Notice.BACK)
