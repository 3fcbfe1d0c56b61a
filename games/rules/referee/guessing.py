"""An entry for a word that the table lacks, from its spelling alone."""

from games.rules.referee.affixes import without_plural, without_suffix
from games.rules.referee.table import Entry, look_up

_LONGEST = 40
_SUFFIXES = (
    *("ed", "ing", "er", "est", "y", "ly", "ish", "ness", "less", "ful", "like", "able"),
    *("ism", "ist", "ize", "ise", "ify", "esque", "dom", "hood", "ship"),
)
_PREFIXES = ("un", "re", "non", "anti", "mis", "pre", "mini", "mega", "semi")


def guess(word: str) -> Entry:
    if not (word.isascii() and word.isalpha() and len(word) <= _LONGEST):
        return Entry()
    stems = [stem for suffix in _SUFFIXES for stem in without_suffix(word, suffix)]
    stems += [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    familiar = tuple(stem for stem in stems if _is_common(stem))
    invented = tuple(stem for stem in stems if len(stem) > 3 and look_up(stem) is None)
    return Entry(
        bases=tuple(base for base in without_plural(word) if len(base) > 2),
        stems=familiar or invented,
        guessed_parts=() if familiar else _halves(word),
    )


def _halves(word: str) -> tuple[str, ...]:
    """The most even split into two familiar words."""
    for cut in sorted(range(3, len(word) - 2), key=lambda cut: abs(2 * cut - len(word))):
        if _is_common(word[:cut]) and _is_common(word[cut:]):
            return word[:cut], word[cut:]
    return ()


def _is_common(word: str) -> bool:
    entry = look_up(word)
    return entry is not None and entry.common
