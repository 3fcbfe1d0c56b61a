"""Mailjet: the Parse API, which takes mail apart, and the Event API."""

from base64 import b64decode
from typing import Any

from anymail.webhooks import mailjet

from games.inbound import mime
from games.transports.webhooks.bodies import File
from games.transports.webhooks.mail import Arrival, pairs, rebuilt
from games.transports.webhooks.reports import Verdict

_VERDICTS = {  # by the event's error
    "user unknown": Verdict.NO_MAILBOX,
    "mailbox inactive": Verdict.NO_MAILBOX,
    "invalid domain": Verdict.NO_MAILBOX,
    "blacklisted": Verdict.SUPPRESSED,
    "preblocked": Verdict.SUPPRESSED,
    "spam reporter": Verdict.SUPPRESSED,
    "sender blocked": Verdict.BLOCKED,
    "content blocked": Verdict.BLOCKED,
    "policy issue": Verdict.BLOCKED,
}


class InboundView(mailjet.MailjetInboundWebhookView):
    def esp_to_anymail_event(self, mail: Any) -> Arrival:
        files = (
            _file(part, mail[part["ContentRef"]])
            for part in mail.get("Parts", [])
            if "Attachment" in part.get("ContentRef", "")
        )
        raw = rebuilt(pairs(mail["Headers"]), mail.get("Text-part"), mail.get("Html-part"), files)
        return Arrival(raw, [mail.get("Recipient")], mail.get("Sender"))


def _file(part: Any, content: str) -> File:
    lines = "".join(f"{name}: {value}\n" for name, value in pairs(part.get("Headers", {})))
    head = mime.parse_headers(lines.encode(errors="replace"))
    return File(mime.file_name(head), head.get("content-type", ""), b64decode(content))


class TrackingView(mailjet.MailjetTrackingWebhookView):
    def esp_to_anymail_event(self, posted: Any) -> Any:
        event = super().esp_to_anymail_event(posted)
        event.mta_response = event.mta_response or posted.get("comment")
        return event

    @staticmethod
    def verdict(event: Any) -> Verdict | None:
        if event.event_type in ("bounced", "rejected"):
            return _VERDICTS.get(event.esp_event.get("error"), Verdict.FAILED)
        return Verdict.COMPLAINT if event.event_type == "complained" else None
