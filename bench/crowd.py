"""What crowds cost: the server's peak memory, its CPU time, and another player's move.

Each case has a server of its own. `--postgres` runs them on a private PostgreSQL.
"""

import argparse
import json
import os
import socket
import tempfile
import time
from base64 import b64encode
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from bench import timing
from bench.sink import Sink
from tests.support import crowds, databases, frozen
from tests.support.heavy_mail import around
from tests.support.mail import PUBLIC, Mail
from tests.support.postgres import Postgres, scratch_database
from tests.support.server import Server

CROWD = 20
DOTS = b"\n" + b"a.\n" * 170_000  # about the most lines that are taken
SECRET = "bench:0123456789abcdef"


def large_mails(server, entity, count=CROWD, tokens=True):
    """Each sender has sent all but the final dot before any of them ends."""
    senders = []
    for _, _, sender, _ in timing.prepare(server, count):
        mail = Mail(sender, server.sink.wait(sender)[1])
        if not tokens:
            mail = Mail(f"junk.{sender}", f"Reply-To: {PUBLIC}\r\n\r\n".encode())
        senders.append((mail.to, mail.reply_to, around(mail, entity)))

    def start(pool):
        links = [crowds.begin_mail(server, sender, to) for sender, to, _ in senders]
        list(pool.map(lambda link, sent: link.send(sent[2]), links, senders))
        return pool.map(crowds.end_mail, links)

    return start


def large_posts(server):
    photo, bodies = crowds.photo(), []
    for _, to, sender, _ in timing.prepare(server, CROWD):
        raw = around(Mail(sender, server.sink.wait(sender)[1]), photo).decode()
        fields = {"OriginalRecipient": to, "RawEmail": raw, "Headers": []}
        bodies.append(json.dumps(fields).encode())

    def post(body):
        secret = {"Authorization": f"Basic {b64encode(SECRET.encode()).decode()}"}
        with closing(HTTPConnection("127.0.0.1", server.http_port, timeout=300)) as page:
            page.request("POST", "/webhooks/postmark/inbound", body, secret)
            return page.getresponse().status

    return lambda pool: pool.map(post, bodies)


def idle_connections(server):
    def start(pool):
        ports = [server.http_port, server.smtp_port] * 350
        links = [socket.create_connection(("127.0.0.1", port)) for port in ports]

        def close():
            status = server.status("/")
            for link in links:
                link.close()
            yield status

        return close()

    return start


def cpu_seconds(server):
    fields = Path(f"/proc/{server.processes[0].pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(server, case):
    """The move is the slowest of ten, made one after another while the crowd is dealt with."""
    moves, start = timing.prepare(server, 10), case(server)
    before = cpu_seconds(server)
    with ThreadPoolExecutor(CROWD) as pool:
        pending = start(pool)
        slowest = max(timing.latency_ms(server, [move]) for move in moves)
        answers = Counter(pending)
    while not databases.idle(server):
        time.sleep(0.2)
    cpu, peak = cpu_seconds(server) - before, crowds.peak_mb(server)
    return f"{peak:4} MB  {cpu:5.2f} s of CPU  {slowest:5.0f} ms a move  answers {dict(answers)}"


@contextmanager
def new_server(postgres):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        url = stack.enter_context(scratch_database(postgres.url)) if postgres else ""
        provider = {"DUET_PROVIDER": "postmark", "ANYMAIL_WEBHOOK_SECRET": SECRET}
        yield Server(folder, Sink(), DATABASE_URL=url, **provider)


def backups(postgres):
    with new_server(None) as source, new_server(postgres) as target:
        frozen.install(frozen.ALL[-1], source)
        crowds.store_photos(source, CROWD)
        path = str(source.folder / "backup.gz")
        source.run("backup", path)
        for command in ("restore", "backup"):
            peak = crowds.command_peak_mb(target, command, path)
            print(f"{command + ' with 20 photos':28}{peak:4} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    cases = {
        "no crowd": lambda server: lambda pool: [],
        "one of 170,000 short lines": partial(large_mails, entity=DOTS, count=1),
        "20 junk mails of 9 MB": partial(large_mails, entity=crowds.photo(), tokens=False),
        "20 replies with photos": partial(large_mails, entity=crowds.photo()),
        "20 replies of short lines": partial(large_mails, entity=DOTS),
        "20 photos by webhook": large_posts,
        "700 idle connections": idle_connections,
    }
    with crowds.file_limit(4000), ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if parser.parse_args().postgres else None
        for name, case in cases.items():
            with new_server(postgres) as server, ExitStack() as running:
                with crowds.file_limit(1024):
                    running.enter_context(server)
                print(f"{name:28}{measure(server, case)}", flush=True)
        backups(postgres)


if __name__ == "__main__":
    main()
