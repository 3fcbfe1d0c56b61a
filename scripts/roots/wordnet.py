"""What WordNet says about single words."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_RELATED = {"+", "\\", "<"}
_KIND_OF = "@"


@dataclass
class Headword:
    """Capitalised names have senses but no parts of speech, since they do not inflect."""

    parts_of_speech: set[str] = field(default_factory=set)
    relatives: set[str] = field(default_factory=set)
    """Derivationally related forms and pertainyms."""
    synonyms: set[str] = field(default_factory=set)
    defined_by: set[str] = field(default_factory=set)
    """The words in its definitions, synonyms and hypernyms."""


def headwords(folder: Path) -> dict[str, Headword]:
    synsets = {
        (pos, line[:8]): line
        for pos, name in _FILES.items()
        for line in (folder / f"data.{name}").read_text().splitlines()
        if not line.startswith(" ")
    }
    names = {key: _names(line) for key, line in synsets.items()}
    found: dict[str, Headword] = defaultdict(Headword)
    for key, line in synsets.items():
        head, _, gloss = line.partition(" | ")
        words = [found[name.lower()] for name in names[key]]
        meaning = [gloss.partition('"')[0], *names[key]]
        for symbol, offset, pos, source, target in re.findall(
            r" (\S+) (\d{8}) ([nvar]) (\w\w)(\w\w)", head
        ):
            others = names[pos, offset]
            if symbol == _KIND_OF:
                meaning += others
            elif symbol in _RELATED and source != "00":
                words[int(source, 16) - 1].relatives.add(others[int(target, 16) - 1].lower())
        for name, word in zip(names[key], words, strict=True):
            word.synonyms.update(names[key])
            word.defined_by.update(re.findall("[a-z]+", " ".join(meaning).lower()))
            if name.islower():
                word.parts_of_speech.add(key[0])
    return dict(found)


def irregular_forms(folder: Path) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for name in _FILES.values():
        for line in (folder / f"{name}.exc").read_text().splitlines():
            form, *bases = line.split()
            found[form].update(bases)
    return dict(found)


def _names(line: str) -> list[str]:
    fields = line.split()
    return [name.partition("(")[0] for name in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
