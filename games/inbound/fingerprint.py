"""Recognises a mail that is delivered again, so that its move is not played twice.

Stored fingerprints outlive upgrades, so any given mail must always get the same one. That is why
this module finds and decodes the headers itself: the `email` package reads malformed ones
differently, and changes between Python's releases.
"""

import codecs
import hashlib
import re
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from itertools import islice
from typing import NamedTuple

from games.inbound import mime, reply_tokens
from games.text import one_line

_HEADER = re.compile(rb"^([!-9;-~]{1,100})[ \t]*:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_ALIASES = {"iso-8859-8-i": "iso8859-8", "windows-874": "cp874", "windows-31j": "cp932"}
_FAMILIES = ("cp", "iso", "gb", "euc", "koi8", "mac", "shift", "big5", "tis")
_SUPERSETS = {
    "iso8859-1": "cp1252", "iso8859-9": "cp1254", "gb2312": "gb18030", "gbk": "gb18030",
    "euc_kr": "cp949", "shift_jis": "cp932", "big5": "cp950",
}  # fmt: skip


class Identity(NamedTuple):
    token: str
    sender: str
    fingerprint: str


def identify(raw: bytes, recipient: str = "", *, oversize: bool = False) -> Identity:
    """The fingerprint covers the token, From, Message-ID, Date and, unless oversize, the body."""
    whole = raw.replace(b"\r\n", b"\n")
    gap = re.match(rb"\n", whole) or re.search(rb"\n\n", whole)
    head_end, body_start = gap.span() if gap else (len(whole), len(whole))
    headers = _headers(whole[: min(head_end, 256 * 1024)])
    token, (_, sender) = reply_tokens.find(headers, recipient), mime.author(headers)
    # The token stands for the recipient: a reply to both From and Reply-To is still one mail.
    lines = (token, sender, headers.get("message-id", ""), headers.get("date", ""), "")
    digest = hashlib.sha256("\n".join(lines).encode())
    if not oversize:
        digest.update(memoryview(whole)[body_start : _length_without_trailing_space(whole)])
    return Identity(token, sender, digest.hexdigest())


def _headers(block: bytes) -> Message:
    headers = Message()
    for found in islice(_HEADER.finditer(block), 1000):
        name, value = found[1].decode().lower(), found[2]
        text = one_line(_decode(value[-2000:] if name == "references" else value[:2000]))
        if name in ("in-reply-to", "references", "subject") and name not in headers:
            text = _decode_words(text).replace("=?", "??")  # so that it is not decoded twice
        headers[name] = text
    return headers


def _decode_words(value: str) -> str:
    try:
        pieces = decode_header(value)
    except (HeaderParseError, ValueError):
        return value
    return one_line("".join(p if isinstance(p, str) else _decode(p, c or "") for p, c in pieces))


def _decode(data: bytes, label: str = "") -> str:
    """The rules that stored fingerprints were made with. Nothing else should use them."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    data, label = data.removeprefix(codecs.BOM_UTF8), label.strip().lower()
    if label.startswith("utf-16") and b"\0" in data:
        little = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", "replace")
    if data.isascii() and (b"\x1b$" in data or label.startswith("iso-2022")):
        return data.decode("iso2022_kr" if "kr" in label else "iso2022_jp_2", "replace")
    if data.isascii() and label.endswith("utf-7"):
        return data.decode("utf-7", "replace").encode(errors="replace").decode()
    text, codec = data.decode(errors="replace"), _legacy_codec(label)
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    mostly_utf8 = codec == "cp1252" and beyond_ascii > 2 * text.count("\ufffd")
    return text if text.encode() == data or mostly_utf8 else data.decode(codec, "replace")


def _legacy_codec(label: str) -> str:
    try:
        name = codecs.lookup(_ALIASES.get(label, label.removeprefix("x-"))).name
    except (LookupError, ValueError):
        return "cp1252"
    return _SUPERSETS.get(name, name) if name.startswith(_FAMILIES) else "cp1252"


def _length_without_trailing_space(data: bytes) -> int:
    """As `len(data.rstrip())`, without copying a large mail."""
    for end in range(len(data), 0, -4096):
        start = max(0, end - 4096)
        if kept := data[start:end].rstrip():
            return start + len(kept)
    return 0
