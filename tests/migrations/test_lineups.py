"""What the migration to lineups works out from a database that is older."""

import sqlite3
from contextlib import closing

from tests.support import frozen
from tests.support.server import Server

AS_IF_IT_HAD_HAPPENED = """
UPDATE games_player SET email = 'robert@example.net' WHERE email = 'bob@example.org';
INSERT INTO games_note (team_id, author_id, text, at)
    SELECT game.team_id, seat.player_id, 'Written during the game', seat.joined_at
    FROM games_game game JOIN games_seat seat ON seat.game_id = game.id
    WHERE game.state = 'guess' AND seat.side = 'a';
UPDATE games_move SET at = '2020-02-02 12:00:00'
    WHERE game_id IN (SELECT id FROM games_game WHERE state = 'won');
"""
REPORT = """
from games.models import Game, Player
from games.teams import notes
game, bob = Game.objects.get(state="guess"), Player.objects.get(email="robert@example.net")
print([note.text for note in notes.readable(game.team, bob)])
print([[player.email for player in side] for side in game.team.lineup().values()])
print(Game.objects.get(state="won").active_at.date(), game.code)
"""


def test_notes_lineups_dates_and_earlier_addresses_are_worked_out(tmp_path, sink):
    server = Server(tmp_path, sink)
    frozen.install(frozen.FOLDER / "0004_real_mail_servers", server)
    with closing(sqlite3.connect(tmp_path / "data" / "duet.sqlite3")) as database:
        database.executescript(AS_IF_IT_HAD_HAPPENED)
    server.games()

    notes, lineup, rest = server.run("shell", "--no-imports", "--command", REPORT).splitlines()
    day, code = rest.split()
    assert notes == "['Never clue colours']"
    assert lineup == "[['alice@example.org'], ['robert@example.net']]"
    assert day == "2020-02-02"
    refused = server.attempt("substitute", code, "alice@example.org", "bob@example.org")
    assert "has seen the other side's key" in refused.stderr
