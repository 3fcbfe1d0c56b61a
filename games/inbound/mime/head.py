"""The headers of a mail or of one part. Each is cut to a length that any parser takes quickly."""

import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses
from itertools import islice

from games import addresses
from games.inbound.mime.charsets import decode
from games.text import one_line

_LARGEST_HEAD = 256 * 1024
_LONGEST_VALUE = 2000
_MOST_FIELDS = 1000
_FIELD = re.compile(rb"^([!-9;-~]{1,100})[ \t]*:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,850}>")


class Head:
    def __init__(self, block: bytes | memoryview) -> None:
        self._fields: dict[str, list[bytes]] = {}
        for field in islice(_FIELD.finditer(block[:_LARGEST_HEAD]), _MOST_FIELDS):
            name = field[1].decode().lower()
            end = name == "references"  # its last entries are the ones that matter
            value = field[2][-_LONGEST_VALUE:] if end else field[2][:_LONGEST_VALUE]
            self._fields.setdefault(name, []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def get(self, name: str) -> str:
        """The first such header, unfolded. Names are in lower case."""
        return one_line(decode(self._fields[name][0])) if name in self else ""

    def text(self, name: str) -> str:
        """Like `get`, with encoded words decoded."""
        return _decode_words(self.get(name))

    def people(self, *names: str) -> list[tuple[str, str]]:
        """The display name and the clean address of everyone in those headers."""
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
    """A view, so that taking a mail apart does not copy it at every level."""
    return memoryview(raw.replace(b"\r\n", b"\n"))


def split(entity: memoryview) -> tuple[Head, memoryview]:
    """The head and the body of a mail or a part, whose lines end in a bare newline."""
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
