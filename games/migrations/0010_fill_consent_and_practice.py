"""Works out the new columns for the rows that are there already."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, Max, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

PRACTICE_MAIL = b"@practice.invalid>"
PRACTICE_CAST = [f"{name}@example.org" for name in ("alice", "bob", "carol", "dave", "ada", "max")]


def fill(apps: Any, editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("games", name).objects

    for name in ("Remark", "Talk"):
        seats = rows("Seat").filter(player=OuterRef("player"), joined_at__lte=OuterRef("at"))
        rows(name).update(newest_seat=Coalesce(Subquery(seats.order_by("-id").values("id")[:1]), 0))

    sent = rows("Outbound").filter(kind="invitation", question__invitation=OuterRef("pk"))
    first_to = sent.exclude(to="").order_by("id").values("to")[:1]
    present = rows("Player").filter(pk=OuterRef("player")).values("email")
    rows("Invitation").update(address=Coalesce(Subquery(first_to), Subquery(present), Value("")))

    beside = rows("Seat").filter(game__seats__side=F("side"))
    companion = apps.get_model("games", "Player").companions.through
    pairs = beside.values_list("player", "game__seats__player").order_by().distinct()
    companion.objects.bulk_create(
        [companion(from_player_id=one, to_player_id=other) for one, other in pairs if one != other],
        batch_size=500,
    )

    moves = rows("Outbound").filter(question__topic="address")
    latest = moves.values("player").annotate(latest=Max("question")).values("latest")
    rows("Question").filter(topic="address").exclude(pk__in=latest).update(answered=True)

    rows("Outbound").filter(state="sent").update(sent_at=F("written_at"))
    rows("Player").filter(silence="bounced").update(probe_at=timezone.now() + timedelta(days=7))

    for cursor in rows("MailboxCursor").all():
        cursor.newest_arrival = cursor.checked_at - timedelta(hours=1)
        if not cursor.last_uid:  # its old mail was passed over by date, so it is looked at afresh
            cursor.uid_validity = -1
        cursor.save()

    rows("Player").update(practice=False)
    for number in practice_players(rows):
        rows("Player").filter(pk=number).update(practice=True)


def practice_players(rows: Any) -> set[int]:
    """Those who wrote only from the practice mailbox, its own cast, and whom these invited."""
    real: set[str] = set()
    practised: set[str] = set()
    kept = rows("Inbound").exclude(raw=None).values_list("sender", "raw")
    for sender, raw in kept.iterator(chunk_size=20):
        (practised if PRACTICE_MAIL in bytes(raw[:4000]) else real).add(sender)
    people = rows("Player").exclude(email="computer")
    found = set()
    for player in people.filter(email__in={*practised, *PRACTICE_CAST} - real):
        company = people.filter(teams__players=player) | people.filter(
            proposals__invitations__player=player
        )
        only_real = (real - practised) & set(company.values_list("email", flat=True))
        if player.email in practised or not only_real:
            found.add(player.pk)
    guests = people.filter(invitations__proposal__starter__in=found)
    return found | {guest.pk for guest in guests if guest.email not in real}


class Migration(migrations.Migration):
    dependencies = [("games", "0009_consent_practice_and_patience")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
