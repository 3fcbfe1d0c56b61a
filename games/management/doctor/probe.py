"""A test mail from the game to itself. Like all our own mail, it is stored and then ignored."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes
from email.utils import format_datetime, parsedate_to_datetime

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db.models import Max
from django.utils import timezone

from games.models import Inbound, MailboxCursor
from games.outbound import emails, links
from games.text.addresses import new_token

_TEXT = "This is a test from Duet by Mail. It can be deleted."


def new_email(address: str, token: str) -> EmailMultiAlternatives:
    headers = {
        "Date": format_datetime(timezone.now()),
        "Message-ID": links.message_id(token),
        "References": links.reference(token),
        "Auto-Submitted": "auto-generated",
        "X-Duet-Expect": "nothing",
    }
    subject = "A test of the mail route"
    return emails.new_email(address, address, subject, _TEXT, f"<p>{_TEXT}</p>", headers)


class Probe:
    def __init__(self) -> None:
        token = new_token()
        self.email = new_email(links.reply_address(token), token)
        self.raw = emails.as_bytes(self.email)
        latest = Inbound.objects.aggregate(id=Max("id"))["id"] or 0
        self._stored = Inbound.objects.filter(pk__gt=latest, token=token)
        self._arrivals = _arrivals()

    def __enter__(self) -> "Probe":
        return self

    def __exit__(self, *_: object) -> None:
        self._stored.delete()

    def is_back(self, patience: float) -> bool:
        """A bounce would carry the token too, but not our address as its author."""
        return _within(patience, self._stored.filter(sender=settings.DUET_ADDRESS).exists)

    def arrived_by_their_clock(self) -> datetime | None:
        """From the Received header of the last mail server, or else from the mailbox."""
        raw = self._stored.values_list("raw", flat=True).first()
        received = message_from_bytes(bytes(raw or b""))["Received"]
        with suppress(ValueError):
            moment = parsedate_to_datetime(str(received).rpartition(";")[2].strip())
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        _within(2 if settings.IMAP_URL else 0, lambda: _arrivals() != self._arrivals)
        return next(iter(_arrivals() - self._arrivals), None)

    def is_read(self, patience: float) -> bool:
        return _within(patience, self._stored.filter(wake_at=None).exists)


def _arrivals() -> set[datetime | None]:
    return set(MailboxCursor.objects.values_list("newest_arrival", flat=True))


def _within(seconds: float, condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True
