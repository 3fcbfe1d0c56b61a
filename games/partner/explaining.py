"""Why the computer moved as it did, and clues for what was missed. Only for a finished game."""

from collections.abc import Collection, Iterator, Sequence

from games.partner import cluing
from games.partner.association import scores
from games.partner.odds import odds
from games.partner.outlook import MOST_MEANT
from games.partner.style import Style
from games.rules import Clue, Duet, Guess, Mark, Phase, Side, Stop, View
from games.rules.moves import SideMove
from games.rules.reasons import Rationale, Thought

_TIED = 4.5  # the score from which a clue is named as the reason for a word
_PLAIN = 7.0  # and from which it is offered in hindsight
_CLEAR_LEAD = 3.0  # in score, over any wrong word
_GOOD_ENOUGH = 0.6  # the least chance of a clue for several words that is offered in hindsight


def explain(
    start: Duet, moves: Sequence[SideMove], its_steps: Collection[int], side: Side
) -> list[Rationale]:
    duet, found = start, []
    for step, (mover, move) in enumerate(moves, 1):
        before, duet = duet, duet.play(mover, move)
        if step not in its_steps:
            continue
        view = before.view(side)
        if isinstance(move, Clue):
            reasons = list(_about_a_clue(view, move))
        elif isinstance(move, Guess | Stop):
            ends_turn = view.position.phase is Phase.GUESS and not _goes_on(duet, view)
            meant = before.meanings[-1] if ends_turn else ()
            reasons = list(_about_a_guess(view, move, meant))
        else:
            continue
        in_a_turn = view.position.phase is not Phase.SUDDEN_DEATH
        turn = len(duet.position.turns) if in_a_turn else 0
        found += [reason._replace(step=step, turn=turn) for reason in reasons]
    left = {word for one in Side for word in duet.view(one).own(Mark.AGENT)}
    for giver in (side, side.other):
        thought = Thought.OUR_BETTER_CLUE if giver is side else Thought.THEIR_BETTER_CLUE
        for clue in _in_hindsight(duet.view(giver)):
            if left.intersection(clue.meant):  # an agent of both sides needs only one clue
                left.difference_update(clue.meant)
                found.append(Rationale(thought, clue.meant, str(clue)))
    return found


def _goes_on(after: Duet, before: View) -> bool:
    return after.position.phase is Phase.GUESS and after.position.bank == before.position.bank


def _about_a_clue(view: View, clue: Clue) -> Iterator[Rationale]:
    """The wrong word that it pulls hardest, if that comes near the weakest that it means."""
    position, name = view.position, str(clue)
    score = scores(clue.word, position.words, position.language, heard=True)
    of = dict(zip(position.words, score.tolist(), strict=True))
    wrong = [
        word for word in position.open_to(view.side.other) if view.mark(word) is not Mark.AGENT
    ]
    rival = max(wrong, key=of.__getitem__)
    if cluing.is_last_clue(view) and clue.number > 1:
        yield Rationale(Thought.LAST_CLUE, (), name)
    if of[rival] > min((of[word] for word in clue.meant), default=_TIED) - _CLEAR_LEAD:
        yield Rationale(Thought.RISKED, (rival,), name)
    else:
        yield Rationale(Thought.SAW_NO_RISK, (), name)


def _about_a_guess(view: View, move: Guess | Stop, meant: Sequence[str]) -> Iterator[Rationale]:
    """The word that it chose, or the best that it left. Then each that the clue also `meant`."""
    chances = odds(view)
    guessed = [move.word] if isinstance(move, Guess) else []
    left = [] if guessed else [max(chances, key=lambda word: chances[word].agent)]
    for word in dict.fromkeys((*guessed, *left, *(word for word in meant if word in chances))):
        clue = _clue_for(view, word)
        if word in guessed and not clue and (turn := view.position.turns[-1]).number == 0:
            thought, clue = Thought.AVOIDED, turn.clue
        elif word in guessed:
            thought = Thought.CHOSE if clue else Thought.GAMBLED
        elif clue:
            thought = Thought.LEFT if move == Stop() else Thought.NEXT_CHOICE
        else:
            thought = Thought.SAW_NO_TIE if word in meant else Thought.DONE
        percents = (min(round(100 * chance), 99) for chance in chances[word])
        yield Rationale(thought, (word,), clue, *percents)


def _clue_for(view: View, word: str) -> str:
    """The other side's unfinished clue that points to it most plainly, if any does."""
    position, at = view.position, view.position.words.index(word)
    ties = [
        (scores(turn.word, position.words, position.language)[at], turn.clue)
        for turn in position.turns
        if turn.giver is not view.side
        and sum(guess.result is Mark.AGENT for guess in turn.guesses) < turn.number
    ]
    score, clue = max(ties, default=(0, ""))
    return clue if score > _TIED else ""


def _in_hindsight(view: View) -> Iterator[Clue]:
    """Clues that between them cover a side's agents that were never found."""
    left = set(view.own(Mark.AGENT))
    groups = list(cluing.groups(view, Style.NORMAL, range(1, MOST_MEANT + 1))) if left else []
    for group in sorted(groups, key=lambda one: -one.stopped * one.clue.number):
        if left.issuperset(group.clue.meant) and _is_plain(group, view.position.language):
            left -= set(group.clue.meant)
            yield group.clue


def _is_plain(group: cluing.Group, language: str) -> bool:
    """On a nearly empty board even a far-fetched clue would do, but it would teach nothing."""
    clue = group.clue
    if clue.number == 1:
        return True
    return group.stopped >= _GOOD_ENOUGH and scores(clue.word, clue.meant, language).min() > _PLAIN
