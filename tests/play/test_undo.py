import json

import pytest

from games.records import exporting, importing
from games.rules.key import Side
from games.rules.position import HouseRule
from tests.support import deals
from tests.support.deals import ALICE, BOB, SALAD


def test_a_clue_is_withdrawn_after_a_yes_and_the_guesser_is_told_at_once(office):
    game = office.game()
    office.reply(ALICE, "salad 3 (ranch)")
    turn = office.latest(BOB)
    question = office.reply(ALICE, "undo")
    assert office.played(game) == "salad 3"
    answer = office.reply(question, "yes")
    assert (answer.expect, answer.line("Turns left")) == ("clue", "9")
    assert "Alice withdrew the clue SALAD 3" in office.latest(BOB).prose
    assert "SALAD 3 has been withdrawn" in office.reply(turn, "ranch").prose
    office.reply(answer, "tiny 2 (doll)")
    assert office.reply(turn, "ranch").expect == "yes"
    assert office.played(game) == "salad 3, undo, tiny 2"


@pytest.mark.parametrize("house_rules", [(), (HouseRule.DOUBLE,)])
@pytest.mark.parametrize("before", ["", "a toy 1; b DOLL, stop"])
def test_the_same_side_gives_the_next_clue_and_nothing_else_changes(before, house_rules):
    earlier = deals.duet(before, house_rules=house_rules)
    duet = earlier.replay(deals.moves_in("b weather 2, undo"))
    assert duet.position.to_move == (Side.B,)
    assert (duet.position._replace(withdrawn=None), duet.meanings) == (
        earlier.position,
        earlier.meanings,
    )


@pytest.mark.parametrize(
    ("script", "who", "answer"),
    [
        (f"{SALAD}; b RANCH", BOB, "Your guess RANCH stands"),
        (f"{SALAD}; b PIANO", BOB, "Your guess PIANO stands"),
        (f"{SALAD}; b LEMONADE", BOB, "Every move in it stands"),
        (f"{SALAD}; b RANCH", ALICE, "Your clue SALAD 3 stands"),
        (f"{SALAD}; b foul", ALICE, "Your clue SALAD 3 stands"),
        (SALAD, BOB, "nothing to take back"),
        (f"{SALAD}, undo", ALICE, "nothing to take back"),
        ("", ALICE, "nothing to take back"),
    ],
)
@pytest.mark.parametrize("typed", ["undo", "Oh no, can I take that back?"])
def test_what_cannot_be_withdrawn_is_said_to_stand(office, script, who, answer, typed):
    game = office.game(script)
    mail = office.reply(who, typed)
    assert answer in mail.prose and "Not played" not in mail.text
    assert office.played(game, game.move_count) == ""


def test_a_guess_that_comes_before_the_yes_keeps_the_clue(office):
    game = office.game(SALAD)
    question = office.reply(ALICE, "undo")
    office.reply(BOB, "ranch")
    assert "moved on" in office.reply(question, "yes").prose
    assert office.played(game) == "salad 3, RANCH"


def test_a_record_with_a_withdrawn_clue_imports(office):
    office.game(f"{SALAD}, undo, tiny 2; b DOLL")
    (withdrawn,) = exporting.records()
    (record,) = importing.read(json.dumps(withdrawn)).values()
    assert record.duet.position == deals.duet("a tiny 2; b DOLL").position
