"""Reads a webhook's body. Django's limits, which are right for pages, are below a mail's size."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from django.http import HttpRequest, QueryDict

from games.inbound import mime

_MOST_FIELDS = 2000  # Mailgun posts one for each header
_BLOCK = re.compile(rb".{1,65536}(?<!%)(?<!%.)|.+", re.DOTALL)  # never ends inside an escape
_RAW_MAIL = ("body-mime", "email")


class File(NamedTuple):
    name: str
    content_type: str
    content: bytes


class Form(QueryDict):
    """Also keeps the fields as bytes, since a raw mail need not be UTF-8."""

    def __init__(self) -> None:
        super().__init__(mutable=True)
        self.raw: dict[str, bytes] = {}
        self.files: list[File] = []


def read_whole(request: HttpRequest) -> None:
    """Fills `request.body`, and `request.POST` with a Form."""
    request._body = request.read()
    form = Form()
    for name, value in _fields(request):
        if isinstance(value, File):
            form.files.append(value)
        else:
            form.raw[name] = value
            if name not in _RAW_MAIL:
                form.appendlist(name, value.decode(errors="replace"))
    request.POST = form  # type: ignore[assignment]


def _fields(request: HttpRequest) -> Iterator[tuple[str, bytes | File]]:
    if request.content_type == "multipart/form-data":
        boundary = (request.content_params or {})["boundary"].encode()
        for part in request.body.split(b"--" + boundary, _MOST_FIELDS)[1:-1]:
            block, _, content = part.partition(b"\r\n\r\n")
            head, content = mime.parse_headers(block.lstrip()), content.removesuffix(b"\r\n")
            file = File(mime.file_name(head), head.get("content-type", ""), content)
            is_file = head.get_param("filename", header="content-disposition") is not None
            yield mime.parameter(head, "name", "content-disposition"), file if is_file else content
    elif request.content_type == "application/x-www-form-urlencoded":
        for field in request.body.split(b"&", _MOST_FIELDS):
            name, _, value = field.partition(b"=")
            yield _unquoted(name).decode("latin-1"), _unquoted(value)


def _unquoted(value: bytes) -> bytes:
    """In blocks, since the standard library makes an object for every escape."""
    return b"".join(unquote_to_bytes(b[0].replace(b"+", b" ")) for b in _BLOCK.finditer(value))
