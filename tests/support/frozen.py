"""Databases as earlier versions left them, each in a folder named for its last migration."""

import email
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support import databases, deals
from tests.support.daemons import eventually
from tests.support.deals import ALICE, BOB, DAVE
from tests.support.mail import UNFOLDED

FOLDER = Path(__file__).parents[1] / "migrations" / "frozen"
ALL = sorted(FOLDER.glob("0*"))


def install(folder, server):
    """Makes it the server's SQLite database."""
    path = databases.sqlite_file(server)
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript((folder / "database.sql").read_text())


def records(folder):
    return [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]


def assert_play_goes_on(folder, server):
    """Starts the server, and sends it mail that was written before the database was frozen."""
    played, unsent, unread = (
        email.message_from_bytes((folder / f"{name}.eml").read_bytes(), policy=UNFOLDED)
        for name in ("played", "unsent", "unread")
    )
    count = "SELECT count(*) FROM games_inbound"
    with server:
        server.sink.wait(DAVE, answering=unread["Message-ID"])
        before = databases.query(server, count)
        server.send(played)
        assert databases.query(server, count) == before, "a repeat was taken for a new mail"

        assert server.sink.wait(BOB, answering=server.send(unsent)).expect == "clue"
        eventually(lambda: databases.idle(server))
        assert "RANCH" not in server.sink.inbox[ALICE][-1].words("Your agents")
    assert deals.shorthand(server.games()[-1]["moves"]) == "salad 3, RANCH, DOLL, stop"
