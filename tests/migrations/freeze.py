"""Freezes a database of the current schema: pytest tests/migrations/freeze.py"""

import json
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
import time_machine
from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.accounts import signin
from games.management.backups.database import save
from games.models import ComputerTurn, Game, Player, Team
from games.records import exporting
from games.teams import packs
from games.transports.mailbox.collecting import collect
from games.transports.mailbox.session import logged_in
from games.workers import housekeeping
from tests.support import clubs, deals, frozen
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.dovecot import Dovecot
from tests.support.mail import letter, reply


@pytest.mark.django_db(transaction=True)
def test_a_database_with_rows_in_every_table_is_frozen(office, sink, client, settings):
    ((_, name),) = MigrationLoader(None).graph.leaf_nodes("games")
    folder = frozen.FOLDER / name
    assert not folder.exists(), "a frozen database never changes"
    assert connection.vendor == "sqlite"
    settings.DUET_NEWS_DELAY = timedelta(0)

    with time_machine.travel(timezone.now() - timedelta(days=40)):
        play_long_ago(office)
    housekeeping.purge()
    use_the_site(client)
    play_in_a_club(office)
    mails = play_lately(office, sink)

    models = apps.get_app_config("games").get_models(include_auto_created=True)
    assert [model for model in models if not model.objects.exists()] == []
    folder.mkdir()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n")
    save(folder / "backup.gz")
    records = "".join(f"{json.dumps(record)}\n" for record in exporting.records())
    (folder / "games.jsonl").write_text(records)
    for label, message in mails.items():
        (folder / f"{label}.eml").write_bytes(message.as_bytes())


def play_long_ago(office):
    """A win, a game that is started by mail and resigned, and the players' own settings."""
    office.game(deals.ALL_BUT_CASTLE, mission="Prague")
    office.reply(BOB, "say Très bien ✓")
    office.reply(ALICE, "castle")
    office.reply(ALICE, "note Never clue colours")
    office.reply(ALICE, "timezone Europe/Prague")
    office.reply(ALICE, "name Alice")
    office.reply(ALICE, "fewer questions")
    office.reply(office.write(CAROL, f"play {DAVE}"), "yes")
    office.reply(DAVE, "yes")
    office.reply(CAROL, "tell Have fun")
    office.reply(office.reply(DAVE, "resign"), "yes")


def use_the_site(client):
    alice = Player.objects.get(email=ALICE)
    client.post(urlsplit(signin.new_link(alice)).path, {"once": "a ticket"})
    assert client.session.keys()
    signin.new_link(alice)
    packs.save_own(Team.objects.earliest("id"), [*deals.WORDS, "CRÈME"], alice)


def play_in_a_club(office):
    """Leaves a closed round, whose reports have gone, and an open one."""
    club = clubs.club_of(2, people=[clubs.ANN, clubs.BEN])
    clubs.play(clubs.deal(club, office)[0], clubs.LOST)
    clubs.deal(club, office)


def play_lately(office, sink):
    """Leaves a game in which Bob has to guess, an invitation, a pause, and a mail not yet read."""
    office.game(a=["frank@example.org", "hana@example.org"], b=["computer"])
    solo = Game.objects.latest("id")
    office.game()
    played = reply(office.latest(ALICE), "salad 3")
    with Dovecot() as dovecot, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(dovecot.certificate.path))
        mailbox = dovecot.mailbox()
        mailbox.deliver(played)
        with logged_in(mailbox.server) as imap:
            collect(imap, mailbox.server.account, threading.Event())
    office.work()
    unsent = reply(office.latest(BOB), "ranch, doll, stop")
    office.send(reply(office.latest(ALICE), "say Good luck", sender="alice@work.example"))
    office.reply(ALICE, "yes")
    office.reply(CAROL, "play erin@example.org with gina@example.org")
    sink.refusals[ALICE] = "550 5.4.5 Daily sending limit exceeded"
    office.send(letter(ALICE, "games"))
    unread = letter(DAVE, "help")
    office.receive(unread)
    ComputerTurn.objects.create(game=solo, wake_at=timezone.now())
    return {"played": played, "unsent": unsent, "unread": unread}
