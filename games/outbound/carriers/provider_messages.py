"""Fits an email to what a provider's API takes."""

import re
from collections.abc import Collection
from copy import deepcopy
from email.message import Message
from typing import Any

from anymail.message import AnymailMessage
from django.core.mail import EmailMultiAlternatives

from games.outbound import emails, links
from games.outbound.carriers import tracking_ids

_LABEL_AS_TAG = {"mailersend", "postal"}  # they have no metadata
_NO_INLINE_PICTURES = {"brevo", "postal", "scaleway"}
# With the others, the account's settings decide.
_TRACKING_SWITCH = {
    "mailersend", "mailgun", "mailjet", "mandrill", "postmark", "sendgrid", "sparkpost"
}  # fmt: skip
_EXTRAS = {
    "mandrill": {"message": {"merge": False}},
    "sparkpost": {"options": {"transactional": True}},
}
# These run every mail as a template, in which a player's `{{` would vanish or be an error.
_TEMPLATES = {"brevo", "mailersend", "sparkpost", "unisender_go"}
_TEMPLATE_TAG = re.compile(r"\{(?=[{%#$])")
_INLINE_PICTURE = re.compile(r"""<img\b[^<>]*\bsrc=["']?cid:[^<>]*>""", re.IGNORECASE)
_SCALEWAY_SHORTEST_SUBJECT = 10


def fit(
    provider: str, email: EmailMultiAlternatives, label: str, only: Collection[str] | None
) -> Any:
    """`only` names the headers to keep, if not all."""
    subject, text, html = str(email.subject), str(email.body), emails.html_of(email)
    if provider in _TEMPLATES:
        subject, text, html = (_TEMPLATE_TAG.sub("{ ", part) for part in (subject, text, html))
    if provider in _NO_INLINE_PICTURES:
        html = _INLINE_PICTURE.sub("", html)
    if provider == "scaleway" and len(subject) < _SCALEWAY_SHORTEST_SUBJECT:
        subject = f"{subject} ({links.SENDER_NAME})"
    message = AnymailMessage(
        subject=subject,
        body=text,
        from_email=email.from_email,
        to=email.to,
        reply_to=email.reply_to,
        headers=_headers(provider, email.extra_headers, only),
        alternatives=[(html, "text/html")],
        attachments=[_picture(provider, part) for part in emails.images_of(email)],
    )
    message.mixed_subtype = "related"  # SES is given MIME
    if label and provider in _LABEL_AS_TAG:
        message.tags = [label]
    elif label:
        message.metadata = {tracking_ids.KEY: label}
    if provider in _TRACKING_SWITCH:
        message.track_clicks = message.track_opens = False  # sign-in links stay as they are
    if provider in _EXTRAS:
        message.esp_extra = deepcopy(_EXTRAS[provider])
    return message


def _headers(provider: str, ours: dict[str, str], only: Collection[str] | None) -> dict[str, str]:
    refused = ("Date", "Message-ID") if provider == "mailjet" else ("Date",)
    kept = {
        name: value
        for name, value in ours.items()
        if name not in refused and (only is None or name in only)
    }
    if provider == "mailersend" and "In-Reply-To" in kept:
        kept["In-Reply-To"] = kept["In-Reply-To"].strip("<>")
    return kept


def _picture(provider: str, original: Any) -> Message:
    """Most providers require a file name, even of an inline picture."""
    part: Message = deepcopy(original)
    name = part.get_filename() or f"picture.{part.get_content_subtype()}"
    del part["Content-Disposition"]
    place = "attachment" if provider in _NO_INLINE_PICTURES else "inline"
    part.add_header("Content-Disposition", place, filename=name)
    return part
