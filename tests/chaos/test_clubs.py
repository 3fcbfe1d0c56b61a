import pytest

from tests.chaos.test_kills import kill_and_respawn
from tests.support import databases, deals
from tests.support.daemons import eventually

pytestmark = pytest.mark.chaos
TABLES = 30


def test_a_round_is_closed_reported_and_dealt_once_though_every_process_is_killed(server):
    sides = [{side: [f"{side}{n}@example.org"] for side in "ab"} for n in range(TABLES)]
    server.load(*(deals.record("a resign", **one, club="owls", round=1) for one in sides))

    def count(rows):
        return databases.query(server, f"SELECT count(*) FROM {rows}")[0][0]

    def kill_all():
        for process in list(server.processes):
            kill_and_respawn(server, process)

    eventually(lambda: count("games_witness"))
    kill_all()
    databases.query(server, "UPDATE games_club SET next_deal_at = '2020-01-01'")
    eventually(lambda: count("games_round") == 2)
    kill_all()
    for (address,) in (side for one in sides for side in one.values()):
        server.sink.wait(address, "clue")
    eventually(lambda: not count("games_outbound WHERE kind = 'report' AND state != 'sent'"))

    assert (count("games_round"), count("games_game")) == (2, 2 * TABLES)
    for inbox in server.sink.inbox.values():
        reports = {mail["Message-ID"] for mail in inbox if mail.subject.startswith("The report")}
        assert len(reports) == 1
