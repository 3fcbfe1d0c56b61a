"""Raw mail into headers, parts and text, in time linear in its size.

The standard library's parser looks at each line once for every level of nesting, and cannot be
stopped at a limit. This one searches for boundaries, and counts as it goes.
"""

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses
from itertools import count, islice

from django.conf import settings

from games.text import BadInput, addresses, charsets, one_line
from games.text.charsets import decode
from games.wording import Refusal

_LARGEST_HEAD = 256 * 1024
_LONGEST_VALUE = 2000
_MOST_FIELDS = 1000
_FIELD = re.compile(rb"^([!-9;-~]{1,100})[ \t]*:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,850}>")
_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_DATA = bytes.fromhex("06092a864886f70d010701")
_OCTETS, _WRAPPERS = 0x04, (0xA0, 0x24)
_MOST_CHUNKS = 20_000


class Head:
    """The headers of a mail or a part. Each is cut to a length that any parser takes quickly."""

    def __init__(self, block: bytes | memoryview) -> None:
        self._fields: dict[str, list[bytes]] = {}
        for header in islice(_FIELD.finditer(block[:_LARGEST_HEAD]), _MOST_FIELDS):
            name = header[1].decode().lower()
            end = name == "references"  # its last entries are the ones that matter
            value = header[2][-_LONGEST_VALUE:] if end else header[2][:_LONGEST_VALUE]
            self._fields.setdefault(name, []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def get(self, name: str) -> str:
        return one_line(decode(self._fields[name][0])) if name in self else ""

    def text(self, name: str) -> str:
        return _decode_words(self.get(name))

    def people(self, *names: str) -> list[tuple[str, str]]:
        values = [one_line(decode(v)) for name in names for v in self._fields.get(name, [])[:10]]
        found = []
        for value in values:
            with suppress(RecursionError):  # from deeply nested comments
                for name, address in getaddresses([value]):
                    with suppress(ValueError):
                        found.append((_decode_words(name), addresses.clean(address)))
        return found

    def author(self) -> tuple[str, str]:
        """From's name and address; blank unless it names exactly one person."""
        people = self.people("from")
        return people[0] if len({address for _, address in people}) == 1 else ("", "")

    def message_id(self) -> str:
        """Blank unless it is fit to go back out in a header."""
        value = self.text("message-id").replace(" ", "")
        found = _MESSAGE_ID.search(value) or _MESSAGE_ID.fullmatch(f"<{value}>")
        return found[0] if found else ""

    def file_name(self) -> str:
        name = self.with_parameters("content-disposition")[1].get("filename")
        return _decode_words(name or self.with_parameters("content-type")[1].get("name", ""))

    def with_parameters(self, name: str) -> tuple[str, dict[str, str]]:
        """A header such as Content-Type: its value in lower case, and its parameters."""
        if name not in self:
            return "", {}
        if ";" not in (whole := self.get(name)):
            return whole.lower(), {}
        holder = Message()
        holder[name] = whole
        try:
            (value, _), *parameters = holder.get_params([], name) or [("", "")]
        except (TypeError, ValueError):  # contradictory RFC 2231 continuations
            return whole.partition(";")[0].lower(), {}
        return value.lower(), {
            key.lower(): text if isinstance(text, str) else text[2] for key, text in parameters
        }


def unix_lines(raw: bytes) -> memoryview:
    """The mail with bare newlines, as a view that can be cut up without copying."""
    return memoryview(raw.replace(b"\r\n", b"\n"))


def split(entity: memoryview) -> tuple[Head, memoryview]:
    if bytes(entity[:1]) == b"\n":
        return Head(b""), entity[1:]
    gap = re.search(rb"\n\n", entity)
    start, end = gap.span() if gap else (len(entity), len(entity))
    return Head(entity[:start]), entity[end:]


def _decode_words(value: str) -> str:
    if "=?" not in value:
        return value
    try:
        pieces = decode_header(value)
    except (HeaderParseError, ValueError):
        return value
    return one_line("".join(p if isinstance(p, str) else decode(p, c or "") for p, c in pieces))


class PastLimit(BadInput):
    """The mail is too large or too intricate to read."""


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
        raise PastLimit(Refusal.TOO_DEEP(most=settings.DUET_MAX_DEPTH))
    if next(numbers) > settings.DUET_MAX_PARTS:
        raise PastLimit(Refusal.TOO_MANY_PARTS(most=settings.DUET_MAX_PARTS))
    head, body = split(entity)
    kind, parameters = head.with_parameters("content-type")
    part = Part(head, kind if "/" in kind else "text/plain", parameters, body)
    if kind.startswith("multipart/") and parameters.get("boundary"):
        part.body = b""
        for inner in _between(body, parameters["boundary"].encode()):
            part.children.append(_parse(inner, depth + 1, numbers))
    elif kind.endswith("pkcs7-mime") and (signed := signed_content(part.content())):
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


def signed_content(blob: bytes) -> bytes:
    """The mail inside an opaque S/MIME signature (RFC 5652), unchecked. Else empty."""
    found = blob.find(_DATA, 0, 500)
    if found < 0 or _SIGNED_DATA not in blob[:found]:
        return b""
    chunks: list[bytes] = []
    at = found + len(_DATA)
    while at + 2 <= len(blob) and len(chunks) < _MOST_CHUNKS:
        tag, length = blob[at : at + 2]
        if tag != _OCTETS and (chunks or tag not in _WRAPPERS or at > found + 50):
            break
        at += 2
        if length > 0x80:  # the low bits count the bytes of the real length
            size = length & 0x7F
            length, at = int.from_bytes(blob[at : at + size]), at + size
        if tag == _OCTETS:
            chunks.append(blob[at : at + length])
            at += length
    return b"".join(chunks)
