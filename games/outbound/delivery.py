"""Sends what is due. A mail is marked sent only afterwards, so a crash repeats it at worst."""

from collections.abc import Callable

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Outbound
from games.models.commits import in_turn, redoable
from games.outbound import results
from games.outbound.carriers.base import Bounced, Carrier, Undelivered, Unreachable
from games.outbound.claim import LEASE_SWEEPS, claim
from games.outbound.post import Post


def deliver_batch(carrier: Carrier, on_bounce: Callable[[Outbound], object]) -> bool:
    """Whether there may be more to do at once."""
    with in_turn():
        batch = claim()
    if batch is None:
        return False
    give_back_at = timezone.now() + LEASE_SWEEPS / 2 * settings.DUET_SWEEP
    waiting = sorted(batch, key=lambda mail: mail.tries)  # trouble goes last
    sent = []
    try:
        while waiting and timezone.now() < give_back_at:
            mail = waiting.pop(0)
            try:
                carrier.send(Post.unpack(mail.copy or b""))
            except Unreachable as failure:
                results.record_failure(mail, failure)
                results.release(waiting)
                results.pause_all(mail.tries + 1)
                return False
            except Undelivered as failure:
                with transaction.atomic():
                    results.record_failure(mail, failure)
                    if isinstance(failure, Bounced):
                        on_bounce(mail)
            else:
                sent.append(mail)
    finally:
        with redoable():
            results.finish(sent, Outbound.State.SENT)
    results.release(waiting)
    return True
