"""A controlled clock that does the product's due work as it passes."""

from datetime import UTC, datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from games.models import Outbound, Pause


class Clock:
    def __init__(self, office, traveller, start):
        self.office, self.traveller = office, traveller
        self.jump(start)

    def jump(self, moment):
        """Moves on with nothing running, as in an outage."""
        self.traveller.move_to(_read(moment), tick=False)

    def run_until(self, moment):
        """Stops at each timer on the way."""
        end = _read(moment)
        while (due := _next_timer()) and due <= end:
            self.jump(max(due, timezone.now()))
            self.office.work()
        self.jump(end)


def _next_timer():
    due = Outbound.objects.aggregate(at=Min("wake_at"))["at"]
    return due and max([due, *Pause.objects.values_list("until", flat=True)])


def _read(moment):
    if isinstance(moment, timedelta):
        return timezone.now() + moment
    return datetime.fromisoformat(moment).replace(tzinfo=UTC) if isinstance(moment, str) else moment


def log(mails):
    """Each mail's time in UTC, and its subject up to the game's name."""
    return [
        f"{mail.message['Date'].datetime:%m-%d %H:%M} {mail.subject.partition(' (')[0]}"
        for mail in mails
    ]
