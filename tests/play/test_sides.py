import pytest

from games.models import Alias, Player
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON


@pytest.fixture(autouse=True)
def no_delay(settings):
    settings.DUET_NEWS_DELAY *= 0


def test_anyone_on_a_side_may_move_and_the_others_hear_of_it(office):
    game = office.game(SALAD, b=[BOB, CAROL])
    office.reply(CAROL, "ranch")
    assert "Carol has moved for your side" in office.latest(BOB).prose
    office.reply(BOB, "doll")
    assert [move.player.email for move in game.moves.all()[1:]] == [CAROL, BOB]


def test_a_whisper_stays_on_its_side_and_a_reply_to_it_is_a_whisper(office):
    game = office.game(SALAD, b=[BOB, CAROL])
    office.reply(CAROL, "whisper how about the xylophone")
    assert "Carol: how about the xylophone" in office.latest(BOB).prose
    office.reply(BOB, "lemonade")
    assert "Bob: lemonade" in office.latest(CAROL).prose
    office.reply(CAROL, "Guess ranch")
    assert office.played(game, 1) == "RANCH"
    assert not any("xylophone" in mail.text for mail in office.inbox[ALICE])


def test_a_player_alone_on_a_side_has_nobody_to_whisper_to(office):
    office.game(SALAD)
    assert "you are alone on yours" in office.reply(BOB, "whisper ranch?").prose
    assert len(office.inbox[ALICE]) == 1


def test_a_remark_is_sealed_and_its_sender_is_told_so(office):
    game = office.game(SALAD)
    assert (
        "sealed until the game ends"
        in office.reply(office.reply(BOB, "ranch\nsay lemonade!"), "yes").prose
    )
    assert office.played(game, 1) == "RANCH"
    assert "lemonade!" not in office.reply(ALICE, "board").text
    assert "too long" in office.reply(BOB, "say " + "x" * 1001).prose


def test_after_the_game_a_remark_is_passed_on_at_once(office):
    office.game(WON)
    office.reply(BOB, "say Well played!")
    assert "Bob: Well played!" in office.latest(ALICE).prose


def test_a_substitute_takes_the_seat_after_saying_yes(office):
    game = office.game(SALAD)
    old = office.latest(BOB)
    office.reply(old, f"substitute {DAVE}")
    assert "LEMONADE" not in office.latest(DAVE).text
    assert office.reply(DAVE, "yes").line("Your agents") == old.line("Your agents")
    assert office.latest(ALICE).subject.startswith("Dave takes over from Bob")
    refusal = office.reply(old, "doll")
    assert "no longer have a seat" in refusal.prose and "LEMONADE" not in refusal.text
    office.reply(DAVE, "ranch")
    assert office.played(game, 1) == "RANCH"


def test_a_player_can_hand_over_a_teammates_seat_but_not_an_opponents(office):
    game = office.game(SALAD, b=[BOB, CAROL])
    assert "your own side" in office.reply(BOB, f"substitute {DAVE} for {ALICE}").prose
    office.reply(BOB, f"substitute {DAVE} for {CAROL}")
    office.reply(DAVE, "yes")
    assert [s.player.email for s in game.seats.filter(side="b", left_at=None)] == [BOB, DAVE]


@pytest.mark.parametrize("address", [BOB, DAVE, "bob+2@example.org", "rob@work.example"])
def test_nobody_who_has_seen_one_key_can_join_the_other_side(office, address):
    office.game(SALAD)
    Alias.objects.create(player=Player.objects.get(email=BOB), email="rob@work.example")
    office.reply(BOB, f"substitute {DAVE}")
    office.reply(DAVE, "yes")
    assert "has seen the other side's key" in office.reply(ALICE, f"substitute {address}").prose


def test_someone_invited_by_both_sides_can_join_only_one(office):
    office.game(SALAD)
    office.reply(BOB, f"substitute {DAVE}")
    office.reply(ALICE, f"substitute {DAVE}")
    from_bob, from_alice = office.inbox[DAVE]
    office.reply(from_bob, "yes")
    refusal = office.reply(from_alice, "yes")
    assert "has seen the other side's key" in refusal.prose and "CAESAR" not in refusal.text
