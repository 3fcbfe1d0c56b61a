"""Reads a posted form as bytes. Django would decode a raw mail as UTF-8, whatever its charset."""

import re
from urllib.parse import unquote_to_bytes

from games.transports.webhooks.base import Call

_MOST_FIELDS = 2000  # Mailgun posts one for each header
_NAME = re.compile(rb'^content-disposition:.*?\bname="([^"]*)"', re.IGNORECASE | re.MULTILINE)
_BLOCK = re.compile(rb".{1,65536}(?<!%)(?<!%.)|.+", re.DOTALL)  # never ends inside an escape


def fields(call: Call) -> dict[str, bytes]:
    """Of fields with the same name the last counts, as Mailgun's own follow the mail's headers."""
    if call.content_type == "multipart/form-data":
        return _multipart(call.body, (call.content_params or {})["boundary"].encode())
    pairs = (field.partition(b"=") for field in call.body.split(b"&", _MOST_FIELDS))
    return {_unquoted(name).decode("latin-1"): _unquoted(value) for name, _, value in pairs}


def _unquoted(value: bytes) -> bytes:
    """In blocks, since the standard library makes an object for every escape."""
    return b"".join(unquote_to_bytes(b[0].replace(b"+", b" ")) for b in _BLOCK.finditer(value))


def _multipart(body: bytes, boundary: bytes) -> dict[str, bytes]:
    found = {}
    for part in body.split(b"--" + boundary, _MOST_FIELDS)[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        if name := _NAME.search(head):
            found[name[1].decode("latin-1")] = content.removesuffix(b"\r\n")
    return found
