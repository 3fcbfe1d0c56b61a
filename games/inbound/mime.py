"""Parses a mail with the standard `email` package, within limits that keep that quick."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import EmailMessage, Message
from email.parser import BytesFeedParser, BytesHeaderParser
from email.policy import EmailPolicy
from email.utils import collapse_rfc2231_value, getaddresses
from itertools import count
from typing import Any, cast

from django.conf import settings

from games.text import BadInput, addresses, one_line
from games.text.decoding import Decoded, decode, trusted_codec
from games.wording import Refusal

MOST_LINES = 200_000  # in a mail of the default size; 10 MB of photos have 135,000
MOST_HEADERS = 3000  # in all of a mail's parts
_LONGEST_HEADER = 2000  # characters
_MOST_PARAMETERS = 30
_BLOCK = 64 * 1024  # bytes
_END_OF_HEADERS = re.compile(rb"(?:\A|\n)\r?\n")
_SPACE_BEFORE_COLON = re.compile(rb"(?m)^([!-9;-~]++)[ \t]++:")
_NO_HEADER = re.compile(rb"(?m)^(?![!-9;-~]++:|From |\s|\Z)")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,850}>")


class UnreadableMail(BadInput):
    """The mail is malformed, or past a limit. The phrase tells its sender which."""


class _PlainHeaders(EmailPolicy):
    """The default policy, except that a header is a short string.

    The default's header objects are parsed anew at each look-up, and raise on malformed values.
    """

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        if name.lower().startswith("content-"):
            value = ";".join(value.split(";", _MOST_PARAMETERS)[:_MOST_PARAMETERS])
        # The newest entries of References are its last.
        value = value[-_LONGEST_HEADER:] if name.lower() == "references" else value
        data = value[:_LONGEST_HEADER].encode(errors="surrogateescape")
        return name, " ".join(_decode_word(data, None).split())

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


class _WithinLimits(_PlainHeaders):
    """Counts the headers and the parts of one mail as the parser finds them."""

    # A policy takes any of its class's attributes as a keyword, so each mail gets new counters.
    headers: Iterator[int] = count(1)
    parts: Iterator[int] = count(1)

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        if next(self.headers) > MOST_HEADERS:
            raise _past(Refusal.TOO_MANY_HEADERS(most=MOST_HEADERS))
        return super().header_source_parse(sourcelines)


class _CountedPart(EmailMessage):
    policy: _WithinLimits
    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > settings.DUET_MAX_DEPTH:
            raise _past(Refusal.TOO_DEEP(most=settings.DUET_MAX_DEPTH))
        if next(self.policy.parts) > settings.DUET_MAX_PARTS:
            raise _past(Refusal.TOO_MANY_PARTS(most=settings.DUET_MAX_PARTS))
        super().attach(payload)


def _past(limit: str) -> UnreadableMail:
    return UnreadableMail(Refusal.PAST_A_LIMIT(limit=limit))


def parse(raw: bytes) -> EmailMessage:
    """Raises UnreadableMail. The parser's time goes by lines and by depth, not by bytes."""
    most_lines = max(MOST_LINES, settings.DUET_MAX_SIZE // 60)
    if raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > most_lines:
        raise _past(Refusal.TOO_MANY_LINES(most=most_lines))
    policy = _WithinLimits(headers=count(1), parts=count(1))  # type: ignore[call-overload]
    parser = BytesFeedParser(_CountedPart, policy=policy)
    try:
        block = _header_block(raw)
        parser.feed(_regular(block))
        for start in range(len(block), len(raw), _BLOCK):  # all at once takes 5 times the memory
            parser.feed(raw[start : start + _BLOCK])
        return cast(EmailMessage, parser.close())
    except UnreadableMail:
        raise
    except (TypeError, ValueError) as problem:  # from a malformed boundary parameter
        raise UnreadableMail(Refusal.MALFORMED()) from problem


def parse_headers(raw: bytes) -> EmailMessage:
    """The headers in a mail's first 64 KB, with an empty body. This works on any bytes."""
    block = _regular(_header_block(raw))
    return cast(EmailMessage, BytesHeaderParser(policy=_PlainHeaders()).parsebytes(block))


def _header_block(raw: bytes) -> bytes:
    return _END_OF_HEADERS.split(raw[:_BLOCK], maxsplit=1)[0]


def _regular(block: bytes) -> bytes:
    """The parser takes the first odd line for the body, and would miss an `Auto-Submitted`."""
    return _NO_HEADER.sub(b" ", _SPACE_BEFORE_COLON.sub(rb"\1:", block))


def header(mail: Message, name: str) -> str:
    """On one line, with its encoded words decoded. Blank if it is missing."""
    return _decode_words(one_line(mail.get(name, "")))


def _decode_words(value: str) -> str:
    try:
        pieces = decode_header(value)
    except (HeaderParseError, ValueError):
        return value
    return one_line("".join(_decode_word(*piece) for piece in pieces))


def _decode_word(word: str | bytes, label: str | None) -> str:
    if isinstance(word, str):
        return word
    return word.decode(trusted_codec(word, label or "") or "cp1252", "replace")


def people(mail: Message, *names: str) -> list[tuple[str, str]]:
    """The name and the address of each person in these headers, if mail could go to it."""
    found = []
    for value in (value for name in names for value in mail.get_all(name, [])[:10]):
        with suppress(RecursionError):  # from deeply nested comments
            for name, address in getaddresses([one_line(value)]):
                with suppress(ValueError):
                    found.append((name, addresses.clean(address)))
    return found


def author(mail: Message) -> tuple[str, str]:
    """From's name and address. Both are blank unless it names exactly one person."""
    found = people(mail, "from")
    if len({address for _, address in found}) != 1:
        return "", ""
    name = _decode_words(found[0][0])
    return "" if "\ufffd" in name else name, found[0][1]


def message_id(mail: Message) -> str:
    """Blank unless it is fit to go back out in a header."""
    value = header(mail, "message-id").replace(" ", "")
    found = _MESSAGE_ID.search(value) or _MESSAGE_ID.fullmatch(f"<{value}>")
    return found[0] if found else ""


def parameter(part: Message, name: str, of: str = "content-type") -> str:
    """Blank if it is missing or malformed."""
    try:
        return one_line(collapse_rfc2231_value(part.get_param(name, "", of)))
    except (TypeError, ValueError):
        return ""


def file_name(part: Message) -> str:
    return _decode_words(_encoded_file_name(part))


def is_file(part: Message) -> bool:
    return part.get_content_disposition() == "attachment" or bool(_encoded_file_name(part))


def _encoded_file_name(part: Message) -> str:
    return parameter(part, "filename", "content-disposition") or parameter(part, "name")


def children(part: EmailMessage) -> list[EmailMessage]:
    """An attached mail has none, since what is in it was not written by this mail's sender."""
    parts = part.iter_parts() if part.get_content_maintype() == "multipart" else ()
    return cast(list[EmailMessage], list(parts))


def own_parts(mail: EmailMessage) -> Iterator[EmailMessage]:
    """As `walk`, but without going into an attached mail."""
    yield mail
    for child in children(mail):
        yield from own_parts(child)


def content(part: Message) -> bytes:
    """Empty for a part that holds other parts."""
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def text(part: Message) -> Decoded:
    decoded = decode(content(part), parameter(part, "charset"))
    return decoded._replace(text=decoded.text.replace("\0", "").replace("\r\n", "\n"))
