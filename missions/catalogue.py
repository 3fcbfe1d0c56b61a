"""The cities of the mission map, and finding one by what a player typed."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from missions.city import City, spelling
from missions.loading import START_NAME, load

CITIES: Mapping[str, City] = MappingProxyType(
    load(Path(__file__).with_name("cities.json").read_text(encoding="utf-8-sig"))
)
START: City = CITIES[START_NAME]

_BY_SPELLING = {key: city for city in CITIES.values() for key in sorted(city.spellings)}

# Two slips in a name of six letters, one in a name of three.
_CLOSE_ENOUGH = 0.66


def find(text: str) -> City | None:
    """The city that `text` names, whatever its case, accents, spacing and punctuation."""
    return _BY_SPELLING.get(spelling(text))


def suggest(text: str) -> City | None:
    """The city that `text` is probably a typo for."""
    match = process.extractOne(
        spelling(text),
        list(_BY_SPELLING),
        scorer=DamerauLevenshtein.normalized_similarity,
        score_cutoff=_CLOSE_ENOUGH,
    )
    return _BY_SPELLING[match[0]] if match else None
