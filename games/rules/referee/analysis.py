"""One word of a language other than English: its forms, what it may yield, and its parts."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property, lru_cache

from games.rules.referee.dictionary import LONGEST, lemmas_of, spellings_of
from games.rules.referee.family import HYPHEN, pieces_of
from games.rules.referee.morphology import morphology_of, rewritten
from games.rules.spelling import fold

_EDGES = re.compile(r"^[\W_]+|[^\w\u0300-\u1dff]+$")
_SHORTEST_STEM = 3  # and the shortest part of a compound
_TELLING = 4  # letters; a shorter match is as likely to be chance
_LONG_COMPOUND = 9  # where words are seldom compounds, only one this long is suspected


def as_listed(text: str) -> str:
    """`text` as a dictionary would have it."""
    plain = HYPHEN.sub("-", unicodedata.normalize("NFKC", text).lower().replace("’", "'"))
    return _EDGES.sub("", plain)


def words_of(text: str, language: str) -> list[str]:
    """Those that carry meaning: arc and ciel, of l'arc-en-ciel."""
    morphology = morphology_of(language)
    words = [as_listed(word) for piece in pieces_of(text) for word in re.split("['’]", piece)]
    slight = morphology.glue | morphology.elided
    return [word for word in words if len(word) > 1 and word not in slight]


class Word:
    """Its sets hold keys, as `Morphology.key` makes them, unless they say otherwise."""

    def __init__(self, text: str, language: str) -> None:
        self.language, self.morphology = language, morphology_of(language)
        self.text, keys = as_listed(text), self.morphology.keys
        listed = spellings_of(self.text, language)
        self.is_listed = bool(listed)
        self.is_listed_as_typed = self.text in listed
        spellings = listed or {self.text}
        lemmas = {lemma for word in listed for lemma in lemmas_of(word, language)}
        self.itself = keys({self.text, *spellings})
        # The dictionary gives one lemma a spelling, so a rare verb may hide a noun or its plural.
        plurals = {p for word in spellings for p in rewritten(word, self.morphology.plurals)}
        of_plurals = {lemma for plural in plurals for lemma in lemmas_of(plural, language)}
        self.plurals = keys(plurals)
        self.is_lemma = not self.itself.isdisjoint(keys(lemmas | of_plurals))
        self._headwords = spellings if self.is_lemma or not lemmas else lemmas  # as spelled
        self.forms = self.itself | keys(self._headwords)
        self.lookalikes = keys(lemmas) - self.forms
        regular = keys(p for w in self._headwords for p in rewritten(w, self.morphology.plurals))
        self.is_plural = not self.itself.isdisjoint(regular)  # of its own lemma
        self._bases = {*spellings, *self._headwords}

    @cached_property
    def stems(self) -> frozenset[str]:
        """What a suffix may be put on."""
        stems = set(self._bases)
        for change in self.morphology.stem_changes:
            stems |= {new for stem in stems for new in rewritten(stem, (change,))}
        return self.morphology.keys(stem for stem in stems if len(stem) >= _SHORTEST_STEM)

    @cached_property
    def kin(self) -> frozenset[str]:
        morphology = self.morphology
        return morphology.keys(k for base in self._bases for k in rewritten(base, morphology.kin))

    @cached_property
    def derived_from(self) -> frozenset[str]:
        """The stems that are left when a suffix, and perhaps a prefix, is taken off."""
        morphology, stems = self.morphology, set()
        for word in self._bases:
            for suffix in morphology.suffixes | morphology.weak_suffixes:
                if not word.endswith(suffix):
                    continue
                stem = word.removesuffix(suffix)
                if suffix in morphology.suffixes or len(stem) >= _TELLING:
                    stems.add(stem)
                bare = (stem.removeprefix(p) for p in morphology.prefixes if stem.startswith(p))
                stems |= {rest for rest in bare if len(rest) >= _TELLING}
        return morphology.keys(stems)

    @cached_property
    def parts(self) -> dict[str, tuple[bool, str]]:
        """For each part of a compound: whether it surely is one, and its spelling."""
        found: list[tuple[bool, str]] = []
        words = words_of(self.text, self.language)
        if words != [self.text]:
            found += [(True, w) for word in words for w in analyse(word, self.language)._bases]
        for word in self._bases if words == [self.text] else words:
            found += _parts(word, self.language) if len(word) <= LONGEST else ()
        return {
            self.morphology.key(part): (sure, part)
            for sure, part in sorted(found)
            if part not in self.morphology.glue
        }


@lru_cache(maxsize=1024)
def analyse(text: str, language: str) -> Word:
    return Word(text, language)


@lru_cache(maxsize=1024)
def _parts(word: str, language: str) -> frozenset[tuple[bool, str]]:
    found: set[tuple[bool, str]] = set()
    for sure, firsts, lasts in _splits(word, language):
        found |= {(sure, part) for part in firsts | lasts}
        for part in firsts | lasts if morphology_of(language).free_compounds else ():
            inner = _parts(part, language) if len(part) < len(word) else ()
            found |= {(False, piece) for plain, piece in inner if plain}
    return frozenset(found)


def _splits(word: str, language: str) -> Iterator[tuple[bool, set[str], set[str]]]:
    """Each way to cut it in two: whether it is sure, and the lemmas of each half."""
    morphology = morphology_of(language)
    for cut in range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1):
        first, last = word[:cut], word[cut:]
        if first in morphology.leaders:
            ends = {last, *rewritten(last, morphology.last_parts)}
            if lasts := {lemma for end in ends for lemma in as_a_noun(end, language)}:
                verbs = {first, *rewritten(first, morphology.first_parts)}
                yield (
                    len(word) > 2 * _SHORTEST_STEM,
                    {verb for verb in verbs if lemmas_of(verb, language)},
                    lasts,
                )
        elif morphology.free_compounds:
            if (lasts := _last_part(last, language)) and (firsts := _first_part(first, language)):
                plain = len(last) >= _TELLING and (len(first) >= _TELLING or first in firsts)
                ordinary = (any(_inflects(w, language) for w in half) for half in (firsts, lasts))
                yield plain and all(ordinary), firsts, lasts
            elif lasts and len(last) >= _TELLING and not lemmas_of(word, language):
                inner = {part for sure, part in _parts(first, language) if sure}
                yield from [(False, inner, lasts)] if inner else ()
        elif len(word) >= _LONG_COMPOUND and min(len(first), len(last)) >= _TELLING:
            lasts = as_a_noun(last, language) if _is_lemma(first, language) else set()
            yield from [(False, {first}, lasts)] if lasts else ()


def _first_part(piece: str, language: str) -> set[str]:
    """The lemmas that it may be, without its linking letters."""
    morphology = morphology_of(language)
    if piece in morphology.prefixes:
        return set()
    bare = {piece.removesuffix(link) for link in ("", *morphology.links)}
    found = {word for word in bare if _is_lemma(word, language)}
    if len(bare) > 1:  # a plural, as in Bücherregal
        found |= {w for w in lemmas_of(piece, language) if len(w) < len(piece)}
    found |= {w for w in rewritten(piece, morphology.first_parts) if _inflects(w, language)}
    return {word for word in found if _is_telling(word, language)}


def _last_part(piece: str, language: str) -> set[str]:
    morphology = morphology_of(language)
    if piece in morphology.suffixes or piece in morphology.weak_suffixes:
        return set()
    lemmas = lemmas_of(piece, language)
    return {w for w in ({piece} if piece in lemmas else lemmas) if _is_telling(w, language)}


def as_a_noun(piece: str, language: str) -> set[str]:
    """The lemmas that it is, or is the plural of."""
    morphology = morphology_of(language)
    if piece in morphology.suffixes or piece in morphology.weak_suffixes:
        return set()
    singulars = {piece.removesuffix(ending) for ending in morphology.endings}
    return {
        lemma
        for lemma in {piece, *singulars, *lemmas_of(piece, language)}
        if fold(piece) in map(fold, (lemma, *rewritten(lemma, morphology.plurals)))
        and _is_lemma(lemma, language)
        and _is_telling(lemma, language)
    }


def _is_lemma(word: str, language: str) -> bool:
    return word in lemmas_of(word, language)


def _is_telling(word: str, language: str) -> bool:
    """The dictionary lists many short names and abbreviations, which turn up in any word."""
    return len(word) >= _TELLING or (len(word) == _SHORTEST_STEM and _inflects(word, language))


def _inflects(word: str, language: str) -> bool:
    """Whether a form of it is listed, as those of an ordinary word are."""
    morphology = morphology_of(language)
    stems = {word, *rewritten(word, morphology.stem_changes)}
    forms = {stem + ending for stem in stems for ending in morphology.endings}
    forms |= set(rewritten(word, morphology.plurals))
    return any(form != word and word in lemmas_of(form, language) for form in forms)
