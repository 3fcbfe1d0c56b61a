import errno
import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games import migrations
from games.management.backups import schema
from games.models import Game, Move, Player
from games.replies import reply_queue
from tests.support import crowds, databases, deals, frozen
from tests.support.deals import BOB
from tests.support.mail import reply
from tests.support.postgres import Postgres, scratch_database
from tests.support.server import Server

pytestmark = pytest.mark.slow

FROZEN = frozen.ALL[-1]
GAMES = len(frozen.records(FROZEN))
BACKUP = (FROZEN / "backup.gz").read_bytes()
LINES = gzip.decompress(BACKUP)
in_process = pytest.mark.django_db(transaction=True)

LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("games", "{}")]
    operations = [
        migrations.RenameField("note", "text", "body"),
        migrations.RunSQL("UPDATE games_note SET body = upper(body)"),  # with no way back
    ]
"""


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def new_server(request, tmp_path_factory, sink):
    """Makes a server with an empty database of the kind named. It is not started."""
    with ExitStack() as cleanup:

        def make(kind):
            url = ""
            if kind == "postgresql":
                url = cleanup.enter_context(
                    scratch_database(request.getfixturevalue("postgres").url)
                )
            return Server(tmp_path_factory.mktemp(kind), sink, DATABASE_URL=url)

        yield make


AS_BEFORE_A_RESTORE = """
UPDATE games_inbound SET before_restore = 0;
UPDATE games_mailboxcursor SET restored = 0;
DELETE FROM games_outbound WHERE kind = 'notice' AND message LIKE '%RESTORED%';
"""


def move(source, target):
    path = str(source.folder / "backup.gz")
    assert source.run("backup", path) == f"Saved {GAMES} games to {path}.\n"
    assert target.run("restore", path).startswith(f"Restored {GAMES} games, as of 20")


def stored(server):
    """Every row as SQLite holds it, but for the order of keys in JSON and what a restore adds."""
    with closing(sqlite3.connect(databases.sqlite_file(server))) as database:
        database.executescript(AS_BEFORE_A_RESTORE)

    def plain(value):
        is_json = isinstance(value, str) and value.startswith(("{", "[{", "[["))
        return json.loads(value) if is_json else value

    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN {}"
    names = databases.query(server, listing.format(("sqlite_sequence", "django_migrations")))
    return {
        name: [list(map(plain, row)) for row in databases.query(server, f"SELECT * FROM {name}")]
        for (name,) in names
    }


def test_every_value_survives_the_move_to_postgresql_and_back(new_server):
    first, second, third = map(new_server, ("sqlite", "postgresql", "sqlite"))
    frozen.install(FROZEN, first)
    games = first.games()

    move(first, second)
    move(second, third)

    assert second.games() == third.games() == games
    assert stored(third) == stored(first)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_play_goes_on_after_a_restore_into_a_database_that_has_been_opened(new_server, kind):
    source, target = new_server("sqlite"), new_server(kind)
    frozen.install(FROZEN, source)
    assert target.games() == []

    move(source, target)

    frozen.assert_play_goes_on(FROZEN, target)
    target.run("newgame", "erin@example.org", "frank@example.org")  # takes new ids in most tables
    assert len(target.games()) == GAMES + 1


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_an_older_backup_is_restored_and_then_migrated(new_server, kind):
    server = new_server(kind)
    later = shutil.copytree(Path(migrations.__file__).parent, server.folder / "later")
    latest = max(path.stem for path in later.glob("0*.py"))
    (later / "0999_later.py").write_text(LATER_MIGRATION.format(latest))
    (server.folder / "future.py").write_text(
        "from duet_site.settings import *\nMIGRATION_MODULES = {'games': 'later'}\n"
    )

    for command in (["migrate"], ["restore", FROZEN / "backup.gz"]):
        future = [sys.executable, "-m", "django", *command, "--settings=future"]
        subprocess.run(future, env=server.env, cwd=server.folder, check=True)

    assert databases.query(server, "SELECT body FROM games_note") == [("NEVER CLUE COLOURS",)]
    assert "newer version" in server.attempt("backup", "backup.gz").stderr


def test_photos_pass_through_both_databases_whole_and_one_at_a_time(new_server, monkeypatch):
    monkeypatch.setenv("MALLOC_MMAP_THRESHOLD_", "524288")  # as run.py does, for a steady peak
    first, second, third = map(new_server, ("sqlite", "postgresql", "sqlite"))
    frozen.install(FROZEN, first)
    crowds.store_photos(first, 8)
    path = str(first.folder / "backup.gz")

    steps = [(first, "backup"), (second, "restore"), (second, "backup"), (third, "restore")]
    peaks = [crowds.command_peak_mb(server, command, path) for server, command in steps]

    assert stored(third) == stored(first)
    assert max(peaks) < 170


def test_a_folder_without_a_database_does_not_overwrite_a_good_backup(new_server):
    server = new_server("sqlite")
    (server.folder / "backup.gz").write_bytes(BACKUP)

    assert "no database to back up" in server.attempt("backup", "backup.gz").stderr
    assert (server.folder / "backup.gz").read_bytes() == BACKUP


@in_process
def test_a_move_made_during_a_backup_is_not_held_up_and_not_half_saved(
    office, tmp_path, monkeypatch
):
    office.game(deals.SALAD)
    dump = schema.dump

    def guess():
        with closing(connection):
            office.receive(reply(office.latest(BOB), "ranch"))
            reply_queue.process_batch()

    def dump_after_a_move(table):
        if table._meta.db_table == "games_inbound":  # after the games, and before their moves
            with ThreadPoolExecutor(1) as pool:
                pool.submit(guess).result()
        return dump(table)

    monkeypatch.setattr(schema, "dump", dump_after_a_move)
    call_command("backup", tmp_path / "backup.gz")
    assert Move.objects.count() == 2

    call_command("flush", interactive=False)
    call_command("restore", tmp_path / "backup.gz")
    assert (Game.objects.get().move_count, Move.objects.count()) == (1, 1)


@in_process
def test_only_its_owner_can_read_a_backup(tmp_path):
    path = tmp_path / "backup.gz"
    path.write_bytes(BACKUP)
    path.chmod(0o644)
    call_command("backup", path)
    assert path.stat().st_mode & 0o777 == 0o600


@in_process
def test_a_backup_that_fails_leaves_the_last_one_as_it_was(tmp_path, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "backup.gz"
    path.write_bytes(BACKUP)
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(CommandError, match="cannot be written: No space left"):
        call_command("backup", path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: BACKUP}


@in_process
def test_a_file_that_is_not_a_backup_is_not_replaced(tmp_path):
    path = tmp_path / "duet.sqlite3"
    path.write_bytes(b"SQLite format 3")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", path)
    assert path.read_bytes() == b"SQLite format 3"


@in_process
def test_a_database_that_has_rows_is_left_alone():
    Player.objects.create(email="zoe@example.org")
    with pytest.raises(CommandError, match=r"not empty \(games_player has rows\)"):
        call_command("restore", FROZEN / "backup.gz")
    assert Player.objects.get().email == "zoe@example.org"


def edited(old, new):
    assert old in LINES
    return gzip.compress(LINES.replace(old, new, 1))


BAD_FILES = {
    "missing": (None, "cannot be read: No such file"),
    "empty": (b"", "was not made by `duet backup`"),
    "game records": (json.dumps(deals.record()).encode(), "was not made by `duet backup`"),
    "another gzip": (gzip.compress(b"hello\n"), "was not made by `duet backup`"),
    "half": (BACKUP[: len(BACKUP) // 2], "is cut short"),
    "all but a byte": (BACKUP[:-1], "is cut short"),
    "half, packed again": (gzip.compress(LINES[: len(LINES) // 2]), "is cut short"),
    "flipped bit": (BACKUP[:-99] + bytes([BACKUP[-99] ^ 1]) + BACKUP[-98:], "damaged|cut short"),
    "wrong checksum": (BACKUP[:-8] + bytes(4) + BACKUP[-4:], "is damaged"),
    "wrong count": (edited(b'{"rows":', b'{"rows":1'), "is damaged"),
    "unknown table": (edited(b'"games_team"', b'"games_club"'), "is damaged"),
    "orphans": (edited(b'[3,"",null,"carol@', b'[99,"",null,"carol@'), "refuses a row"),
    "newer format": (edited(b'"duet_backup":1', b'"duet_backup":2'), "newer version"),
    "newer schema": (edited(b'["games","0001', b'["games","9001'), "newer version"),
}


@in_process
@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_fault_and_nothing_is_restored(name, tmp_path):
    content, fault = BAD_FILES[name]
    if content is not None:
        (tmp_path / "backup.gz").write_bytes(content)
    with pytest.raises(CommandError, match=f"({fault}).* Nothing was restored"):
        call_command("restore", tmp_path / "backup.gz")
    assert not Player.objects.exists()
