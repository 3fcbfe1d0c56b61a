import os
import pty
import shutil
import smtplib
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import pytest

from tests.support.deals import ALICE, BOB, SALAD, record, shorthand
from tests.support.mail import PUBLIC, letter
from tests.support.server import Server
from tests.support.sink import Sink


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Sink() as sink, Server(tmp_path_factory.mktemp("smtp"), sink, DUET_MAX_SIZE="1MB") as up:
        yield up


@pytest.fixture
def smtp(server):
    with smtplib.SMTP("127.0.0.1", server.smtp_port, "example.org", 60) as connection:
        connection.ehlo()
        yield connection


@pytest.fixture(scope="module")
def reply_address(server):
    """Mail to it is kept whole, unlike a stranger's."""
    server.load(record(a=["carol@example.org"], b=["dave@example.org"]))
    return server.sink.wait("carol@example.org").reply_to


def query(server, sql):
    with (
        closing(sqlite3.connect(server.folder / "data" / "duet.sqlite3", 60)) as database,
        database,
    ):
        return database.execute(sql).fetchall()


def last_stored(server):
    return query(server, "SELECT raw, null_sender FROM games_inbound ORDER BY id DESC LIMIT 1")[0]


@pytest.mark.parametrize(
    ("recipient", "code"),
    [
        (PUBLIC, 250),
        ("PLAY+ANYTHING@DUET.TEST", 250),
        ("<Postmaster>", 250),
        ("POSTMASTER@Duet.Test", 250),
        ("postmaster@elsewhere.test", 550),
        ("player@duet.test", 550),
        ("play@elsewhere.test", 550),
    ],
)
def test_other_recipients_are_refused_at_rcpt(smtp, recipient, code):
    smtp.mail(ALICE)
    assert smtp.rcpt(recipient)[0] == code


@pytest.mark.parametrize(
    "body",
    [b"", b".\r\n..\r\nends with a dot.\r\n", b"x" * 300_000 + b".\r\n", b"\xff\x00\n.\nbare\r\n"],
    ids=["empty", "dots", "a long line", "odd bytes"],
)
def test_a_mail_is_stored_byte_for_byte_before_the_250(server, smtp, reply_address, body):
    raw = b"Subject: test\r\n\r\n" + body
    smtp.mail("")
    smtp.rcpt(reply_address)
    assert smtp.docmd("DATA")[0] == 354
    smtp.send(raw.replace(b"\r\n.", b"\r\n..") + b".\r\n")
    assert smtp.getreply()[0] == 250
    assert last_stored(server) == (raw, 1)


def transaction(raw):
    stuffed = (b"\r\n" + raw).replace(b"\r\n.", b"\r\n..")[2:]
    return b"MAIL FROM:<>\r\nRCPT TO:<%s>\r\nDATA\r\n%s.\r\n" % (PUBLIC.encode(), stuffed)


def codes(smtp, count):
    return [smtp.getreply()[0] for _ in range(count)]


@pytest.mark.parametrize("piece", [1, 2, 3, 7, 1000])
def test_mails_that_follow_each_other_unasked_are_told_apart_however_they_are_cut(
    server, smtp, piece
):
    mails = [b"Subject: a\r\n\r\n.%d\r\n.\r\n" % piece, b".Subject: b\r\n\r\n%d\r\n" % piece]
    stream = b"".join(map(transaction, [b"", *mails])) + b"QUIT\r\n"
    smtp.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for at in range(0, len(stream), piece):
        smtp.send(stream[at : at + piece])
        time.sleep(0.001)
    assert codes(smtp, 13) == [250, 250, 354, 250] * 3 + [221]
    stored = query(server, "SELECT raw FROM games_inbound ORDER BY id")
    assert stored[-2:] == [(raw,) for raw in mails]


@pytest.mark.parametrize("end", [b"\n.\n", b"\n.\r\n", b"\r.\r\n", b"\r\n.\n", b"\r\n.\r"])
def test_a_dot_between_bare_line_ends_smuggles_in_no_second_mail(server, smtp, end):
    smtp.send(transaction(b"\r\n%s!\r\n" % end.hex().encode()).replace(b"!\r\n.\r\n", end))
    smtp.send(transaction(b"Subject: smuggled\r\n") + b"QUIT\r\n")
    assert codes(smtp, 5) == [250, 250, 354, 250, 221]
    assert b"MAIL FROM:<>" in last_stored(server)[0]


@pytest.mark.parametrize("sender", ["jörg@example.org", "अजय@डाटा.भारत", '"ü ü"@example.org'])
def test_a_sender_with_a_non_ascii_local_part_is_taken(server, smtp, sender):
    raw = f"From: {sender}\r\n\r\nhelp {sender}\r\n".encode()
    smtp.sendmail(sender, [PUBLIC], raw, mail_options=["SMTPUTF8"])
    assert last_stored(server) == (raw, 0)


@pytest.mark.parametrize(("declared", "size"), [(True, 3_000_000), (False, 1_100_000)])
def test_a_mail_over_the_limit_is_refused_with_the_limit(smtp, declared, size):
    assert int(smtp.esmtp_features["size"]) == 2**20
    smtp.esmtp_features = smtp.esmtp_features if declared else {}
    with pytest.raises(smtplib.SMTPResponseException) as refusal:
        smtp.sendmail(ALICE, [PUBLIC], (b"x" * 78 + b"\r\n") * (size // 80))
    assert refusal.value.smtp_code == 552 and b"limit of 1 MB" in refusal.value.smtp_error
    smtp.sendmail("", [PUBLIC], b"Subject: the connection still works\r\n")


@pytest.mark.parametrize("body", [b"x" * 3_000_000, b"\r\n" * 50_000], ids=["bytes", "lines"])
def test_a_mail_that_would_fill_the_memory_is_refused_and_none_of_it_is_stored(server, smtp, body):
    before = query(server, "SELECT count(*) FROM games_inbound")
    smtp.mail(ALICE)
    smtp.rcpt(PUBLIC)
    code, text = smtp.data(b"Subject: too much\r\n\r\n" + body)
    assert code == 552 and b"limit of 1 MB" in text
    assert query(server, "SELECT count(*) FROM games_inbound") == before


def test_what_cannot_be_stored_gets_451_and_can_be_sent_again(server, smtp):
    raw = letter(ALICE, "help").as_bytes()
    query(
        server,
        "CREATE TRIGGER full BEFORE INSERT ON games_inbound BEGIN SELECT RAISE(FAIL, 'x'); END",
    )
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        smtp.sendmail(ALICE, [PUBLIC], raw)
    query(server, "DROP TRIGGER full")
    assert refusal.value.smtp_code == 451
    smtp.sendmail(ALICE, [PUBLIC], raw)
    assert last_stored(server) == (raw, 0)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("mutt"), reason="needs mutt")
def test_a_reply_written_in_real_mutt_is_played(server, tmp_path):
    server.load(record(SALAD))
    for folder in ("cur", "new", "tmp"):
        (tmp_path / "inbox" / folder).mkdir(parents=True)
    mail = server.sink.wait(BOB, "guess")
    (tmp_path / "inbox" / "new" / "1").write_bytes(mail.raw.replace(b"\r\n", b"\n"))
    (tmp_path / "type").write_text('printf "\\nranch, doll\\n" >> "$1"\n')
    (tmp_path / "muttrc").write_text(
        f'set from="Bob <{BOB}>" smtp_url=smtp://127.0.0.1:{server.smtp_port}\n'
        f'set folder={tmp_path} editor="sh {tmp_path}/type" fast_reply include=yes copy=no\n'
        "set hostname=example.org\n"
        "set ssl_starttls=no ssl_force_tls=no abort_unmodified=no quit=yes reply_to=yes\n"
        "push ryq\n"
    )
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        ["timeout", "--foreground", "60", "mutt", "-n", "-F", "muttrc", "-f", tmp_path / "inbox"],
        cwd=tmp_path,
        env={"TERM": "xterm", "HOME": str(tmp_path), "PATH": os.environ["PATH"]},
        stdin=terminal,
        stdout=terminal,
        start_new_session=True,
    ):
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as shown, suppress(OSError):
            while drawn := shown.read(4096):
                print(drawn)
    server.sink.wait(BOB, after=1)
    assert shorthand(server.games()[-1]["moves"]) == "salad 3, RANCH, DOLL"
    assert b"> DUET BY MAIL" in last_stored(server)[0]


def test_large_mails_of_undeclared_size_may_follow_each_other(smtp, reply_address):
    for _ in range(3):
        mail = letter(ALICE, "board")
        mail.add_attachment(os.urandom(600_000), "image", "jpeg", filename="a.jpg")
        smtp.ehlo()
        smtp.mail(ALICE)
        smtp.rcpt(reply_address)
        assert smtp.data(mail.as_bytes())[0] == 250


def test_a_reset_gives_back_the_room_for_a_large_mail(server, smtp):
    smtp.ehlo()
    assert smtp.mail(ALICE, ["SIZE=1000000"])[0] == 250
    smtp.rset()
    with smtplib.SMTP("127.0.0.1", server.smtp_port, "example.org", 30) as other:
        other.ehlo()
        assert other.mail(ALICE, ["SIZE=1000000"])[0] == 250
