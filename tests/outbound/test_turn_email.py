import re
from random import Random
from urllib.parse import unquote

import pytest

from games.inbound.extraction.html_text import from_html
from games.inbound.reading import reader
from games.inbound.reading.commands import read_command
from games.inbound.reading.inputs import Passage, ReadingContext, TypedText
from games.inbound.reading.results import Understood
from games.outbound.compose.fitting import fit_cell
from games.rules.key import Side
from games.rules.moves import write_move
from games.words.packs import shipped
from tests.support.deals import ALICE, ALL_OF_A, BOB, CAROL, DAVE, SALAD, WON, WORDS
from tests.support.random_games import random_game, twin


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
        (f"{SALAD}; b RANCH, DOLL", "Your guess, 2 right: reply STOP or guess on", "guess"),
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
    order = ["Bob gave the clue", "Your guess: WEATHER 2", "The board", "Your agents"]
    order += ["Turns left", "Clues so far", "Sign in to see this game on the web"]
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
    assert "mailto:" not in office.latest(ALICE).html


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


def test_no_line_of_prose_is_a_playable_move(office):
    for seed in range(12):
        start, moves = random_game(Random(seed))
        office.game(**_fields(start, moves[: seed * 3]))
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
    office.reply(ALICE, "salad 3 (ranch, caesar)\nsay I am hungry")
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
