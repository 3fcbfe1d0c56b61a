"""Many games, each waiting for the same reply, and the proof that none was lost or repeated."""

import smtplib
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.support import databases, deals
from tests.support.daemons import eventually
from tests.support.mail import reply


class Move(NamedTuple):
    mover: str
    partner: str
    message: object


def gather(server, games):
    """Starts the games, and returns the reply that each is waiting for."""
    pairs = [(f"bob{n}@example.org", f"alice{n}@example.org") for n in range(games)]
    server.load(*(deals.record(deals.SALAD, a=[alice], b=[bob]) for bob, alice in pairs))
    moves = [
        Move(bob, alice, reply(server.sink.wait(bob, "guess"), "ranch, doll, stop"))
        for bob, alice in pairs
    ]
    eventually(lambda: databases.idle(server))
    return moves


def offer(server, message):
    """The listener's verdict, or None if the connection failed."""
    try:
        server.send(message)
    except smtplib.SMTPResponseException as refusal:
        return refusal.smtp_code
    except OSError:
        return None
    return 250


def deliver(server, message):
    """Tries until it is accepted, as a mail server does. It would give up on a 5xx."""

    def accepted():
        verdict = offer(server, message)
        assert verdict in (250, 451, None)
        return verdict == 250

    eventually(accepted)


def deliver_during(server, moves, trouble):
    """Calls `trouble` while the replies are arriving on four connections."""
    with ThreadPoolExecutor(4) as pool:
        deliveries = [pool.submit(deliver, server, move.message) for move in moves]
        trouble(deliveries)
        for delivery in deliveries:
            delivery.result()


def await_answer(server, move):
    return server.sink.wait(move.mover, answering=move.message["Message-ID"])


def answers(server, address, message):
    """The Message-IDs of the answers to `message`. A resend after a crash repeats one."""
    inbox = server.sink.inbox[address]
    return {mail["Message-ID"] for mail in inbox if mail["In-Reply-To"] == message["Message-ID"]}


def assert_played_once(server, moves):
    for move in moves:
        await_answer(server, move)
    eventually(lambda: databases.idle(server))
    played = {game["sides"]["b"][0]: deals.shorthand(game["moves"]) for game in server.games()}
    for move in moves:
        assert played[move.mover] == "salad 3, RANCH, DOLL, stop"
        assert len(answers(server, move.mover, move.message)) == 1
        told = {m["Message-ID"]: m for m in server.sink.inbox[move.partner]}.values()
        assert ["RANCH" not in mail.words("Your agents") for mail in told] == [False, True]


def assert_never_restarted(server):
    assert [process.poll() for process in server.processes] == [None] * len(server.processes)
