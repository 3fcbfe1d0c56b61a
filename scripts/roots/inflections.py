"""Plurals, tenses and comparatives."""

from collections.abc import Iterator

from games.rules.referee.affixes import without_plural, without_suffix
from scripts.roots.lexicon import Lexicon

_ENDINGS = {"ed": "v", "ing": "v", "er": "a", "est": "a"}


def inflections(lexicon: Lexicon, word: str) -> tuple[set[str], set[str]]:
    """What the word is an inflection of, and what it is only spelled like an inflection of."""
    irregular = lexicon.irregular.get(word, set())
    if word in irregular:
        return set(), set()
    regular = set(_regular(lexicon, word))
    if irregular and word.endswith("ing"):
        regular &= irregular
    bases = {base for base in irregular | regular if base in lexicon.words and len(base) > 1}
    if lexicon.is_name(word):
        return {base for base in bases if _is_plural_name(lexicon, word, base)}, set()
    if not _stands_alone(lexicon, word):
        return _likeliest(lexicon, word, bases), set()
    related = {base for base in bases if _is_related(lexicon, word, base, base in regular)}
    unrelated = bases - related
    if word.endswith("ing"):
        return related, unrelated
    return related, unrelated - regular


def _regular(lexicon: Lexicon, word: str) -> Iterator[str]:
    unlisted = not lexicon.pos(word)
    for base in without_plural(word):
        if lexicon.pos(base) & {"n", "v"} or (unlisted and len(base) > 2):
            yield base
    for ending, pos in _ENDINGS.items():
        bases = [base for base in without_suffix(word, ending) if set(base) & set("aeiouy")]
        fitting = [base for base in bases if pos in lexicon.pos(base)]
        if unlisted and pos == "v" and not fitting:
            fitting = [base for base in bases if len(base) > 2 and base in lexicon.levels]
        yield from fitting


def _is_plural_name(lexicon: Lexicon, name: str, base: str) -> bool:
    """ROMANS and AZTECS are plurals, unlike WALES and ATHENS."""
    if not name.endswith(("s", "men")) or base not in lexicon.names:
        return False
    return name not in lexicon.headwords or base.endswith(("an", "ing"))


def _stands_alone(lexicon: Lexicon, word: str) -> bool:
    """Whether it is a noun or verb in its own right, as opposed to a participle."""
    return bool(lexicon.pos(word) & {"n", "v"})


def _is_related(lexicon: Lexicon, word: str, base: str, regular: bool) -> bool:
    headword = lexicon.headword(word)
    if regular and word.endswith(("s", "men")):
        return True
    if word.endswith(("er", "est")):
        return "a" in headword.parts_of_speech and "v" not in headword.parts_of_speech
    if not regular:
        return "v" not in headword.parts_of_speech and base in headword.defined_by
    return (
        base in headword.defined_by - headword.synonyms
        or "a" in headword.parts_of_speech
        or base in lexicon.etymons.get(word, ())
        or (word.endswith("ed") and not word.endswith("eed"))
    )


def _likeliest(lexicon: Lexicon, word: str, bases: set[str]) -> set[str]:
    """Drops a base much rarer than another, such as CROSSE for CROSSES."""
    best = min(map(lexicon.level, bases), default=0)
    return {base for base in bases if lexicon.level(base) <= max(best + 10, lexicon.level(word))}
