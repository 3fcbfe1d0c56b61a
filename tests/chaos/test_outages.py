import pytest

from tests.chaos import crowd
from tests.support import databases
from tests.support.daemons import eventually

pytestmark = pytest.mark.chaos


@pytest.mark.parametrize("backing", ["postgresql"], indirect=True)
def test_replies_get_451_while_the_database_is_down_and_everything_recovers(server, postgres):
    moves = crowd.gather(server, 32)

    for batch, go_down in ((moves[:16], postgres.stop), (moves[16:], postgres.crash)):
        late, *rest = batch

        def restart(deliveries, late=late, go_down=go_down):
            deliveries[4].result()
            complaints = server.log().count("Work waits for the database")
            go_down()
            assert crowd.offer(server, late.message) == 451
            assert server.status("/healthz") == 503
            eventually(lambda: server.log().count("Work waits for the database") > complaints)
            postgres.start()

        crowd.deliver_during(server, rest, restart)
        assert crowd.offer(server, late.message) == 250
        crowd.await_answer(server, late)

    crowd.assert_played_once(server, moves)
    crowd.assert_never_restarted(server)
    assert {server.status("/healthz") for _ in range(8)} == {200}  # on each of the site's threads


def test_moves_are_played_while_the_mail_server_is_down_and_answered_afterwards(server, sink):
    moves = crowd.gather(server, 24)

    def go_down(deliveries):
        crowd.await_answer(server, moves[0])
        sink.stop()

    crowd.deliver_during(server, moves[:12], go_down)
    assert {crowd.offer(server, move.message) for move in moves[12:]} == {250}
    played = "SELECT 1 FROM games_game WHERE move_count = 4"
    eventually(lambda: len(databases.query(server, played)) == len(moves))
    eventually(lambda: "was not sent" in server.log())
    sink.start()

    crowd.assert_played_once(server, moves)
    crowd.assert_never_restarted(server)
