"""Each provider's own opinion of an event that Anymail reports, or None if it is not final.

Anymail's event types are too coarse for this: they do not tell a missing mailbox from a block.
"""

from collections.abc import Callable
from enum import Enum
from typing import Any


class Verdict(Enum):
    COMPLAINT = "a complaint"
    SUPPRESSED = "that the address is on its suppression list"
    NO_MAILBOX = "a hard bounce"
    BLOCKED = "a block"
    FAILED = "a failure"


# These providers name the verdict in one field of the event.
_BREVO = {
    "hard_bounce": Verdict.NO_MAILBOX,
    "invalid_email": Verdict.NO_MAILBOX,
    "soft_bounce": Verdict.FAILED,
    "error": Verdict.FAILED,
    "blocked": Verdict.SUPPRESSED,
    "spam": Verdict.COMPLAINT,
    "complaint": Verdict.COMPLAINT,
}
_MAILERSEND = {
    "hard_bounced": Verdict.NO_MAILBOX,
    "soft_bounced": Verdict.FAILED,
    "suppressed": Verdict.SUPPRESSED,
    "spam_complaint": Verdict.COMPLAINT,
    "spam_complaints": Verdict.COMPLAINT,
}
_MAILTRAP = {"bounce": Verdict.NO_MAILBOX, "reject": Verdict.SUPPRESSED, "spam": Verdict.COMPLAINT}
# Mandrill's `reject` is left out, because its sending API has said the same, with a reason.
_MANDRILL = {
    "hard_bounce": Verdict.NO_MAILBOX,
    "soft_bounce": Verdict.FAILED,
    "spam": Verdict.COMPLAINT,
}
# Anymail would count a spam filter's notice from Postmark as a complaint.
_POSTMARK = {
    "HardBounce": Verdict.NO_MAILBOX,
    "BadEmailAddress": Verdict.NO_MAILBOX,
    "SoftBounce": Verdict.FAILED,
    "DnsError": Verdict.FAILED,
    "Blocked": Verdict.BLOCKED,
    "DMARCPolicy": Verdict.BLOCKED,
    "SpamNotification": Verdict.BLOCKED,
    "VirusNotification": Verdict.BLOCKED,
    "ManuallyDeactivated": Verdict.SUPPRESSED,
    "SpamComplaint": Verdict.COMPLAINT,
}


def _amazon_ses(event: Any) -> Verdict | None:
    if complaint := event.esp_event.get("complaint"):
        if complaint.get("complaintSubType"):  # no mail was sent
            return Verdict.SUPPRESSED
        return None if event.description == "not-spam" else Verdict.COMPLAINT
    if bounce := event.esp_event.get("bounce"):
        if "Suppress" in bounce["bounceSubType"]:
            return Verdict.SUPPRESSED
        if bounce["bounceType"] == "Permanent":
            return Verdict.NO_MAILBOX
        # An out-of-office reply is reported as a transient bounce with no diagnostic.
        vague = bounce["bounceSubType"] in ("General", "Undetermined")
        return None if vague and not event.mta_response else Verdict.FAILED
    return Verdict.BLOCKED if event.event_type == "rejected" else None


_MAILGUN = {"bounce": Verdict.NO_MAILBOX, "espblock": Verdict.BLOCKED}


def _mailgun(event: Any) -> Verdict | None:
    if event.event_type != "bounced":
        return Verdict.COMPLAINT if event.event_type == "complained" else None
    reason = event.esp_event["event-data"].get("reason") or ""
    if reason.startswith("suppress-"):
        return Verdict.SUPPRESSED
    return _MAILGUN.get(reason, Verdict.FAILED)


_MAILJET = {  # by the event's error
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


def _mailjet(event: Any) -> Verdict | None:
    if event.event_type in ("bounced", "rejected"):
        return _MAILJET.get(event.esp_event.get("error"), Verdict.FAILED)
    return Verdict.COMPLAINT if event.event_type == "complained" else None


def _postal(event: Any) -> Verdict | None:
    if event.event_type == "queued":  # held
        listed = "suppression list" in (event.description or "")
        return Verdict.SUPPRESSED if listed else Verdict.BLOCKED
    return Verdict.FAILED if event.event_type in ("bounced", "failed") else None


_RESEND = {
    "email.complained": Verdict.COMPLAINT,
    "email.suppressed": Verdict.SUPPRESSED,
    "email.failed": Verdict.FAILED,
}


def _resend(event: Any) -> Verdict | None:
    if event.event_type != "bounced":
        return _RESEND.get(event.esp_event["type"])
    bounce = event.esp_event["data"].get("bounce", {})
    if event.reject_reason == "blocked" or "Suppress" in bounce.get("subType", ""):
        return Verdict.SUPPRESSED
    return Verdict.NO_MAILBOX if bounce.get("type") == "Permanent" else Verdict.FAILED


_SENDGRID_LISTS = ("bounced address", "spam reporting address", "unsubscribed address")


def _sendgrid(event: Any) -> Verdict | None:
    if event.event_type == "bounced":
        kinds = {"blocked": Verdict.BLOCKED, "expired": Verdict.FAILED}
        return kinds.get(event.esp_event.get("type"), Verdict.NO_MAILBOX)
    if event.event_type == "rejected":  # dropped
        listed = event.esp_event.get("reason", "").lower() in _SENDGRID_LISTS
        return Verdict.SUPPRESSED if listed else Verdict.FAILED
    return Verdict.COMPLAINT if event.event_type == "complained" else None


_SPARKPOST = {"invalid": Verdict.NO_MAILBOX, "blocked": Verdict.BLOCKED, "spam": Verdict.BLOCKED}


def _sparkpost(event: Any) -> Verdict | None:
    if event.event_type not in ("bounced", "rejected", "failed"):
        return Verdict.COMPLAINT if event.event_type == "complained" else None
    if "recipient address suppressed" in (event.mta_response or "").lower():
        return Verdict.SUPPRESSED
    return _SPARKPOST.get(event.reject_reason, Verdict.FAILED)


_UNISENDER_GO = {  # by the delivery status
    "err_user_unknown": Verdict.NO_MAILBOX,
    "err_user_inactive": Verdict.NO_MAILBOX,
    "err_mailbox_discarded": Verdict.NO_MAILBOX,
    "err_spam_rejected": Verdict.BLOCKED,
    "err_spam_skipped": Verdict.BLOCKED,
    "err_blacklisted": Verdict.BLOCKED,
    "err_unsubscribed": Verdict.SUPPRESSED,
    "err_unreachable": Verdict.SUPPRESSED,
}


def _unisender_go(event: Any) -> Verdict | None:
    if event.event_type == "bounced":
        return _UNISENDER_GO.get(event.description, Verdict.FAILED)
    return Verdict.COMPLAINT if event.event_type == "complained" else None


VERDICTS: dict[str, Callable[[Any], Verdict | None]] = {
    "amazon_ses": _amazon_ses,
    "brevo": lambda event: _BREVO.get(event.esp_event["event"]),
    "mailersend": lambda event: _MAILERSEND.get(event.esp_event["data"]["type"]),
    "mailgun": _mailgun,
    "mailjet": _mailjet,
    "mailtrap": lambda event: _MAILTRAP.get(event.esp_event["event"]),
    "mandrill": lambda event: _MANDRILL.get(event.esp_event.get("event")),
    "postal": _postal,
    "postmark": lambda event: _POSTMARK.get(event.esp_event.get("Type")),
    "resend": _resend,
    "sendgrid": _sendgrid,
    "sparkpost": _sparkpost,
    "unisender_go": _unisender_go,
}
