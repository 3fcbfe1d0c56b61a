"""How a person is expected to hear the computer's clues.

They pick among the open words in proportion to each word's pull, which grows with its score.
Every word has a little pull, because people see ties that the table lacks.
"""

import numpy as np

from games.partner.association import score_rows, scores
from games.partner.style import Style
from games.partner.table import Floats, Rows, table
from games.partner.vocabulary import knows_clue
from games.rules import Mark, View

_USUAL_SHARPNESS = 1.0  # a language model's is about 1.1, and people stray more
_OBVIOUS = 8.0  # between ties that score more than this, people choose nearly by chance
_FAINT = 1.0  # the score that a word seems to have when the clue has nothing to do with it
_SHARPNESSES = _USUAL_SHARPNESS * np.geomspace(0.45, 1.5, 12)
_SPREAD = 0.22  # of the logarithm of people's sharpness
_BY_STYLE = {Style.CAREFUL: 0.85, Style.NORMAL: 1.0, Style.BOLD: 1.25}
_ASSASSIN_MARGIN = 1.0  # the best of many clues is often one whose danger the table underrates
_COMMON = 3.4  # the Zipf frequency under which a clue's ties are less sure
_MEMORY = 3.0  # how much more pull a word has if an unfinished clue clearly points to it


def sharpness(view: View, style: Style) -> float:
    """How closely this partner follows the scores, to judge by their guesses so far."""
    position = view.position
    likely = np.exp(-(np.log(_SHARPNESSES / _USUAL_SHARPNESS) ** 2) / (2 * _SPREAD**2))
    is_open = np.ones(len(position.words), bool)
    for turn in position.turns:
        is_ours = turn.giver is view.side
        for count, guess in enumerate(turn.guesses):
            at = position.words.index(guess.word)
            if is_ours and count < turn.number and knows_clue(turn.word, position.language):
                score = scores(turn.word, position.words, position.language, heard=True)
                pull = pulls(score, _SHARPNESSES[:, None]) * is_open
                likely *= pull[:, at] / pull.sum(axis=1)
            is_open[at] &= not (is_ours or guess.result is Mark.AGENT)
    return round(float(likely @ _SHARPNESSES / likely.sum()) * _BY_STYLE[style], 3)


def pulls(score: Floats, sharpness: float | Floats) -> Floats:
    felt = np.minimum(score, _OBVIOUS + 0.4 * (score - _OBVIOUS))
    found: Floats = 1 + np.exp(sharpness * (felt - _FAINT))
    return found


def pulls_of_clues(clues: Rows, view: View, words: tuple[str, ...], sharpness: float) -> Floats:
    """Each clue's pull on each word. A rare clue pulls less surely on what it means."""
    language = view.position.language
    rareness = np.maximum(0, _COMMON - table(language).familiarity[clues, None] / 10)
    marks = np.array([view.mark(word).value for word in words])
    score = score_rows(clues, words, language, heard=True)
    score += _ASSASSIN_MARGIN * (marks == Mark.ASSASSIN) - rareness * (marks == Mark.AGENT)
    return pulls(score, sharpness) * _remembered(view, words, sharpness)


def _remembered(view: View, words: tuple[str, ...], sharpness: float) -> Floats:
    """How far its earlier clues still draw the listener to each word."""
    position, found = view.position, np.ones(len(words))
    covered: set[str] = set()
    for turn in position.turns:
        if turn.giver is view.side:
            score = scores(turn.word, position.words, position.language, heard=True)
            pull = dict(zip(position.words, pulls(score, sharpness), strict=True))
            taken = position.found - covered
            rivals = sorted((*words, *sorted(taken)), key=lambda word: -pull[word])
            left = sum(word not in taken for word in rivals[: turn.number])
            share = np.array([pull[word] for word in words])
            found += _MEMORY * np.minimum(1, left * share / share.sum())
        covered |= {guess.word for guess in turn.guesses if guess.result is Mark.AGENT}
    return found
