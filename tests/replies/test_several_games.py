import pytest

from games.models import Game
from games.words.packs import shipped
from tests.support.deals import ALICE, BOB, CAROL, SALAD, WON, WORDS

OTHER_WORDS = ["COLLAR", *[w for w in shipped("standard") if w not in (*WORDS, "COLLAR")][:24]]


@pytest.fixture
def games(office):
    """Bob has to guess in both."""
    moscow = office.game("a dog 1", a=[CAROL], mission="Moscow", words=OTHER_WORDS)
    return moscow, office.game(SALAD)


def test_one_games_mail_shares_a_root_that_no_other_game_has(office, games):
    office.reply(office.reply(BOB, "rnach"), "yes")
    roots = [(mail["X-Duet-Game"], mail["References"].split()[0]) for mail in office.inbox[BOB]]
    assert (len(roots), len(set(roots)), len(dict(map(reversed, roots)))) == (4, 2, 2)


@pytest.mark.parametrize("name", ["moscow", "Moscwo", "carol", "{code}"])
def test_board_shows_the_game_that_is_named_and_a_reply_moves_there(office, games, name):
    board = office.reply(BOB, "board " + name.format(code=games[0].code))
    assert board.subject == "Your guess: DOG 1 (Moscow with Carol)"
    office.reply(board, "collar")
    assert office.played(games[0], 1) == "COLLAR"


def test_board_shows_only_ones_own_games(office, games):
    answer = office.reply(ALICE, f"board {games[0].code}")
    assert "no game called" in answer.prose and "COLLAR" not in answer.text


def test_games_shows_each_pending_clue(office, games):
    text = office.reply(BOB, "games").prose
    assert "Moscow with Carol: your move, to guess for the clue DOG 1" in text
    assert "Prague with Alice: your move, to guess for the clue SALAD 3" in text


def test_stats_counts_finished_games(office):
    office.game(SALAD)
    assert "once your team has finished a game" in office.reply(BOB, "stats").prose
    office.game(WON)
    text = office.reply(BOB, "stats").prose
    assert "1 of 1" in text and "best clue was SALAD 9 from Alice" in text


@pytest.mark.parametrize("typed", ["collar", "Lovely day here. I'll go with collar."])
@pytest.mark.parametrize("fresh", [True, False])
def test_a_move_that_fits_another_game_is_offered_for_that_game(office, games, typed, fresh):
    question = office.write(BOB, typed) if fresh else office.reply(BOB, typed)
    assert question.subject == "Did you mean: guess COLLAR? (Moscow with Carol)"
    assert office.played(games[0], 1) == ""
    office.reply(question, "yes")
    assert [office.played(game, 1) for game in games] == ["COLLAR", ""]


def test_chat_that_mentions_a_word_of_another_game_is_still_chat(office, games):
    assert "pass your note on to Alice" in office.reply(BOB, "I bought the dog a collar.").prose


def test_a_fresh_clue_that_fits_two_games_goes_by_the_city_that_is_named(office):
    office.game(mission="Cairo")
    office.game(mission="Moscow")
    question = office.write(BOB, "dinner 2", subject="Cairo")
    assert question.subject == "Did you mean: give the clue DINNER 2? (Cairo with Alice)"
    assert "would also fit Moscow with Alice" in question.prose


@pytest.mark.parametrize("typed", ["play cairo", f"play {ALICE} cairo"])
def test_starting_a_city_that_is_running_asks_first(office, typed):
    office.game(SALAD, mission="Cairo")
    question = office.reply(BOB, typed)
    assert ("already playing Cairo" in question.prose, Game.objects.count()) == (True, 1)
    office.reply(question, "yes")
    assert Game.objects.count() == 2


def test_several_games_are_asked_about_together_and_started_together(office):
    office.game(WON)
    question = office.reply(BOB, "play berlin\nplay moscow\nplay cairo")
    assert (question.subject, Game.objects.count()) == (
        "Did you mean: start Berlin, Moscow and Cairo?",
        1,
    )
    office.reply(question, "yes")
    shown = {mail["X-Duet-Game"] for mail in office.inbox[BOB] if mail.expect == "clue"}
    started = Game.objects.filter(code__in=shown).order_by("id")
    assert [game.mission for game in started] == ["Berlin", "Moscow", "Cairo"]


def test_a_yes_to_another_game_asks_again_if_the_partner_has_just_started_one(office):
    office.game(WON)
    question = office.reply(BOB, "Shall we have another go?")
    office.reply(ALICE, "again")
    assert "already started its next game" in office.reply(question, "yes").prose
    assert Game.objects.count() == 2
