"""The SMTP carrier and the outbox's retries, against a real SMTP server."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from games.models import Kind, Outbound, Player
from games.outbound import emails
from games.outbound.carriers.failures import (
    Paused,
    Unreachable,
)
from games.outbound.carriers.smtp import SmtpCarrier
from games.text.servers import Security
from tests.support.certificates import Certificate
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD
from tests.support.sink import Sink

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

EMAIL = emails.new_email(ALICE, "play+tag@duet.test", "Hello", ".\nHi\n", "<p>Hi</p>", {})
CAP = "550 5.4.5 Daily user sending limit exceeded."
Sent, Failed, Waiting = Outbound.State.SENT, Outbound.State.FAILED, Outbound.State.WAITING


class Guard(Sink):
    """A sink that wants a login, and can refuse a mail at MAIL or after DATA."""

    def __init__(self, password="pässword", **options):
        super().__init__(authenticator=self.check, auth_require_tls=False, **options)
        self.server = replace(self.server, user="play", password=password)
        self.password, self.logins = password, set()
        self.at_mail = self.at_data = None

    def check(self, server, session, envelope, mechanism, given):
        self.logins.add(session.peer)
        return AuthResult(success=given.password == self.password.encode(), handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if refusal := self.at_mail if session.authenticated else "530 5.7.0 Log in first":
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        return self.at_data or await super().handle_DATA(server, session, envelope)


@pytest.fixture
def sink():
    with Guard("password") as server:
        yield server


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return Certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture(params=[Security.TLS, Security.STARTTLS])
def secure(request, certificate):
    context = certificate.server_context()
    starttls = {"tls_context": context, "require_starttls": True}
    with Guard(**{"ssl_context": context} if request.param is Security.TLS else starttls) as sink:
        sink.server = replace(sink.server, security=request.param)
        yield sink


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def send(server):
    with closing(SmtpCarrier(server)) as carrier:
        carrier.send(EMAIL)


def first_mails():
    return Outbound.objects.exclude(kind=Kind.REMINDER)


def states():
    return dict(first_mails().values_list("player__email", "state"))


def test_mail_goes_over_tls_after_a_login(secure, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate.path))
    send(secure.server)
    (mail,) = secure.inbox[ALICE]
    assert (mail.text, mail.return_path) == (EMAIL.body, emails.reply_address_of(EMAIL))


def test_no_password_goes_to_a_server_with_an_untrusted_certificate(secure):
    with pytest.raises(Unreachable, match="CERTIFICATE_VERIFY_FAILED"):
        send(secure.server)
    assert not secure.logins


def test_no_password_goes_to_a_server_that_does_not_offer_starttls(sink):
    with pytest.raises(Unreachable, match="STARTTLS"):
        send(replace(sink.server, security=Security.STARTTLS))
    assert not sink.logins


@pytest.mark.parametrize("password", ["hunter2", "hünter2"])
def test_a_wrong_password_is_a_pause_that_does_not_repeat_it(sink, password):
    with pytest.raises(Paused, match="refused the login: 535") as caught:
        send(replace(sink.server, password=password))
    assert "nter2" not in str(caught.value)


def test_one_connection_carries_many_mails(office, sink):
    office.game()
    office.game(a=[CAROL], b=[DAVE])
    assert len(office.inbox) == 4
    assert len(sink.sessions) == len(sink.logins) == 1


def test_a_dropped_connection_is_replaced_without_a_failure(office, sink):
    office.game()
    sink.stop()
    sink.start()
    office.game(a=[CAROL], b=[DAVE])
    assert set(first_mails().values_list("state", "tries")) == {(Sent, 0)}


@pytest.mark.parametrize(
    ("refusal", "state", "bounces"),
    [
        ("550 5.1.1 No such user", Outbound.State.BOUNCED, 1),
        ("554 5.7.1 Refused by policy", Waiting, 0),
        ("552 5.3.4 Message too large", Failed, 0),
        ("450 4.2.0 Greylisted", Waiting, 0),
    ],
)
def test_one_bad_recipient_holds_up_nobody(office, sink, refusal, state, bounces):
    sink.refusals[ALICE] = refusal
    office.game(a=[ALICE, CAROL], b=[BOB, DAVE])
    assert states() == {ALICE: state, BOB: Sent, CAROL: Sent, DAVE: Sent}
    assert Player.objects.get(email=ALICE).bounces == bounces
    assert len(sink.logins) == 1


@pytest.mark.parametrize("trouble", ["login", "MAIL", "RCPT", "DATA"])
def test_a_failed_login_or_a_cap_is_a_pause_however_long_it_lasts(office, sink, clock, trouble):
    sink.password = "changed" if trouble == "login" else sink.password
    sink.at_mail = CAP if trouble == "MAIL" else None
    sink.refusals = dict.fromkeys([ALICE, BOB], CAP) if trouble == "RCPT" else {}
    sink.at_data = CAP if trouble == "DATA" else None
    office.game()
    for _ in range(4):
        clock.shift(timedelta(days=3))
        office.work()
    assert states() == {ALICE: Waiting, BOB: Waiting}

    sink.password, sink.at_mail, sink.refusals, sink.at_data = "password", None, {}, None
    clock.shift(timedelta(hours=1))
    office.work()
    assert states() == {ALICE: Sent, BOB: Sent}
    assert not Player.objects.filter(bounces__gt=0).exists()


def test_a_long_queue_does_not_hammer_a_failed_login(office, sink, clock, settings):
    sink.password = "changed"
    for number in range(10):
        office.game(a=[f"a{number}@example.org"], b=[f"b{number}@example.org"])
    for _ in range(15):
        clock.shift(settings.DUET_SWEEP)
        office.work()
    assert len(sink.logins) <= 5  # after 0, 1, 3, 7 and 15 sweeps


def test_retries_wait_one_two_four_sweeps_and_end_after_five_days(office, sink, clock, settings):
    sink.refusals[ALICE] = "451 4.3.0 Try later"
    office.game()
    mail, began, waits = first_mails().get(to=ALICE), timezone.now(), []
    while mail.wake_at:
        waits.append((mail.wake_at - timezone.now()) / settings.DUET_SWEEP)
        clock.move_to(mail.wake_at)
        office.work()
        mail.refresh_from_db()
    assert waits[:9] == [1, 2, 4, 8, 16, 32, 64, 120, 120]
    assert timedelta(days=5) <= timezone.now() - began <= timedelta(days=5, hours=1)
    assert (mail.state, mail.player.bounces) == (Failed, 0)


def test_mail_waits_for_a_server_that_is_down(office, sink, clock, settings):
    sink.stop()
    office.game()
    sink.start()
    clock.shift(settings.DUET_SWEEP)
    office.work()
    assert [len(office.inbox[player]) for player in (ALICE, BOB)] == [1, 1]


@pytest.mark.parametrize("smtputf8", [True, False])
def test_an_address_beyond_ascii_plays_if_the_server_can_carry_it(office, sink, settings, smtputf8):
    with Sink(enable_SMTPUTF8=smtputf8) as relay:
        settings.EMAIL_URL = relay.server
        game = office.game(SALAD, b=["jörg@straße.example"])
        address = "jörg@xn--strae-oqa.example"
        assert states() == {ALICE: Sent, address: Sent if smtputf8 else Failed}
        for turn in list(relay.inbox[address]):
            assert f"To: {address}\r\n".encode() in turn.raw
            office.send(f"From: jörg@straße.example\nTo: {turn.reply_to}\n\nranch\n".encode())
    assert office.played(game, 1) == ("RANCH" if smtputf8 else "")
    assert smtputf8 or "lacks SMTPUTF8" in first_mails().get(to=address).error
