"""Real Postfix in front of the listener, and as the way out."""

import smtplib

import pytest

from tests.support import whole_game
from tests.support.daemons import eventually
from tests.support.deals import ALICE, CAROL
from tests.support.mail import PUBLIC, letter
from tests.support.postfix import Postfix
from tests.support.server import Server
from tests.support.sink import Sink

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Sink() as sink:
        server = Server(tmp_path_factory.mktemp("host"), sink)
        with Postfix(sink, server.smtp_port) as postfix:
            server.env["EMAIL_URL"] = f"smtp://127.0.0.1:{postfix.port}"
            yield postfix, server


def test_a_whole_game_is_played_through_postfix_and_the_doctor_is_content(host):
    postfix, server = host
    with server:
        last = whole_game.play(server, postfix.deliver)
        assert "Postfix" in last["Received"]
        assert "went out and came back" in server.run("doctor")


def test_mail_waits_in_the_queue_while_serve_is_down(host):
    postfix, server = host
    eventually(lambda: not postfix.queued())
    message = letter(CAROL, "play dave@example.org")
    postfix.deliver(message)
    eventually(lambda: "status=deferred" in postfix.log())
    assert postfix.queued() == 1
    with server:
        postfix.flush()
        assert server.sink.wait(CAROL, answering=message["Message-ID"]).expect == "yes"


@pytest.mark.parametrize(
    "recipient",
    ["nobody@duet.test", "postmaster@duet.test", "play@sub.duet.test", "bob@example.org"],
)
def test_other_addresses_are_refused_at_the_edge_so_no_bounce_is_sent(host, recipient):
    postfix, _ = host
    with pytest.raises(smtplib.SMTPRecipientsRefused):
        postfix.deliver(letter(ALICE, "Hello", to=recipient))


def test_postfix_takes_no_mail_that_is_too_large_for_the_listener(host, settings):
    postfix, _ = host
    with postfix.from_outside() as smtp:
        smtp.ehlo()
        assert smtp.mail(ALICE, [f"SIZE={settings.DUET_MAX_SIZE}"])[0] == 552
        assert smtp.mail(ALICE, ["SIZE=9000000"])[0] == 250
        assert smtp.rcpt(PUBLIC)[0] == 250
