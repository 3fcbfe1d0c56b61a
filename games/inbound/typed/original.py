"""What we sent, for recognising it when it comes back."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from games.inbound.typed.markup import from_html

# Mail apps rewrap, add link targets and footnote marks, and spoil symbols. Letters survive.
_LINKS = re.compile(r"(?:https?://|mailto:)[^\s>\])]*+|\[\d{1,3}\]")
_ASCII_NOISE = bytes(code for code in range(128) if not chr(code).isalnum())


def squeeze(text: str) -> str:
    if "//" in text or "mailto:" in text or "[" in text:
        text = _LINKS.sub("", text)
    if text.isascii():
        return text.encode().translate(None, _ASCII_NOISE).decode()
    return re.sub(r"[\W_]+", "", text)


class Original:
    """Empty once the copy has been purged, or if the mail answers none of ours."""

    def __init__(self, subject: str = "", text: str = "", html: str = "") -> None:
        self.subject, self._text, self._html = subject, text, html

    def __bool__(self) -> bool:
        return bool(self._text)

    def holds(self, squeezed: str) -> bool:
        return any(squeezed in version for version in self._versions())

    def insertions(self, lines: Sequence[str]) -> list[str]:
        """The lines that were added to a copy of it that is otherwise whole and unchanged."""
        if not self or squeeze("\n".join(lines)) == self._as_text:
            return []
        pieces = [squeeze(line) for line in lines]
        for version in self._versions():
            at, added = 0, []
            for line, piece in zip(lines, pieces, strict=True):
                if version.startswith(piece, at):
                    at += len(piece)
                elif 0 < at < len(version):
                    added.append(line)
            if at == len(version):
                return added
        return []

    def _versions(self) -> Iterator[str]:
        if self:
            yield self._as_text
            yield self._as_html

    @cached_property
    def _as_text(self) -> str:
        return squeeze(self._text)

    @cached_property
    def _as_html(self) -> str:
        return "".join(squeeze(line.text) for line in from_html(self._html).lines)
