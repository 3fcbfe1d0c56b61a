"""Sorts a body's lines into ours and theirs. Where it cannot tell, it says so."""

from collections.abc import Sequence
from enum import Enum, auto

from games.inbound.typed import attributions
from games.inbound.typed.lines import Line
from games.inbound.typed.original import Original, squeeze
from games.outbound.letter import COLOPHON, MASTHEAD

_ENDING = squeeze(COLOPHON)[-20:]
_TELLING = 25  # letters: a line this long that is in our mail is no coincidence
_FEW = 3


class Owner(Enum):
    THEIRS = auto()
    OURS = auto()
    UNSURE = auto()


def owners(lines: Sequence[Line], original: Original) -> list[Owner]:
    result = [Owner.OURS if line.quoted else Owner.THEIRS for line in lines]
    copy = _unmarked_copy(lines)
    _claim(result, copy)
    _claim_attributions(lines, result, copy)
    _claim_strays(lines, result, original)
    if copy:
        added = set(original.insertions([lines[at].text for at in copy]))
        texts = [lines[at].text for at in copy]
        for at in copy:
            if lines[at].text in added and texts.count(lines[at].text) == 1:
                result[at] = Owner.THEIRS
    return result


def typed_within_marks(lines: Sequence[Line], original: Original) -> list[str]:
    """Text that someone put inside a marked quote."""
    return original.insertions([line.text for line in lines if line.quoted])


def _unmarked_copy(lines: Sequence[Line]) -> range:
    """Our mail, quoted without marks: from its first line to its last, or else to the end."""
    starts = (at for at, line in enumerate(lines) if MASTHEAD in line.text and not line.quoted)
    start = next(starts, None)
    if start is None:
        return range(0)
    for at in reversed(range(start + 1, len(lines))):
        above, line = squeeze(lines[at - 1].text[-80:]), squeeze(lines[at].text)
        if _ENDING in above + line and _ENDING not in above:
            return range(start, at + 1)
    return range(start, len(lines))


def _claim_attributions(lines: Sequence[Line], result: list[Owner], copy: range) -> None:
    marked = [at for at, line in enumerate(lines) if line.quoted]
    last_mark = marked[-1] if marked else -1
    start = 0
    while found := attributions.find(lines, start, len(lines)):
        if found.stop > copy.start and found.start < copy.stop:
            _claim(result, range(found.start, copy.start))
            start = copy.stop
            continue
        _claim(result, found)
        start = found.stop
        below = next((at for at in range(start, len(lines)) if lines[at].text), len(lines))
        if below < len(lines) and lines[below].quoted:
            continue
        # What follows has no marks, so it is quoted up to our own text, or else to the end.
        next_mark = next((at for at in marked if at >= start), None) if start <= last_mark else None
        end = copy.start if copy and start <= copy.start else next_mark or len(lines)
        few = not copy and sum(bool(line.text) for line in lines[start:end]) <= _FEW
        _claim(result, range(start, end), Owner.UNSURE if few else Owner.OURS)
        start = end

    first = min([*marked[:1], *copy[:1]], default=0)
    above = next((at for at in reversed(range(first)) if lines[at].text), None)
    if above is not None and attributions.leads_in(lines[above].text):
        result[above] = Owner.OURS


def _claim_strays(lines: Sequence[Line], result: list[Owner], original: Original) -> None:
    """Pieces of our mail that have lost their marks, by trimming or by bad wrapping."""
    in_trimmed_copy = False
    for at, line in enumerate(lines):
        if result[at] is Owner.OURS or not (piece := squeeze(line.text)):
            continue
        if (len(piece) >= _TELLING or in_trimmed_copy) and original.holds(piece):
            # Capitals alone may be a list of guesses, which the reader checks for grid order.
            in_trimmed_copy = in_trimmed_copy or not piece.isupper()
            result[at] = Owner.OURS if in_trimmed_copy else result[at]
        elif at and result[at - 1] is Owner.OURS and len(lines[at - 1].text) > 40:
            below = lines[at + 1] if at + 1 < len(lines) else Line("")
            if not original:
                result[at] = Owner.UNSURE if below.quoted else result[at]
            elif lines[at - 1].quoted and original.holds(squeeze(lines[at - 1].text)[-20:] + piece):
                result[at] = Owner.OURS


def _claim(result: list[Owner], span: range, owner: Owner = Owner.OURS) -> None:
    for at in span:
        if result[at] is Owner.THEIRS:
            result[at] = owner
