"""One game from the first clue to the win, over whichever route carries the replies."""

from tests.support import deals
from tests.support.deals import ALICE, BOB
from tests.support.mail import reply

_TURNS = [
    (ALICE, "clue", "clue salad 9"),
    (BOB, "guess", "ranch, doll, napoleon, lunch, ice cream, moon, ant, bridge, caesar"),
    (BOB, "clue", "weather for 6"),
    (ALICE, "guess", "russia, whale, storm, rifle, rainbow, castle"),
]


def play(server, deliver):
    """Returns the answer to the winning move."""
    server.load(deals.record())
    answer = None
    for player, expected, typed in _TURNS:
        own = answer and answer.to == player
        message = reply(answer if own else server.sink.wait(player, expected), typed)
        deliver(message)
        answer = server.sink.wait(player, answering=message["Message-ID"])
    (game,) = server.games()
    assert game["state"] == "won"
    assert deals.shorthand(game["moves"]) == deals.shorthand(deals.record(deals.WON)["moves"])
    return answer
