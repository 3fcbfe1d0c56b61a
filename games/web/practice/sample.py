"""A sample team part-way across the map, so that a newcomer sees everything at once."""

import json
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts import players
from games.models import Game, Kind, Note, Player, Remark, Team
from games.outbound import outbox
from games.records import importing
from games.rules.key import Side
from games.teams import roster
from games.web.practice.sample_games import NOTES, SCRIPTS
from games.web.practice.sample_records import record

SIDES = {Side.A: ["ada@example.org"], Side.B: ["max@example.org"]}


@transaction.atomic
def team() -> tuple[Team, Player]:
    """The team, made on first use, and the player to see it as."""
    found = players.vouch_for([address for (address,) in SIDES.values()])
    pair = [found[address] for (address,) in SIDES.values()]
    (current,) = roster.current_maps([pair]).values()
    roster.lock(current.team)
    if not current.team.games.exists():
        _fill(current.team, pair)
    return current.team, pair[0]


def _fill(team: Team, pair: list[Player]) -> None:
    now = timezone.now()
    roster.rename(team, "The Night Owls")
    team.maps.update(created_at=now - timedelta(days=SCRIPTS[0].days_ago))
    importing.store(importing.read("\n".join(json.dumps(record(s, SIDES)) for s in SCRIPTS)))
    for game, script in zip(team.games.order_by("id"), SCRIPTS, strict=True):
        began = now - timedelta(days=script.days_ago)
        game.created_at, game.active_at = began, began + (now - began) / (8 if game.over else 1.1)
        game.save(update_fields=["created_at", "active_at"])
        Remark.objects.bulk_create(
            Remark(game=game, player=player, text=text, at=game.active_at)
            for player, text in zip(pair, script.said, strict=False)
        )
    Note.objects.bulk_create(
        Note(team=team, author=pair[(index + 1) % 2], text=text, at=now - timedelta(days=days))
        for index, (days, text) in enumerate(NOTES)
    )
    queued = outbox.unwritten().filter(game__team=team)
    queued.exclude(kind=Kind.TURN, game__state__in=Game.RUNNING).delete()
