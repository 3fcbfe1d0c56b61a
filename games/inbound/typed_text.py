"""Finds what a person newly typed, among quotes, attributions and signatures.

It goes by structure and by what we sent, never by which mail app wrote the reply.
"""

import re
from collections.abc import Iterator
from email.message import EmailMessage
from itertools import groupby

from games.inbound import mime, quotes
from games.inbound.lines import (
    MOST_LINES,
    SIGNATURE_MARK,
    Body,
    Line,
    from_html,
    from_text,
)
from games.inbound.quotes import OurCopy, Owner, squeeze
from games.languages.notation import caseless, in_any_language
from games.outbound.compose.layout import MASTHEAD
from games.reading.inputs import Passage, Place, TypedText
from games.reading.results import Reason

MOST_TYPED = 20_000  # characters
_MOST_PARTS = 10
_LARGE_PART = 70_000  # characters
_PICTURE = re.compile(r"<tel:[^\s>]*+>|\[(?:cid|image):[^\]]{0,200}\]|\ufffc")
_RULED = re.compile(r"[-_=*~—–]{2,}|—")
_POSTSCRIPT = re.compile(r"(?i)p\.?\s?s\b")
_MAKE = rf"(?:(?-i:[A-Z\d]|i[PO])[\w®™&+-]*|{in_any_language('apps.device_words')})"
_DEVICE = caseless(in_any_language("apps.signature", {"device": f"(?: {_MAKE}){{1,5}}"}) + r"\.?")


def extract_typed_text(
    mail: EmailMessage, original: OurCopy, names: frozenset[str] = frozenset()
) -> TypedText:
    """Prefers the HTML part, as that is what its writer saw. `names` are the writer's."""
    rich, plain = (_text_parts(mail, kind) for kind in ("text/html", "text/plain"))
    body = _joined(rich)
    lines = list(quotes.split_off_attributions(body.lines))
    owners = quotes.owners(lines, original, names)
    passages = list(_passages(lines, owners))
    if list(map(id, rich)) != list(map(id, plain)):
        passages += _only_in(_joined(plain), lines, original, names)

    kept, room = [], MOST_TYPED
    for texts, place in passages:
        if within := [text for text in texts if (room := room - len(text) - 1) >= 0]:
            kept.append(Passage(within, place))
    quoting = Owner.OURS in owners
    beyond_ascii = not all(text.isascii() for passage in kept for text in passage.lines)
    doubts = {
        Reason.TOO_LONG: body.cut_short or room < 0,
        Reason.STRUCK_OUT: body.struck_out,
        Reason.NO_COPY: quoting and not original,
        Reason.UNKNOWN_CHARSET: body.charset_guessed and beyond_ascii,
    }
    return TypedText(kept, next(filter(doubts.get, doubts), None), quoting)


def _text_parts(mail: EmailMessage, preferred: str) -> list[EmailMessage]:
    """Text files are left out, unless one is all there is: some apps give the body a file name."""
    parts = list(_shown(mail, preferred))
    return [part for part in parts if not mime.is_file(part)] or parts[:1]


def _shown(part: EmailMessage, preferred: str) -> Iterator[EmailMessage]:
    """The text parts that a mail app would show, if it liked the `preferred` type best."""
    kind, children = part.get_content_type(), mime.children(part)
    if kind == "multipart/alternative":
        options = [list(_shown(child, preferred)) for child in children]
        fitting = [ps for ps in options if any(p.get_content_type() == preferred for p in ps)]
        yield from (fitting or list(filter(None, options)) or [[]])[-1]
    elif children:
        only_first = kind == "multipart/signed" or (
            kind == "multipart/related" and "smil" not in children[0].get_content_type()
        )
        for child in children[:1] if only_first else children:
            yield from _shown(child, preferred)
    elif kind in ("text/plain", "text/html"):
        yield part


def _joined(parts: list[EmailMessage]) -> Body:
    """Reading stops after a large part, so that a mail with many cannot take long."""
    whole, size = Body([]), 0
    for number, part in enumerate(parts):
        full = len(whole.lines) >= MOST_LINES or number >= _MOST_PARTS or size > _LARGE_PART
        if whole.cut_short or full:
            return whole._replace(cut_short=True)
        text, guessed = mime.text(part)
        body, size = _body(part, text), size + len(text)
        whole = Body(
            whole.lines + body.lines,
            body.cut_short,
            whole.struck_out or body.struck_out,
            whole.charset_guessed or guessed,
        )
    return whole


def _body(part: EmailMessage, text: str) -> Body:
    looks_like_html = text[:200].lstrip().lower().startswith(("<html", "<!doctype"))
    if part.get_content_type() == "text/html" or looks_like_html:
        return from_html(text)
    flowed = mime.parameter(part, "format").lower() == "flowed"
    return from_text(text, flowed=flowed, delsp=mime.parameter(part, "delsp").lower() == "yes")


def _passages(lines: list[Line], owners: list[Owner]) -> Iterator[Passage]:
    ours = [at for at, owner in enumerate(owners) if owner is Owner.OURS and lines[at].text]
    for owner, group in groupby(range(len(lines)), owners.__getitem__):
        numbers = list(group)
        if owner is Owner.OURS:
            continue
        place = Place.BELOW if ours and numbers[0] > ours[-1] else Place.BODY
        texts = [lines[at].text for at in numbers]
        passages = _around_signature(texts, Place.ODD if owner is Owner.UNSURE else place)
        yield from (passage for passage in passages if any(passage.lines))


def _own_text(text: str) -> str:
    text = _PICTURE.sub("", text).strip()
    return "" if _RULED.fullmatch(text) or _DEVICE.fullmatch(text) else text


def _around_signature(texts: list[str], place: Place) -> Iterator[Passage]:
    """Splits off a marked signature, which is one paragraph.

    People type below it and into it, so that text is kept, in a place that is asked about.
    """
    mark = texts.index(SIGNATURE_MARK) if SIGNATURE_MARK in texts else len(texts)
    yield Passage(list(map(_own_text, texts[:mark])), place)
    rest = [text for text in texts[mark:] if text != SIGNATURE_MARK]
    start = next((at for at, text in enumerate(rest) if text), len(rest))
    ends = (at for at in range(start, len(rest)) if not rest[at] or _POSTSCRIPT.match(rest[at]))
    end = next(ends, len(rest))
    rest = list(map(_own_text, rest))
    yield Passage(rest[start:end], Place.SIGNATURE)
    yield Passage(rest[end:], Place.ODD)


def _only_in(
    plain: Body, shown: list[Line], original: OurCopy, names: frozenset[str]
) -> list[Passage]:
    """What the plain version has above its quote, and the HTML lacks."""

    def letters(text: str) -> str:
        return re.sub(r"\d", "", squeeze(text))  # a list's numbers are not in the HTML

    top = list(quotes.split_off_attributions(plain.lines[:50]))
    intro = quotes.find_attributions(top, original, names)
    quoting = (at for at, line in enumerate(top) if line.quoted or MASTHEAD in line.text)
    end = min([*intro, *quoting, len(top)])
    whole = letters(" ".join(line.text for line in shown))
    texts = (_own_text(line.text) for line in top[:end])
    extra = [text for text in texts if letters(text) not in whole]
    return [Passage(extra, Place.ODD)] if extra else []
