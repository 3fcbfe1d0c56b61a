"""A club with two finished rounds and a running one, played from scripts."""

import json
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import rounds
from games.models import Club, Kind, Outbound, Player
from games.records import importing
from games.rules import Side
from games.web.practice import mailbox, sample_team
from games.web.practice.sample_team import Script

CODE = "sample-club"
NAMES = ("iris", "jon", "kemi", "leo", "mira", "noah")

# Each round's tables: who sat on side a and on side b, and their clues. The first makes the deal.
ROUNDS = (
    (
        (
            "iris jon",
            "bird: FALCON PELICAN STORK SWAN; blacksmith: ANVIL FORGE; travel: LUGGAGE PASSPORT;"
            " dessert: TOFFEE MUFFIN / SYRUP; night: LANTERN; jewelry: EMERALD QUARTZ;"
            " garden: HEDGE TULIP",
        ),
        (
            "kemi leo",
            "wings: FALCON PELICAN STORK SWAN; metal: ANVIL FORGE; airport: LUGGAGE PASSPORT;"
            " gem: EMERALD QUARTZ; flowerbed: HEDGE TULIP; sweet: TOFFEE MUFFIN; candle: LANTERN",
        ),
        (
            "mira noah",
            "beak: PELICAN STORK; bakery: MUFFIN; feather: FALCON SWAN; sticky: TOFFEE / SYRUP;"
            " holiday: LUGGAGE PASSPORT; crystal: EMERALD QUARTZ; green: HEDGE TULIP;"
            " hammer: ANVIL FORGE; light: LANTERN",
        ),
    ),
    (
        (
            "jon kemi",
            "orchestra: TRUMPET CYMBAL BATON; desert: CAMEL OASIS MIRAGE;"
            " breakfast: WAFFLE BAGEL CEREAL; snake: PYTHON VENOM ! COBRA;"
            " chess: BISHOP PAWN; winter: MITTEN SLEIGH",
        ),
        (
            "noah iris",
            "concert: TRUMPET CYMBAL BATON; Sahara: CAMEL OASIS MIRAGE; morning: WAFFLE BAGEL"
            " CEREAL; snow: MITTEN SLEIGH; checkmate: BISHOP PAWN; code: PYTHON VENOM",
        ),
        (
            "leo mira",
            "brass: TRUMPET CYMBAL; sand: CAMEL OASIS MIRAGE; board: BISHOP PAWN;"
            " fang: VENOM PYTHON ! COBRA",
        ),
    ),
)


@transaction.atomic
def club() -> tuple[Club, Player]:
    organiser, *_others = mailbox.cast([f"{name}@example.org" for name in NAMES])
    Player.objects.select_for_update(no_key=True).get(pk=organiser.pk)  # a double tap makes one
    if not Club.objects.filter(code=CODE).exists():
        _fill()
    return Club.objects.get(code=CODE), organiser


def _fill() -> None:
    records = [record for number in range(len(ROUNDS)) for record in _records(number)]
    importing.store(importing.read("\n".join(map(json.dumps, records))))
    sample, now = Club.objects.get(code=CODE), timezone.now()
    Outbound.objects.unwritten().filter(game__round__club=sample, kind=Kind.TURN).delete()
    rounds.start(sample)  # which closes the last round, and sends its report
    for number in range(1, len(ROUNDS) + 1):
        closed = now - sample.round_length * (len(ROUNDS) - number) - timedelta(days=1)
        sample.rounds.filter(number=number).update(dealt_at=closed - sample.round_length)
        sample.rounds.filter(number=number, number__lt=len(ROUNDS)).update(closed_at=closed)


def _records(index: int) -> list[dict[str, Any]]:
    """All but the last round have closed."""
    dealt, is_closed = Script("Prague", 0, ROUNDS[index][0][1]), index < len(ROUNDS) - 1
    place = {"club": CODE, "club_name": _("The Lunch Table"), "round": index + 1, "mission": None}
    ranked = {"round_closed": True, "percent": 0} if is_closed else {}
    records = []
    for names, clues in ROUNDS[index]:
        sides = {side: [f"{x}@example.org"] for side, x in zip(Side, names.split(), strict=True)}
        records.append(sample_team.record(dealt, sides, clues) | place | ranked)
    return records
