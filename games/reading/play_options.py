"""Reads what follows `play`: people, a city, a length, a word pack, a language and house rules."""

import re
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from games import languages
from games.languages import ENGLISH
from games.languages.notation import Glossary, any_of, caseless, sheets
from games.rules import HouseRule, fold
from games.text.addresses import COMPUTER
from missions.catalogue import CITIES, find, suggest
from missions.city import City

ADDRESS = re.compile(r"[^\s<>,;:()\[\]\"]{1,64}@[^\s<>,;:()\[\]\"]{0,253}[^\W_]")
_PACKS = ("standard", "simple", "own")
_RULES = tuple(rule.value for rule in HouseRule)
_CLOSE_ENOUGH = 0.75  # of a slip in a city's local name
_LENGTH = re.compile(
    r"\b(?P<turns>\d{1,3})(?: ?- ?(?P<mistakes>\d{1,3})| turns?(?:\W+(?:and )?(?P<also>\d{1,3})"
    r" mistakes?)?)\b"
)


class Options(NamedTuple):
    partners: tuple[str, ...] = ()
    teammates: tuple[str, ...] = ()
    city: City | None = None
    misspelt: bool = False  # the city is only our best guess
    turns: int | None = None
    mistakes: int | None = None
    easy: bool = False
    pack: str = ""
    house_rules: tuple[str, ...] = ()
    unknown: str = ""  # the words that mean nothing here
    language: str = ""  # of the words


def read_options(text: str, language: str = ENGLISH) -> Options:
    # `with` after an address names the sender's own side; "play with bob@…" names the partner.
    first = ADDRESS.search(text)
    own_side = _with(language).search(text, first.end()) if first else None
    cut = own_side.start() if own_side else len(text)
    partners, teammates = (tuple(ADDRESS.findall(part)) for part in (text[:cut], text[cut:]))

    named = re.sub(r'(?:"[^"]*" |(?:[A-Z]\w+ ){1,3})(?=<)', " ", text)  # Bob Smith <bob@…>
    rest = ADDRESS.sub(" ", named).lower()
    for glossary in _glossaries(language):
        rest = glossary.translate(rest)
    length = _LENGTH.search(rest)
    mistakes = (length["mistakes"] or length["also"]) if length else None
    words = re.findall(r"[^\W_]+", _LENGTH.sub(" ", rest))
    chosen = {at: code for at in range(len(words)) if (code := _language_at(words, at, language))}
    # "Solo" also means "only", so beside an address it does not name the computer.
    if COMPUTER in words or ("solo" in words and not first):
        beside = bool(first and _with(language).search(text, 0, first.start()))
        others = () if beside else partners
        partners, teammates = (COMPUTER, *others), (*partners, *teammates)[len(others) :]
    known = {*_filler(language), *_PACKS, *_RULES, "easy", "solo", COMPUTER}
    place = " ".join(w for at, w in enumerate(words) if w not in known and at not in chosen)
    city, exact = find_city(place, language) if place else (None, False)
    return Options(
        partners,
        teammates,
        city,
        misspelt=city is not None and not exact,
        turns=int(length["turns"]) if length else None,
        mistakes=int(mistakes) if mistakes else None,
        easy="easy" in words,
        pack=next((word for word in words if word in _PACKS), ""),
        house_rules=tuple(sorted({word for word in words if word in _RULES})),
        unknown="" if city else place,
        language=next(reversed(chosen.values()), ""),
    )


def after_computer(text: str, language: str) -> str | None:
    """The rest of `text`, if it starts by naming the computer."""
    found = _computer(language).match(text)
    return text[found.end() :].strip() if found else None


@cache
def _computer(language: str) -> re.Pattern[str]:
    return caseless(any_of(sheets(language, "commands"), "the_computer"))


def find_city(text: str, language: str) -> tuple[City | None, bool]:
    """The city, by its English name or the catalogue's, and whether that was spelt right."""
    if (city := find(text)) or language == ENGLISH:
        return city or suggest(text), city is not None

    def keys(name: str) -> set[str]:
        words = (w for w in re.findall(r"[^\W_]+", name.lower()) if w not in _filler(language))
        bare = "".join(words)
        return {fold(bare), fold(bare.translate(sheets(language, "commands")[0].respelt))}

    local = {
        key: city
        for city in CITIES.values()
        for name in (city.name, languages.translated(language, city.name))
        for key in keys(name)
    }
    scorer, typed = DamerauLevenshtein.normalized_similarity, min(keys(text), key=len)
    match = process.extractOne(typed, list(local), scorer=scorer, score_cutoff=_CLOSE_ENOUGH)
    return (local[match[0]], match[0] == typed) if match else (suggest(text), False)


def _language_at(words: list[str], at: int, language: str) -> str | None:
    """A code counts only at the end or after `language`, since `de` and `en` are words too."""
    word = words[at]
    if word in languages.codes():
        return word if not words[at + 1 :] or words[:at][-1:] == ["language"] else None
    declined = (word[:-1], word[:-2]) if language != ENGLISH and len(word) > 6 else ()
    return next(filter(None, map(languages.find, (word, *declined))), None)


@cache
def _glossaries(language: str) -> list[Glossary]:
    return [Glossary(x, x.get("options").items()) for x in sheets(language, "commands")]


@cache
def _filler(language: str) -> set[str]:
    return {word for x in sheets(language, "commands") for word in x.spellings("words.filler")}


@cache
def _with(language: str) -> re.Pattern[str]:
    own = sheets(language, "commands")[0].pattern("options.with")
    return re.compile(rf"(?<![\w.@-])(?:with|{own})\s", re.IGNORECASE)
