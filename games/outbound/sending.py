"""Sends the outbox: hands leased mail to the connections, and records how it went.

A mail is marked sent only afterwards, so the worst that a crash does is to send it again.
"""

import threading
import time
from collections.abc import Callable

from django.utils import timezone

from games.models import Outbound, Pause
from games.models.transactions import atomic_without_fsync
from games.outbound import outbox, retries
from games.outbound.carriers.failures import Undelivered, Unreachable
from games.outbound.connections import Connections
from games.outbound.leasing import lease_due_mail, release, renew

POLL = 1.0  # seconds


class Sender:
    """One thread's sending. It sets `news` whenever another step would have something to do."""

    def __init__(
        self, on_given_up: Callable[[Outbound, Undelivered], object], news: threading.Event
    ) -> None:
        self._on_given_up, self._news = on_given_up, news
        self._connections = Connections(news.set)
        self._held: dict[int, Outbound] = {}  # leased, and not yet recorded
        self._after_a_pause = False

    @property
    def is_busy(self) -> bool:
        return bool(self._held)

    def step(self) -> bool:
        """Records results and starts due mail, without waiting for it. Whether any was due."""
        self._record()
        if not self._connections.have_room:
            return False
        now = timezone.now()
        any_due = Outbound.objects.filter(wake_at__lte=now).exists()  # far quicker than leasing
        if not (any_due or self._held):
            return False
        pause = Pause.current()
        self._after_a_pause = pause is not None
        if pause and pause.until > now:
            self._give_back()
            return False
        due = lease_due_mail() if any_due else None
        # A lease that ran out during an outage may have come back to us.
        mails = [mail for mail in due or () if mail.pk not in self._held]
        self._held |= {mail.pk: mail for mail in mails}
        if mails:
            self._connections.add(sorted(mails, key=lambda mail: mail.tries))
        return due is not None

    def send_all(self) -> bool:
        """Sends all that is due, and waits for it. Whether there was any."""
        found = False
        while True:
            self._news.clear()
            if self.step():
                found = True
            elif self.is_busy:
                self._news.wait(POLL)
            else:
                return found

    def close(self, patience: float = 0) -> None:
        """Waits for the mail that has been begun, and gives back the rest."""
        deadline = time.monotonic() + patience
        try:
            while self._held:
                self._news.clear()
                self._give_back()
                self._record()
                if time.monotonic() >= deadline:
                    break
                self._news.wait(POLL if self._held else 0)
            release(self._held.values())
        finally:
            self._connections.take_back()
            self._connections.close()

    def _record(self) -> None:
        """A result is dropped only once it is saved, so that an outage loses none."""
        if results := list(self._connections.results.copy()):
            sent = [mail for mail, failure in results if failure is None]
            with atomic_without_fsync():
                outbox.finish(sent, Outbound.State.SENT)
                if sent and self._after_a_pause:
                    retries.end_pause()
            for mail, failure in results:
                if failure:
                    self._record_failure(mail, failure)
                self._connections.results.popleft()
                del self._held[mail.pk]
        renew(self._held.values())

    def _record_failure(self, mail: Outbound, failure: Undelivered) -> None:
        halted = isinstance(failure, Unreachable)
        with atomic_without_fsync():
            # If others have gone since it last failed, the fault may be its own.
            pausing = halted and not (mail.tries and Pause.current() is None)
            if not retries.record_failure(mail, failure, pausing=pausing):
                self._on_given_up(mail, failure)
            if pausing:
                retries.pause(failure)
        if halted:
            self._give_back()

    def _give_back(self) -> None:
        release([self._held.pop(mail.pk) for mail in self._connections.take_back()])
