"""Mailgun: a route's forward() action, and the events `failed` and `complained`."""

import json
from typing import Any

from django.http import QueryDict

from games.outbound.carriers.base import Bounced
from games.outbound.carriers.smtp_replies import failure
from games.transports.webhooks import forms
from games.transports.webhooks.base import Arrival, Call, Verdict
from games.transports.webhooks.rebuilding import rebuilt

VIEWS = "anymail.webhooks.mailgun.Mailgun"


def arrival(view: Any, call: Call) -> Arrival:
    form = forms.fields(call)

    def text(name: str) -> str:
        return form.get(name, b"").decode(errors="replace")

    signed = QueryDict(mutable=True)
    signed.update({name: text(name) for name in ("timestamp", "token", "signature")})
    call.POST = signed  # type: ignore[assignment]
    view.run_validators(call)
    raw = form.get("body-mime") or rebuilt(
        json.loads(text("message-headers")), text("body-plain"), text("body-html")
    )
    recipients = [address.strip() for address in text("recipient").split(",")]
    return Arrival(raw, recipients, text("sender") if "sender" in form else None)


def verdict(event: Any) -> Verdict:
    reason = event.esp_event["event-data"].get("reason")
    if event.event_type == "complained" or reason == "suppress-complaint":
        return "complaint"
    if event.event_type != "bounced" or reason in ("espblock", "old", "suppress-unsubscribe"):
        return None
    # A full mailbox and a spam filter's refusal are permanent failures too.
    refusal = failure(550, event.mta_response or "", about_recipient=True)
    return "bounce" if reason == "suppress-bounce" or isinstance(refusal, Bounced) else None
