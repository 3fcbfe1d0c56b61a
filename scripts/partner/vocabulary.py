"""Which English words get a row of the table, and which are only other spellings of one."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from wordfreq import top_n_list, zipf_frequency

from games.rules import fold
from games.rules.referee.table import look_up
from scripts.partner import wordnet

_ANY_WORD = 3.0  # Zipf frequency from which names and slang are kept, though in no dictionary
_DICTIONARY_WORD = 2.0
_EVERYDAY_WORD = 1.6
_NAME = 2.6
_TOO_GENERAL = 5.8
_RUDE = r"obscen|ethnic slur|disparag|derogatory|vulgar|offensive (term|name|slang)"
_ADULT = r"sex|erotic|genital|prostitut|suicide|racial|racis|feces|excre"
_AMERICAN = (
    ("our", "or"), ("re(?=s?$)", "er"), ("is(?=e|ing|ation)", "iz"), ("ys(?=e)", "yz"),
    ("ll", "l"), ("l$", "ll"), ("ae|oe", "e"), ("ence", "ense"), ("ogue", "og"), ("mme", "m"),
    ("y", "i"), ("py", "pa"), ("ey", "ay"), ("ou", "o"), ("ou", "u"), ("que", "ck"), ("ium", "um"),
    ("ough", "ow"), ("sc", "sk"), ("aero", "air"), ("ph", "f"), ("llery", "lry"), ("s", "z"),
)  # fmt: skip


def scowl(folder: Path, pattern: str, largest: int) -> set[str]:
    return {
        word.lower()
        for path in folder.glob(pattern)
        if int(path.suffix[1:]) <= largest
        for word in path.read_text("utf-8", "replace").split()
    }


def british(folder: Path) -> dict[str, str]:
    """The American spelling of each British one."""
    american = scowl(folder, "american-words.*", 70) | scowl(folder, "english-words.*", 35)
    return {
        word: spelling
        for word in sorted(scowl(folder, "british-words.*", 70) - american)
        for spelling in reversed(list(_respelled(word)))
        if spelling in american
    }


def choose(
    wanted: Iterable[str], headwords: Collection[str], attested: Iterable[str], folder: Path
) -> list[str]:
    """The `wanted` words and all that a player is likely to use, without plain inflections."""
    everyday, listed = scowl(folder, "*-words.*", 50), scowl(folder, "*-words.*", 60)
    names = scowl(folder, "*-upper.*", 60) | scowl(folder, "*-proper-names.*", 60)

    def is_likely(word: str) -> bool:
        zipf = zipf_frequency(word, "en")
        return (
            zipf >= _ANY_WORD
            or (word in everyday and word in headwords and zipf >= _EVERYDAY_WORD)
            or ((word in listed or word in headwords) and zipf >= _DICTIONARY_WORD)
            or (word in names and zipf >= _NAME)
        )

    frequent = [word for word in top_n_list("en", 150_000) if re.fullmatch("[a-z]{2,}", word)]
    words = {*wanted, *filter(is_likely, frequent)}
    words |= {word for word in attested if re.fullmatch("[a-z]+[ -][a-z]+", word)}

    def is_inflection(word: str) -> bool:
        own_meaning = word in headwords and zipf_frequency(word, "en") >= _ANY_WORD
        return not own_meaning and not words.isdisjoint(bases(word))

    respelled = british(folder)
    kept = [word for word in words if not is_inflection(word) and respelled.get(word) not in words]
    by_key = {fold(word): word for word in sorted(kept)}
    return commonest_first(by_key.values(), "en")


def commonest_first(words: Iterable[str], language: str) -> list[str]:
    return sorted(words, key=lambda word: (-zipf_frequency(word, language), word))


def bases(word: str) -> tuple[str, ...]:
    entry = look_up(word)
    return entry.bases if entry else ()


def familiarity(
    words: Iterable[str], written: Collection[str], wordnet_folder: Path, folder: Path
) -> list[float]:
    """Each word's Zipf frequency if the partner may give it as a clue, or else 0."""
    plain = scowl(folder, "*-words.*", 35)
    rude = wordnet.defined_with(wordnet_folder, _RUDE)
    adult = wordnet.defined_with(wordnet_folder, _ADULT)
    headwords = wordnet.defined_with(wordnet_folder, "")

    def rate(word: str) -> float:
        zipf = zipf_frequency(word, "en")
        if not re.fullmatch("[a-z]{3,}", word) or word in rude or zipf > _TOO_GENERAL:
            return 0
        if word in written:
            return zipf if zipf >= _NAME else 0
        fit = word in plain and word in headwords and word not in adult and not bases(word)
        return zipf if fit and zipf >= _ANY_WORD else 0

    return [rate(word) for word in words]


def _respelled(word: str) -> Iterator[str]:
    return (new for old, by in _AMERICAN if (new := re.sub(old, by, word)) != word)
