"""All that a mail may show, besides its message and its question."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules import Clue, Position, Side
from games.rules.reasons import Rationale
from games.wording import Scene


class OnTheMap(NamedTuple):
    mission: str
    city: str  # what the game counted as on the map
    on_old_map: bool  # the team has started a fresh one since
    won: frozenset[str]  # the present map's cities
    won_before: frozenset[str]
    playing: Sequence[str]  # the cities with a running game, if this one was won


class Ending(NamedTuple):
    standard: bool  # it had the usual time bank
    on_the_map: OnTheMap | None  # None for a club's table
    remarks: Sequence[tuple[str, str]]  # who said what
    withdrawn: Sequence[tuple[int, Side, Clue]]  # each with the number of the turn that it began
    reasons: Sequence[Rationale] = ()  # the computer's


class Recipient(NamedTuple):
    reply_link: str
    stamp: str  # the local time, which keeps Gmail from folding a mail away as a repeat
    large_print: bool
    has_clued: bool
    has_guessed: bool
    scene: Scene | None = None  # None without a seat
    seen: Position | None = None  # in their last mail of this game, if they have had one
    teammates: Sequence[str] = ()
    game_url: str = ""
    has_signed_in: bool = True
    courtesies: Sequence[str] = ()  # from the other side, since the last mail
    whereabouts: Sequence[str] = ()
    deadline: str = ""  # of a club's round
    ending: Ending | None = None


class Prompt(NamedTuple):
    lines: Sequence[str]  # the first is the headline
    talk: str  # what else the reader wrote
    is_offer: bool  # it only offers to pass that on
