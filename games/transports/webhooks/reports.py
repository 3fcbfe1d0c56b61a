"""Records what a provider's tracking event says about a mail of ours.

If the receiving server's own words name a cause, they outrank the provider's verdict.
"""

import re
from typing import Any

from games.accounts import subscription
from games.outbound.carriers import failures, tracking_ids
from games.teams import delivery
from games.transports.webhooks.faults import our_work
from games.transports.webhooks.verdicts import VERDICTS, Verdict
from games.workers.jobs import wake

_REPLY_CODE = re.compile(r"(?:smtp; ?)?([45]\d\d)\b[ -]?", re.IGNORECASE)


_FAILURES = {
    Verdict.SUPPRESSED: failures.Suppressed,
    Verdict.NO_MAILBOX: failures.Bounced,
    Verdict.BLOCKED: failures.Blocked,
    Verdict.FAILED: failures.Unexplained,
}


def record(provider: str, esp_name: str, event: Any) -> None:
    """`provider` is our name for the provider, and `esp_name` is the one to show."""
    if not (verdict := VERDICTS[provider](event)):
        return
    labels = [(event.metadata or {}).get(tracking_ids.KEY), *(event.tags or [])]
    said = _server_reply(provider, event)
    with our_work():
        if mail := next(filter(None, map(tracking_ids.labelled, labels)), None):
            if verdict is Verdict.COMPLAINT:
                subscription.note_complaint(mail)
            else:
                delivery.note_report(mail, _failure(esp_name, verdict, said))
            wake()


def _server_reply(provider: str, event: Any) -> str:
    """With three providers, Anymail's `mta_response` lacks the receiving server's words."""
    said = event.mta_response
    if provider == "mailersend":
        said = event.description
    elif provider == "mailjet":
        said = said or event.esp_event.get("comment")
    elif provider == "resend":
        said = event.esp_event["data"].get("bounce", {}).get("diagnosticCode")
        said = " ".join(filter(None, said)) if isinstance(said, list) else said
    return str(said or "").strip()


def _failure(provider: str, verdict: Verdict, said: str) -> failures.Undelivered:
    theirs = _FAILURES[verdict](f"{provider} reports {verdict.value}. {said}".strip())
    if verdict is Verdict.SUPPRESSED or not said:
        return theirs
    code = _REPLY_CODE.match(said)
    ours = failures.failure(int(code[1]) if code else 550, said[code.end() if code else 0 :])
    return theirs if isinstance(ours, failures.Unexplained) else ours
