"""Gives each game a deal of its own, and numbers a team's running games that have one name."""

from collections import Counter
from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import F

RUNNING = ("clue", "guess", "sudden-death")


def fill(apps: Any, editor: Any) -> None:
    games, deal = apps.get_model("games", "Game").objects, apps.get_model("games", "Deal")
    rows = games.values("id", "words", "language", "key_a", "key_b").iterator(500)
    while chunk := list(islice(rows, 500)):
        deal.objects.bulk_create(deal(**row) for row in chunk)
    games.update(deal_id=F("id"))
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [deal]):
        editor.execute(statement)

    seen: Counter[object] = Counter()
    running = games.filter(state__in=RUNNING).order_by("id")
    for pk, team, mission, *bank in running.values_list(
        "id", "team", "mission", "turns", "mistakes"
    ):
        name = team, mission or tuple(bank)
        seen[name] += 1
        if seen[name] > 1:
            games.filter(pk=pk).update(twin=seen[name])


class Migration(migrations.Migration):
    dependencies = [("games", "0016_clubs_and_deals")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
