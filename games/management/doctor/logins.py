"""Whether the mailbox and the way out let us in."""

from collections.abc import Iterator
from contextlib import closing

from django.conf import settings

from games.management.doctor.findings import Finding, cause, fault, note, ok
from games.outbound.carriers.base import NO_MAIL_GOES_OUT, Paused, Undelivered
from games.outbound.carriers.choice import NO_WAY_OUT
from games.outbound.carriers.smtp import SmtpCarrier
from games.servers import MailServer
from games.text import listed

_PASSWORD = "Check the user and password in {}. Most mailboxes need an app password."
_PLACE = "Check the host and port in {}, and that no firewall blocks that port."
_CERTIFICATE = (
    "Give {} the host name that is on the server's certificate."
    " For a private authority, point the variable SSL_CERT_FILE at its certificate."
)
_PROVIDER_NEEDS = {
    "amazon_ses": "ANYMAIL_AMAZON_SES_CLIENT_PARAMS (region and keys)",
    "mailgun": "ANYMAIL_MAILGUN_API_KEY (and, in the EU, ANYMAIL_MAILGUN_API_URL)",
    "postmark": "ANYMAIL_POSTMARK_SERVER_TOKEN",
}


def mailbox(server: MailServer) -> Iterator[Finding]:
    from games.transports.mailbox import session

    try:
        with session.logged_in(server) as client:
            client.select_folder(session.INBOX, readonly=True)
            spam, idle = session.spam_folders(client), client.has_capability("IDLE")
    except session.LoginRefused as refusal:
        yield fault(f"{server} refused the login: {cause(refusal)}", _PASSWORD.format("IMAP_URL"))
    except Exception as problem:
        yield fault(f"{server} cannot be read: {cause(problem)}", _reach(problem, "IMAP_URL"))
    else:
        how = "as it arrives" if idle else "every sweep"
        yield ok(f"Mail is collected from {listed([session.INBOX, *spam])} {how}.")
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
    if settings.DUET_PROVIDER and not settings.EMAIL_URL:
        return (
            f"Check {_PROVIDER_NEEDS[settings.DUET_PROVIDER]}, and that the provider has verified"
            f" the domain of {settings.DUET_ADDRESS} and lets the account send."
        )
    if "refused the login" in str(failure):
        return _PASSWORD.format("EMAIL_URL")
    if isinstance(failure, Paused) or not str(failure).startswith(NO_MAIL_GOES_OUT):
        return (
            f"Check that EMAIL_URL's account may send as {settings.DUET_ADDRESS}, that this address"
            " and its plus forms take mail, and that no sending cap has been reached."
        )
    return _reach(failure, "EMAIL_URL")


def _reach(problem: Exception, setting: str) -> str:
    return (_CERTIFICATE if "CERTIFICATE" in str(problem) else _PLACE).format(setting)
