"""The English table: two models, the association lists and WordNet."""

from functools import cache
from pathlib import Path

from games.languages import ENGLISH
from games.partner.vocabulary import plain_name
from games.rules import fold
from games.rules.referee.family import family_of
from scripts.partner import blend, links, models, vocabulary, wordnet
from scripts.partner.saving import Draft

_SAME_WORD = 0.4  # the least cosine between a word and a form of it


def draft(vocab: Path, wordnet_folder: Path, scowl: Path, cache_folder: Path) -> Draft:
    lists, ties = links.associations(ENGLISH), wordnet.ties(wordnet_folder)
    attested = wordnet.attested(wordnet_folder)
    words = vocabulary.choose(links.mentioned(lists), ties, attested, scowl)
    spellings = _spellings(words, scowl)
    rows = {fold(spelling): row for row, line in enumerate(spellings) for spelling in line}
    both = blend.joined(
        [
            (models.sentences(models.ENGLISH, words, cache_folder), 224, 0.8),
            (models.static(words, vocab), 288, 1.0),
        ]
    )

    @cache
    def rows_of(word: str) -> list[int]:
        """Its own row, and that of what it is a form of, unless only by spelling (MARS, MAR)."""
        found = [rows[key] for key in (fold(word), *sorted(family_of(word).forms)) if key in rows]
        return [row for row in found if both[row] @ both[found[0]] > _SAME_WORD]

    defined = links.graph({word: ties[word] for word in ties if fold(word) in rows}, rows_of)
    about_packs = {**links.associations(ENGLISH, "packs"), **links.associations(ENGLISH, "themes")}
    listed = {words[row] for word in links.mentioned(about_packs) for row in rows_of(word)}
    return Draft(
        spellings,
        both,
        vocabulary.familiarity(words, listed, wordnet_folder, scowl),
        screened=links.mentioned(lists) | vocabulary.scowl(scowl, "*-words.*", 35),
        written=links.graph(lists, rows_of),
        background=links.telling(defined, words, ENGLISH),
    )


def _spellings(words: list[str], scowl: Path) -> list[list[str]]:
    """Each row's word, and then its British spellings, or a name in its plain form."""
    found = {fold(word): [word] for word in words}
    names = {plain_name(word): fold(word) for word in reversed(words) if " " in word}
    others = vocabulary.british(scowl) | names
    for other, key in others.items():
        if other not in found and key in found:
            found[key].append(other)
    return list(found.values())
