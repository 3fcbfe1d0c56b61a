"""Brevo: mail comes taken apart, and its attachments are fetched."""

from typing import Any
from urllib.parse import quote

from anymail.webhooks import brevo

from games.transports.webhooks.bodies import File
from games.transports.webhooks.mail import Arrival, download, may_be_a_list, pairs, rebuilt
from games.transports.webhooks.reports import Verdict

_VERDICTS = {
    "hard_bounce": Verdict.NO_MAILBOX,
    "invalid_email": Verdict.NO_MAILBOX,
    "soft_bounce": Verdict.FAILED,
    "error": Verdict.FAILED,
    "blocked": Verdict.SUPPRESSED,
    "spam": Verdict.COMPLAINT,
    "complaint": Verdict.COMPLAINT,
}


class InboundView(brevo.BrevoInboundWebhookView):
    def esp_to_anymail_event(self, mail: Any) -> Arrival:
        headers = pairs(mail["Headers"])
        files = [
            File(file.get("Name") or "", file.get("ContentType") or "", self._content(file))
            for file in mail.get("Attachments") or []
            if may_be_a_list(file.get("Name"), file.get("ContentType"))
        ]
        raw = rebuilt(headers, mail.get("RawTextBody"), mail.get("RawHtmlBody"), files)
        senders = (str(value) for name, value in headers if name.lower() == "return-path")
        recipients = [
            one["Address"] if isinstance(one, dict) else one for one in mail.get("Recipients") or []
        ]
        return Arrival(raw, recipients, next(senders, None))

    def _content(self, file: Any) -> bytes:
        url = f"{self.api_url}inbound/attachments/{quote(file['DownloadToken'], safe='')}"
        return download(url, {"api-key": self.api_key})


class TrackingView(brevo.BrevoTrackingWebhookView):
    @staticmethod
    def verdict(event: Any) -> Verdict | None:
        return _VERDICTS.get(event.esp_event["event"])
