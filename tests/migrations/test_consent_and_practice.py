"""What the migration to consent and practice works out from a database that is older."""

import sqlite3
from contextlib import closing

from tests.support import databases, frozen
from tests.support.server import Server

AS_IF_IT_HAD_HAPPENED = """
UPDATE games_player SET email = 'ada@example.org' WHERE email = 'frank@example.org';
UPDATE games_player SET email = 'dave@example.net', silence = 'bounced'
    WHERE email = 'dave@example.org';
UPDATE games_invitation SET accepted = NULL WHERE side = 'b';
UPDATE games_inbound SET raw = CAST('Message-ID: <1@practice.invalid>' AS BLOB)
    WHERE sender = 'carol@example.org';
"""


def test_practice_players_invited_addresses_and_probes_are_worked_out(tmp_path, sink):
    server = Server(tmp_path, sink)
    frozen.install(frozen.FOLDER / "0008_former_team_codes", server)
    with closing(sqlite3.connect(databases.sqlite_file(server))) as database:
        database.executescript(AS_IF_IT_HAD_HAPPENED)
    server.games()

    def column(sql):
        return sorted(value for (value,) in databases.query(server, sql))

    assert column("SELECT email FROM games_player WHERE practice") == [
        *("ada@example.org", "carol@example.org", "dave@example.net")
    ]
    assert column("SELECT email FROM games_player WHERE probe_at") == ["dave@example.net"]
    assert column("SELECT address FROM games_invitation WHERE accepted IS NULL") == [
        "dave@example.org"
    ]
    assert 0 not in column("SELECT newest_seat FROM games_remark")
