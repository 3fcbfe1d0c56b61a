"""Which of the outbox's rows a worker takes, and what it saves on them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Kind, Outbound, Player
from games.outbound import outbox
from games.outbound.leasing import BATCH, LEASE_SWEEPS, lease_due_mail
from games.wording import Message, Notice
from tests.support.deals import ALICE, BOB

pytestmark = pytest.mark.usefixtures("office")


def queue(address, wake=-1, written=None, tries=0):
    """Times are in hours from now."""
    player, _ = Player.objects.get_or_create(email=address)
    hour = timezone.now().replace(microsecond=0)
    mail = outbox.draft(Kind.NOTICE, player, Message.of(Notice.NUDGE, name="Zoë"))
    mail.wake_at, mail.tries = hour + timedelta(hours=wake), tries
    if written is not None:
        mail.written_at, mail.copy = hour + timedelta(hours=written), b"\0\xff"
    mail.save()
    return mail


@pytest.mark.parametrize(
    ("first", "second", "taken"),
    [
        ({}, {}, [0]),
        ({"wake": -1}, {"wake": -2}, [1]),
        ({"wake": 1}, {}, [1]),
        ({"wake": -2}, {"written": -3}, [1]),
        ({"wake": -2, "written": -3}, {"written": -4}, [1]),
        ({}, {"wake": 1, "written": -3}, []),
        ({}, {"wake": 1, "written": -3, "tries": 2}, []),
        ({}, {"wake": 1, "written": -3, "tries": 3}, [0]),
        ({"wake": -2}, {"written": -3, "tries": 3}, [1]),
        ({"written": -2}, {"wake": 1, "written": -3}, []),
        ({"written": -4}, {"wake": 1, "written": -3}, [0]),
    ],
)
def test_a_player_has_one_mail_leased_at_a_time_and_in_order(first, second, taken, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    mails = queue(ALICE, **first), queue(ALICE, **second)
    assert (lease_due_mail() or []) == [mails[number] for number in taken]


def test_mail_that_is_held_up_takes_no_room_in_the_batch():
    queue(ALICE, wake=1, written=-3)
    for _ in range(BATCH):
        queue(ALICE, wake=-2)
    other = queue(BOB)
    assert lease_due_mail() == [other]


def test_a_lease_saves_the_written_mail_and_changes_nothing_else(settings, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    queue(ALICE, tries=1)
    (before,) = Outbound.objects.values()
    (mail,) = lease_due_mail()
    assert Outbound.objects.values().get() == before | {
        "to": ALICE,
        "copy": mail.copy,
        "message": None,
        "written_at": timezone.now(),
        "wake_at": timezone.now() + LEASE_SWEEPS * settings.DUET_SWEEP,
    }


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite locks no rows")
@pytest.mark.django_db(transaction=True)
def test_a_worker_passes_over_the_player_whose_mail_another_is_leasing():
    def lease_elsewhere():
        try:
            return lease_due_mail()
        finally:
            connection.close()

    first, _, other = queue(ALICE, wake=-2), queue(ALICE), queue(BOB)
    with ThreadPoolExecutor() as worker, transaction.atomic():
        Outbound.objects.select_for_update().get(pk=first.pk)
        assert worker.submit(lease_elsewhere).result(60) == [other]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it reads SQLite's query plans")
def test_leasing_reads_only_waiting_rows():
    with CaptureQueriesContext(connection) as queries:
        lease_due_mail()
    (select,) = (query["sql"] for query in queries if query["sql"].startswith("SELECT"))
    with connection.cursor() as cursor:
        plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {select}").fetchall())
    assert "outbound_due" in plan and "outbound_by_player" in plan and "SCAN" not in plan
