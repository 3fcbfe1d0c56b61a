"""English spelling run backwards: what a word might be without its ending."""

import re
from collections.abc import Iterator

_SHORT_SYLLABLE = re.compile(r"(?:[^aeiouy]*|s?qu|y)[aeiou][^aeiouwxy]")
_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")


def without_plural(word: str) -> Iterator[str]:
    if word.endswith("s") and not word.endswith("ss"):
        yield word[:-1]
    if word.endswith("es") and word[:-2].endswith(_TAKES_ES):
        yield word[:-2]
    if word.endswith("ies"):
        yield word[:-3] + "y"
    if word.endswith("men"):
        yield word[:-3] + "man"


def without_suffix(word: str, suffix: str) -> Iterator[str]:
    """Every spelling that would give this word on taking the suffix.

    STARRING gives STAR, and STARING gives STARE but not STAR, which would have doubled its R.
    """
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < 2:
        return
    if suffix[0] in "aeiouy":
        if not _SHORT_SYLLABLE.fullmatch(stem):
            yield stem
        yield stem + "e"
        if stem[-1] == stem[-2] or stem.endswith("ck"):
            yield stem[:-1]
    else:
        yield stem
    if stem.endswith("i") and suffix[0] != "i":
        yield stem[:-1] + "y"
    if stem.endswith("y") and suffix == "ing":
        yield stem[:-1] + "ie"
