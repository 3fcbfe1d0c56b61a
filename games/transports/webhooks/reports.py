"""What a provider's event says about a mail of ours, recorded on Anymail's signal.

Each tracking view has a `verdict(event)`, which gives the provider's own opinion, or None for an
event that is not final. The receiving server's words, where they name a cause, outrank it.
"""

import re
from enum import Enum
from typing import Any

from anymail import signals
from django.dispatch import receiver

from games.accounts import subscription
from games.outbound.carriers import failures, tracking_ids
from games.teams import delivery
from games.transports.webhooks.faults import our_work
from games.workers.jobs import wake

_REPLY_CODE = re.compile(r"(?:smtp; ?)?([45]\d\d)\b[ -]?", re.IGNORECASE)


class Verdict(Enum):
    COMPLAINT = "a complaint"
    SUPPRESSED = "that the address is on its suppression list"
    NO_MAILBOX = "a hard bounce"
    BLOCKED = "a block"
    FAILED = "a failure"


_FAILURES = {
    Verdict.SUPPRESSED: failures.Suppressed,
    Verdict.NO_MAILBOX: failures.Bounced,
    Verdict.BLOCKED: failures.Blocked,
    Verdict.FAILED: failures.Unexplained,
}


@receiver(signals.tracking)
def take(sender: Any, event: Any, esp_name: str, **_: object) -> None:
    if not (verdict := sender.verdict(event)):
        return
    labels = [(event.metadata or {}).get(tracking_ids.KEY), *(event.tags or [])]
    with our_work():
        if mail := next(filter(None, map(tracking_ids.labelled, labels)), None):
            if verdict is Verdict.COMPLAINT:
                subscription.note_complaint(mail)
            else:
                delivery.note_report(mail, _failure(esp_name, verdict, event.mta_response))
            wake()


def _failure(provider: str, verdict: Verdict, words: object) -> failures.Undelivered:
    said = str(words or "").strip()
    theirs = _FAILURES[verdict](f"{provider} reports {verdict.value}. {said}".strip())
    if verdict is Verdict.SUPPRESSED or not said:
        return theirs
    code = _REPLY_CODE.match(said)
    ours = failures.failure(int(code[1]) if code else 550, said[code.end() if code else 0 :])
    return theirs if isinstance(ours, failures.Unexplained) else ours
