"""Times moves: one reply in, and a mail out to each player."""

import re
import secrets
import smtplib
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.deals import record
from tests.support.mail import Mail, reply

CONNECTIONS = 4


def new_records(count):
    tags = (secrets.token_hex(6) for _ in range(count))
    return [record(a=[f"alice.{tag}@example.org"], b=[f"bob.{tag}@example.org"]) for tag in tags]


def prepare(server, count):
    """Starts `count` games. Each move is its raw reply, its recipient, and the two players."""
    records = new_records(count)
    server.load(*records)
    moves = []
    for game in records:
        alice, bob = (game["sides"][side][0] for side in "ab")
        server.sink.wait(bob)
        mail = Mail(alice, server.sink.wait(alice)[1])
        moves.append((reply(mail, "salad 3").as_bytes(), mail.reply_to, alice, bob))
    return moves


def send(server, moves):
    with smtplib.SMTP("127.0.0.1", server.smtp_port, "example.org", 60) as smtp:
        for raw, to, sender, _ in moves:
            smtp.sendmail(sender, [to], raw)


def last_arrival(server, moves):
    return max(server.sink.wait(who, 2)[0] for move in moves for who in move[2:])


def latency_ms(server, moves):
    """The median, one move at a time, from connecting until both mails have arrived."""
    times = []
    for move in moves:
        start = time.perf_counter()
        send(server, [move])
        times.append(last_arrival(server, [move]) - start)
        time.sleep(0.02)
    return round(1000 * statistics.median(times), 1)


def moves_per_second(server, moves):
    start = time.perf_counter()
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(lambda n: send(server, moves[n::CONNECTIONS]), range(CONNECTIONS)))
    return round(len(moves) / (last_arrival(server, moves) - start), 1)


def memory_mb(processes):
    """The proportional set size of `processes` and their children."""
    sessions = ",".join(str(process.pid) for process in processes)
    pids = subprocess.run(["pgrep", "-s", sessions], capture_output=True, text=True).stdout.split()
    rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(map(int, re.findall(r"^Pss:\s+(\d+)", rollups, re.MULTILINE))) // 1024
