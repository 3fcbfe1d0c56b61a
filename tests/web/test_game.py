import re

import pytest

from games.models import Invitation, Remark
from games.workers import jobs
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.web import pages
from tests.web.pages import do, played, prose, url_of


def test_a_clue_is_played_with_its_meaning_and_mailed_to_the_partner(office, visit):
    game = office.game()
    jobs.work_waiting.clear()
    form = {"clue": " salad ", "number": 3, "meant": ["CAESAR", "RANCH", "NONSENSE"], "seen": 0}
    page = do(visit(ALICE), url_of(game), "clue", **form)
    assert game.moves.get().fields == {"clue": "salad", "number": 3, "for": ["RANCH", "CAESAR"]}
    assert "Waiting for Bob to guess your clue SALAD 3" in prose(page)
    assert jobs.work_waiting.is_set()
    office.work()
    assert office.latest(BOB).subject.startswith("Your guess: SALAD 3")


@pytest.mark.parametrize(
    ("clue", "number", "why"),
    [
        ("ranches", "2", "form of RANCH"),
        ("salad", "12", "from 0 to 9"),
        ("salad", "two", "from 0 to 9"),
        ("", "1", "A clue is a word"),
    ],
)
def test_a_bad_clue_is_refused_and_left_in_the_form(visit, clue, number, why):
    game = pages.game()
    page = do(visit(ALICE), url_of(game), "clue", clue=clue, number=number, seen=0)
    assert (page.status_code, played(game)) == (422, "")
    assert why in prose(page)
    assert f'name="clue" value="{clue}"' in page.text


def test_a_clue_that_the_referee_doubts_is_played_only_when_confirmed(visit):
    game, alice = pages.game(), visit(ALICE)
    form = {"clue": "N.A.S.A.", "number": 2, "meant": ["MOON", "ANT"], "seen": 0}
    asked = do(alice, url_of(game), "clue", **form)
    assert "you may give it anyway" in prose(asked)
    assert played(game) == ""
    pages.confirm(alice, asked)
    assert game.moves.get().fields["for"] == ["MOON", "ANT"]


def test_a_clue_is_withdrawn_on_the_site_and_the_replay_shows_it(visit):
    game, alice = pages.game(deals.SALAD), visit(ALICE)
    assert 'value="undo"' in alice.get(url_of(game)).text
    assert 'value="undo"' not in visit(BOB).get(url_of(game)).text
    pages.confirm(alice, do(alice, url_of(game), "undo", seen=1))
    do(alice, url_of(game), "clue", clue="tiny", number=2, seen=2)
    do(visit(BOB), url_of(game), "guess", word="LEMONADE", seen=3)
    replay = alice.get(url_of(game), {"step": 2})
    assert "You withdrew that clue." in prose(replay)
    assert re.search(r'href="\?step=3#replay"[^>]*>TINY 2<', replay.text)


def test_a_note_from_the_site_crosses_without_the_words_of_the_board(office, visit):
    game = office.game(deals.SALAD)
    page = do(visit(BOB), url_of(game), "tell", tell="Ring me. Whale is mine.")
    office.work()
    assert "names a word on the board" in prose(page)
    assert "Bob: Ring me. To write back" in office.latest(ALICE).prose


def test_a_guess_takes_two_taps_without_javascript(visit):
    game, bob = pages.game(deals.SALAD), visit(BOB)
    assert 'value="guess"' not in bob.get(url_of(game)).text
    picked = bob.get(url_of(game), {"pick": "ICE CREAM"})
    assert "Guess ICE CREAM" in prose(picked)
    assert played(game) == "salad 3"
    do(bob, url_of(game), "guess", word="ICE CREAM", seen=1)
    do(bob, url_of(game), "stop", seen=2)
    assert played(game) == "salad 3, ICE CREAM, stop"


def test_a_guessers_grid_is_neutral_and_a_givers_shows_the_key(visit):
    game = pages.game(deals.SALAD)
    assert visit(ALICE).get(url_of(game)).text.count('class="card agent') == 9
    assert 'class="card agent' not in visit(BOB).get(url_of(game)).text


@pytest.mark.parametrize("seen", ["1", "", "x", "9" * 50])
def test_a_stale_form_plays_nothing(visit, seen):
    game = pages.game("a salad 3; b RANCH", b=(BOB, DAVE))
    page = do(visit(DAVE), url_of(game), "guess", word="DOLL", seen=seen, confirmed="yes")
    assert "Nothing was played" in prose(page)
    assert played(game) == "salad 3, RANCH"


def test_a_move_out_of_turn_is_refused(visit):
    game = pages.game(deals.SALAD)
    page = do(visit(ALICE), url_of(game), "guess", word="RUSSIA", seen=1)
    assert "It is Bob's turn to guess" in prose(page)
    assert played(game) == "salad 3"


@pytest.mark.parametrize("move", ["foul", "resign"])
def test_a_foul_and_a_resignation_ask_first(visit, move):
    game, bob = pages.game(deals.SALAD), visit(BOB)
    asked = do(bob, url_of(game), move, seen=1)
    assert played(game) == "salad 3"
    pages.confirm(bob, asked)
    assert played(game) == f"salad 3, {move}"


def test_a_confirmation_lapses_when_somebody_moves(visit):
    game, alice = pages.game(deals.SALAD), visit(ALICE)
    asked = do(alice, url_of(game), "resign", seen=1)
    do(visit(BOB), url_of(game), "guess", word="RANCH", seen=1)
    pages.confirm(alice, asked)
    assert played(game) == "salad 3, RANCH"


def test_the_poll_is_empty_until_somebody_moves(visit):
    game, alice, bob = pages.game(deals.SALAD), visit(ALICE), visit(BOB)
    poll = f"{url_of(game)}live/?since=1"
    assert alice.get(poll).status_code == 204
    do(bob, url_of(game), "guess", word="RANCH", seen=1)
    assert "Bob guessed RANCH (agent)" in prose(alice.get(poll))
    do(bob, url_of(game), "guess", word="WHALE", seen=2)
    assert alice.get(poll)["HX-Redirect"] == url_of(game)


def test_talk_reaches_only_those_it_is_for(office, visit):
    game, alice = office.game(deals.SALAD, a=(ALICE, CAROL)), visit(ALICE)
    assert "sealed" in prose(do(alice, url_of(game), "say", remark="Good luck"))
    do(alice, url_of(game), "whisper", whisper="He will miss Caesar")
    do(alice, url_of(game), "nudge")
    office.work()
    assert Remark.objects.get().text == "Good luck"
    assert "He will miss Caesar" in office.latest(CAROL).prose
    assert office.latest(BOB).subject.startswith("A nudge from Alice")
    assert not any("will miss" in mail.prose for mail in office.inbox[BOB])
    assert "one a day" in prose(do(alice, url_of(game), "nudge"))


def test_whispers_are_limited(visit, settings):
    settings.DUET_MAX_ANSWERS = 1
    game, alice = pages.game(a=(ALICE, CAROL)), visit(ALICE)
    statuses = [do(alice, url_of(game), "whisper", whisper="hi").status_code for _ in range(2)]
    assert statuses == [200, 422]


def test_a_seat_is_offered_to_a_substitute_but_not_to_the_other_side(visit):
    game, alice = pages.game(), visit(ALICE)
    assert "has seen the other side" in prose(do(alice, url_of(game), "substitute", substitute=BOB))
    do(alice, url_of(game), "substitute", substitute=DAVE)
    assert Invitation.objects.get().replaces.player.email == ALICE


def test_the_replay_steps_through_a_game_with_both_keys_and_all_that_was_sealed(visit):
    record = deals.record("a salad 3; b RANCH, foul, stop; b weather 1; a STORM, TIGER")
    record["moves"][0]["for"] = ["RANCH", "CAESAR"]
    game, bob = pages.load(record), visit(BOB)
    Remark.objects.create(game=game, player=pages.player(ALICE), text="So close")
    steps = [bob.get(url_of(game), {"step": step}) for step in range(8)]
    assert [page.context["caption"] for page in steps] == [
        "The board as it was dealt.",
        "Alice gave the clue SALAD 3, meant for RANCH and CAESAR.",
        "You guessed RANCH: agent.",
        "You called a foul.",
        "You stopped there.",
        "You gave the clue WEATHER 1.",
        "Alice guessed STORM: agent.",
        "Alice guessed TIGER: assassin.",
    ]
    assert [steps[0].text.count(f'"agent for {name}"') for name in ("Alice", "Bob")] == [9, 9]
    assert "So close" in steps[0].text
    for odd in ("", "99", "-1", "x"):
        assert "Move 7 of 7" in bob.get(url_of(game), {"step": odd}).text


def test_sudden_death_is_played_and_replayed(visit):
    game, alice = pages.game("a salad 3; b RANCH, stop", turns=1, mistakes=1), visit(ALICE)
    assert "Stop here" not in alice.get(url_of(game)).text
    page = do(alice, url_of(game), "guess", word="PIANO", seen=3)
    assert "You guessed PIANO in sudden death: bystander." in prose(page)


def test_an_unknown_action_gets_the_friendly_400_page(visit):
    page = do(visit(ALICE), url_of(pages.game()), "dance")
    assert page.status_code == 400
    assert "Nothing was changed" in page.text


@pytest.mark.parametrize("route", ["", "live/"])
@pytest.mark.parametrize(
    ("seen", "picked"), [("2", True), (None, True), ("1", False), ("x", False)]
)
def test_a_word_is_picked_only_in_the_position_that_was_seen(visit, route, seen, picked):
    game = pages.game("a salad 3; b RANCH")
    query = {"pick": "DOLL"} | ({"seen": seen} if seen else {})
    page = prose(visit(BOB).get(url_of(game) + route, query))
    assert ("Guess DOLL" in page, "since you picked DOLL" in page) == (picked, not picked)


def test_a_poll_leaves_a_message_for_the_page_that_it_belongs_to(visit):
    game, alice = pages.game(deals.SALAD), visit(ALICE)
    alice.post(url_of(game), {"do": "say", "remark": "Good luck"})
    assert "flash" not in alice.get(f"{url_of(game)}live/?since=0").text
    assert "flash success" in alice.get(url_of(game)).text


@pytest.mark.parametrize(
    ("turns", "warning"),
    [(1, "sudden death begins at once"), (2, "the last before sudden death"), (3, "a turn.")],
)
def test_a_foul_says_how_near_it_brings_sudden_death(office, visit, turns, warning):
    game = office.game(deals.SALAD, turns=turns, mistakes=1)
    assert warning in prose(do(visit(BOB), url_of(game), "foul", seen=1))
    assert warning in office.reply(BOB, "foul").prose


def test_a_clue_givers_board_marks_their_own_misses_and_keeps_their_key(office, visit):
    script = "a salad 1; b ROSE; b one 1; a DOLL; a two 1; b RANCH, stop; b six 1; a BILL"
    game = office.game(f"{script}; a ten 1; b MOON, stop; b red 1; a PIANO")
    rows = visit(ALICE).get(url_of(game)).context["rows"]
    looks = {card.word: card.look.label for row in rows for card in row}
    assert [looks[word] for word in ("DOLL", "BILL", "PIANO", "ROSE", "LUNCH")] == [
        "agent, your miss",
        "assassin, your miss",
        "your miss",
        "bystander, already guessed",
        "agent",
    ]
    text = office.latest(ALICE).text
    assert all(mark in text for mark in ("|*~ DOLL ", "|X~ BILL ", "|~ PIANO ", "  ~ your miss"))
    assert max(len(line) for line in text.splitlines() if "~" in line) <= 72
    office.reply(ALICE, "toy 1")
    assert played(game).endswith("PIANO, toy 1")


@pytest.mark.parametrize("ending", ["RANCH, stop", "PIANO", "foul"])
def test_the_replay_links_sudden_death_to_where_it_began(visit, ending):
    game = pages.game(f"a salad 3; b {ending}; a STORM; b DOLL; a TIGER", turns=1, mistakes=1)
    bob = visit(BOB)
    (step,) = set(re.findall(r"step=(\d+)[^>]*>Sudden death<", bob.get(url_of(game)).text))
    assert int(step) == game.move_count - 3
    assert bob.get(url_of(game), {"step": step}).context["caption"].endswith("Sudden death begins.")


def test_a_tab_of_one_player_shows_no_key_once_the_other_has_signed_in(visit):
    game, bob = pages.game(), visit(BOB)
    poll = bob.get(f"{url_of(game)}live/", {"since": 0, "as": pages.player(ALICE).pk})
    page = bob.get(poll["HX-Redirect"])
    assert "This would show Bob’s key" in prose(page)
    assert "STORM" not in page.text
