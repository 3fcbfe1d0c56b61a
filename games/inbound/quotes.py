"""Finds our own mail in a reply, and the lines that introduce it in any language.

A line is ours only if we can show that it is.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from html import unescape
from itertools import accumulate, takewhile

from django.conf import settings

from games.inbound.lines import Line, from_html
from games.languages import ENGLISH
from games.languages.notation import caseless, in_any_language
from games.outbound.compose.layout import MAP_FILE, MASTHEAD
from games.outbound.links import SENDER_NAME
from games.reading.vocabulary import lexicon_of
from games.rules import fold

# Mail apps rewrap, add link targets and footnote marks, and spoil our symbols.
LINKS = re.compile(r"(?:https?://|mailto:)[^\s>\])]*+|\[\d{1,3}\]")
_ASCII_NOISE = bytes(code for code in range(128) if not chr(code).isalnum())
_NOISE = re.compile(r"[★✕✓●○_]|[^\w\u2300-\u2bff\U0001f000-\U0001faff]")
_SURE_MATCH = 25  # a run of this many letters does not match our mail by chance
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d|\d \D.{0,20}\d:\d\d(?!\d)")
_TIME = re.compile(r"\d[:.h]\d\d(?!\d)")
_ADDRESS = re.compile(r"[^\s<(]{0,64}@[^\s>)]*+")
_HEADER = re.compile(r"[^:：\d]{1,25}[:：](.*)")
_HEADER_WITHOUT_COLON = re.compile(r"[A-Z]\w{1,12} (.*)")
_DIVIDER = re.compile(r"[-_=—]{3,}\s*[^\W\d_]+(?:['’\s-][^\W\d_]+){0,2}\s*[-_=—]{3,}")
_FIRST_WORD = in_any_language("apps.attribution_start", whole_words=False)
_OPENING = re.compile(rf"(?<=\S)\s*(?={_FIRST_WORD}\s.{{0,30}}\d)")
_YOU_WROTE = caseless(in_any_language("apps.attribution_end", whole_words=False) + "$")
_CLOSED = re.compile(rf"(.*\d.*(?:@|{SENDER_NAME})[^:：]*[:：])\s*(\S.*)")
_IMAGE = re.compile(r'<img src="(cid:[^"]*)" alt="([^"]*)"')
_ENDINGS = (":", "：", "--", ">>>")
_LONGEST = 400
_MOST_TO_COMPOSE = 600  # characters, since composing is quadratic in a run of accents


def squeeze(text: str) -> str:
    """Only the letters, digits and emoji."""
    if "//" in text or "mailto:" in text or "[" in text:
        text = LINKS.sub("", text)
    if text.isascii():
        return text.encode().translate(None, _ASCII_NOISE).decode()
    return _NOISE.sub(
        "", unicodedata.normalize("NFC", text[:_MOST_TO_COMPOSE]) + text[_MOST_TO_COMPOSE:]
    )


class SqueezedMail:
    """The text or the HTML of a mail of ours, with only its letters, digits and emoji."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = list(map(squeeze, lines))
        self.text = "".join(self.lines)
        self.line_ends = set(accumulate(map(len, self.lines)))


class OurCopy:
    """The mail that a reply answers.

    It is empty once the copy has been purged, or if the reply answers none of ours.
    """

    def __init__(
        self, subject: str = "", text: str = "", html: str = "", language: str = ENGLISH
    ) -> None:
        self.lexicon = lexicon_of(language)  # its reader's
        self.subject, self._text, self._html = subject, text, html

    def __bool__(self) -> bool:
        return bool(self._text)

    def picture_placeholders(self) -> set[str]:
        """What mail apps put in a quote in place of our picture, squeezed."""
        if not (image := _IMAGE.search(self._html)):
            return set()
        names = image[1], unescape(image[2]), MAP_FILE
        return {squeeze(f"{label} {name}") for name in names for label in ("", "image")}

    def versions(self) -> Iterator[SqueezedMail]:
        yield SqueezedMail(self._text.splitlines())
        yield SqueezedMail(line.text for line in from_html(self._html).lines)


class Owner(Enum):
    THEIRS = auto()
    OURS = auto()
    UNSURE = auto()


def owners(lines: Sequence[Line], original: OurCopy, names: frozenset[str]) -> list[Owner]:
    """Who wrote each line. Without our copy, all from the start of an unmarked quote is ours."""
    intro = find_attributions(lines, original, names)
    opening = (n for n, line in enumerate(lines) if line.quoted or MASTHEAD in line.text)
    start = min(next(opening, len(lines)), *intro, len(lines))
    pieces = ["" if n in intro or n < start else squeeze(x.text) for n, x in enumerate(lines)]
    if picture_placeholders := original.picture_placeholders():
        pieces = ["" if piece in picture_placeholders else piece for piece in pieces]
    copied: dict[int, bool] = {}
    if not original and start < len(lines):
        marked = all(x.quoted for x in lines if MASTHEAD in x.text)
        copied = {n: False for n in range(start, len(lines)) if lines[n].quoted or not marked}
    for version in original.versions() if original else ():
        copied = max(copied, _copied(lines, pieces, version), key=len)
        if all(n in copied for n, piece in enumerate(pieces) if piece):
            break

    result, inside = [], False
    unmarked = bool(copied) and not lines[min(copied)].quoted
    for at, line in enumerate(lines):
        inside = copied.get(at, inside)
        within = line.quoted or (inside and unmarked)
        ornament = within and not pieces[at] and "?" not in LINKS.sub("", line.text)
        if at in intro or at in copied or ornament:
            result.append(Owner.OURS)
        elif line.quoted or (within and line.text.isupper()):
            result.append(Owner.UNSURE)  # capitals may be what is left of our grid
        else:
            result.append(Owner.THEIRS)
    return result


def _copied(lines: Sequence[Line], pieces: Sequence[str], ours: SqueezedMail) -> dict[int, bool]:
    """The numbers of the lines that are ours, and for each whether more of our mail follows."""
    found: dict[int, bool] = {}
    filled = [at for at, piece in enumerate(pieces) if piece]
    cursor = index = 0
    while index < len(filled):
        ahead = [pieces[at] for at in filled[index : index + _SURE_MATCH]]
        count, cursor = _match(ahead, lines[filled[index]].quoted, ours, cursor)
        found |= dict.fromkeys(filled[index : index + count], cursor < len(ours.text))
        index += count or 1
    return found


def _match(pieces: Sequence[str], marked: bool, ours: SqueezedMail, cursor: int) -> tuple[int, int]:
    """How many of the pieces are ours, and where in our mail they end.

    They match if they complete our next line, or are too long to match by chance. Behind quote
    marks, any whole line of ours matches too.
    """
    stretch = ""
    for count, piece in enumerate(pieces, 1):
        stretch += piece
        if ours.text.startswith(stretch, cursor) and cursor + len(stretch) in ours.line_ends:
            return count, cursor + len(stretch)
        if len(stretch) >= _SURE_MATCH:
            start = ours.text.find(stretch, cursor)
            if start < 0 and (marked or ours.text.startswith(stretch)):
                start = ours.text.find(stretch)
            if start >= 0:
                return count, start + len(stretch)
            break
    return int(marked and pieces[0] in ours.lines), cursor


def split_off_attributions(lines: Sequence[Line]) -> Iterator[Line]:
    """Gives a line of its own to text that stands right before or after an attribution."""
    for line in lines:
        parts = [line.text]
        if _names_us(line.text) and not _DIVIDER.match(line.text):
            *parts, rest = _OPENING.split(line.text, maxsplit=1)
            closed = _CLOSED.fullmatch(rest)
            parts += closed.groups() if closed and not closed[2][0].isdecimal() else [rest]
        yield from (Line(part, line.quoted) for part in parts)


def find_attributions(lines: Sequence[Line], original: OurCopy, names: frozenset[str]) -> set[int]:
    """The numbers of the lines that introduce a quote. `names` are those of our mail's reader."""
    texts = [line.text.strip("\u200e\u200f\u202a\u202b\u202c\ufeff ") for line in lines]
    found: set[int] = set()
    hesitation = original.lexicon.caution
    for at, text in enumerate(texts):
        above_marks = text.endswith(":") and any(line.quoted for line in lines[at + 1 : at + 3])
        dated = len(text) < _LONGEST and above_marks and _DATE.search(text) and _TIME.search(text)
        if at not in found and (
            dated or _names_us(text) or (text.endswith(":") and _YOU_WROTE.search(text[-40:]))
        ):
            block = _headers(texts, at, squeeze(original.subject), names, hesitation)
            span = block if len(block) > 1 else _sentence(texts, at, hesitation)
            above = [n for n in range(max(0, span[0] - 2), span[0]) if texts[n]] if span else []
            found |= {*span, *(n for n in above[-1:] if _DIVIDER.fullmatch(texts[n]))}
    return found


def _names_us(text: str) -> bool:
    if len(text) > _LONGEST or ("@" not in text and SENDER_NAME not in text):
        return False
    local, _, domain = map(re.escape, settings.DUET_ADDRESS.partition("@"))
    address = rf"(?<![\w.+-]){local}(?:\+\w*)?@{domain}\b"
    return SENDER_NAME in text or bool(re.search(address, text.lower()))


def _is_brief(text: str, most_words: int, hesitation: re.Pattern[str]) -> bool:
    """Counts the words, without our name or any address."""
    rest = _ADDRESS.sub("", text.replace(SENDER_NAME, ""))
    return len(re.findall(r"[^\W\d_]+", rest)) <= most_words and not (
        "?" in rest or hesitation.search(rest)
    )


def _sentence(texts: Sequence[str], anchor: int, hesitation: re.Pattern[str]) -> Sequence[int]:
    """The lines of "On 5 Jan 2026, at 10:02, Duet by Mail wrote:", which may be wrapped."""
    top, end = anchor, anchor + 1
    while top > max(0, anchor - 2) and not _DATE.search(" ".join(texts[top:end])):
        above = texts[top - 1][:_LONGEST]
        if sum(map(bool, (_DATE.search(above), _TIME.search(above), above.endswith(",")))) < 2:
            break
        top -= 1
    for tail in texts[end : end + 2]:
        if texts[end - 1].endswith(_ENDINGS) or not tail or not _is_brief(tail, 3, hesitation):
            break
        end += 1
    end = end if texts[end - 1].endswith(_ENDINGS) else anchor + 1
    whole = " ".join(texts[top:end])
    dated, timed = _DATE.search(whole), _TIME.search(whole)
    shaped = whole.endswith(_ENDINGS) or (dated and timed)
    return (
        range(top, end)
        if shaped and _is_brief(whole, 12 if dated else 6 if timed else 3, hesitation)
        else ()
    )


def _headers(
    texts: Sequence[str],
    anchor: int,
    subject: str,
    names: frozenset[str],
    hesitation: re.Pattern[str],
) -> list[int]:
    """The lines of a "From: …" block that hold an address, a name, a date or our subject."""
    header = _HEADER if _HEADER.match(texts[anchor]) else _HEADER_WITHOUT_COLON

    def is_known(at: int) -> bool:
        text = texts[at][:_LONGEST]
        if len(whole := squeeze(text)) > 3 and at > anchor and subject.endswith(whole):
            return True  # the end of a wrapped subject
        if not (found := header.match(text)):
            return False
        value, words = found[1], re.findall(r"[^\W\d_]+", found[1])
        if subject and squeeze(value)[-15:] in subject and subject[:10] in squeeze(value):
            return True
        if _DATE.search(value) or "@" in value or SENDER_NAME in value:
            return _is_brief(value, 4 if "@" in value else 8, hesitation)
        return not subject or bool(words and names.issuperset(map(fold, words)))

    if not is_known(anchor):
        return []
    top = anchor
    while top > max(0, anchor - 5) and is_known(top - 1):
        top -= 1
    block = takewhile(texts.__getitem__, range(top, min(len(texts), anchor + 10)))
    return [at for at in block if is_known(at)]
