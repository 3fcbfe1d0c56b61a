"""What a club's round costs at 20 members and at 200, and what it costs other players."""

import json
import tempfile
import threading
import time

from bench import timing
from bench.sink import Sink
from tests.support import databases
from tests.support.daemons import eventually
from tests.support.deals import WON, record
from tests.support.server import Server

EARLIER_ROUNDS = 7
_IN_PROCESS = """
import json, statistics, timeit
from django.test import Client
from games.clubs import reports
from games.models import Club

club = Club.objects.get()
browser = Client(headers={"host": "localhost"})
browser.force_login(club.organiser)
jobs = {
    "report_mail_ms": lambda: reports.latest_or_numbered(club, club.organiser, None),
    "report_page_ms": lambda: browser.get("/clubs/bench/rounds/1/"),
    "club_page_ms": lambda: browser.get("/clubs/bench/"),
}
assert [browser.get(f"/clubs/bench/{x}").status_code for x in ("", "rounds/1/")] == [200, 200]
times = {name: timeit.repeat(job, number=1, repeat=7) for name, job in jobs.items()}
print(json.dumps({name: 1000 * statistics.median(t) for name, t in times.items()}))
"""


def earlier_rounds(size):
    """Each member has won a whole game in every round, with another partner each time."""
    half = size // 2
    for number in range(1, EARLIER_ROUNDS + 1):
        for table in range(half):
            a, b = (f"m{x}@example.org" for x in (table, half + (table + number) % half))
            yield record(WON, [a], [b], club="bench", round=number, round_closed=True, percent=0)


def while_others_move(server, change, done):
    """The seconds until `done` finds a row, and the slowest move that others made meanwhile."""
    moves, slowest, finished = timing.prepare(server, 150), [0], threading.Event()

    def keep_moving():
        for move in moves:
            if not finished.wait(0.1):
                slowest.append(timing.latency_ms(server, [move]))

    others = threading.Thread(target=keep_moving)
    others.start()
    start = time.perf_counter()
    databases.query(server, change)
    eventually(lambda: databases.query(server, done))
    seconds = time.perf_counter() - start
    eventually(
        lambda: (
            not databases.query(
                server, "SELECT 1 FROM games_outbound WHERE wake_at < datetime('now', '+1 minute')"
            )
        )
    )
    finished.set()
    others.join()
    return seconds, max(slowest)


def measure(size):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, Sink())
        server.load(*earlier_rounds(size))
        databases.query(server, "DELETE FROM games_outbound")
        figures = json.loads(server.run("shell", "-v0", "-c", _IN_PROCESS))
        with server:
            figures["deal_s"], figures["slowest_move_in_deal_ms"] = while_others_move(
                server,
                "UPDATE games_club SET next_deal_at = '2020-01-01'",
                f"SELECT 1 FROM games_round WHERE number = {EARLIER_ROUNDS + 1}",
            )
            databases.query(server, "DELETE FROM games_witness")
            last = f"WHERE number = {EARLIER_ROUNDS}"
            figures["all_reports_s"], figures["slowest_move_in_reports_ms"] = while_others_move(
                server,
                f"UPDATE games_round SET wake_at = dealt_at, closed_at = datetime('now') {last}",
                f"SELECT 1 FROM games_round {last} AND wake_at IS NULL",
            )
    return figures


def main():
    few, many = measure(20), measure(200)
    for figure, small in few.items():
        print(f"{figure:27} {small:8.2f} {many[figure]:8.2f}   {many[figure] / small:.1f}×")


if __name__ == "__main__":
    main()
