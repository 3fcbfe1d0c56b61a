"""One fixed deal, and short ways to write games on it."""

from games.rules.bank import Bank
from games.rules.duet import Duet
from games.rules.key import Key, Side
from games.rules.moves import Clue, Foul, Guess, Resign, Stop, Undo, write_move

ALICE, BOB, CAROL, DAVE = (f"{name}@example.org" for name in ("alice", "bob", "carol", "dave"))

# Each word's marks on side a and side b.
DEAL = {
    "RANCH": "G.", "PIANO": "..", "RUSSIA": ".G", "WHALE": "XG", "DOLL": "G.",
    "STORM": ".G", "NAPOLEON": "GG", "ROSE": "..", "LUNCH": "G.", "TIGER": ".X",
    "PENCIL": "..", "ICE CREAM": "GX", "LEMONADE": "XX", "RIFLE": ".G", "MOON": "GG",
    "ANT": "G.", "DESERT": "..", "RAINBOW": ".G", "BILL": "X.", "KNIGHT": "..",
    "BRIDGE": "GG", "PASS": "..", "CAESAR": "G.", "GARDEN": "..", "CASTLE": ".G",
}  # fmt: skip
WORDS = tuple(DEAL)
KEY = Key(*("".join(marks[i] for marks in DEAL.values()) for i in (0, 1)))

SALAD = "a salad 3"
ALL_OF_A = "a salad 9; b RANCH, DOLL, NAPOLEON, LUNCH, ICE CREAM, MOON, ANT, BRIDGE, CAESAR"
ALL_BUT_CASTLE = f"{ALL_OF_A}; b weather 6; a RUSSIA, WHALE, STORM, RIFLE, RAINBOW"
WON = f"{ALL_BUT_CASTLE}, CASTLE"


def moves_in(script):
    """Reads `a salad 3; b RANCH, DOLL, stop` as (side, move) pairs."""
    flags = {"stop": Stop(), "foul": Foul(), "resign": Resign(), "undo": Undo()}
    for part in filter(None, map(str.strip, script.split(";"))):
        side, _, rest = part.partition(" ")
        for step in rest.split(", "):
            word, _, number = step.rpartition(" ")
            move = Clue(word, int(number)) if number.isdigit() else flags.get(step, Guess(step))
            yield Side(side), move


def duet(script="", turns=9, mistakes=9, house_rules=()):
    return Duet.start(WORDS, KEY, Bank.of(turns, mistakes), house_rules).replay(moves_in(script))


def record(script="", a=(ALICE,), b=(BOB,), **fields):
    """A game record on the fixed deal, after `script`."""
    return {
        "sides": {"a": list(a), "b": list(b)},
        "words": list(WORDS),
        "key": {"a": KEY.a, "b": KEY.b},
        "moves": [{"side": side, **write_move(move)} for side, move in moves_in(script)],
        **fields,
    }


def shorthand(moves):
    """A record's moves, written `salad 3, RANCH, stop`."""

    def short(move):
        if "clue" in move:
            return f"{move['clue'].lower()} {move['number']}"
        return move.get("guess") or next(n for n in ("stop", "foul", "resign", "undo") if n in move)

    return ", ".join(map(short, moves))


def seated(game):
    seats = game.seats.filter(left_at=None)
    return [[seat.player.email for seat in seats.filter(side=side)] for side in "ab"]
