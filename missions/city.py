"""One city on the mission map."""

import re
import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class City:
    name: str
    turns: int
    mistakes: int
    lat: float
    lon: float
    neighbours: tuple[str, ...]
    aliases: tuple[str, ...] = ()

    @property
    def slug(self) -> str:
        """The name as it appears in a URL, such as "washington-dc"."""
        return "-".join(plain_words(self.name))

    @property
    def bank(self) -> str:
        """The time bank as the printed map writes it, such as "9-5"."""
        return f"{self.turns}-{self.mistakes}"

    @property
    def spellings(self) -> frozenset[str]:
        return frozenset(spelling(name) for name in (self.name, *self.aliases))


def plain_words(text: str) -> list[str]:
    """The words of `text` in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c != ".")
    return re.findall(r"[^\W_]+", bare)


def spelling(text: str) -> str:
    """What all the ways of typing one name have in common."""
    return "".join(plain_words(text))
