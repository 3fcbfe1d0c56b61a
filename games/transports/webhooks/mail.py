"""Mail that a provider passes on: fetching it, putting it back together, and storing it."""

import hashlib
import json
import re
from base64 import encodebytes
from collections.abc import Iterable, Mapping
from contextlib import suppress
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from typing import Any, NamedTuple

import requests
from django.conf import settings

from games.inbound import reply_tokens
from games.inbound.store import store
from games.outbound import links
from games.text import one_line
from games.transports.webhooks.faults import our_work
from games.words.files import suffix_of
from games.words.problems import MAX_BYTES
from games.workers.jobs import wake

_KEPT_NAME = re.compile(r"(?!content-|mime-version)[!-9;-~]+", re.IGNORECASE)
_PATIENCE = 10  # seconds of silence in a download
_RECIPIENT_HEADERS = ("to", "cc", "delivered-to", "x-original-to")


class File(NamedTuple):
    name: str
    content_type: str
    content: bytes


class Arrival:
    """A mail with its envelope, as far as the provider gives that."""

    def __init__(
        self, raw: bytes | str, recipients: Iterable[str | None] = (), sender: str | None = None
    ) -> None:
        self.raw = raw if isinstance(raw, bytes) else _as_bytes(raw)
        self.recipients = [address.strip(" <>") for address in recipients if address]
        self.null_sender = sender in ("", "<>")


@our_work()
def keep(mail: Arrival) -> None:
    for recipient in _our_recipients(mail.raw, mail.recipients):
        if stored := store(mail.raw, recipient, null_sender=mail.null_sender):
            wake(stored)


def _our_recipients(raw: bytes, recipients: list[str]) -> list[str]:
    """A provider may pass on a whole domain's mail, or get ours forwarded to its own address."""
    if ours := list(filter(reply_tokens.is_ours, recipients)):
        return ours
    head = BytesHeaderParser().parsebytes(raw[: 256 * 1024])
    for value in (value for name in _RECIPIENT_HEADERS for value in head.get_all(name, [])):
        with suppress(RecursionError):  # from deeply nested comments
            if any(reply_tokens.is_ours(address) for _, address in getaddresses([str(value)])):
                return [""]
    return [to for to in recipients if to.lower() == f"postmaster@{links.domain()}"]


def capped(chunks: Iterable[bytes]) -> bytes:
    """Stops as soon as the mail is known to be too large."""
    raw = bytearray()
    for chunk in chunks:
        raw += chunk
        if len(raw) > settings.DUET_MAX_SIZE:
            break
    return bytes(raw)


@our_work()
def download(url: str, headers: dict[str, str] | None = None) -> bytes:
    with requests.get(url, headers=headers, stream=True, timeout=_PATIENCE) as response:
        response.raise_for_status()
        return capped(response.iter_content(65536))


@our_work()
def look_up(url: str, key: str) -> Any:
    headers = {"Authorization": f"Bearer {key}"}
    response = requests.get(url, headers=headers, timeout=_PATIENCE)
    response.raise_for_status()
    return json.loads(response.content)


def may_be_a_list(name: str | None, content_type: str | None) -> bool:
    """Whether an attachment is read as a word list, or refused as one. No other is ever read."""
    content_type = (content_type or "").lower()
    return bool(suffix_of(name or "", content_type)) or content_type.startswith("text/")


def pairs(headers: Mapping[str, object]) -> list[tuple[str, object]]:
    """Flattens a mapping in which a repeated header has a list of values."""
    return [
        (name, value)
        for name, values in headers.items()
        for value in (values if isinstance(values, list) else [values])
    ]


def rebuilt(
    headers: Iterable[tuple[str, object]],
    text: str | None,
    html: str | None,
    files: Iterable[File] = (),
) -> bytes:
    """A mail that the provider took apart.

    Its fingerprint depends on these bytes. If they change, a redelivered mail is read twice.
    """
    text, html = text or "", html or ""
    head = "".join(
        f"{name}: {one_line(str(value))}\n"
        for name, value in headers
        if value and _KEPT_NAME.fullmatch(name)
    )
    boundary = hashlib.sha256(_as_bytes(text + html)).hexdigest()[:40]
    versions = [
        f"Content-Type: text/{kind}; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n{content}"
        for kind, content in (("plain", text), ("html", html))
        if content
    ]
    body = _multipart("alternative", boundary, versions)
    if attached := [_attachment(f) for f in files if may_be_a_list(f.name, f.content_type)]:
        body = _multipart("mixed", f"mixed-{boundary}", [body, *attached])
    return _as_bytes(f"{head}MIME-Version: 1.0\n{body}")


def _multipart(kind: str, boundary: str, parts: list[str]) -> str:
    inside = "".join(f"--{boundary}\n{part}\n" for part in parts)
    return f'Content-Type: multipart/{kind}; boundary="{boundary}"\n\n{inside}--{boundary}--\n'


def _attachment(file: File) -> str:
    name = re.sub(r"[^\w. -]", "_", file.name)
    kind = one_line(file.content_type)
    if not may_be_a_list("", kind):
        kind = "text/plain" if suffix_of(name, kind) == ".txt" else "application/octet-stream"
    content = file.content[: MAX_BYTES + 1]  # enough to be refused as too large
    return (
        f'Content-Type: {kind}\nContent-Disposition: attachment; filename="{name}"\n'
        f"Content-Transfer-Encoding: base64\n\n{encodebytes(content).decode()}"
    )


def _as_bytes(text: str) -> bytes:
    """Encodes text from JSON, which may hold half a surrogate pair."""
    return text.encode(errors="replace")
