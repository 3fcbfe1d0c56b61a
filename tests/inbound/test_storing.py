"""The row that a mail is stored as, and the constraint that stops a repeat."""

from contextlib import nullcontext

import pytest
from django.db import IntegrityError, connection, transaction

from games.inbound.store import store
from games.models import Inbound, Outbound
from tests.support.deals import ALICE, BOB, SALAD
from tests.support.mail import reply

HELP = b"From: bob@example.org\n\nhelp"


@pytest.mark.parametrize("size", [1, 2**18])
def test_a_reply_is_stored_whole_and_tied_to_our_mail_and_its_game(office, size):
    game = office.game(SALAD)
    raw = reply(office.latest(BOB), "ranch").as_bytes() + b"\0\xff" * size
    mail = Inbound.objects.get(pk=store(raw))
    assert (mail.replies_to, mail.game) == (Outbound.objects.get(to=BOB), game)
    assert (bytes(mail.raw), mail.wake_at) == (raw, mail.received_at)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("around", [nullcontext, transaction.atomic])
def test_a_repeat_adds_no_row_and_spoils_no_transaction(around):
    with around():
        assert [store(HELP), store(HELP)] == [Inbound.objects.get().pk, None]
    mail = Inbound.objects.get()
    assert (mail.replies_to, mail.game) == (None, None)


def test_a_mail_that_breaks_another_constraint_is_not_taken_for_a_repeat(db):
    with pytest.raises(IntegrityError):
        store(HELP, null_sender=None)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it stands in for SQLite before 3.35")
def test_a_move_is_played_once_on_a_database_without_returning(office, monkeypatch):
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", False)

    def refuse_returning(execute, sql, *rest):
        assert "RETURNING" not in sql
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse_returning):
        game = office.game()
        mail = reply(office.latest(ALICE), "salad 3")
        assert [len(office.send(mail)), len(office.send(mail))] == [2, 0]
    assert office.played(game) == "salad 3"
