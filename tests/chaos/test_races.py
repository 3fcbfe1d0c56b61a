import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.chaos import crowd
from tests.support import databases, deals
from tests.support.daemons import eventually
from tests.support.mail import reply

pytestmark = pytest.mark.chaos
GAMES = 16


def send_together(server, *messages):
    start = threading.Barrier(len(messages))

    def send(message):
        start.wait()
        return crowd.offer(server, message)

    with ThreadPoolExecutor(len(messages)) as pool:
        assert set(pool.map(send, messages)) == {250}


def race(server, expected, typed):
    """In every game at once, each of its players in `typed` replies. Returns their answers."""
    messages = {
        (name, n): reply(server.sink.wait(address(name, n), expected), text)
        for n in range(GAMES)
        for name, text in typed.items()
    }
    for n in range(GAMES):
        send_together(server, *(messages[name, n] for name in typed))
    eventually(lambda: databases.idle(server))
    for (name, n), message in messages.items():
        assert len(crowd.answers(server, address(name, n), message)) == 1
    return {
        (name, n): server.sink.wait(address(name, n), answering=message["Message-ID"])
        for (name, n), message in messages.items()
    }


def address(name, game):
    return f"{name}{game}@example.org"


def sides(game, **names):
    return {side: [address(name, game) for name in group] for side, group in names.items()}


def test_a_mail_that_is_delivered_several_times_at_once_is_played_once(server):
    moves = crowd.gather(server, GAMES)

    for move in moves:
        send_together(server, *[move.message] * 3)

    crowd.assert_played_once(server, moves)
    assert len(databases.query(server, "SELECT 1 FROM games_inbound")) == GAMES
    assert {len(server.sink.inbox[move.mover]) for move in moves} == {2}


def test_of_two_racing_first_clues_one_is_played_and_the_other_side_is_told_to_guess(server):
    server.load(*(deals.record(**sides(n, a=["alice"], b=["bob"])) for n in range(GAMES)))
    typed = {"alice": "salad 3", "bob": "weather 2"}

    answers = race(server, "clue", typed)

    for n, game in enumerate(server.games()):
        (clue,) = game["moves"]
        first, second = ("alice", "bob") if clue["side"] == "a" else ("bob", "alice")
        assert deals.shorthand([clue]) == typed[first]
        assert (answers[first, n].expect, answers[second, n].expect) == ("nothing", "guess")


def test_of_two_teammates_racing_guesses_one_is_played_and_the_other_is_asked(server):
    teams = [sides(n, a=["alice"], b=["bob", "carol"]) for n in range(GAMES)]
    server.load(*(deals.record(deals.SALAD, **team) for team in teams))
    typed = {"bob": "RANCH", "carol": "DOLL"}

    answers = race(server, "guess", typed)

    for n, game in enumerate(server.games()):
        _, guess = game["moves"]
        first, second = ("bob", "carol") if guess["guess"] == "RANCH" else ("carol", "bob")
        assert guess["player"] == address(first, n)
        assert (answers[first, n].expect, answers[second, n].expect) == ("guess", "yes")


def test_each_reminder_is_sent_once(launch):
    server = launch(DUET_REMINDERS="4s")  # none is queued for a time that has passed already
    waiting = "SELECT 1 FROM games_outbound WHERE wake_at IS NOT NULL"
    moves = crowd.gather(server, 3 * GAMES)

    eventually(lambda: not databases.query(server, waiting))

    reminded = "SELECT \"to\" FROM games_outbound WHERE kind = 'reminder' AND state = 'sent'"
    assert sorted(databases.query(server, reminded)) == sorted((move.mover,) for move in moves)
    for move in moves:
        assert [len(server.sink.inbox[who]) for who in (move.mover, move.partner)] == [2, 1]
