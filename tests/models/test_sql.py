"""Each statement in `games.models.sql` beside its ORM form, on both databases in CI."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from games.models import (
    ComputerTurn,
    Game,
    Inbound,
    Kind,
    Move,
    Outbound,
    Outcome,
    Player,
    Question,
    Seat,
    Table,
    sql,
)
from games.outbound import outbox
from games.rules import Guess, Side, Stop, write_move
from games.wording import Message, Notice
from tests.support.deals import ALICE, BOB, CAROL, SALAD
from tests.support.mail import reply

MODELS = (Game, Move, Player, Inbound, Outbound)


@pytest.fixture
def games(office, time_machine):
    """Two games with moves, a teammate, an absence, and sent, held and stored mail."""
    both = [office.game(SALAD, b=[BOB, CAROL]), office.game(f"{SALAD}; b RANCH")]
    office.reply(ALICE, "away 3 days")
    office.reply(BOB, "doll")
    office.receive(reply(office.latest(BOB), "stop"))
    time_machine.move_to(timezone.now(), tick=False)
    return both


def fields(instance):
    """Every value with its type, so that a missed conversion shows."""
    values = ((f.attname, getattr(instance, f.attname)) for f in instance._meta.concrete_fields)
    return {name: (type(value), value) for name, value in values}


def after(change):
    """Every row after `change`, which is then undone. Sequences are not, so ids are left out."""
    with transaction.atomic():
        change()
        rows = [
            fields(row) | {"id": None} for model in MODELS for row in model.objects.order_by("id")
        ]
        transaction.set_rollback(True)
    return rows


def assert_same_change(by_sql, by_orm):
    assert after(by_sql) == after(by_orm) != after(lambda: None)


def assert_same_rows(by_sql, by_orm):
    assert list(map(fields, by_sql)) == list(map(fields, by_orm)) != []


@pytest.mark.parametrize("lock", [False, True])
def test_games(games, lock):
    ids = [game.pk for game in games]
    assert_same_rows(sql.games(ids[::-1], lock=lock), Game.objects.order_by("id"))
    assert_same_rows(sql.games(ids[:1], lock=lock), Game.objects.filter(pk=ids[0]))


def test_seats_with_players(games):
    seats, expected = sql.seats_with_players([games[0].pk]), Seat.objects.filter(game=games[0])
    assert_same_rows(seats, expected)
    assert_same_rows([seat.player for seat in seats], [seat.player for seat in expected])


def test_moves(games):
    assert_same_rows(sql.moves([games[1].pk]), games[1].moves.all())


def test_append_moves(games):
    table, bob = Table.load(games[0].pk), Player.objects.get(email=BOB)
    played, game = [Guess("RANCH"), Stop()], table.game
    game.summarise(table.duet.replay((Side.B, move) for move in played).position, 3)

    def by_orm():
        for number, move in enumerate(played, 2):
            game.moves.create(number=number, side=Side.B, fields=write_move(move), player=bob)
        game.save(update_fields=Game.SUMMARY)

    moves = list(map(write_move, played))
    assert_same_change(lambda: sql.append_moves(game, bob, Side.B, moves), by_orm)


def test_note_experience(games):
    stale = Player(pk=Player.objects.get(email=BOB, has_guessed=True).pk, has_clued=True)
    assert_same_change(
        lambda: sql.note_experience(stale), lambda: stale.save(update_fields=["has_clued"])
    )


def test_insert_outbound(games):
    bob, question = Player.objects.get(email=BOB), Question.objects.create(topic="moves")
    message, later = Message.of(Notice.NUDGE, name="Zoë"), timezone.now() + timedelta(days=1)
    about = {"game": games[0], "question": question, "in_reply_to": "<a@b>", "to": CAROL}
    mails = [
        outbox.draft(Kind.ANSWER, bob, message, **about),
        outbox.draft(Kind.NEWS, bob, due=later),
    ]
    mails[1].move_count = 4
    assert_same_change(
        lambda: sql.insert_outbound(mails), lambda: Outbound.objects.bulk_create(mails)
    )


@pytest.mark.parametrize("retried", [ALICE, CAROL])
@pytest.mark.parametrize(("tries", "days"), [(0, 1), (3, 1), (3, -1)])
def test_lock_due_mail(games, retried, tries, days):
    now = timezone.now() + timedelta(days=9)
    sent = Outbound.objects.filter(
        game=OuterRef("game"),
        player=OuterRef("player"),
        move_count=OuterRef("game__move_count"),
        written_at__isnull=False,
    )
    theirs = Outbound.objects.filter(player=OuterRef("player"), wake_at__isnull=False)
    in_hand = theirs.filter(Q(tries__lt=3) | Q(wake_at__lte=now), written_at__isnull=False)
    tied = Q(wake_at=OuterRef("wake_at"), pk__lt=OuterRef("pk"))
    ahead = theirs.filter(Q(wake_at__lt=OuterRef("wake_at")) | tied, written_at=None)
    first = Q(~Exists(in_hand), ~Exists(ahead), written_at=None) | Q(
        ~Exists(in_hand.filter(written_at__lt=OuterRef("written_at"))), written_at__isnull=False
    )
    Outbound.objects.filter(state="sent", player__email=retried).update(
        tries=tries, wake_at=now + timedelta(days=days)
    )
    due = Outbound.objects.filter(first, wake_at__lte=now).annotate(position_sent=Exists(sent))
    told = Outbound.objects.filter(game=OuterRef("game"), player=OuterRef("player"))
    told = (
        told.filter(state__in=("waiting", "sent")).exclude(written_at=None).exclude(move_count=None)
    )
    due = due.annotate(last_shown=Subquery(told.order_by("-move_count").values("move_count")[:1]))
    for most in (1, 9):
        found, expected = sql.lock_due_mail(now, most), due.order_by("wake_at", "id")[:most]
        assert_same_rows(found, expected)
        assert [bool(m.position_sent) for m in found] == [m.position_sent for m in expected]
        assert [m.last_shown for m in found] == [m.last_shown for m in expected]
    assert len({mail.player_id for mail in found}) == len(found)


def test_save_lease(games):
    mail = Outbound.objects.unwritten().earliest("id")
    Outbound.objects.filter(pk=mail.pk).update(message={"title": "Not kept once it is written"})
    written = {"to": BOB, "move_count": 7, "copy": b"\0\xff", "message": None}
    written |= {"written_at": timezone.now(), "wake_at": timezone.now() + timedelta(minutes=4)}
    written["question_id"] = Question.objects.create(topic="moves").pk
    vars(mail).update(written)
    assert_same_change(lambda: sql.save_lease(mail), lambda: mail.save(update_fields=written))


def test_delete_unwritten_mail(games):
    kinds = (Kind.TURN, Kind.NEWS)
    unwritten = Outbound.objects.filter(game=games[1], written_at=None, kind__in=kinds)
    assert_same_change(lambda: sql.delete_unwritten_mail(games[1], kinds), unwritten.delete)


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("size", [1, 2**18])
def test_insert_inbound(games, known, size):
    ours = Outbound.objects.earliest("id") if known else None
    mail = Inbound(fingerprint="f", sender=BOB, oversize=True, raw=b"\0\xff" * size)
    mail.token = ours.token if ours else "unknown"

    def by_orm():
        mail.replies_to, mail.game, mail.wake_at = ours, ours and ours.game, mail.received_at
        mail.save()

    assert_same_change(lambda: sql.insert_inbound(mail), by_orm)
    assert sql.insert_inbound(mail) == Inbound.objects.get(fingerprint="f").pk
    assert sql.insert_inbound(mail) is None


def test_finish_inbound(games):
    waiting = Inbound.objects.waiting()
    mail = waiting.get()
    assert_same_change(
        lambda: sql.finish_inbound(mail, Outcome.PLAYED, "stop"),
        lambda: waiting.update(outcome=Outcome.PLAYED, detail="stop", wake_at=None),
    )
    assert [sql.finish_inbound(mail, Outcome.DONE, "") for _ in range(2)] == [True, False]


def test_every_statement_is_compared():
    public = {
        n
        for n, f in vars(sql).items()
        if getattr(f, "__module__", "") == sql.__name__ and n[0] != "_"
    }
    assert {f"test_{name}" for name in public} <= set(globals())


def test_has_computer_turns(games):
    assert not sql.has_computer_turns()
    ComputerTurn.objects.create(game=Game.objects.first(), wake_at=timezone.now())
    assert sql.has_computer_turns()
