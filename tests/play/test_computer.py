"""The computer in a seat: one answer for a move, and one turn through faults."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from games import partner
from games.models import ComputerTurn, Game, Outbound, Player, Team
from games.outbound import leasing, outbox
from games.play import computer, moves
from games.records import exporting
from games.rules import Clue, Mark, Side, Undo
from games.teams import packs
from games.wording import Refused
from games.workers import jobs
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, seated
from tests.support.mail import reply
from tests.support.server import Server
from tests.web import pages

SOLO = {"b": ["computer"]}


def test_one_answer_has_its_guesses_and_its_next_clue(office):
    game = office.game(**SOLO)
    assert "may give this clue instead" not in office.latest(ALICE).prose
    (answer,) = office.send(reply(office.latest(ALICE), "emperor 2"))
    assert "Computer found 2 agents for the clue EMPEROR 2!" in answer.prose
    assert set(office.played(game, 1).split(", ")[:2]) == {"NAPOLEON", "CAESAR"}
    assert (answer.expect, "Computer gave the clue" in answer.prose) == ("guess", True)
    assert not Outbound.objects.filter(player__email="computer").exists()
    assert not ComputerTurn.objects.exists()


def test_the_answer_to_guesses_and_a_clue_tells_of_both(office):
    office.game("b weather 2", **SOLO)
    answer = office.reply(ALICE, "storm, stop\nclue emperor 2").prose
    assert re.search(r"\+ STORM \+ (NAPOLEON \+ CAESAR|CAESAR \+ NAPOLEON)", answer)
    assert "You found an agent for the clue WEATHER 2! The turn ended" in answer
    assert "Computer found 2 agents for the clue EMPEROR 2!" in answer


def test_the_debrief_shows_what_it_meant(office):
    game = office.game("a emperor 2", **SOLO)
    meant = game.moves.last().fields["for"]
    assert "meant for" not in office.latest(ALICE).prose
    debrief = office.reply(office.reply(ALICE, "resign"), "yes").prose
    assert all(word in debrief.partition("It was meant for")[2][:80] for word in meant)
    assert "goes to the other players" not in debrief


def test_the_debrief_and_the_replay_give_its_reasons_only_after_the_end(office, client):
    game = office.game("a emperor 2", **SOLO)
    client.force_login(Player.objects.get(email=ALICE))
    assert Game.objects.get().stored_reasons is None
    assert "The computer took" not in office.latest(ALICE).prose
    debrief = office.reply(office.reply(ALICE, "resign"), "yes").prose
    assert "The computer took NAPOLEON for EMPEROR 2, with odds of" in debrief
    hindsight = debrief.partition("Clues for the agents that got away")[2].partition("Play on")[0]
    left = {*Game.load(game.pk).duet.view(Side.A).own(Mark.AGENT)}
    assert len(left) == 7 and all(word in hindsight for word in left)
    page = client.get(f"/games/{game.code}/?step=2").text
    assert "for EMPEROR 2, with odds of" in page and "The computer could have given " in page
    assert not ComputerTurn.objects.exists()


def test_it_explains_only_the_moves_that_it_made(office):
    game = office.game("a emperor 2; b CAESAR")
    call_command("substitute", game.code, BOB, "computer")
    office.work()
    debrief = office.reply(office.reply(ALICE, "resign"), "yes").prose
    assert "The computer took NAPOLEON" in debrief and "The computer took CAESAR" not in debrief


@pytest.mark.parametrize("typed", ["emporer 2", "clue: emperrorr 2", "emperorcrown 2"])
def test_a_misspelt_clue_is_played_only_after_a_yes_to_the_right_spelling(office, typed):
    game = office.game(**SOLO)
    question = office.reply(ALICE, typed)
    assert "Did you mean EMPEROR?" in question.prose
    assert (question.expect, game.moves.count()) == ("yes", 0)
    office.reply(question, "yes")
    assert office.played(game).startswith("emperor 2, ")


def test_a_misspelt_clue_after_guesses_waits_for_its_own_yes(office):
    game = office.game("b weather 2", **SOLO)
    question = office.reply(ALICE, "storm, stop\nclue emporer 2")
    assert ("Did you mean EMPEROR?" in question.prose, game.moves.count()) == (True, 3)
    office.reply(question, "yes")
    assert office.played(game, 3).startswith("emperor 2, ")


def test_a_yes_to_something_else_does_not_play_a_respelt_clue(office):
    game, alice = office.game(**SOLO), Player.objects.get(email=ALICE)
    result = moves.submit(Game.load(game.pk), alice, [Clue("emporer", 2)], seen=0, confirmed=True)
    assert (result.played, result.pending.moves) == ((), (Clue("emperor", 2),))


def test_a_word_of_the_board_is_not_offered_as_a_spelling(office):
    office.game(**SOLO)
    assert "Did you mean NAPOLEON" not in office.reply(ALICE, "clue napoleom 1").prose


def test_the_site_offers_the_right_spelling_too(office, client):
    game = office.game(**SOLO)
    client.force_login(Player.objects.get(email=ALICE))
    url, typed = f"/games/{game.code}/", {"do": "clue", "number": 2, "seen": 0}
    question = client.post(url, typed | {"clue": "emporer"})
    assert "Did you mean EMPEROR?" in question.text and not game.moves.exists()
    client.post(url, dict(question.context["fields"]) | {"confirmed": "yes"})
    assert office.played(game) == "emperor 2"


@pytest.mark.parametrize(
    ("language", "typed", "style"),
    [
        ("en", "computer bold", "bold"),
        ("en", "Computer, be more careful please", "careful"),
        ("de", "Computer mutig", "bold"),
        ("es", "ordenador prudente", "careful"),
        ("fr", "ordinateur audacieux", "bold"),
    ],
)
def test_a_team_sets_how_it_plays(office, monkeypatch, language, typed, style):
    office.game(**SOLO)
    Player.objects.filter(email=ALICE).update(language=language)
    office.reply(ALICE, typed)
    styles, think = set(), partner.next_move
    monkeypatch.setattr(partner, "next_move", lambda v, s, asked: styles.add(s) or think(v, s))
    office.reply(ALICE, "emperor 2")
    assert styles == {style}
    office.reply(ALICE, "computer normal")
    assert Team.objects.get().computer_style == "normal"


def test_the_team_page_sets_how_it_plays(office, client):
    url = f"/teams/{office.game(**SOLO).team.code}/settings/"
    client.force_login(Player.objects.get(email=ALICE))
    assert "How it plays for this team" in client.get(url).text
    client.post(url, {"do": "style", "style": "reckless"})
    assert Team.objects.get().computer_style == "normal"
    client.post(url, {"do": "style", "style": "bold"})
    assert Team.objects.get().computer_style == "bold"


@pytest.mark.django_db(transaction=True)
def test_other_mail_is_answered_while_it_thinks(office, monkeypatch):
    office.game(**SOLO)
    other = office.game(a=[CAROL])
    thinking, may_go_on, think = threading.Event(), threading.Event(), partner.next_move

    def slowly(view, style, asked):
        thinking.set()
        assert may_go_on.wait(30)
        return think(view, style)

    monkeypatch.setattr(partner, "next_move", slowly)
    alice = Player.objects.get(email=ALICE)
    moves.submit(Game.load(Game.objects.earliest("id").pk), alice, [Clue("emperor", 2)], seen=0)
    jobs.start_thinking()
    assert thinking.wait(30)
    try:
        office.reply(CAROL, "salad 3")
        assert office.played(other) == "salad 3"
    finally:
        jobs.work_waiting.clear()
        may_go_on.set()
        assert jobs.work_waiting.wait(30)
    assert not ComputerTurn.objects.exists()


def test_a_clue_that_it_does_not_know_costs_nothing(office):
    game = office.game(**SOLO)
    answer = office.reply(ALICE, "clue qwfpgj 2")
    assert "does not know QWFPGJ" in answer.prose
    assert (answer.expect, answer.line("Turns left"), game.moves.count()) == ("clue", "9", 0)


@pytest.mark.parametrize("typed", ["play solo", "play computer", "Play with the computer"])
def test_a_newcomer_starts_a_game_with_one_yes(office, typed):
    confirmation = office.write(ALICE, typed)
    assert "Start a game with the computer?" in confirmation.prose
    first = office.reply(confirmation, "yes")
    assert first.subject == "Your turn to give a clue (Prague with Computer)"
    assert list(office.inbox) == [ALICE]


def test_its_team_has_a_map_of_its_own_and_plays_on(office):
    family = office.game(deals.WON).team
    office.reply(ALICE, "play solo")
    office.reply(office.reply(ALICE, "resign"), "yes")
    office.reply(ALICE, "again")
    game = Game.objects.latest("id")
    assert (game.team != family, game.team.games.count()) == (True, 2)
    assert (game.map.won(), seated(game)) == (set(), [[ALICE], ["computer"]])


def test_it_says_before_the_start_that_it_cannot_play_a_board(office):
    team = office.game("a resign", **SOLO).team
    packs.save_own(team, [*deals.WORDS, "QWFPGJ"], Player.objects.get(email=ALICE))
    assert "does not know QWFPGJ" in office.reply(ALICE, "play cairo").prose
    assert "alone on its side" in office.reply(ALICE, f"play computer {BOB}").prose
    with pytest.raises(Refused, match="line 1: The computer"):
        office.game(**SOLO, words=[*deals.WORDS[1:], "QWFPGJ"])
    assert Game.objects.count() == 1
    packs.save_own(team, deals.WORDS, Player.objects.get(email=ALICE))
    assert office.reply(ALICE, "play cairo").expect == "clue"


def test_talk_is_not_offered_to_it_and_it_is_not_said_to_be_a_person(office):
    office.game(**SOLO)
    assert "reads only clues" in office.reply(ALICE, "tell hello").prose
    assert office.reply(ALICE, "Lovely weather we are having here.").expect == "clue"
    assert "your partner is one too" in office.reply(ALICE, "Are you a robot?").prose


def test_a_command_and_a_record_seat_it(office):
    call_command("newgame", ALICE, "Computer")
    (record,) = json.loads(json.dumps(list(exporting.records())))
    assert (record["format"], record["sides"]) == (2, {"a": [ALICE], "b": ["computer"]})
    with pytest.raises(Refused, match="alone on its side"):
        office.game(b=["computer", BOB])


def test_a_turn_that_fails_is_taken_later_and_the_answer_does_not_wait_for_ever(
    office, monkeypatch, time_machine
):
    time_machine.move_to(timezone.now())
    game = office.game(**SOLO)
    with monkeypatch.context() as broken:
        broken.setattr(partner, "next_move", lambda *_, **__: 1 / 0)
        assert office.send(reply(office.latest(ALICE), "emperor 2")) == []
        time_machine.shift(timedelta(seconds=91))
        office.work()
        assert office.latest(ALICE).subject.startswith("Waiting for Computer")
    time_machine.shift(timedelta(minutes=10))
    office.work()
    assert office.latest(ALICE).expect == "guess"
    assert sum("clue" in move.fields for move in game.moves.all()) == 2


@pytest.mark.django_db(transaction=True)
def test_it_thinks_outside_the_lock_and_drops_a_turn_that_was_overtaken(office, monkeypatch):
    game, think = pages.game("a emperor 2", **SOLO), partner.next_move
    alice = Player.objects.get(email=ALICE)

    def while_alice_withdraws(view, style, asked):
        assert not connection.in_atomic_block
        if game.moves.count() == 1:
            moves.submit(Game.load(game.pk), alice, [Undo()], seen=1, confirmed=True)
        return think(view, style, asked=asked)

    monkeypatch.setattr(partner, "next_move", while_alice_withdraws)
    while computer.take_a_due_turn():
        pass
    assert (pages.played(game), ComputerTurn.objects.count()) == ("emperor 2, undo", 0)


@pytest.mark.slow
def test_a_server_that_is_killed_takes_the_turn_once(tmp_path, sink):
    with Server(tmp_path, sink) as server:
        server.load(deals.record(**SOLO))
        sent = server.send(reply(sink.wait(ALICE, "clue"), "emperor 2"))
        server.kill()
        server.start()
        assert sink.wait(ALICE, answering=sent).expect == "guess"
        (game,) = server.games()
    assert [move["side"] for move in game["moves"] if "clue" in move] == ["a", "b"]


def test_play_solo_goes_on_across_its_map_and_takes_teammates(office):
    office.game(deals.WON, mission="Prague", **SOLO)
    office.reply(ALICE, "play solo")
    assert Game.objects.latest("id").city not in ("", "Prague")
    office.reply(ALICE, f"play computer with {CAROL}")
    office.reply(CAROL, "yes")
    assert seated(Game.objects.latest("id")) == [[ALICE, CAROL], ["computer"]]


def test_in_sudden_death_it_waits_until_a_nudge_asks_it_to_guess(office):
    game = office.game("a insect 1; b ANT, stop", turns=1, mistakes=1, **SOLO)
    assert 'If you send a "nudge", it guesses now' in office.latest(ALICE).prose
    assert game.moves.count() == 3
    answer = office.reply(ALICE, "nudge")
    assert "In sudden death, Computer" in answer.prose
    assert [move.side for move in game.moves.all()[3:]] == ["b"]


@pytest.mark.parametrize(("is_stale", "typed"), [(True, "nudge"), (False, "remind Bob")])
def test_a_nudge_that_may_mean_something_else_does_not_make_it_guess(office, is_stale, typed):
    game = office.game(turns=1, mistakes=1, **SOLO)
    first = office.latest(ALICE)
    latest = office.reply(first, "insect 1")
    played = game.moves.count()
    assert "No nudge sent" in office.reply(first if is_stale else latest, typed).prose
    assert game.moves.count() == played


def test_a_teammate_hears_at_once_of_a_sudden_death_in_which_it_has_guessed(office):
    script = "a emperor 2; b NAPOLEON; b stop; b weather 1"
    office.game(script, a=[ALICE, CAROL], turns=2, mistakes=2, **SOLO)
    office.reply(ALICE, "storm, stop")
    assert "sudden death" in office.latest(CAROL).subject


@pytest.mark.parametrize("how", ["imported", "standing in"])
def test_it_does_not_guess_at_an_unknown_clue_that_it_finds_waiting(office, how):
    game = office.game("a qwfpgj 2", **(SOLO if how == "imported" else {}))
    if how == "standing in":
        call_command("substitute", game.code, BOB, "computer")
        office.work()
    (told,) = [mail for mail in office.inbox[ALICE] if "not know QWFPGJ" in mail.prose]
    assert office.played(game) == "qwfpgj 2"
    assert office.reply(office.reply(told, "undo"), "yes").line("Turns left") == "9"
    assert office.reply(ALICE, "emperor 2").expect == "guess"


def test_it_guesses_at_an_unknown_clue_that_can_no_longer_be_withdrawn(office):
    game = office.game("a qwfpgj 2; b foul", **SOLO)
    assert "guess" in game.moves.all()[2].fields


def test_the_answer_tells_of_the_last_turn_when_it_goes_on_into_sudden_death(office):
    all_of_b = "b all 9; a RUSSIA, WHALE, STORM, NAPOLEON, RIFLE, MOON, RAINBOW, BRIDGE, CASTLE"
    office.game(all_of_b, turns=2, mistakes=2, **SOLO)
    news = office.reply(ALICE, "emperor 2").prose.partition("In sudden death, Computer")
    assert "For the clue EMPEROR 2, Computer guessed" in news[0] and news[1]


@pytest.mark.parametrize("word", ["ROBOT", "COMPUTER", "SOLO"])
def test_a_word_on_the_board_does_not_start_a_game_unasked(office, word):
    office.game("b metal 1", words=[word, *deals.WORDS[1:]])
    question = office.reply(ALICE, f"I'll play {word.lower()}")
    assert (question.expect, Game.objects.count()) == ("yes", 1)
    office.reply(question, "yes")
    assert Game.objects.count() == 2


def test_two_who_played_on_one_side_with_it_have_a_team_of_their_own(office):
    with_computer = office.game(a=[ALICE, CAROL], **SOLO).team
    assert office.game(b=[CAROL]).team != with_computer


def test_talk_to_it_is_not_kept_in_the_players_other_games(office):
    first, _ = office.game(**SOLO), office.game(**SOLO)
    assert "reads only clues" in office.reply(ALICE, "tell RANCH is hard").prose
    assert not first.remarks.exists()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite locks no rows")
@pytest.mark.django_db(transaction=True)
def test_mail_is_released_even_as_a_sender_is_holding_it():
    game = pages.game("a emperor 2", **SOLO)

    def release():
        outbox.release_held(game)
        connection.close()

    with ThreadPoolExecutor() as worker, transaction.atomic(), connection.cursor() as cursor:
        assert leasing.lease_due_mail() == []
        releasing, blocked = worker.submit(release), False
        while not (releasing.done() or blocked):
            cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
            (blocked,) = cursor.fetchone()
    releasing.result()
    assert Outbound.objects.get().wake_at <= timezone.now()
