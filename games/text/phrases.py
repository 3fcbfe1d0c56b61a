"""Wording by code. A stored phrase is its code and parameters, and is worded when it is loaded."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from enum import Enum
from functools import reduce
from typing import Any, Self

from games.text.strings import in_full, in_words, listed
from games.text.translation import gettext, ngettext, pgettext

CODES: dict[str, type["Code"]] = {}  # every family, and so every wording that is translated


class Phrase(str):
    """Text that remembers its code. One without a code is shown as it is."""

    code: "Code | None" = None
    part = 0  # which of the code's wordings
    parameters: Mapping[str, Any] = {}

    @staticmethod
    def from_json(stored: Any) -> "Phrase":
        if isinstance(stored, str):
            return Phrase(stored)
        if "term" in stored:
            return Term(stored["term"])
        family, name = stored["code"].split(".")
        parameters = {key: _load(value) for key, value in stored["with"].items()}
        return CODES[family][name].phrase(stored["part"], parameters)


class Person:
    """A parameter that is stored with its id, so that it can be found when its account goes."""

    pk: Any


class Plural(str):
    """A code's wording that depends on its parameter `count`. Its own text is the plural."""

    singular: str

    def __new__(cls, singular: str, plural: str) -> Self:
        wording = super().__new__(cls, plural)
        wording.singular = singular
        return wording


class Term(Phrase):
    """A name that is in the catalogues, such as a city's. It is stored in English."""

    english: str

    def __new__(cls, english: str) -> Self:
        term = super().__new__(cls, gettext(english) if english else "")
        term.english = english
        return term

    def __getnewargs__(self) -> tuple[str]:
        return (self.english,)


class Code(Enum):
    """Each member is one wording, or a title and its lines. Queued mail stores members' names."""

    def __init_subclass__(cls) -> None:
        CODES[cls.__name__] = cls

    def __call__(self, **parameters: object) -> Phrase:
        return self.phrase(0, parameters)

    @classmethod
    def named(cls, name: str) -> Self | None:
        return cls.__members__.get(name.upper().replace(" ", "_"))

    @property
    def wordings(self) -> tuple[str, ...]:
        return self.value if isinstance(self.value, tuple) else (self.value,)

    def phrases(self, **parameters: object) -> tuple[Phrase, ...]:
        return tuple(self.phrase(part, parameters) for part in range(len(self.wordings)))

    def phrase(self, part: int, parameters: Mapping[str, Any]) -> Phrase:
        shown = {name: _show(value) for name, value in parameters.items()}
        wording = self.wordings[part]
        if isinstance(wording, Plural):
            text = ngettext(wording.singular, wording, parameters["count"])
        else:
            text = gettext(wording)
        phrase = Phrase(text.format_map(shown).strip())
        phrase.code, phrase.part, phrase.parameters = self, part, parameters
        return phrase


class Joint(Code):
    LIST = "{items}"
    SPACE = "{first} {second}"
    THEN = "{first}, then {second}"
    AND = "{first}, and {second}"
    SEMICOLON = "{first}; {second}"


BLANK = Phrase()


def joined(phrases: Iterable[Phrase | None], joint: Joint = Joint.SPACE) -> Phrase:
    kept = [phrase for phrase in phrases if phrase]
    return reduce(lambda first, second: joint(first=first, second=second), kept) if kept else BLANK


class BadInput(ValueError):
    """Text that a person wrote cannot be used."""

    def __init__(self, *reasons: Phrase) -> None:
        self.phrase = joined(reasons)
        super().__init__(self.phrase)


def to_json(value: object) -> Any:
    """A phrase, or a parameter of one. Any other object is stored as text."""
    match value:
        case Person() if not isinstance(str(value), Term):
            return {"person": value.pk, "name": str(value)}
        case Term():
            return {"term": value.english}
        case Phrase(code=Code() as code):
            parameters = {key: to_json(item) for key, item in value.parameters.items()}
            name = f"{type(code).__name__}.{code.name}"
            return {"code": name, "part": value.part, "with": parameters}
        case list() | tuple():
            return list(map(to_json, value))
        case date():
            return {"date": value.isoformat()}
        case timedelta():
            return {"seconds": value.total_seconds()}
    if isinstance(value, int | float | None):
        return value
    text = str(value)
    return to_json(text) if isinstance(text, Term) else str(text)


def _load(stored: Any) -> Any:
    match stored:
        case {"date": day}:
            return date.fromisoformat(day)
        case {"person": _, "name": name}:
            return name
        case {"seconds": seconds}:
            return timedelta(seconds=seconds)
        case dict():
            return Phrase.from_json(stored)
    return list(map(_load, stored)) if isinstance(stored, list) else stored


def _show(value: object) -> object:
    if isinstance(value, Term):
        return gettext(value.english) if value else ""
    if isinstance(value, list | tuple):
        return listed(str(_show(item)) for item in value)
    if isinstance(value, float):
        return f"{value:.1f}".replace(".", pgettext("the decimal point", "."))
    if isinstance(value, date):
        return in_full(value)
    return in_words(value) if isinstance(value, timedelta) else value
