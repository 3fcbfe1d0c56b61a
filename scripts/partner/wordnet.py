"""The words that WordNet ties to each word."""

import re
from collections import defaultdict
from pathlib import Path

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# How close each kind of pointer brings two senses: kinds, instances, parts, topics, opposites.
_POINTERS = {
    "@": 0.8, "@i": 0.8, "~": 0.5, "~i": 0.4, "#p": 0.7, "%p": 0.6, "#m": 0.5, "%m": 0.5,
    "#s": 0.7, "%s": 0.7, ";c": 0.7, "-c": 0.4, "!": 0.8, "&": 0.6, "=": 0.7, "+": 0.6, "\\": 0.7,
}  # fmt: skip
_IN_DEFINITION = 0.7
_IN_PHRASE = 0.5

Ties = dict[str, dict[str, float]]


def ties(folder: Path) -> Ties:
    """For each headword, other words and a closeness up to 1. A rare sense counts for less."""
    synsets = {
        (pos, line[:8]): line
        for pos, name in _FILES.items()
        for line in _lines(folder, "data", name)
    }
    found: Ties = defaultdict(dict)
    for pos, name in _FILES.items():
        for line in _lines(folder, "index", name):
            word, _, count, *rest = line.split()
            word = word.replace("_", " ")
            for rank, offset in enumerate(rest[-int(count) :]):
                usual = (1.0 if pos == "n" else 0.8) / (1 + 0.2 * rank)
                for other, closeness in _near(synsets, synsets[pos, offset]):
                    found[word][other] = max(found[word].get(other, 0), usual * closeness)
            if len(halves := word.split()) == 2:
                for one, other in (halves, halves[::-1]):
                    found[one][other] = max(found[one].get(other, 0), _IN_PHRASE)
    return dict(found)


def attested(folder: Path) -> set[str]:
    """The nouns that occur in WordNet's tagged texts."""
    nouns = re.findall(r"^(\S+)%1", (folder / "cntlist.rev").read_text(), re.MULTILINE)
    return {noun.replace("_", " ") for noun in nouns}


def defined_with(folder: Path, pattern: str) -> set[str]:
    """The headwords that have a sense whose definition, or label of usage, matches a pattern."""
    nouns = {line[:8]: line for line in _lines(folder, "data", "noun")}
    found = set()
    for name in _FILES.values():
        for line in _lines(folder, "data", name):
            labels = [_names(nouns[offset])[0] for offset in re.findall(r";u (\d{8}) n", line)]
            if re.search(pattern, " ".join([*labels, line.partition(" | ")[2].split('"')[0]])):
                found.update(_names(line))
    return found


def _lines(folder: Path, kind: str, name: str) -> list[str]:
    return [line for line in (folder / f"{kind}.{name}").read_text().splitlines() if line[0] != " "]


def _near(synsets: dict[tuple[str, str], str], line: str) -> list[tuple[str, float]]:
    head, _, gloss = line.partition(" | ")
    near = [(name, 1.0) for name in _names(line)]
    near += [(word, _IN_DEFINITION) for word in re.findall("[a-z]+", gloss.split('"')[0].lower())]
    for symbol, offset, pos in re.findall(r" (\S+) (\d{8}) ([nvar]) \w{4}", head):
        if symbol in _POINTERS:
            near += [(name, _POINTERS[symbol]) for name in _names(synsets[pos, offset])[:2]]
    return near


def _names(line: str) -> list[str]:
    fields = line.split()
    names = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    return [name.partition("(")[0].replace("_", " ").lower() for name in names]
