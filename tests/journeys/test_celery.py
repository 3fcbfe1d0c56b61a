import os

import pytest

from tests.support import deals, whole_game
from tests.support.deals import CAROL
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
        server.load(deals.record(a=[CAROL], b=["computer"]))
        solo = server.reply(sink.wait(CAROL, "clue"), "emperor 2")

    assert solo.expect == "guess"
    assert debrief.expect == "nothing"
    assert "Traceback" not in server.log()
