"""The page that shows a list as it was read, with the other ways to read it."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext

from games.models import Team
from games.text import Term
from games.words.cells import tidy
from games.words.files import CODE_PAGES
from games.words.layout import TOP_ROWS
from games.words.lists import Draft, ParsedList

_MOST_LEFT_OUT = 200  # of the repeats and the skipped entries, each
_LONGEST_OPTION = 40


def salt(team: Team) -> str:
    return f"reading:{team.code}"


def digest(words: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(words).encode()).hexdigest()


@dataclass(frozen=True)
class Preview:
    team: Team
    source: bytes | str
    draft: Draft
    parsed: ParsedList  # the draft's words, or the player's corrections
    edited: str | None = None

    def render(self, request: HttpRequest) -> HttpResponse:
        parsed, draft = self.parsed, replace(self.draft, parsed=self.parsed)
        # A problem names a line of the player's own text, so that text is shown as it was typed.
        as_typed = parsed.problem and self.edited is not None
        context = {
            "team": self.team,
            "words": parsed.words,
            "problem": parsed.problem,
            "corrected": self.edited is not None,
            "text": self.edited if as_typed else "\n".join(parsed.words),
            "notes": draft.notes(),
            "warnings": draft.warnings(),
            "left_out": self._left_out(),
            "reading": signing.dumps(self._reading(), salt=salt(self.team), compress=True),
            "draft": draft,
            "picked": draft.picked or tuple(draft.columns),
            "guessed": "" if draft.choices.encoding else draft.file.encoding,
            "headings": self._headings(),
            "encodings": self._encodings(),
        }
        if isinstance(self.source, bytes):
            context["upload"] = b64encode(self.source).decode()
        else:
            context["pasted"] = self.source
        status = 422 if parsed.problem else 200
        response = render(request, "web/teams/words_read.html", context, status=status)
        response["Cache-Control"] = "private, no-cache"  # The Back button needs a stored copy.
        return response

    def _reading(self) -> dict[str, object]:
        """The words on the page, and those that the choices on it gave before any correction."""
        return {"shown": self.parsed.words, "as_read": digest(self.draft.parsed.words)}

    def _left_out(self) -> list[tuple[str, Sequence[str]]]:
        repeats, skipped = self.parsed.repeats, self.parsed.skipped
        repeated = ngettext(
            "%(count)s left out as repeats:", "%(count)s left out as repeats:", len(repeats)
        )
        not_words = ngettext(
            "%(count)s left out as not words:", "%(count)s left out as not words:", len(skipped)
        )
        return [
            (why % {"count": len(some)}, some[:_MOST_LEFT_OUT])
            for why, some in ((repeated, repeats), (not_words, skipped))
            if some
        ]

    def _headings(self) -> list[tuple[int, str]]:
        rows = self.draft.rows[:TOP_ROWS] if self.draft.rows[1:] else []
        texts = (", ".join(filter(None, map(tidy, row.cells))) for row in rows)
        return [(row.line, text[:_LONGEST_OPTION]) for row, text in zip(rows, texts, strict=True)]

    def _encodings(self) -> list[tuple[str, str, str]]:
        """Each with its spelling of the same few words, so that nobody has to know its name."""
        if self.draft.file.encoding not in CODE_PAGES or isinstance(self.source, str):
            return []
        words = re.findall(rb"[A-Za-z\x80-\xff]{1,20}", self.source)
        sample = b", ".join(list(dict.fromkeys(w for w in words if not w.isascii()))[:2])
        return [
            (codec, Term(name), tidy(sample.decode(codec, "replace")))
            for codec, name in CODE_PAGES.items()
        ]
