"""What the reader is given."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from games.languages import ENGLISH
from games.reading.commands import is_keyword
from games.reading.results import Reason
from games.reading.tokenizer import Spelling, spelling_of
from games.reading.vocabulary import Lexicon, lexicon_of
from games.rules import Guess, Move, fold
from games.rules.referee import is_english


class Place(StrEnum):
    BODY = auto()
    BELOW = auto()  # below the whole quote
    ODD = auto()  # behind quote marks, under a signature, or only in the plain version
    SIGNATURE = auto()  # marked as one by the mail app


class Passage(NamedTuple):
    lines: list[str]  # blank ones separate paragraphs
    place: Place = Place.BODY


class TypedText(NamedTuple):
    """All of a mail that is not ours."""

    passages: list[Passage] = []
    doubt: Reason | None = None  # a reason to trust none of it unasked
    quotes_us: bool = False

    @property
    def lines(self) -> list[str]:
        return [line for p in self.passages if p.place is not Place.SIGNATURE for line in p.lines]


@dataclass(frozen=True)
class ReadingContext:
    """Public facts only: how a reply is read never depends on a key."""

    board: tuple[str, ...] = ()
    open_words: tuple[str, ...] = ()  # those that the sender may still guess
    guessing: bool = False
    cluing: bool = False
    may_stop: bool = False
    over: bool = False
    lost: bool = False
    phrases: bool = False
    clues: frozenset[str] = frozenset()  # given so far, folded
    own_names: frozenset[str] = frozenset()  # each word of the sender's name, folded
    other_names: frozenset[str] = frozenset()
    boilerplate: frozenset[str] = frozenset()  # digests of what their mail always has
    is_their_club: Callable[[str], bool] = lambda name: False  # it may be slow, so ask seldom
    fewer_questions: bool = False
    offered_fewer_questions: bool = False
    sounds_automatic: bool = False  # so a yes counts only if all of the mail is known
    asked: bool = False  # the mail being answered asks for a yes
    invited: bool = False  # and that yes would start a game
    asked_moves: tuple[Move, ...] = ()
    asked_hashes: frozenset[str] = frozenset()  # of the mail that was asked about
    language: str = ENGLISH  # the sender's
    board_language: str = ENGLISH

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.language)

    @cached_property
    def spelling(self) -> Spelling:
        return spelling_of(self.language, self.board_language)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The board's entries, folded. `bruecke` is BRÜCKE too, unless it could be another."""
        exact = {fold(word): word for word in self.board}
        if not self.spelling.respelt:
            return exact
        respelt = {word: self.respelt(word) for word in self.board}
        count = Counter(respelt.values())
        return {text: word for word, text in respelt.items() if count[text] == 1} | exact

    @property
    def proposes_guesses(self) -> bool:
        return any(isinstance(move, Guess) for move in self.asked_moves)

    def respelt(self, text: str) -> str:
        return fold(text.lower().translate(self.spelling.respelt))

    def means_more(self, text: str) -> bool:
        """Whether what spells a board entry may be a command, or only join or deny."""
        if is_keyword(text, self.language) or self.lexicon.own_negation.fullmatch(text):
            return True
        all_english = self.language == self.board_language == ENGLISH
        return not all_english and text.lower() in self.lexicon.own_small_words

    def is_word(self, text: str) -> bool:
        """Whether it may be a real word, and so no slip of the keyboard."""
        return is_english(text) or not self.language == self.board_language == ENGLISH
