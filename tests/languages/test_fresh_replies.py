"""How many of these replies are read as labelled is measured by bench/reading.py."""

import pytest

from games.rules import fold
from tests.support.fresh_replies import BOARDS, SETS, cases_in, converse, done_at_once, moves_of


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("code", BOARDS)
def test_no_reply_does_what_its_writer_did_not_mean(code, name):
    cases = [case for case in cases_in(name) if case["language"] == code]
    read = [(case, done_at_once(case)) for case in cases]
    acted_on = [(case, done) for case, done in read if done not in ("nothing", "no")]
    assert acted_on
    assert [case for case, done in acted_on if fold(done) != fold(case["expect"])] == []


def test_guesses_that_are_reordered_or_taken_back_are_never_played_wrongly():
    read = [(case, *moves_of(case)) for case in cases_in("replies-order")]
    played = [(case, moves) for case, at_once, moves in read if at_once and moves]
    assert played
    assert [case for case, moves in played if fold(moves) != fold(case["expect"])] == []


@pytest.mark.parametrize(
    "name", ["replies-held-out", pytest.param("replies-tuning", marks=pytest.mark.slow)]
)
def test_nothing_unmeant_is_played_in_lines_letters_and_tricks(name):
    results = [(case, converse(case).at_once) for case in cases_in(name)]
    played = [(case, moves) for case, moves in results if moves]
    assert len(played) > 200
    assert [case for case, moves in played if fold(moves) != fold(case["expect"])] == []
