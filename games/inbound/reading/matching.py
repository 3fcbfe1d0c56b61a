"""Matches the grammar's notation against a row of spans, in every way at once.

A set of positions between spans is an integer, with one bit for each.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from operator import or_

# From where each token stands and where a match may start, to where it may end.
Matcher = Callable[[Mapping[str, int], int], int]


def compile_rule(rule: str, parts: Mapping[str, str]) -> Matcher:
    """A name in capitals is a token, and any other is a part. `| ? * + ( )` are as in `re`."""
    return _choice(iter(re.findall(r"\w+|\S", rule)), parts)


def positions(bits: int) -> Iterator[int]:
    return (at for at in range(bits.bit_length()) if bits >> at & 1)


def _choice(pieces: Iterator[str], parts: Mapping[str, str]) -> Matcher:
    options: list[list[Matcher]] = [[]]
    while (piece := next(pieces, ")")) != ")":
        steps = options[-1]
        if piece == "|":
            options.append([])
        elif piece in "?*+":
            steps.append(_repeated(steps.pop(), piece))
        elif piece == "(":
            steps.append(_choice(pieces, parts))
        else:
            steps.append(_token(piece) if piece.isupper() else compile_rule(parts[piece], parts))

    def in_turn(steps: list[Matcher], tokens: Mapping[str, int], at: int) -> int:
        for step in steps:
            at = at and step(tokens, at)
        return at

    return lambda tokens, at: reduce(or_, [in_turn(steps, tokens, at) for steps in options])


def _token(name: str) -> Matcher:
    key = name.lower()
    return lambda tokens, at: (at & tokens[key]) << 1


def _repeated(once: Matcher, how: str) -> Matcher:
    def match(tokens: Mapping[str, int], at: int) -> int:
        ends = new = once(tokens, at)
        while new and how != "?":
            new = once(tokens, new) & ~ends
            ends |= new
        return ends if how == "+" else ends | at

    return match
