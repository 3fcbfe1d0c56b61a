"""Turns a script into a game record, with a key that makes the script come true."""

import json
import re
from collections import Counter
from datetime import timedelta
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models import Game, Kind, Note, Outbound, Player, Remark, Team
from games.records import importing
from games.rules import GRID, Bank, Clue, Duet, Guess, Key, Move, Phase, Side, Stop, write_move
from games.rules.key import PAIRS
from games.teams import roster
from games.web.practice import mailbox
from missions.catalogue import CITIES

SIDES = {Side.A: ["ada@example.org"], Side.B: ["max@example.org"]}
_CLUE = re.compile(r"(\w+): ([A-Z ]+?)(?: ([/!]) (\w+))?$")
_AGENTS = {Side.A: ["GX", *["G."] * 5], Side.B: ["XG", *[".G"] * 5]}


class Script(NamedTuple):
    mission: str
    days_ago: int
    clues: str
    moves: int | None = None  # how far a running game has come
    said: tuple[str, ...] = ()  # by each side in turn


SCRIPTS = (
    Script(
        "Prague",
        58,
        "orchestra: TRUMPET CYMBAL BATON; desert: CAMEL OASIS MIRAGE;"
        " breakfast: WAFFLE BAGEL CEREAL; snake: PYTHON VENOM ! COBRA;"
        " chess: BISHOP PAWN; winter: MITTEN SLEIGH",
        said=(
            gettext_noop("A cobra is a snake. I stand by it."),
            gettext_noop("I never even saw it there. Sorry!"),
        ),
    ),
    Script(
        "Prague",
        52,
        "sailing: YACHT RUDDER HARBOR; castle: MOAT TURRET / THRONE; sewing: THIMBLE STITCH;"
        " volcano: LAVA CRATER; bee: NECTAR POLLEN STING; trial: JURY VERDICT; rodeo: LASSO",
        said=(
            gettext_noop("Bee for three felt brave."),
            gettext_noop("It was the only easy one all week."),
        ),
    ),
    Script(
        "Cairo",
        43,
        "circus: TRAPEZE ACROBAT JESTER; fruit: MANGO PEACH MELON;"
        " space: ORBIT GALAXY METEOR / CAPSULE; pirate: TREASURE PARROT; bath: TOWEL SPONGE;"
        " photo: LENS TRIPOD",
    ),
    Script(
        "Moscow",
        34,
        "bird: FALCON PELICAN STORK SWAN; blacksmith: ANVIL FORGE; travel: LUGGAGE PASSPORT;"
        " dessert: TOFFEE MUFFIN / SYRUP; night: LANTERN; jewelry: EMERALD QUARTZ;"
        " garden: HEDGE TULIP",
        said=(gettext_noop("Four birds on one key. I may never be this lucky again."),),
    ),
    Script(
        "Berlin",
        22,
        "seafood: LOBSTER OYSTER SHRIMP; king: MONARCH EMPIRE; bicycle: PEDAL BRAKE;"
        " painter: PALETTE MURAL; hospital: SURGEON PATIENT; storm: MONSOON UMBRELLA;"
        " cowboy: SPUR STIRRUP",
    ),
    Script(
        "Baghdad",
        11,
        "Australia: KOALA REEF; kitchen: KETTLE WHISK OVEN / FRIDGE; boat: CANOE KAYAK RAFT;"
        " music: CHORD TEMPO; letter: ENVELOPE STAMP; Halloween: PUMPKIN SKELETON GOBLIN",
    ),
    Script(
        "Casablanca",
        4,
        "cat: JAGUAR PANTHER LEOPARD; clothes: JACKET SCARF PONCHO; tree: ACORN TWIG BRANCH;"
        " bank: VAULT DEPOSIT; ski: SLALOM LIFT; Japan: SUSHI KARATE",
        moves=11,
    ),
    Script(
        "London",
        2,
        "farm: TRACTOR ROOSTER DAIRY; wedding: VEIL BOUQUET BANQUET / OATH; Venice: GONDOLA CANAL;"
        " reading: LIBRARY CHAPTER; arctic: ICEBERG TUNDRA HUSKY; archer: ARROW QUIVER",
        moves=14,
    ),
)

# The words that no clue is about.
FILLER = (
    "BALLOT CEMENT DOMINO ELBOW GOSSIP HICCUP KIOSK LOTTERY MAGNET NICKEL PIXEL RAZOR"
    " SANDBOX TAXI UNIFORM VINYL WALLET YOGA ZIPPER PUZZLE GARAGE COUPON BLEACH RADAR"
)

NOTES = (
    (50, gettext_noop("House habit: after two right, stop. Greed lost us our first game.")),
    (33, gettext_noop("Max always thinks of food first. Clue accordingly.")),
    (9, gettext_noop("London allows only two mistakes, so small, safe clues from here on.")),
)


@transaction.atomic
def team() -> tuple[Team, Player]:
    pair = mailbox.cast([address for (address,) in SIDES.values()])
    (current,) = roster.current_maps([pair]).values()
    roster.lock(current.team)
    if not current.team.games.exists():
        _fill(current.team, pair)
    return current.team, pair[0]


def _fill(team: Team, pair: list[Player]) -> None:
    now = timezone.now()
    roster.rename(team, _("The Night Owls"))
    team.maps.update(created_at=now - timedelta(days=SCRIPTS[0].days_ago))
    importing.store(importing.read("\n".join(json.dumps(record(s, SIDES)) for s in SCRIPTS)))
    for game, script in zip(team.games.order_by("id"), SCRIPTS, strict=True):
        began = now - timedelta(days=script.days_ago)
        game.created_at, game.active_at = began, began + (now - began) / (8 if game.over else 1.1)
        game.save(update_fields=["created_at", "active_at"])
        Remark.objects.bulk_create(
            Remark(game=game, player=player, text=_(text), at=game.active_at)
            for player, text in zip(pair, script.said, strict=False)
        )
    Note.objects.bulk_create(
        Note(team=team, author=author, text=_(text), at=now - timedelta(days=days), newest_seat=0)
        for author, (days, text) in zip(cycle(reversed(pair)), NOTES)
    )
    queued = Outbound.objects.unwritten().filter(game__team=team)
    queued.exclude(kind=Kind.TURN, game__state__in=Game.RUNNING).delete()


class _Turn(NamedTuple):
    giver: Side
    clue: Clue
    slip: str  # the word that was guessed wrongly, if any
    fatal: bool


def record(script: Script, sides: dict[Side, list[str]], clues: str = "") -> dict[str, Any]:
    """With `clues`, those are played on the script's deal in place of its own."""
    own, turns = (
        list(map(_turn, cycle(Side), text.split("; ")))
        for text in (script.clues, clues or script.clues)
    )
    marks = _marks(own, Random(script.clues))
    key = Key(*("".join(pair[face] for pair in marks.values()) for face in (0, 1)))
    city = CITIES[script.mission]
    moves = _moves(Duet.start(list(marks), key, Bank.of(city.turns, city.mistakes)), turns)
    return {
        "mission": city.name,
        "sides": sides,
        "words": list(marks),
        "key": {"a": key.a, "b": key.b},
        "moves": [
            {"side": side, "player": sides[side][0], **write_move(move)}
            for side, move in moves[: script.moves]
        ],
    }


def _turn(giver: Side, text: str) -> _Turn:
    ((word, meant, sign, slip),) = _CLUE.findall(text)
    words = tuple(meant.split())
    return _Turn(giver, Clue(word, len(words), words), slip, sign == "!")


def _marks(turns: list[_Turn], random: Random) -> dict[str, str]:
    """Each word's pair of marks, in grid order. A side's first words are the shared agents."""
    marks = {turn.slip: "XX" if turn.fatal else ".." for turn in turns if turn.slip}
    for side, own in _AGENTS.items():
        words = [word for turn in turns if turn.giver is side for word in turn.clue.meant]
        marks |= dict(zip(words, ["GG"] * (len(words) - len(own)) + own, strict=True))
    spare = list((Counter(PAIRS) - Counter(marks.values())).elements())
    marks |= dict(zip(random.sample(FILLER.split(), len(spare)), spare, strict=True))
    return dict(random.sample(list(marks.items()), GRID))


def _moves(duet: Duet, turns: list[_Turn]) -> list[tuple[Side, Move]]:
    moves: list[tuple[Side, Move]] = []
    owed: dict[Side, tuple[str, ...]] = dict.fromkeys(Side, ())
    for giver, clue, slip, _fatal in turns:
        words = (*clue.meant, *owed[giver])
        owed[giver] = words[-1:] if slip else ()
        guesses = map(Guess, (*words[:-1], slip) if slip else words)
        turn: list[tuple[Side, Move]] = [(giver, clue), *((giver.other, g) for g in guesses)]
        if duet.replay(turn).position.phase is Phase.GUESS:
            turn.append((giver.other, Stop()))
        duet, moves = duet.replay(turn), moves + turn
        if duet.position.over:
            break
    return moves
