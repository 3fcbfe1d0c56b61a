"""Finds the token that names the mail of ours that is being answered."""

import re
from email.message import Message

from django.conf import settings

from games.inbound import mime
from games.text import addresses

_OUR_ID = re.compile(rf"duet\.({addresses.TOKEN})(?:\.ref)?@", re.IGNORECASE)
_SUBJECT_TAG = re.compile(rf"\[({addresses.TOKEN})\]", re.IGNORECASE)
_SHORTEST = 16  # a tag this long is a token, even if it has been mangled
_RECIPIENT_HEADERS = ("to", "cc", "delivered-to", "x-original-to")


def is_ours(recipient: str) -> bool:
    return addresses.mailbox(recipient) == settings.DUET_ADDRESS


def find(mail: Message, recipient: str = "") -> str:
    """From the recipient, else In-Reply-To, else References, else the subject's tag."""
    if token := _tag(recipient):
        return token
    for _, address in mime.people(mail, *_RECIPIENT_HEADERS):
        if token := _tag(address):
            return token
    for name in ("in-reply-to", "references"):
        if found := _OUR_ID.findall(mime.header(mail, name).replace(" ", "")):
            return str(found[-1]).lower()
    tag = _SUBJECT_TAG.search(mime.header(mail, "subject"))
    return tag[1].lower() if tag else ""


def find_in_copy(text: str) -> str:
    local, _, _ = settings.DUET_ADDRESS.partition("@")
    pattern = rf"(?:duet\.|{re.escape(local)}\+)({addresses.TOKEN})(?:\.ref)?@"
    found = re.search(pattern, text, re.IGNORECASE)
    return found[1].lower() if found else ""


def _tag(address: str) -> str:
    tag = addresses.tag_of(address) if is_ours(address) else ""
    return re.sub(r"[^a-z0-9]", "_", tag[:64]) if len(tag) >= _SHORTEST else ""
