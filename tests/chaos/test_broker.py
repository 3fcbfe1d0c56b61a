import time

import pytest

from tests.chaos import crowd

pytestmark = [pytest.mark.chaos, pytest.mark.parametrize("backing", ["postgresql"], indirect=True)]
PAST_EVERY_TIMEOUT = 12  # seconds


def test_flushing_redis_loses_nothing(server, redis):
    moves = crowd.gather(server, 24)

    def flush(deliveries):
        for delivery in deliveries:
            delivery.result()
            redis.flush()

    crowd.deliver_during(server, moves, flush)

    crowd.assert_played_once(server, moves)
    crowd.assert_never_restarted(server)


def test_replies_are_accepted_while_redis_is_dead_and_answered_when_it_is_back(server, redis):
    moves = crowd.gather(server, 24)

    def kill(deliveries):
        deliveries[3].result()
        redis.kill()

    crowd.deliver_during(server, moves[:12], kill)
    assert {crowd.offer(server, move.message) for move in moves[12:]} == {250}
    assert server.status("/healthz") == 200
    time.sleep(3)  # for the workers to notice
    redis.start()

    crowd.assert_played_once(server, moves)
    crowd.assert_never_restarted(server)


def test_replies_are_accepted_while_redis_is_frozen_and_answered_when_it_thaws(server, redis):
    moves = crowd.gather(server, 24)

    with redis.frozen():
        assert {crowd.offer(server, move.message) for move in moves[:12]} == {250}
        time.sleep(PAST_EVERY_TIMEOUT)
        assert {crowd.offer(server, move.message) for move in moves[12:]} == {250}
        assert server.status("/healthz") == 200

    crowd.assert_played_once(server, moves)
    crowd.assert_never_restarted(server)
