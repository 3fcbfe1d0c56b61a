"""Words made of two words. Spelling proposes a split, and the sources confirm it."""

from collections.abc import Iterator

from scripts.roots.derivations import PREFIXES, SUFFIXES
from scripts.roots.lexicon import EVERYDAY, FAMILIAR, Lexicon

_GUESSED = 2
_KNOWN = 4
_SHORT_WORDS = {"up", "in", "on", "ox", "go", "by"}
_NOT_FIRST = {*PREFIXES, "con", "pro", "per", "par", "sup", "ins", "for"} - {"photo", "auto"}
_NOT_LAST = {*SUFFIXES, "fully", "ably", "ability", "per", "hip"} - {"ship", "proof", "fold"}
_OFTEN_FIRST = {"over", "under", "out", "up", "down", "super", "grand", "god", "counter"}
_OFTEN_LAST = {"man", "woman", "person", "way", "ware", "up", "out", "off", "side"}
_SHIPS = {"ship", "vessel", "craft", "aircraft", "warship", "spacecraft"}


def parts(
    lexicon: Lexicon, forms: dict[str, set[str]], word: str, *, derived: bool
) -> tuple[set[str], bool]:
    """The parts of the best supported split, and whether that support is beyond doubt."""
    scored = [
        (_support(lexicon, forms, left, right, derived), -len(left), left, right)
        for left, right in candidates(lexicon, word)
    ]
    support, _, left, right = max(scored, default=(0, 0, "", ""))
    return ({left, right}, support >= _KNOWN) if support >= _GUESSED else (set(), False)


def candidates(lexicon: Lexicon, word: str) -> Iterator[tuple[str, str]]:
    for cut in range(2, len(word) - 1):
        left, right = word[:cut], word[cut:]
        is_affixed = left in _NOT_FIRST or {right, right.removesuffix("s")} & _NOT_LAST
        if is_affixed or not (_is_word(lexicon, left) and _is_word(lexicon, right)):
            continue
        is_plural = left.endswith("s") and left not in lexicon.headwords
        if not (is_plural and lexicon.level(f"s{right}") <= EVERYDAY):
            yield left, right


def _is_word(lexicon: Lexicon, part: str) -> bool:
    return part in _SHORT_WORDS or (len(part) > 2 and part in lexicon.levels)


def _support(
    lexicon: Lexicon, forms: dict[str, set[str]], left: str, right: str, derived: bool
) -> int:
    word = left + right
    etymons = lexicon.etymons.get(word, set())
    meaning = lexicon.headword(word).defined_by
    cited = [bool(forms.get(part, {part}) & etymons) for part in (left, right)]
    defines = [len(part) > 2 and bool(forms.get(part, {part}) & meaning) for part in (left, right)]
    if right == "ship" and ("-ship" in etymons or not meaning & _SHIPS):
        return 0
    if lexicon.is_name(word):
        return _GUESSED * (any(defines) and min(len(left), len(right)) > 3)
    if all(cited):
        return _KNOWN + sum(defines) if any(defines) or word not in lexicon.borrowed else 0
    if max(lexicon.level(left), lexicon.level(right)) > FAMILIAR:
        return _GUESSED * all(defines)
    if derived and not (cited[1] or defines[1]) and min(len(left), len(right)) < 5:
        return _GUESSED * (defines[0] and right in _OFTEN_LAST)
    likeness = _likeness(lexicon, left, right)
    if all(defines):
        return _KNOWN + likeness
    return min(2 * sum(defines) + sum(cited) + likeness, _KNOWN - 1)


def _likeness(lexicon: Lexicon, left: str, right: str) -> int:
    """How much it looks like a compound, whatever the parts mean."""
    word = left + right
    is_also_open = any(left + gap + right in lexicon.headwords for gap in "_-")
    if is_also_open and word not in lexicon.borrowed:
        return 2
    if max(lexicon.level(left), lexicon.level(right)) > EVERYDAY:
        return -1
    if left in _OFTEN_FIRST or right in _OFTEN_LAST:
        return 1 if word in lexicon.borrowed else 2
    if word in lexicon.borrowed or min(len(left), len(right)) < 3:
        return -1
    if min(len(left), len(right)) > 3 or word not in lexicon.headwords:
        return 2
    return 0
