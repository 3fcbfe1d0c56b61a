"""No kind of talk, in any game, carries a word of a running board across its table."""

import pytest
from django.test import Client

from games.models import Player, Remark
from games.words.packs import shipped
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON, WORDS

OTHER_WORDS = [word for word in shipped("simple", "en") if word not in WORDS][:25]
SAID = "Whale is my assassin. Lovely weather."


def heard_by(office, address, game):
    """In mail, on the game's page, and in the download."""
    browser = Client()
    browser.force_login(Player.objects.get(email=address))
    pages = (browser.get(path).text for path in (f"/games/{game.code}/", "/settings/download/"))
    return [" ".join(mail.prose for mail in office.inbox[address]), *pages]


def resign(office, mail):
    office.reply(office.reply(mail, "resign"), "yes")


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("say", {}),
        ("tell", {"house_rules": ["silent"]}),
        ("whisper", {"a": [ALICE, BOB], "b": [CAROL]}),
    ],
)
def test_talk_in_one_game_keeps_the_secrets_of_another(office, verb, fields):
    other = office.game(words=OTHER_WORDS, **fields)
    hers = office.latest(ALICE)
    office.game(SALAD)
    office.reply(hers, f"{verb} {SAID}")
    resign(office, hers)
    for heard in heard_by(office, BOB, other):
        assert "Lovely weather" in heard and "is my assassin" not in heard


def test_what_was_left_out_is_shown_once_the_other_game_ends(office):
    other = office.game(words=OTHER_WORDS)
    hers = office.latest(ALICE)
    office.game(SALAD)
    running = office.latest(ALICE)
    office.reply(hers, f"say {SAID}")
    resign(office, hers)
    assert "What is left out" in office.latest(BOB).prose
    resign(office, running)
    assert [SAID in heard for heard in heard_by(office, BOB, other)] == [False, True, True]


def test_a_reader_who_joins_the_other_game_later_is_kept_from_it_too(office):
    other = office.game(words=OTHER_WORDS)
    hers = office.latest(ALICE)
    office.game(SALAD, b=[DAVE])
    office.reply(hers, f"say {SAID}")
    office.reply(DAVE, f"substitute {BOB}")
    office.reply(BOB, "yes")
    resign(office, hers)
    assert not any("is my assassin" in heard for heard in heard_by(office, BOB, other))


def test_a_game_that_was_dealt_later_hides_nothing(office):
    other = office.game(WON)
    office.reply(ALICE, f"say {SAID}")
    office.game(SALAD)
    assert all(SAID in heard for heard in heard_by(office, BOB, other))


def test_talk_shows_on_the_page_and_in_the_replay_to_its_readers_alone(office):
    game = office.game(SALAD, a=[ALICE, CAROL])
    office.reply(ALICE, "tell Good luck")
    office.reply(ALICE, "whisper Poor chap")
    for _ in ("running", "over"):
        bobs, carols = (heard_by(office, who, game)[1] for who in (BOB, CAROL))
        assert ("Good luck" in bobs, "Poor chap" in bobs) == (True, False)
        assert "Poor chap" in carols and "Alice, in a whisper" in carols
        resign(office, office.latest(BOB))


def test_a_long_note_costs_no_more_queries_for_more_games(office, django_assert_max_num_queries):
    for _ in range(12):
        office.game(SALAD)
    turn = office.latest(ALICE)
    with django_assert_max_num_queries(75):
        office.reply(turn, "tell " + "The whale is big. So it goes. " * 60)
    assert Remark.objects.count() == 1


@pytest.mark.parametrize("typed", ["Note, this log is kept", "Say, is it far"])
def test_a_sentence_that_opens_like_a_talk_command_is_asked_about(office, typed):
    office.game(SALAD)
    assert office.reply(BOB, typed).expect == "yes"


def test_the_debrief_has_a_withdrawn_clue(office):
    office.game("a ocean 2; a undo; a salad 3; b LEMONADE")
    assert "Alice withdrew the clue OCEAN 2" in office.latest(BOB).prose
