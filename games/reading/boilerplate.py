"""Recognises what stood at the top or the bottom of a mail that its sender confirmed.

Only digests are kept: one for each run of lines from a paragraph's outer edge inwards.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile

from games.reading.inputs import Passage, ReadingContext

MOST_DIGESTS = 200
_MOST_LINES = 40
_BRIEF = 8  # words
_NOTICE = 10  # words
_LINE = "="  # marks the digest of any one line of a mail, which only its yes may repeat
_REMARK = "?"  # marks a digest that is trusted only if the confirming yes has it too


def without(
    passage: Passage, known: frozenset[str], is_a_reply: Callable[[list[str]], bool]
) -> Passage:
    """Blanks out the known boilerplate, unless it would be a reply by itself."""
    lines = list(passage.lines)
    for edge, step in (("bottom", -1), ("top", 1)) if known else ():
        inwards, cut = lines[::step], 0
        while sizes := [n for n, digest in _runs(edge, inwards[cut:]) if digest in known]:
            cut += sizes[-1]
        if cut and not is_a_reply(inwards[:cut][::step]):
            lines = ([""] * cut + inwards[cut:])[::step]
    return Passage(lines, passage.place)


def signature_hashes(
    passages: Sequence[Passage], used: set[int], context: ReadingContext
) -> frozenset[str]:
    """Digests of what stands outside the `used` lines, which are counted through the passages."""
    found: set[str] = set()
    first = 0
    for lines, _ in passages:
        own = [at for at in range(len(lines)) if first + at in used]
        top, bottom = (lines[: own[0]], lines[own[-1] + 1 :]) if own else (lines, lines)
        first += len(lines) + 1
        if used:
            found.update(_worth_keeping("top", top, context))
            found.update(_worth_keeping("bottom", bottom[::-1], context))
        # A yes that hesitates is not made firm by repeating it.
        steady = (x for x in (*bottom[::-1], *top) if not (context.asked and _doubts(x, context)))
        found.update(map(_of_line, islice(filter(None, steady), _MOST_LINES)))
    return frozenset(found)


def _doubts(line: str, context: ReadingContext) -> bool:
    """Whether a line of a yes may be about the move, or a responder's. A legal notice is longer."""
    return context.sounds_automatic or len(line.split()) < _NOTICE


def stood_in(asked_hashes: frozenset[str], line: str) -> bool:
    """Whether the line also stood in the mail that was asked about."""
    return _of_line(line) in asked_hashes


def remembered(earlier: Sequence[str], asked: Iterable[str], of_yes: Iterable[str]) -> list[str]:
    asked, of_yes = set(asked), set(of_yes)
    trusted = (d for d in asked | of_yes if not d.startswith(_REMARK) or d in asked & of_yes)
    new = {digest.removeprefix(_REMARK) for digest in trusted if not digest.startswith(_LINE)}
    return [*(digest for digest in earlier if digest not in new), *sorted(new)][-MOST_DIGESTS:]


def _of_line(line: str) -> str:
    return _LINE + "".join(digest for _, digest in _runs("line", [line]))


def _worth_keeping(edge: str, inwards: list[str], context: ReadingContext) -> Iterator[str]:
    for filled, group in groupby(inwards[:_MOST_LINES], bool):
        paragraph = list(group)
        for size, digest in _runs(edge, paragraph) if filled else ():
            text = " ".join(paragraph[:size])
            doubtful = len(text.split()) < _BRIEF and _is_a_remark(paragraph[size - 1], context)
            yield _REMARK + digest if doubtful or context.lexicon.hesitates(text) else digest


def _is_a_remark(line: str, context: ReadingContext) -> bool:
    """Whether a short line looks like a comment on this move, and not like a name or a title."""
    words = line.split()
    if line.isupper() or line.islower() or re.search(r"[^\w,.)]$", line):
        return True
    plain = any(word.islower() for word in words) or line.endswith(".")
    common = len(words) == 1 and context.is_word(line) and line.lower() not in context.lexicon.names
    return (plain or common) and len(words) < 5 and not line.endswith(",")


def _runs(edge: str, inwards: list[str]) -> Iterator[tuple[int, str]]:
    """The line count and the digest of each start of the outermost paragraph."""
    blank = len(list(takewhile(lambda line: not line, inwards)))
    digest = hashlib.blake2s(edge.encode(), digest_size=8)
    for size, line in enumerate(takewhile(bool, inwards[blank : blank + _MOST_LINES]), blank + 1):
        # Footers may carry a time or a serial number.
        steady = re.sub(r"\s|\b(?=[a-z]*\d)\w{5,}|\d\d+", "", line)
        digest.update(steady.encode(errors="replace"))
        yield size, digest.hexdigest()
