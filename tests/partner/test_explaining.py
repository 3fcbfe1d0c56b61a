"""Its account of a finished game."""

from games import partner
from games.rules import Clue, Guess, Mark, Resign, Side, Stop, judge
from games.rules.reasons import Thought
from tests.support.deals import duet

A, B = Side.A, Side.B


def account(*moves):
    moves = [*moves, (A, Resign())]
    its_steps = [step for step, (side, _) in enumerate(moves, 1) if side is B]
    return partner.reasons(duet(), moves, its_steps, B)


def test_it_says_why_it_chose_or_left_each_word():
    clue = Clue("emperor", 3, ("NAPOLEON", "CAESAR", "ANT"))
    reasons = account(
        (A, clue), (B, Guess("CAESAR")), (B, Stop()), (B, Clue("harpoon", 1, ("WHALE",)))
    )
    assert [(one.step, one.turn, *one[:3]) for one in reasons if one.step] == [
        (2, 1, Thought.CHOSE, ("CAESAR",), "EMPEROR 3"),
        (3, 1, Thought.LEFT, ("NAPOLEON",), "EMPEROR 3"),
        (3, 1, Thought.SAW_NO_TIE, ("ANT",), ""),
        (4, 2, Thought.SAW_NO_RISK, (), "HARPOON 1"),
    ]
    assert reasons[0].agent > 80 > reasons[2].agent


def test_it_owns_up_to_a_gamble_and_a_risk():
    reasons = account((A, Clue("insect", 1)), (B, Guess("PIANO")), (B, Clue("stripes", 1)))
    assert [one[:2] for one in reasons[:2]] == [
        (Thought.GAMBLED, ("PIANO",)),
        (Thought.RISKED, ("TIGER",)),
    ]


def test_its_clues_in_hindsight_are_fair_and_cover_every_lost_agent():
    clues, game = account(), duet()
    agents = {side: set(game.view(side).own(Mark.AGENT)) for side in Side}
    assert {word for one in clues for word in one.words} == agents[A] | agents[B]
    assert len(clues) < 15
    covered = [(one.thought, word) for one in clues for word in one.words]
    assert len(covered) == len(set(covered))
    for one in clues:
        assert set(one.words) <= agents[B if one.thought is Thought.OUR_BETTER_CLUE else A]
        assert judge(one.clue[:-2], game.position.words) is None


def test_a_clue_whose_words_are_all_found_is_given_as_no_reason():
    (_, stop, *_) = account((A, Clue("emperor", 1)), (B, Guess("CAESAR")), (B, Stop()))
    assert stop.thought is Thought.DONE


def test_after_a_clue_for_0_it_says_what_it_kept_away_from():
    first, *_ = account((A, Clue("emperor", 0)), (B, Guess("LUNCH")))
    assert first[:3] == (Thought.AVOIDED, ("LUNCH",), "EMPEROR 0")
