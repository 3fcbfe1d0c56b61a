import pytest

from tests.support import deals, whole_game
from tests.support.deals import CAROL
from tests.support.postgres import Postgres
from tests.support.redis import Redis
from tests.support.server import Server


@pytest.mark.slow
def test_a_whole_game_is_played_through_a_celery_worker(tmp_path, sink):
    # With no sweep to fall back on, every mail has to be carried by a task of its own.
    with (
        Postgres() as postgres,
        Redis(tmp_path) as redis,
        Server(
            tmp_path, sink, DATABASE_URL=postgres.url, REDIS_URL=redis.url, DUET_SWEEP="1h"
        ) as server,
    ):
        debrief = whole_game.play(server, server.send)
        server.load(deals.record(a=[CAROL], b=["computer"]))
        solo = server.reply(sink.wait(CAROL, "clue"), "emperor 2")

    assert solo.expect == "guess"
    assert debrief.expect == "nothing"
    assert "Traceback" not in server.log()
