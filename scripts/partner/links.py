"""Links between rows: from the association lists, and from WordNet."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from wordfreq import zipf_frequency

from scripts.partner.wordnet import Ties

Graph = dict[int, dict[int, float]]

_LOOSE = 0.55
_MOST_IN_THE_BACKGROUND = 40


def lines(language: str, name: str) -> Iterator[tuple[str, str]]:
    """What stands before and after each colon, in the lists whose name matches."""
    folder = Path(__file__).with_name("associations") / language
    for path in sorted(folder.glob(f"{name}.txt")):
        for line in path.read_text("utf-8").lower().splitlines():
            if line and not line.startswith("#"):
                word, _, rest = line.partition(":")
                yield word.replace("_", " "), rest


def associations(language: str, name: str = "*") -> Ties:
    """The written lists. A word is weaker the later its sense, and the later its place in it."""
    found: Ties = defaultdict(dict)
    for word, rest in lines(language, name):
        for other, strength in _weighed(rest.replace(",", " ")):
            other = other.replace("_", " ")
            found[word][other] = max(found[word].get(other, 0), strength)
    return dict(found)


def mentioned(ties: Ties) -> set[str]:
    return {*ties, *(word for others in ties.values() for word in others)}


def _weighed(text: str) -> Iterator[tuple[str, float]]:
    ranked, _, loose = text.partition("|")
    for sense, words in enumerate(ranked.split(";")):
        for place, word in enumerate(words.split()):
            yield word, max(_LOOSE, 1 - 0.1 * min(sense, 2) - 0.03 * place)
    yield from ((word, _LOOSE) for word in loose.split() if word.strip(";|"))


def graph(ties: Ties, rows_of: Callable[[str], list[int]]) -> Graph:
    """A word's ties go to its own row, and lead to every form of the other word."""
    found: Graph = defaultdict(dict)
    for word, others in ties.items():
        for source in rows_of(word)[:1]:
            for other, strength in others.items():
                for target in set(rows_of(other)) - {source}:
                    found[source][target] = max(found[source].get(target, 0), strength)
    return found


def backwards(links: Graph) -> Graph:
    found: Graph = defaultdict(dict)
    for source, targets in links.items():
        for target, strength in targets.items():
            found[target][source] = strength
    return found


def telling(links: Graph, words: list[str], language: str) -> Graph:
    """The links both ways, without those to words that nearly everything is linked to."""
    uses = Counter(target for targets in links.values() for target in targets)
    zipf = [zipf_frequency(word, language) for word in words]
    both: Graph = defaultdict(dict)
    for source, targets in links.items():
        for target, strength in targets.items():
            if zipf[target] < 5.8:
                strength *= min(1, (150 / uses[target]) ** 0.5)
                both[source][target] = max(both[source].get(target, 0), strength)
                both[target][source] = max(both[target].get(source, 0), 0.7 * strength)

    def strongest(targets: dict[int, float]) -> dict[int, float]:
        ranked = sorted(targets, key=lambda row: (-targets[row] * min(zipf[row], 4), row))
        kept = ranked[:_MOST_IN_THE_BACKGROUND]
        return {row: targets[row] for row in kept if targets[row] > 0.15}

    return {source: strongest(targets) for source, targets in both.items()}
