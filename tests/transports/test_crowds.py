"""Idle connections and large mails keep nobody out, on a server with 1,024 files."""

import smtplib
import socket
import sqlite3
import struct
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from games.transports.crowding import LARGE
from games.transports.http import MOST_LARGE_REQUESTS
from tests.support import crowds, databases
from tests.support.daemons import eventually
from tests.support.deals import ALICE, BOB, SALAD, record, shorthand
from tests.support.heavy_mail import around
from tests.support.mail import PUBLIC, letter, reply
from tests.support.providers import Postmark
from tests.support.server import Server
from tests.support.sink import PATIENCE, Sink

pytestmark = pytest.mark.slow

FILLING = (b"a" * 62 + b"\r\n") * (LARGE // 32)


@pytest.fixture
def server(tmp_path):
    with Sink() as sink, ExitStack() as stack:
        with crowds.file_limit(1024):
            # The allocator is set as it is in deploy/.
            up = stack.enter_context(Server(tmp_path, sink, MALLOC_MMAP_THRESHOLD_="524288"))
        yield up


@pytest.fixture
def connect():
    with crowds.file_limit(4000), ExitStack() as stack:
        yield lambda port: stack.enter_context(
            socket.create_connection(("127.0.0.1", port), PATIENCE)
        )


def offer_mail(server, declared):
    """The answer to a large mail."""
    with smtplib.SMTP("127.0.0.1", server.smtp_port, "example.org", PATIENCE) as smtp:
        smtp.ehlo()
        smtp.esmtp_features = smtp.esmtp_features if declared else {}
        try:
            smtp.sendmail("", [PUBLIC], b"\r\n" + FILLING)
        except smtplib.SMTPResponseException as refusal:
            assert b"One large mail" in refusal.smtp_error
            if declared:
                assert smtp.noop()[0] == 250
            return refusal.smtp_code
    return 250


def post(server, body):
    with closing(HTTPConnection("127.0.0.1", server.http_port, timeout=PATIENCE)) as page:
        page.request("POST", "/webhooks/postmark/inbound", body)
        return page.getresponse().status


def test_idle_connections_stop_neither_pages_nor_moves_and_write_no_log(server, connect):
    server.load(record(SALAD))
    turn, log = server.sink.wait(BOB, "guess"), server.log()
    slow = crowds.begin_mail(server, "", PUBLIC)

    first = connect(server.smtp_port)
    for number in range(350):
        slow.send(b"Still typing.\r\n")
        page, mail = connect(server.http_port), connect(server.smtp_port)
        if number % 3 == 1:
            page.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert page.recv(1000).startswith(b"HTTP/1.1 200")
            assert mail.recv(1000).startswith(b"220")
            mail.sendall(b"EHLO example.org\r\nnonsense\r\n")
        elif number % 10 == 0:
            for link in (page, mail):
                link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                link.close()  # with a reset

    assert server.status("/") == 200
    server.reply(turn, "ranch")
    assert shorthand(server.games()[0]["moves"]) == "salad 3, RANCH"
    assert crowds.end_mail(slow) == 250
    with first.makefile("rb") as answers:
        assert [line[:3] for line in answers] == [b"220", b"421"]
    assert server.log() == log


def test_transfers_that_never_end_are_dropped(server, connect):
    start = b"x" * 100_000  # enough to need a file
    for _ in range(420):
        connect(server.http_port).sendall(
            b"POST / HTTP/1.1\r\nContent-Length: 200000\r\n\r\n" + start
        )
        connect(server.smtp_port).sendall(
            b"HELO x\r\nMAIL FROM:<>\r\nRCPT TO:<%s>\r\nDATA\r\n%s" % (PUBLIC.encode(), start)
        )
    eventually(lambda: server.status("/") == 200)  # once the idle ones have timed out
    assert offer_mail(server, declared=True) == 250
    assert "Too many open files" not in server.log()


def test_a_second_large_mail_waits_until_a_stalled_one_is_dropped(server):
    with closing(crowds.begin_mail(server, "", PUBLIC)) as holder:
        holder.send(FILLING * 8)  # more than the sockets hold, so it has its place by now

        def offer_beside_holder(declared):
            holder.send(FILLING[:20_000])
            return offer_mail(server, declared)

        assert [offer_beside_holder(declared) for declared in (True, False)] == [452, 421]
        server.send(letter(ALICE, "help"))
        eventually(lambda: offer_mail(server, declared=True) == 250)
        assert holder.getreply()[0] == 421


def test_large_posts_past_the_limit_get_503_while_small_ones_get_in(tmp_path, sink):
    with Postmark(sink) as provider, Server(tmp_path, sink, **provider.environment) as server:
        call = provider.inbound(b"From: x@example.org\r\n\r\n" + FILLING, PUBLIC)
        with (
            ThreadPoolExecutor(MOST_LARGE_REQUESTS + 1) as pool,
            closing(sqlite3.connect(databases.sqlite_file(server), PATIENCE)) as database,
        ):
            database.execute("BEGIN IMMEDIATE")  # so that none of them can finish
            posts = [pool.submit(call.to_server, server) for _ in range(MOST_LARGE_REQUESTS + 1)]
            assert next(as_completed(posts)).result() == 503
            assert (post(server, iter([FILLING])), post(server, b"small")) == (503, 401)
            database.rollback()
        assert sorted(one.result() for one in posts) == [200] * MOST_LARGE_REQUESTS + [503]
        assert {call.to_server(server) for _ in range(2 * MOST_LARGE_REQUESTS)} == {200}


def test_twenty_replies_with_photos_are_all_read_in_bounded_memory(server):
    server.load(record(SALAD))
    turn, photo = server.sink.wait(BOB, "guess"), crowds.photo()

    def deliver(_):
        smtp = crowds.begin_mail(server, BOB, turn.reply_to)
        smtp.send(around(turn, photo))
        code = crowds.end_mail(smtp)
        assert code in (250, 421)
        return code == 250

    with ThreadPoolExecutor(20) as pool:
        left = 20
        while left:
            left -= sum(pool.map(deliver, range(left)))
    eventually(lambda: databases.idle(server))
    read = "SELECT count(*) FROM games_inbound WHERE replies_to_id IS NOT NULL"
    assert databases.query(server, read) == [(20,)]
    assert crowds.peak_mb(server) < 200


def test_the_largest_mail_that_postmark_delivers_is_answered(tmp_path, sink):
    with Postmark(sink) as provider, Server(tmp_path, sink, **provider.environment) as server:
        server.load(record(SALAD))
        message = reply(sink.wait(BOB, "guess"), "ranch")
        message.add_attachment(bytes(35 * 2**20), maintype="image", subtype="png")
        call = provider.inbound(message.as_bytes(), message["To"], BOB)
        assert len(call.body) > 47_000_000 and call.to_server(server) == 200
        assert "10 MB" in sink.wait(BOB, answering=message["Message-ID"]).prose
