"""Resend: a webhook says that mail has come, and the mail is fetched."""

from typing import Any
from urllib.parse import quote

from anymail.webhooks import resend

from games.transports.webhooks.bodies import File
from games.transports.webhooks.faults import our_work
from games.transports.webhooks.mail import Arrival, download, look_up, may_be_a_list, pairs, rebuilt
from games.transports.webhooks.reports import Verdict

_VERDICTS = {
    "email.complained": Verdict.COMPLAINT,
    "email.suppressed": Verdict.SUPPRESSED,
    "email.failed": Verdict.FAILED,
}


class InboundView(resend.ResendInboundWebhookView):
    def esp_to_anymail_event(self, posted: Any, request: Any) -> Arrival:
        url = f"{self.api_url}emails/receiving/{quote(posted['data']['email_id'], safe='')}"
        with our_work():
            mail = look_up(url, self.api_key)
            whole = (mail.get("raw") or {}).get("download_url")
            return Arrival(download(whole) if whole else _rebuilt(mail), mail.get("bcc") or [])


def _rebuilt(mail: Any) -> bytes:
    given = mail.get("headers") or {}
    headers = pairs(given) if isinstance(given, dict) else [(h["name"], h["value"]) for h in given]
    taken_out = {name: mail.get(name) for name in ("from", "to", "cc", "subject")}
    taken_out["message-id"] = mail.get("message_id")
    present = {name.lower() for name, _ in headers}
    headers += [(name, value) for name, value in pairs(taken_out) if name not in present]
    files = [
        File(file.get("filename") or "", file["content_type"], download(file["download_url"]))
        for file in mail.get("attachments") or []
        if file.get("download_url") and may_be_a_list(file.get("filename"), file["content_type"])
    ]
    return rebuilt(headers, mail.get("text"), mail.get("html"), files)


class TrackingView(resend.ResendTrackingWebhookView):
    def esp_to_anymail_event(self, posted: Any, request: Any) -> Any:
        event = super().esp_to_anymail_event(posted, request)
        said = posted["data"].get("bounce", {}).get("diagnosticCode")
        event.mta_response = " ".join(filter(None, said)) if isinstance(said, list) else said
        return event

    @staticmethod
    def verdict(event: Any) -> Verdict | None:
        if event.event_type != "bounced":
            return _VERDICTS.get(event.esp_event["type"])
        bounce = event.esp_event["data"].get("bounce", {})
        if event.reject_reason == "blocked" or "Suppress" in bounce.get("subType", ""):
            return Verdict.SUPPRESSED
        return Verdict.NO_MAILBOX if bounce.get("type") == "Permanent" else Verdict.FAILED
