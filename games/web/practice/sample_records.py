"""Turns a script into a game record, with a key that makes the script come true."""

import re
from collections import Counter
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from games.rules.bank import Bank
from games.rules.duet import Duet
from games.rules.key import GRID, PAIRS, Key, Side
from games.rules.moves import Clue, Guess, Move, Stop, write_move
from games.rules.position import Phase
from games.web.practice.sample_games import FILLER, Script
from missions.catalogue import CITIES

_CLUE = re.compile(r"(\w+): ([A-Z ]+?)(?: ([/!]) (\w+))?$")
_AGENTS = {Side.A: ["GX", *["G."] * 5], Side.B: ["XG", *[".G"] * 5]}


class _Turn(NamedTuple):
    giver: Side
    clue: Clue
    slip: str  # the word that was guessed wrongly, if any
    fatal: bool


def record(script: Script, sides: dict[Side, list[str]]) -> dict[str, Any]:
    turns = list(map(_turn, cycle(Side), script.clues.split("; ")))
    marks = _marks(turns, Random(script.clues))
    key = Key(*("".join(pair[face] for pair in marks.values()) for face in (0, 1)))
    city = CITIES[script.mission]
    moves = _moves(Duet.start(list(marks), key, Bank.of(city.turns, city.mistakes)), turns)
    return {
        "mission": city.name,
        "sides": sides,
        "words": list(marks),
        "key": {"a": key.a, "b": key.b},
        "moves": [
            {"side": side, "player": sides[side][0], **write_move(move)}
            for side, move in moves[: script.moves]
        ],
    }


def _turn(giver: Side, text: str) -> _Turn:
    ((word, meant, sign, slip),) = _CLUE.findall(text)
    words = tuple(meant.split())
    return _Turn(giver, Clue(word, len(words), words), slip, sign == "!")


def _marks(turns: list[_Turn], random: Random) -> dict[str, str]:
    """Each word's pair of marks, in grid order. A side's first words are the shared agents."""
    marks = {turn.slip: "XX" if turn.fatal else ".." for turn in turns if turn.slip}
    for side, own in _AGENTS.items():
        words = [word for turn in turns if turn.giver is side for word in turn.clue.meant]
        marks |= dict(zip(words, ["GG"] * (len(words) - len(own)) + own, strict=True))
    spare = list((Counter(PAIRS) - Counter(marks.values())).elements())
    marks |= dict(zip(random.sample(FILLER.split(), len(spare)), spare, strict=True))
    return dict(random.sample(list(marks.items()), GRID))


def _moves(duet: Duet, turns: list[_Turn]) -> list[tuple[Side, Move]]:
    moves: list[tuple[Side, Move]] = []
    owed: dict[Side, tuple[str, ...]] = dict.fromkeys(Side, ())
    for giver, clue, slip, _ in turns:
        words = (*clue.meant, *owed[giver])
        owed[giver] = words[-1:] if slip else ()
        guesses = map(Guess, (*words[:-1], slip) if slip else words)
        turn: list[tuple[Side, Move]] = [(giver, clue), *((giver.other, g) for g in guesses)]
        if duet.replay(turn).position.phase is Phase.GUESS:
            turn.append((giver.other, Stop()))
        duet, moves = duet.replay(turn), moves + turn
        if duet.position.over:
            break
    return moves
