"""SendGrid: Inbound Parse, raw or taken apart, and the Event Webhook."""

import json
import re
from typing import Any

from anymail.webhooks import sendgrid

from games.text.decoding import decode
from games.transports.webhooks.mail import Arrival, rebuilt
from games.transports.webhooks.reports import Verdict

_HEADER = re.compile(r"^([!-9;-~]+):(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_LISTED = ("bounced address", "spam reporting address", "unsubscribed address")


class InboundView(sendgrid.SendGridInboundWebhookView):
    def esp_to_anymail_event(self, request: Any) -> Arrival:
        form = request.POST
        envelope = json.loads(form.get("envelope", "{}"))
        raw = form.raw.get("email") or _rebuilt(form)
        return Arrival(raw, envelope.get("to", []), envelope.get("from"))


def _rebuilt(form: Any) -> bytes:
    charsets = json.loads(form.get("charsets", "{}"))
    text, html = (
        decode(form.raw.get(name, b""), charsets.get(name, "")).text for name in ("text", "html")
    )
    return rebuilt(_HEADER.findall(decode(form.raw["headers"]).text), text, html, form.files)


class TrackingView(sendgrid.SendGridTrackingWebhookView):
    @staticmethod
    def verdict(event: Any) -> Verdict | None:
        if event.event_type == "bounced":
            kinds = {"blocked": Verdict.BLOCKED, "expired": Verdict.FAILED}
            return kinds.get(event.esp_event.get("type"), Verdict.NO_MAILBOX)
        if event.event_type == "rejected":  # dropped
            listed = event.esp_event.get("reason", "").lower() in _LISTED
            return Verdict.SUPPRESSED if listed else Verdict.FAILED
        return Verdict.COMPLAINT if event.event_type == "complained" else None
