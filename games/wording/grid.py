"""The board as cells. Each look has a symbol and a label, so that none relies on colour."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules import Duet, Mark, Phase, Side, View
from games.text.translation import gettext, gettext_noop


class Look(NamedTuple):
    name: str
    symbol: str
    plain_symbol: str  # for plain text
    english: str

    @property
    def label(self) -> str:
        return gettext(self.english) if self.english else ""


OPEN = Look("open", "", " ", "")
AGENT = Look("agent", "★", "*", gettext_noop("agent"))
ASSASSIN = Look("assassin", "✕", "X", gettext_noop("assassin"))
BYSTANDER = Look("bystander", "", " ", "")
FOUND = Look("found", "✓", "+", gettext_noop("agent found"))
TRIED = Look("tried", "–", "-", gettext_noop("bystander, already guessed"))
_LOOKS = {Mark.AGENT: AGENT, Mark.ASSASSIN: ASSASSIN, Mark.BYSTANDER: BYSTANDER}

# A clue giver's own miss is a bystander on the other key. On theirs it is still in play.
OWN_MISS = Look("bystander", "◇", "~", gettext_noop("your miss"))
_OWN_MISSES = {
    Mark.AGENT: Look("agent", "★◇", "*~", gettext_noop("agent, your miss")),
    Mark.ASSASSIN: Look("assassin", "✕◇", "X~", gettext_noop("assassin, your miss")),
    Mark.BYSTANDER: OWN_MISS,
}


class Cell(NamedTuple):
    word: str
    look: Look


def shows_key(view: View) -> bool:
    """Whether the reader is giving clues. A guesser who sees their own key tends to guess it."""
    position = view.position
    if position.phase is Phase.CLUE:
        return view.side in position.givers
    return view.side not in position.to_move


def board(view: View) -> list[Cell]:
    position = view.position
    with_key = shows_key(view)
    guesser = view.side.other if with_key else view.side

    def look(word: str, mark: str) -> Look:
        if word in position.found:
            return FOUND
        if (guesser, word) in position.missed:
            return TRIED
        if not with_key:
            return OPEN
        return (_OWN_MISSES if (view.side, word) in position.missed else _LOOKS)[Mark(mark)]

    return [Cell(w, look(w, mark)) for w, mark in zip(position.words, view.face, strict=True)]


def key_face(duet: Duet, side: Side, found: frozenset[str]) -> list[Cell]:
    return [
        Cell(word, FOUND if word in found and mark == Mark.AGENT else _LOOKS[Mark(mark)])
        for word, mark in zip(duet.position.words, duet.key.face(side), strict=True)
    ]


def marked(face: str, words: Sequence[str]) -> list[Cell]:
    return [Cell(word, _LOOKS[Mark(mark)]) for word, mark in zip(words, face, strict=True)]


def legend(cells: list[Cell]) -> list[Look]:
    used = "".join(cell.look.symbol for cell in cells)
    return [look for look in (AGENT, ASSASSIN, FOUND, TRIED, OWN_MISS) if look.symbol in used]
