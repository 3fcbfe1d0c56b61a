"""Finds the lines that introduce a quote, in any language: they name us, or give a time."""

import re
from collections.abc import Sequence

from django.conf import settings

from games.inbound.typed.lines import Line
from games.outbound.links import SENDER_NAME

_WHEN = re.compile(r"\d[:.h]\d\d\b|\b(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d")
_LABELLED = re.compile(r"[^:：]{1,25}[:：]\s*\S")
_DIVIDER = re.compile(r"[-_=—]{3,}\s*[^\W\d_][^\n]{3,60}?[-_=—]{3,}$")  # ---- Original ----
_COLONS = (":", "：")
_MOST_LINES = 8


def find(lines: Sequence[Line], start: int, end: int) -> range | None:
    """The first attribution or block of headers among the unquoted lines in [start, end)."""
    for at in range(start, end):
        if not lines[at].quoted and _is_anchor(lines[at].text):
            return range(_top(lines, at, start), _bottom(lines, at, end))
    return None


def leads_in(text: str) -> bool:
    """Whether a line just above a quote introduces it."""
    return text.endswith(_COLONS) and " " in text


def _is_anchor(text: str) -> bool:
    local, _, domain = settings.DUET_ADDRESS.partition("@")
    lower = text.lower()
    if "@" in text and re.search(
        rf"(?<![\w.+-]){re.escape(local)}(?:\+\w*)?@{re.escape(domain)}\b", lower
    ):
        return True
    if SENDER_NAME in text:
        return bool(text.endswith(_COLONS) or _WHEN.search(text) or _LABELLED.match(text))
    return bool((text.endswith(_COLONS) and _WHEN.search(text)) or _DIVIDER.match(text))


def _top(lines: Sequence[Line], anchor: int, start: int) -> int:
    """Takes in the headers above the anchor, or the first half of a wrapped attribution."""
    text = lines[anchor].text
    if not _is_header(text):
        wrapped = anchor > start and not _WHEN.search(text) and not _DIVIDER.match(text)
        above = lines[anchor - 1].text if wrapped else ""
        return anchor - 1 if len(above) > 20 and len(_WHEN.findall(above)) > 1 else anchor
    top = anchor
    while top > max(start, anchor - _MOST_LINES):
        above = lines[top - 1].text
        if not (_is_header(above) and ("@" in above or _WHEN.search(above) or "(" in above[25:])):
            break
        top -= 1
    return top


def _bottom(lines: Sequence[Line], anchor: int, end: int) -> int:
    """Takes in the headers below the anchor, or the second half of a wrapped attribution."""
    at = anchor + 1
    while at < min(end, anchor + _MOST_LINES) and lines[at].text and not lines[at].quoted:
        if lines[at - 1].text.endswith(_COLONS) and not _is_header(lines[anchor].text):
            break
        at += 1
    return at


def _is_header(text: str) -> bool:
    label = _LABELLED.match(text)
    return bool(label and not re.search(r"\d", label[0][:-1]))
