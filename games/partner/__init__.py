"""A computer partner: a pure function of one side's view. docs/partner.md says how it thinks.

Importing this costs nothing: NumPy and a language's table are loaded by its first move.
"""

import os
from collections.abc import Collection, Sequence

from games.partner.style import Style
from games.partner.vocabulary import knows_clue, nearest_spellings, plays, unknown_words
from games.rules import Duet, Move, Side, View
from games.rules.moves import SideMove
from games.rules.reasons import Rationale

__all__ = [
    "Style", "knows_clue", "nearest_spellings", "next_move", "plays", "reasons", "unknown_words",
]  # fmt: skip

# The sums are small, and on a busy server NumPy's threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def next_move(view: View, style: Style = Style.NORMAL, *, asked: bool = False) -> Move | None:
    """One legal guess, stop or clue for the side whose view this is.

    It is None when it is not this side's turn. In sudden death it is None too when it would
    rather let the other side guess first, unless they have `asked` it to go on.
    """
    from games.partner.cluing import best_clue
    from games.partner.guessing import best_guess

    if view.must_clue:
        return best_clue(view, style)
    return best_guess(view, style, asked=asked) if view.must_guess else None


def reasons(
    start: Duet, moves: Sequence[SideMove], its_steps: Collection[int], side: Side
) -> list[Rationale]:
    """Its account of a finished game. `its_steps` are the moves that it made, counted from 1."""
    from games.partner.explaining import explain

    return explain(start, moves, its_steps, side)
