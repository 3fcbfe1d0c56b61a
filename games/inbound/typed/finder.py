"""From a mail's parts to the text that its sender typed."""

import re
from collections.abc import Iterator
from itertools import groupby

from games.inbound.mime.parts import Part
from games.inbound.reading.situation import Situation, Typed
from games.inbound.typed import quotes, signatures
from games.inbound.typed.lines import MOST_LINES, Body, Line, from_text
from games.inbound.typed.markup import from_html
from games.inbound.typed.original import Original
from games.inbound.typed.quotes import Owner

MOST_TYPED = 20_000  # characters
_MOST_PARTS = 10
_TOO_LONG = "Your mail was too long for us to read to the end."
_STRUCK_OUT = "Some of your text was crossed out."
# What apps put in place of links and pictures.
_APPARATUS = re.compile(
    r"<(?:https?://|mailto:|tel:)[^\s>]*+>|\[(?:cid|image):[^\]]{0,200}\]|\ufffc"
)


def find(mail: Part, original: Original, situation: Situation) -> list[Typed]:
    """One result for each form that the mail has. HTML comes first: it is what the writer saw."""
    forms = [list(_shown(mail, "text/html")), list(_shown(mail, "text/plain"))]
    if [id(part) for part in forms[0]] == [id(part) for part in forms[1]]:
        del forms[1]
    return [_typed(_joined(parts[:_MOST_PARTS]), original, situation) for parts in forms]


def _shown(part: Part, preferred: str) -> Iterator[Part]:
    """The text parts that a mail app would show, in order."""
    if part.type == "multipart/alternative":
        options = [list(_shown(child, preferred)) for child in part.children]
        fitting = [parts for parts in options if any(p.type == preferred for p in parts)]
        yield from (fitting or list(filter(None, options)) or [[]])[-1]
    elif part.type in ("multipart/related", "multipart/signed"):
        for child in part.children[:1]:
            yield from _shown(child, preferred)
    elif part.children:
        for child in part.children:
            yield from _shown(child, preferred)
    elif part.type in ("text/plain", "text/html") and not part.is_attachment:
        yield part


def _joined(parts: list[Part]) -> Body:
    lines: list[Line] = []
    cut_short = struck_out = False
    for part in parts:
        if cut_short := cut_short or len(lines) >= MOST_LINES:
            break
        body = _body(part)
        lines += body.lines
        cut_short, struck_out = body.cut_short, struck_out or body.struck_out
    return Body(lines, cut_short, struck_out)


def _body(part: Part) -> Body:
    text = part.text()
    if part.type == "text/html" or text[:200].lstrip().lower().startswith(("<html", "<!doctype")):
        return from_html(text)
    flowed = part.parameters.get("format", "").lower() == "flowed"
    return from_text(text, flowed=flowed, delsp=part.parameters.get("delsp", "").lower() == "yes")


def _typed(body: Body, original: Original, situation: Situation) -> Typed:
    owners = quotes.owners(body.lines, original)
    stretches: list[list[str]] = []
    signature: list[str] = []
    uncertain: list[str] = []
    budget = MOST_TYPED
    for owner, group in groupby(zip(owners, body.lines, strict=True), key=lambda pair: pair[0]):
        if owner is Owner.OURS:
            continue
        texts = [_APPARATUS.sub("", line.text).strip() for _, line in group]
        if owner is Owner.UNSURE:
            uncertain += texts
        elif budget > 0:
            typed, signed = signatures.split(_within(texts, budget), situation)
            budget -= sum(len(text) + 1 for text in typed)
            stretches.append(typed)
            signature += signed[:20]

    ends_below_quote = len(stretches) > 1 and owners[0] is owners[-1] is Owner.THEIRS
    footer = stretches.pop() if ends_below_quote else []
    uncertain += quotes.typed_within_marks(body.lines, original)
    unread = budget <= 0 or (body.cut_short and owners[-1:] != [Owner.OURS] and not signature)
    return Typed(
        lines=[text for stretch in stretches for text in (*stretch, "")],
        footer=footer,
        signature=signature,
        uncertain=_within(uncertain, 1000),
        doubt=_TOO_LONG if unread else _STRUCK_OUT if body.struck_out else "",
    )


def _within(texts: list[str], budget: int) -> list[str]:
    """As many lines as start within `budget` characters."""
    kept = []
    for text in texts:
        if budget <= 0:
            break
        kept.append(text)
        budget -= len(text) + 1
    return kept
