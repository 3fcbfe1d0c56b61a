import re
from random import Random
from urllib.parse import unquote

import pytest

from games.inbound.lines import from_html
from games.models import Game, Outbound
from games.outbound.compose.fitting import fit_cell
from games.reading import reader
from games.reading.commands import read_command
from games.reading.inputs import Passage, ReadingContext, TypedText
from games.reading.results import Understood
from games.rules.key import Side
from games.rules.moves import write_move
from games.teams import requests
from games.teams.requests import Request
from games.teams.terms import Terms
from games.wording import Scene, story
from games.wording.instructions import current_task
from games.words.packs import shipped
from tests.support.deals import (
    ALICE,
    ALL_BUT_CASTLE,
    ALL_OF_A,
    BOB,
    CAROL,
    DAVE,
    SALAD,
    WON,
    WORDS,
    duet,
)
from tests.support.random_games import random_game, twin

pytestmark = pytest.mark.any_database

ALL_OF_B = "RUSSIA, WHALE, STORM, NAPOLEON, RIFLE, MOON, RAINBOW, BRIDGE, CASTLE"


def test_the_labelled_lines_show_the_readers_own_key_in_grid_order(office):
    office.game(f"{SALAD}; b RANCH, ICE CREAM, RUSSIA", mission="Cairo")
    mail = office.latest(BOB)
    assert mail.line("Your agents") == (
        "RUSSIA, WHALE, STORM, NAPOLEON, RIFLE, MOON, RAINBOW, BRIDGE, CASTLE"
    )
    assert mail.line("Your assassins") == "TIGER, LEMONADE"
    closed = ("RANCH", "ICE CREAM", "RUSSIA")
    assert mail.words("Open to you") == [word for word in WORDS if word not in closed]
    assert (mail.line("Turns left"), mail.line("Mistakes left")) == ("8", "4")


def test_a_finished_side_has_none_and_both_are_told(office):
    office.game(ALL_OF_A)
    assert office.latest(ALICE).line("Your agents") == "none"
    assert "Every agent on your key has been found" in office.latest(ALICE).prose
    assert "Every agent on Alice's key has been found" in office.latest(BOB).prose


@pytest.mark.parametrize(
    ("script", "subject", "expect"),
    [
        ("", "Your turn to give a clue", "clue"),
        (SALAD, "Your guess: SALAD 3", "guess"),
        (f"{SALAD}; b RANCH, DOLL", "2 right! Your move: guess on, or stop", "guess"),
        ("b weather 2", "Waiting for Alice to guess your clue WEATHER 2", "nothing"),
        ("b weather 2; a STORM, stop", "Waiting for Alice to give a clue", "nothing"),
        (WON, "You won! Score 23", "nothing"),
        ("a resign", "Game over", "nothing"),
    ],
)
def test_the_subject_says_whose_move_it_is(office, script, subject, expect):
    game = office.game(script)
    mail = office.latest(BOB)
    assert (mail.subject, mail.expect) == (f"{subject} (Prague with Alice)", expect)
    assert (mail["X-Duet-Game"], mail["Auto-Submitted"]) == (game.code, "auto-generated")


def test_the_parts_come_in_order_in_both_forms(office):
    office.game(f"{SALAD}; b RANCH, stop; b weather 2")
    mail = office.latest(ALICE)
    order = ["8 turns left", "Bob gave the clue", "Your guess: WEATHER 2", "The board"]
    order += ["Your agents", "step by step", "Clues so far", "Sign in to see this game on the web"]
    for form in (mail.text, mail.html.partition("<body")[2]):
        places = [form.index(phrase) for phrase in order]
        assert places == sorted(places)


def test_a_guessers_grid_is_neutral_and_a_givers_shows_the_key(office):
    office.game(SALAD)
    assert "|* RANCH" in office.latest(ALICE).text
    assert office.latest(ALICE).html.count('aria-label="agent:"') == 9
    assert not re.search(r"\|[*X] ", office.latest(BOB).text)
    assert "aria-label" not in office.latest(BOB).html


def test_tapping_a_word_starts_a_reply_that_guesses_it(office):
    office.game(SALAD)
    mail = office.latest(BOB)
    links = re.findall(r'href="mailto:([^?]+)\?[^"]*body=([^"]+)"', mail.html)
    assert len(links) == 25
    assert (mail.reply_to, "guess%20ICE%20CREAM") in links
    assert "body=guess" not in office.latest(ALICE).html


@pytest.mark.parametrize(
    ("script", "bank", "advice"),
    [
        (SALAD, (5, 0), "A miss now costs two turns."),
        (SALAD, (1, 0), "A miss now loses the game."),
        (f"{SALAD}; b RANCH, stop; b x 1; a STORM, stop; a toy 1", (9, 9), "Earlier clues still"),
        (f"{SALAD}; b PIANO", (1, 0), 'reply "play easy"'),
    ],
)
def test_the_mail_coaches_only_when_it_applies(office, script, bank, advice):
    office.game(SALAD)
    assert advice not in office.latest(BOB).prose
    office.game(script, turns=bank[0], mistakes=bank[1])
    assert advice in office.latest(BOB).prose


@pytest.mark.parametrize("letter", ["W", "語", "Ж"])
def test_the_longest_words_fit_72_columns_and_30_kb(office, letter):
    words = [letter * 28 + chr(65 + n) * 2 for n in range(25)]
    office.game(SALAD, words=words)
    mail = office.latest(BOB)
    assert max(map(len, mail.text.splitlines())) <= 72
    assert mail.words("Open to you") == words
    assert len(mail.html.encode()) < 30_000
    assert max(map(len, mail.raw.splitlines())) < 999


@pytest.mark.slow
def test_no_line_of_prose_is_a_playable_move(office):
    for seed in range(12):
        start, moves = random_game(Random(seed))
        office.game(**_fields(start, moves[: seed * 3]))
    office.game(ALL_OF_A)
    office.reply(BOB, "help\nrules\nmap\nstats")
    for typed in ("rnach\nHow is the dog today?", "What now?", "ranch", "games", "undo"):
        office.game(SALAD, mission="Berlin")
        office.reply(BOB, typed)
    situations = [
        ReadingContext(WORDS, WORDS, guessing=True, may_stop=True),
        ReadingContext(WORDS, WORDS, cluing=True),
    ]
    for mail in office.inbox[BOB]:
        html = [line.text for line in from_html(re.sub(r"(?s)<tr>\n.*?</tr>", "", mail.html)).lines]
        text = [line for line in mail.text.splitlines() if not line.startswith(("|", "  "))]
        for line in {*html, *text}:
            readings = (reader.read(TypedText([Passage([line])]), s) for s in situations)
            assert not any(isinstance(r, Understood) and r.moves for r in readings), line
            command = read_command(line)
            assert command is None or command.verb != "unsubscribe", line


def test_what_players_wrote_stays_text(office):
    office.game(SALAD)
    office.reply(ALICE, "name <img src=x>=?utf-8?q?Bcc?=")
    mail = office.reply(BOB, "board")
    assert "<img" not in mail.html
    assert mail.subject == "Your guess: SALAD 3 (Prague with <img src=x>=?utf-8?q?Bcc?=)"


def test_a_word_of_the_board_stays_text_in_its_cell_and_its_link(office):
    office.game(SALAD, words=["R&D'S", *WORDS[1:]])
    assert re.search(r'&amp;body=guess%20R%26D%27S"[^>]*>R&amp;D&#39;S<', office.latest(BOB).html)
    assert fit_cell('<b>"x', False)[1] == "&lt;b&gt;&#34;x"


def test_links_are_left_out_while_the_site_is_on_loopback(office, settings):
    settings.DUET_URL, settings.DUET_URL_IS_LOCAL = "http://127.0.0.1:8000", True
    office.game(SALAD)
    assert "http://" not in office.latest(BOB).text + office.latest(BOB).html


def test_house_rules_are_stated(office):
    office.game(house_rules=["wordplay"])
    assert "homonyms and puns are welcome" in office.latest(BOB).prose


def test_the_debrief_opens_what_was_sealed(office):
    office.game()
    office.reply(office.reply(ALICE, "salad 3 (ranch, caesar)\nsay I am hungry"), "yes")
    assert "hungry" not in office.latest(BOB).text
    office.reply(BOB, "ranch, whale")
    for mail in (office.latest(ALICE), office.latest(BOB)):
        assert "SALAD 3.\nIt was meant for RANCH and CAESAR.\n" in mail.text
        assert "Alice: I am hungry" in mail.prose
        assert mail.text.count("|X ") == 6


@pytest.mark.parametrize("seed", range(8))
def test_mail_is_the_same_whatever_the_other_key_and_the_sealed_words(office, seed):
    random = Random(seed)
    start, moves = random_game(random)
    moves = moves[: random.randrange(len(moves))]
    seen = []
    for game in ((start, moves), twin(start, moves, Side.B, random)):
        code = office.game(**_fields(*game)).code
        for mail in (office.latest(BOB), office.reply(BOB, "not lemonade, maybe tiger?")):
            whole = f"{mail.subject}{mail.text}{mail.html}".replace(code, "")
            seen.append(re.sub(r"[a-z2-7]{26}|\d\d:\d\d:\d\d", "", whole))
        Game.objects.update(state="lost")  # so that the next has the same name
    assert seen[:2] == seen[2:]


def test_the_other_side_never_learns_the_unplayed_guesses_or_the_chat(office):
    office.game(SALAD)
    office.game(SALAD, a=[CAROL], b=[DAVE])
    answer = office.reply(office.reply(BOB, "ranch, piano, doll\nMy greens are awful!"), "yes")
    assert "Your turn ended before we could guess DOLL." in answer.prose
    office.reply(DAVE, "ranch, piano")
    told = [office.reply(who, "board").text.split("Sign in to see")[0] for who in (ALICE, CAROL)]
    assert told[0].split() == told[1].replace("Dave", "Bob").split()


def test_examples_are_never_words_of_the_board(office):
    office.game(SALAD, words=["APPLE", "RIVER", *shipped("standard")[100:123]])
    assert '"tulip, walrus"' in office.latest(BOB).prose


def _fields(start, moves):
    bank = start.position.bank
    return {
        "key": {"a": start.key.a, "b": start.key.b},
        "turns": bank.turns,
        "mistakes": bank.mistakes,
        "house_rules": list(start.position.house_rules),
        "moves": [{"side": side, **write_move(move)} for side, move in moves],
    }


def links(mail):
    found = re.findall(r'href="mailto:([^?]+)\?[^"]*body=(?!guess)([^"]+)"', mail.html)
    assert {address for address, _ in found} <= {mail.reply_to}
    return [unquote(body) for _, body in found]


def test_a_question_and_a_stop_can_be_tapped(office):
    office.game(SALAD)
    assert links(office.latest(BOB)) == []
    assert links(office.reply(BOB, "rnach")) == ["yes", "no"]
    assert links(office.reply(BOB, "ranch\nHow is the dog?")) == ["yes", "no", "yes and tell"]
    assert links(office.reply(BOB, "yes")) == ["stop"]


def test_a_players_first_clue_and_first_guess_are_guided_and_no_later_ones(office):
    office.game()
    assert "Your first clue, step by step" in office.latest(ALICE).text
    office.reply(ALICE, "salad 3")
    assert "Your first guess, step by step" in office.latest(BOB).text
    assert "Your first clue" in office.reply(BOB, "ranch, stop").text
    office.game()
    assert "step by step" not in office.latest(ALICE).text
    office.game(SALAD)
    assert "step by step" not in office.latest(BOB).text


@pytest.mark.parametrize(
    ("bank", "twist"),
    [
        ((11, 2), "only 2 may end on a bystander. Mistake number 3,"),
        ((8, 0), "no room for"),
        ((7, 7), "only 7 turns"),
    ],
)
def test_a_games_first_mail_explains_a_tight_bank(office, bank, twist):
    for script, shown in (("", True), (SALAD, True), (f"{SALAD}; b RANCH", False)):
        office.game(script, turns=bank[0], mistakes=bank[1])
        assert (twist in office.latest(BOB).prose) == shown
    office.game()
    assert "twist" not in office.latest(BOB).prose


def test_large_print_has_bigger_letters_and_two_words_a_row_until_it_is_turned_off(office):
    office.game(SALAD)
    large, normal = (office.reply(BOB, typed).html for typed in ("large print", "normal print"))
    assert ("font:22px" in large, large.count("<tr>\n")) == (True, 13)
    assert ("font:16px" in normal, normal.count("<tr>\n")) == (True, 5)


def test_the_debrief_says_who_resigned(office):
    office.game("a resign")
    assert "Alice resigned the game." in office.latest(BOB).prose
    assert "You resigned the game." in office.latest(ALICE).prose


def test_a_late_move_is_not_answered_under_you_won(office):
    office.game(WON)
    assert office.reply(BOB, "piano").subject == "This game is already over (Prague with Alice)"


def opening(mail):
    """What a turn email says above its task."""
    return " ".join(mail.text.partition("\n")[2].partition("==")[0].split())


def test_a_mail_opens_with_what_its_reader_has_not_been_told(office):
    office.game(SALAD)
    first = office.reply(BOB, "ranch, doll")
    assert opening(first) == (
        "+ RANCH + DOLL / 2 of 15 / 9 turns left You found 2 agents for the clue SALAD 3!"
    )
    shown = [" ".join(line.text.split()) for line in from_html(first.html).lines]
    assert shown[1] == "✓ RANCH ✓ DOLL · 2 of 15 · 9 turns left"
    assert first.raw.isascii() and first.text.isascii()
    assert opening(office.reply(BOB, "board")) == "2 of 15 / 9 turns left"
    assert opening(office.reply(BOB, "lunch, russia")) == (
        "+ LUNCH - RUSSIA / 3 of 15 / 8 turns left You found an agent for the clue SALAD 3!"
        " Then RUSSIA, a bystander, ended the turn."
    )
    assert opening(office.reply(BOB, "weather 2")) == (
        "3 of 15 / 8 turns left You gave the clue WEATHER 2."
    )
    # Her news of each guess was overtaken before it was written.
    assert opening(office.latest(ALICE)) == (
        "+ RANCH + DOLL + LUNCH - RUSSIA / 3 of 15 / 8 turns left Bob found 3 agents for the clue"
        " SALAD 3! Then RUSSIA, a bystander, ended the turn. Bob gave the clue WEATHER 2."
    )


@pytest.mark.parametrize("state", ["dropped", "failed", "bounced"])
def test_a_mail_that_did_not_arrive_has_told_nothing(office, state):
    office.game(SALAD)
    earlier = office.latest(BOB)
    office.reply(BOB, "ranch")
    Outbound.objects.filter(player__email=BOB, move_count=2).update(state=state)
    assert opening(office.reply(earlier, "board")).startswith("+ RANCH / 1 of 15")


def test_each_game_has_its_own_news(office):
    office.game(SALAD)
    turn = office.latest(BOB)
    office.game(f"{SALAD}; b RANCH, DOLL, LUNCH", mission="Cairo")
    assert opening(office.reply(turn, "ranch")).startswith("+ RANCH / 1 of 15")


@pytest.mark.parametrize(
    ("seen", "then", "news"),
    [
        ("", SALAD, ["Ann gave the clue SALAD 3."]),
        (SALAD, "a undo", ["Ann withdrew the clue SALAD 3"]),
        (SALAD, "a undo; a toy 1", ["Ann withdrew the clue SALAD 3", "Ann gave the clue TOY 1."]),
        (f"{SALAD}; a undo", "a toy 1", ["Ann gave the clue TOY 1."]),
        (f"{SALAD}; a undo", "", []),
        (SALAD, "b foul", ["A foul was called on SALAD 3"]),
        (f"{SALAD}; b foul", "b RANCH", ["You found an agent for the clue SALAD 3!"]),
        (f"{SALAD}; b RANCH", "b stop", ["The turn ended without a mistake."]),
        (SALAD, "b PIANO", ["For the clue SALAD 3, you guessed PIANO (bystander)."]),
        (ALL_OF_A, "b weather 6", ["You gave the clue WEATHER 6."]),
    ],
)
def test_news_is_the_difference_between_two_positions(seen, then, news):
    scene = Scene(duet(f"{seen}; {then}").view(Side.B), "Prague", "Ann")
    told = story.since(scene, duet(seen).position, brief=True)
    assert len(told) == len(news) and all(map(str.startswith, told, news)), told


def test_each_guess_of_sudden_death_is_told_once(office):
    office.game(f"{SALAD}; b RANCH, stop", turns=1, mistakes=1)
    office.reply(BOB, "doll")
    assert opening(office.reply(BOB, "lunch")) == (
        "+ LUNCH / 3 of 15 / 0 turns left In sudden death, you guessed LUNCH (agent)."
    )


def test_mistakes_are_shown_only_where_they_are_fewer_than_the_turns(office):
    office.game(SALAD)
    mail = office.latest(BOB)
    assert "istake" not in mail.html and mail.line("Mistakes left") == "9"
    office.game(SALAD, turns=9, mistakes=1)
    assert opening(office.latest(BOB)).startswith("0 of 15 / 9 turns left / 1 mistake left")
    assert "1 mistake left" in office.latest(BOB).html


def test_a_clue_has_an_undo_button_until_it_is_guessed_on(office):
    office.game()
    receipt = office.reply(ALICE, "salad 3")
    assert links(receipt) == ["undo"] and 'reply "undo"' in receipt.prose
    office.reply(BOB, "ranch")
    later = office.reply(ALICE, "board")
    assert links(later) == [] and "undo" not in later.prose


@pytest.mark.parametrize(
    ("script", "turns", "offered"),
    [
        (SALAD, 9, False),
        (f"{SALAD}; b RANCH", 9, True),
        (f"{SALAD}; b RANCH", 2, True),
        (f"{SALAD}; b RANCH", 1, False),  # sudden death would follow
        (f"b weather 9; a {ALL_OF_B}; {SALAD}; b RANCH", 9, False),  # their key is finished
    ],
)
def test_a_guesser_is_offered_the_next_clue_only_if_it_would_be_theirs(script, turns, offered):
    task = current_task(Scene(duet(script, turns, turns).view(Side.B), "Prague", "Ann"))
    assert task.expect == "guess"
    assert ("your next clue" in task.how_to_reply) == offered


def test_a_shared_side_is_told_of_its_teammates_and_of_whispers(office):
    office.game(a=[ALICE, CAROL, DAVE])
    assert "your key with Carol and Dave" in office.latest(ALICE).prose
    assert '"whisper"' in office.latest(ALICE).prose
    assert "whisper" not in office.latest(BOB).prose


def test_the_confirmation_of_a_game_shows_the_sides(office):
    across = office.write(ALICE, f"play {BOB} {CAROL}").prose
    assert f"You would play on one side, and {BOB} and {CAROL} on the other." in across
    assert "mistakes" not in across
    request = Request((BOB,), (CAROL,), Terms.custom(9, 5))
    requests.ask_from_the_web(DAVE, request)
    office.work()
    assert f"on one side with {CAROL}, and {BOB} on the other." in office.latest(DAVE).prose
    assert "5 mistakes allowed" in office.latest(DAVE).prose


def test_a_lost_game_names_each_agent_that_was_missed_once(office):
    office.game(f"{SALAD}; b RANCH, MOON, WHALE")
    mail = office.latest(BOB)
    assert mail.line("On the other key") == "DOLL, LUNCH, ICE CREAM, ANT, CAESAR"
    assert mail.line("On your key") == "RUSSIA, WHALE, STORM, RIFLE, RAINBOW, CASTLE"
    assert mail.line("On both keys") == "NAPOLEON, BRIDGE"


@pytest.mark.parametrize(
    ("script", "turns", "sums"),
    [
        (WON, 9, "and 1 for each turn without a mistake, which makes 21 + 2 = 23."),
        (f"{ALL_BUT_CASTLE}, stop; a CASTLE", 2, "for sudden death, which makes 2 - 1 = 1."),
    ],
)
def test_a_win_explains_its_score(office, script, turns, sums):
    office.game(script, turns=turns, mistakes=turns)
    assert sums in office.latest(BOB).prose and "got away" not in office.latest(BOB).prose
