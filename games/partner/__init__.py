"""A computer partner: a pure function of one side's view. docs/partner.md says how it thinks.

Importing this costs nothing: NumPy and the table are loaded by the first move.
"""

import os

from games.partner.vocabulary import knows_clue, unknown_words
from games.rules import Move, View

__all__ = ["knows_clue", "next_move", "unknown_words"]


def next_move(view: View) -> Move | None:
    """One legal guess, stop or clue for the side whose view this is.

    It is None when it is not this side's turn, and in sudden death when the other side can
    still guess and this one would rather wait.
    """
    # The sums are small, and on a busy server NumPy's threads would only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from games.partner.cluing import best_clue
    from games.partner.guessing import best_guess

    if view.must_clue:
        return best_clue(view)
    return best_guess(view) if view.must_guess else None
