"""Puts together a mail that a provider has taken apart. Attachments are never moves, and stay out.

The same parts always give the same bytes, so that a provider's retry is known for a repeat.
"""

import hashlib
import re
from collections.abc import Iterable

from games.text import one_line

_KEPT_NAME = re.compile(r"(?!content-|mime-version)[!-9;-~]+", re.IGNORECASE)


def rebuilt(headers: Iterable[tuple[str, object]], text: str, html: str) -> bytes:
    head = "".join(
        f"{name}: {one_line(str(value))}\n"
        for name, value in headers
        if value and _KEPT_NAME.fullmatch(name)
    )
    boundary = hashlib.sha256(as_bytes(text + html)).hexdigest()[:40]
    parts = "".join(
        f"--{boundary}\nContent-Type: text/{kind}; charset=utf-8\n"
        f"Content-Transfer-Encoding: 8bit\n\n{content}\n"
        for kind, content in (("plain", text), ("html", html))
        if content
    )
    shape = f'MIME-Version: 1.0\nContent-Type: multipart/alternative; boundary="{boundary}"\n'
    return as_bytes(f"{head}{shape}\n{parts}--{boundary}--\n")


def as_bytes(text: str) -> bytes:
    """JSON can hold halves of characters, which UTF-8 cannot."""
    return text.encode(errors="replace")
