"""Finds the lines that introduce a quote, in any language: they name us, and say little else."""

import re
from collections.abc import Iterator, Sequence

from django.conf import settings

from games.inbound.typed.lines import Line
from games.inbound.typed.original import squeeze
from games.outbound.links import SENDER_NAME
from games.rules.spelling import fold

_DATE = r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d"
_WHEN = re.compile(rf"\d[:.h]\d\d(?!\d)|{_DATE}")
_ADDRESS = re.compile(r"[^\s<(]{0,64}@[^\s>)]*+")
_HEADER = re.compile(r"[^:：\d]{1,25}[:：](.+)")
_DIVIDER = re.compile(r"[-_=—]{3,}\s*[^\W\d_]+(?:['’\s][^\W\d_]+){0,2}\s*[-_=—]{3,}")
_OPENING = re.compile(r"(?<=\S)\s*(?=(?:On|Am|Le|El|Op|Em|Il)\s.{0,30}\d)")
_ENDINGS = (":", "：", "--", ">>>")
_LONGEST = 400


def split_off(lines: Sequence[Line]) -> Iterator[Line]:
    """Gives a line of its own to text that was typed right before an attribution."""
    for line in lines:
        glued = _names_us(line.text) and not _DIVIDER.match(line.text)
        parts = _OPENING.split(line.text, maxsplit=1) if glued else [line.text]
        yield from (Line(part, line.quoted) for part in parts)


def find(lines: Sequence[Line], subject: str, names: frozenset[str]) -> set[int]:
    """`subject` is that of our mail, and `names` are those of its reader."""
    texts = [line.text.strip("\u200e\u200f\u202a\u202b\u202c\ufeff ") for line in lines]
    found: set[int] = set()
    for at, text in enumerate(texts):
        if at not in found and (_names_us(text) or text.lower().endswith("you wrote:")):
            block = _headers(texts, at, squeeze(subject), names)
            span = block if len(block) > 1 else _sentence(texts, at)
            above = [n for n in range(max(0, span.start - 2), span.start) if texts[n]][-1:]
            found |= {*span, *(n for n in above if span and _DIVIDER.fullmatch(texts[n]))}
    return found


def _names_us(text: str) -> bool:
    if len(text) > _LONGEST or ("@" not in text and SENDER_NAME not in text):
        return False
    local, _, domain = map(re.escape, settings.DUET_ADDRESS.partition("@"))
    address = rf"(?<![\w.+-]){local}(?:\+\w*)?@{domain}\b"
    return SENDER_NAME in text or bool(re.search(address, text.lower()))


def _words(text: str) -> list[str]:
    """Those that are not our name or an address."""
    return re.findall(r"[^\W\d_]+", _ADDRESS.sub("", text.replace(SENDER_NAME, "")))


def _sentence(texts: Sequence[str], anchor: int) -> range:
    """ "On 5 Jan 2026, at 10:02, Duet by Mail wrote:", which may be wrapped."""
    top, end = anchor, anchor + 1
    while top > max(0, anchor - 2) and not re.search(_DATE, " ".join(texts[top:end])):
        above = texts[top - 1]
        if len(_WHEN.findall(above)) + above.endswith(",") < 2:
            break
        top -= 1
    for tail in texts[end : end + 2]:
        if texts[end - 1].endswith(_ENDINGS) or not tail or len(_words(tail)) > 3:
            break
        end += 1
    end = end if texts[end - 1].endswith(_ENDINGS) else anchor + 1
    whole = " ".join(texts[top:end])
    times = len(_WHEN.findall(whole))
    shaped = whole.endswith(_ENDINGS) or times > 1
    most_words = 12 if re.search(_DATE, whole) else 6 if times else 3
    return range(top, end) if shaped and len(_words(whole)) <= most_words else range(0)


def _headers(texts: Sequence[str], anchor: int, subject: str, names: frozenset[str]) -> range:
    """A block of "From: …" lines, each of which holds an address, a name, a date or our subject."""

    def is_known(at: int) -> bool:
        if len(texts[at]) > _LONGEST:
            return False
        if len(whole := squeeze(texts[at])) > 3 and at > anchor and subject.endswith(whole):
            return True  # the end of a wrapped subject
        if not (header := _HEADER.match(texts[at])):
            return False
        value, words = squeeze(header[1]), _words(header[1])
        if re.search(_DATE, header[1]) or "@" in header[1]:
            return len(words) <= (4 if "@" in header[1] else 8)
        is_subject = value[-15:] in subject and subject[:10] in value
        return is_subject or not subject or bool(words and names.issuperset(map(fold, words)))

    top, end = anchor, anchor
    while end < min(len(texts), anchor + 10) and is_known(end):
        end += 1
    while top > max(0, anchor - 5) and end > anchor and is_known(top - 1):
        top -= 1
    return range(top, end)
