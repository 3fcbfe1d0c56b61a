"""Whether mail moves: the logins work, none is stuck, and a test mail goes out and comes back."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.management.doctor.findings import Finding, cause, fault, note, ok
from games.management.doctor.probe import Probe
from games.models import MailboxCursor, Outbound, Pause, Player, Silence
from games.outbound import links
from games.outbound.carriers.carrier import NO_WAY_OUT, open_carrier
from games.outbound.carriers.failures import (
    LoginFailed,
    MailboxFull,
    Paused,
    Undelivered,
    Unreachable,
)
from games.outbound.carriers.smtp import SmtpCarrier
from games.text import counted, listed, servers
from games.text.providers import PROVIDERS
from games.text.servers import MailServer
from games.text.strings import in_words
from games.workers import health

CLOCK_SLACK = 300  # seconds
_PASSWORD = "Check the user and password in {}. Most mailboxes need an app password."
_PLACE = "Check the host and port in {}, and that no firewall blocks that port."
_CERTIFICATE = (
    "Give {} the host name that is on the server's certificate."
    " For a private authority, point the variable SSL_CERT_FILE at its certificate."
)
_EMPTY_IT = "Delete old mail from it, the sent folder and the bin included."
_NO_WORKER = "Start `duet serve` or, with REDIS_URL, Redis and a worker. Read their logs."


def mailbox(server: MailServer) -> Iterator[Finding]:
    from games.transports.mailbox import session

    try:
        with session.logged_in(server) as client:
            client.select_folder(session.INBOX, readonly=True)
            spam, idle = session.spam_folders(client), client.has_capability("IDLE")
            full = session.is_full(client)
    except session.LoginRefused as refusal:
        yield fault(f"{server} refused the login: {cause(refusal)}", _PASSWORD.format("IMAP_URL"))
    except Exception as problem:
        yield fault(f"{server} cannot be read: {cause(problem)}", _reach(problem, "IMAP_URL"))
    else:
        how = "as it arrives" if idle else "every sweep"
        yield ok(f"Mail is collected from {listed([session.INBOX, *spam])} {how}.")
        if full:
            yield fault("The mailbox is full, so replies are turned away.", _EMPTY_IT)
        if not spam:
            yield note("No spam folder was found.", "If there is one, name it Spam or Junk.")


def way_out() -> Iterator[Finding]:
    try:
        if server := settings.EMAIL_URL:
            with closing(SmtpCarrier(server)) as carrier:
                carrier.connect()
            yield ok(f"{server} {'accepts the login' if server.user else 'answers'}.")
        elif settings.DUET_PROVIDER:
            from games.outbound.carriers.provider import ProviderCarrier

            with closing(ProviderCarrier(settings.DUET_PROVIDER)) as provider:
                provider.connect()
            yield ok(f"{settings.DUET_PROVIDER} is set up. The round trip tests its key.")
        elif settings.DUET_PRACTICE:
            yield ok(f"Mail goes to the practice mailbox, at {settings.DUET_URL}/practice/")
        else:
            yield fault("There is none.", NO_WAY_OUT)
    except Undelivered as failure:
        yield fault(cause(failure), sending_remedy(failure))


def sending_remedy(failure: Undelivered) -> str:
    if isinstance(failure, MailboxFull):
        return f"The mailbox of {settings.DUET_ADDRESS} is full. {_EMPTY_IT}"
    if settings.DUET_PROVIDER and not settings.EMAIL_URL:
        provider = PROVIDERS[settings.DUET_PROVIDER]
        needs = listed([f"ANYMAIL_{name}" for name in provider.sending])
        hint = f" ({provider.hint})" if provider.hint else ""
        return (
            f"Check {needs}{hint}, and that the provider has verified"
            f" the domain of {settings.DUET_ADDRESS} and lets the account send."
        )
    if isinstance(failure, LoginFailed):
        return _PASSWORD.format("EMAIL_URL")
    if isinstance(failure, Paused) or not isinstance(failure, Unreachable):
        return (
            f"Check that EMAIL_URL's account may send as {settings.DUET_ADDRESS}, that this address"
            " and its plus forms take mail, and that no sending cap has been reached."
        )
    return _reach(failure.__cause__, "EMAIL_URL")


def _reach(problem: BaseException | None, setting: str) -> str:
    untrusted = isinstance(problem, ssl.SSLCertVerificationError)
    return (_CERTIFICATE if untrusted else _PLACE).format(setting)


def backlog() -> Iterator[Finding]:
    gauges = health.gauges()
    for name in ("unread", "unsent"):
        if not (gauge := gauges[name]).ok:
            yield fault(f"Still {name}: {_how_much(gauge)}.", _NO_WORKER)
    if (failing := gauges["failing"]).late:
        errors = health.retrying().order_by("-id").values_list("error", flat=True)
        text = f"Being retried: {_how_much(failing)}. The latest error is: {errors.first()}"
        if failing.ok:
            yield note(text)
        else:
            yield fault(text, "Mend the way out. The mail then goes by itself, within an hour.")
    elif pause := Pause.current():
        yield note(f"All mail is paused, and will be tried again: {pause.reason}")
    if not (blocked := gauges["blocked"]).ok:
        yield fault(
            f"{counted(blocked.late, 'mail')} got blocked in the last day. The latest error is:"
            f" {health.blocked().latest('blocked_at').error}",
            f"Check the SPF, DKIM and DMARC records of {links.domain()}, whether the outgoing"
            " server is on a block list, and whether the account is still a trial or a sandbox.",
        )
    if suppressed := Player.objects.filter(silence=Silence.SUPPRESSED).order_by("email")[:10]:
        yield note(
            f"The provider will not write to {listed(player.email for player in suppressed)}.",
            "If they want mail, take them off the provider's suppression list.",
        )
    if "mailbox" in gauges and not gauges["mailbox"].ok:
        yield fault(
            "The mailbox has not been looked in lately.",
            "Restart `duet serve` with this IMAP_URL, and read its log.",
        )
    skipped = sum(map(len, MailboxCursor.objects.values_list("skipped", flat=True)))
    if skipped:
        yield note(
            f"The mailbox does not hand over {counted(skipped, 'mail')}. The rest is being read.",
            "We keep asking. A mail that is damaged can be deleted from the mailbox.",
        )
    real = Outbound.objects.filter(wake_at__isnull=False, player__practice=False)
    if settings.DUET_PRACTICE and real.filter(due_at__lte=timezone.now()).exists():
        yield fault("Mail to real players is waiting, and this is a practice server.", NO_WAY_OUT)
    if not (Pause.current() or any(gauge.late for gauge in gauges.values())):
        yield ok("None is stuck.")


def round_trip(patience: float) -> Iterator[Finding]:
    with Probe() as probe:
        try:
            _send(probe)
        except Undelivered as failure:
            yield fault(f"The test mail was refused. {cause(failure)}", sending_remedy(failure))
        except OSError as problem:
            yield fault(
                f"The listener did not take the test mail: {cause(problem)}",
                "Restart `duet serve` with the same DUET_SMTP and DUET_ADDRESS.",
            )
        else:
            if not probe.is_back(patience):
                yield fault(f"The test mail was not back within {patience:g} s.", _way_in_remedy())
            elif _stays_here():
                yield ok("The listener took a test mail. No real mail was sent.")
            else:
                yield ok(f"A test mail to {settings.DUET_ADDRESS} went out and came back.")
                yield from _clock(probe.arrived_by_their_clock(), patience)


def _clock(theirs: datetime | None, patience: float) -> Iterator[Finding]:
    ahead = (timezone.now() - theirs).total_seconds() if theirs else 0
    if abs(ahead) > CLOCK_SLACK + patience:
        gap = in_words(timedelta(minutes=round(abs(ahead) / 60)))
        how = f"{gap} {'fast' if ahead > 0 else 'slow'}"
        yield fault(
            f"This machine's clock is {how}, by the time that the mail server gave the test mail.",
            "Set the clock, and turn on its automatic setting (NTP). No restart is needed.",
        )


def _stays_here() -> bool:
    """Whether the test mail goes straight to our listener, as it must for play@localhost."""
    return bool(settings.DUET_PRACTICE) or (
        servers.is_loopback(links.domain()) and not (settings.IMAP_URL or settings.DUET_PROVIDER)
    )


def _send(probe: Probe) -> None:
    if _stays_here():
        host, _, port = servers.authority(*settings.DUET_SMTP).rpartition(":")
        with smtplib.SMTP(host.strip("[]"), int(port), links.domain(), timeout=30) as listener:
            listener.sendmail(settings.DUET_ADDRESS, probe.email.to, probe.raw)
    else:
        with closing(open_carrier()) as carrier:
            carrier.send(probe.email)


def _way_in_remedy() -> str:
    if settings.IMAP_URL:
        remedy = (
            "Check that mail to DUET_ADDRESS lands in this mailbox, and that no filter moves it."
        )
        if settings.DUET_PLUS_ADDRESSES:
            remedy += " If the mailbox has no plus addresses, set DUET_PLUS_ADDRESSES=no."
    elif settings.DUET_PROVIDER and "inbound" in PROVIDERS[settings.DUET_PROVIDER].webhooks:
        remedy = (
            f"Check the MX record of {links.domain()}, and that the provider posts its mail, with"
            f" its secret, to {settings.DUET_URL}/webhooks/{settings.DUET_PROVIDER}"
            f"/{'inbound_mime' if settings.DUET_PROVIDER == 'mailgun' else 'inbound'}."
        )
    else:
        remedy = (
            f"Have the mail server of {links.domain()} pass mail for {settings.DUET_ADDRESS} and"
            f" its plus forms to {servers.authority(*settings.DUET_SMTP)}, or set IMAP_URL."
        )
    return f"{remedy} If the route is only slow, raise --wait."


def _how_much(gauge: health.Gauge) -> str:
    return (
        f"{counted(gauge.late, 'mail')}, for up to {counted((gauge.seconds or 0) // 60, 'minute')}"
    )
