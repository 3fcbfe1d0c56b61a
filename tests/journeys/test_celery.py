import os

import pytest

from tests.support import whole_game
from tests.support.postgres import scratch_database
from tests.support.server import Server

DATABASE, REDIS = os.environ.get("TEST_DATABASE_URL"), os.environ.get("TEST_REDIS_URL")


@pytest.mark.skipif(not (DATABASE and REDIS), reason="set TEST_DATABASE_URL and TEST_REDIS_URL")
def test_a_whole_game_is_played_through_a_celery_worker(tmp_path, sink):
    # With no sweep to fall back on, every mail has to be carried by a task of its own.
    settings = {"REDIS_URL": REDIS, "DUET_SWEEP": "1h"}
    with (
        scratch_database(DATABASE) as database,
        Server(tmp_path, sink, DATABASE_URL=database, **settings) as server,
    ):
        debrief = whole_game.play(server, server.send)

    assert debrief.expect == "nothing"
    assert "Traceback" not in server.log()
