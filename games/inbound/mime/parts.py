"""A mail's tree of parts.

The standard library's parser looks at each line once for every level of nesting, and cannot be
stopped at a limit. This one searches for boundaries, and counts as it goes.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from django.conf import settings

from games.inbound.mime import charsets, smime
from games.inbound.mime.head import Head, split, unix_lines


class PastLimit(Exception):
    """Its text tells the sender which limit."""


@dataclass(slots=True)
class Part:
    head: Head
    type: str
    parameters: dict[str, str]
    body: bytes | memoryview = b""  # still in its transfer encoding
    children: list["Part"] = field(default_factory=list)

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def is_file(self) -> bool:
        disposition, parameters = self.head.with_parameters("content-disposition")
        return disposition == "attachment" or "filename" in parameters or "name" in self.parameters

    def content(self) -> bytes:
        encoding = self.head.get("content-transfer-encoding").lower()
        if encoding == "quoted-printable":
            return binascii.a2b_qp(self.body)
        if encoding == "base64":
            try:
                return binascii.a2b_base64(bytes(self.body) + b"==")
            except binascii.Error:
                return b""
        return bytes(self.body)

    def text(self) -> str:
        return charsets.decode(self.content(), self.parameters.get("charset", "")).replace("\0", "")


def parse(raw: bytes) -> Part:
    """Raises PastLimit. A mail attached to this one stays a single part."""
    return _parse(unix_lines(raw), depth=0, numbers=count())


def _parse(entity: memoryview, depth: int, numbers: Iterator[int]) -> Part:
    if depth > settings.DUET_MAX_DEPTH:
        raise PastLimit(f"Its parts are nested more than {settings.DUET_MAX_DEPTH} levels deep.")
    if next(numbers) > settings.DUET_MAX_PARTS:
        raise PastLimit(f"It has more than {settings.DUET_MAX_PARTS} parts or attachments.")
    head, body = split(entity)
    kind, parameters = head.with_parameters("content-type")
    part = Part(head, kind if "/" in kind else "text/plain", parameters, body)
    if kind.startswith("multipart/") and parameters.get("boundary"):
        part.body = b""
        for inner in _between(body, parameters["boundary"].encode()):
            part.children.append(_parse(inner, depth + 1, numbers))
    elif kind.endswith("pkcs7-mime") and (signed := smime.signed_content(part.content())):
        part = Part(head, "multipart/signed", {})
        part.children.append(_parse(unix_lines(signed), depth + 1, numbers))
    return part


def _between(body: memoryview, boundary: bytes) -> Iterator[memoryview]:
    delimiter = rb"--%s(--)?[ \t]*+(?=\n|\Z)" % re.escape(boundary)
    first = re.match(delimiter, body)
    start = first.end() + 1 if first else None
    for line in re.finditer(rb"\n" + delimiter, body):
        if start is not None:
            yield body[start : line.start()]
        if line[1]:
            return
        start = line.end() + 1
    if start is not None:
        yield body[start:]
