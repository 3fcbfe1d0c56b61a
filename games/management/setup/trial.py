"""Tries a mailbox as `duet serve` will use it: the logins, and mail that goes out and back."""

import ssl
import time
from collections.abc import Iterator
from contextlib import closing

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError

from games.inbound import mime, reply_tokens
from games.management.doctor import probe
from games.management.doctor.findings import cause
from games.management.setup import answers
from games.outbound.carriers.failures import LoginFailed, Undelivered
from games.outbound.carriers.smtp import SmtpCarrier
from games.text import addresses
from games.text.servers import MailServer
from games.transports.mailbox import session

LAG = 10  # seconds by which the mail to a plus address may trail the plain one
_PAUSE = 1  # seconds between looks


class TrialFailed(Exception):
    """Its text names the cause, and what to do."""


class WrongLogin(TrialFailed):
    """The server is there, and does not accept the user and password."""


def log_in(protocol: str, places: list[str], logins: list[tuple[str, str]]) -> str:
    """The URL of the first place that answers, with the first user and password that it takes."""
    failures: list[TrialFailed] = []
    for place in places:
        for login in logins:
            url = answers.url(place, *login)
            try:
                _log_in(protocol, answers.server(url, protocol))
            except WrongLogin:
                if login == logins[-1]:
                    raise
            except TrialFailed as failure:
                failures.append(failure)
                break
            else:
                return url
    raise failures[0]


def _log_in(protocol: str, server: MailServer) -> None:
    try:
        if protocol == "imap":
            with session.logged_in(server) as client:
                client.select_folder(session.INBOX, readonly=True)
        else:
            with closing(SmtpCarrier(server)) as carrier:
                carrier.connect()
    except session.LoginRefused as refusal:
        raise WrongLogin(f"{server} refused the login: {cause(refusal)}") from None
    except LoginFailed as refusal:
        raise WrongLogin(cause(refusal)) from None
    except (Undelivered, OSError, IMAPClientError, UnicodeError) as problem:
        reason = problem.__cause__ or problem
        if isinstance(reason, ssl.SSLCertVerificationError):
            remedy = (
                "Give the name that is on the server's certificate. For a private authority,"
                " point the variable SSL_CERT_FILE at its certificate."
            )
        elif isinstance(reason, ssl.SSLError):
            remedy = f"If that port uses STARTTLS, write {protocol}+tls://{server}"
        else:
            remedy = "Check the server's name and port, and that no firewall blocks that port."
        raise TrialFailed(f"{server} cannot be used: {cause(reason)} {remedy}") from None


def round_trip(
    imap: MailServer, smtp: MailServer, address: str, plus: bool, patience: float
) -> bool:
    """Whether plus addresses work, if `plus` has them tried. Fails if no mail comes back at all."""
    plain, tagged = addresses.new_token(), addresses.new_token()
    mails = {tagged: addresses.tagged(address, tagged)} if plus else {}
    try:
        with session.logged_in(imap) as client:
            folders = [session.INBOX, *session.spam_folders(client)]
            seen = {folder: max(_numbers(client, folder, "*"), default=0) for folder in folders}
            sent, back = _send(smtp, mails | {plain: address}), set[str]()
            deadline = time.monotonic() + patience
            while True:
                back |= sent.intersection(_new_tokens(client, seen, address))
                if plain in back:
                    deadline = min(deadline, time.monotonic() + LAG)
                if tagged in back or back == sent or time.monotonic() > deadline:
                    break
                time.sleep(_PAUSE)
    except (OSError, IMAPClientError, session.LoginRefused) as problem:
        raise TrialFailed(f"{imap} broke off: {cause(problem)} Try again.") from None
    if not back:
        raise TrialFailed(
            f"The test mail was not back within {patience:g} s. Check that mail to {address} lands"
            " in this mailbox, and that no filter moves it. If it is only slow, raise --wait."
        )
    return tagged in back


def _send(server: MailServer, mails: dict[str, str]) -> set[str]:
    """The tokens of the mails that the server took."""
    sent, refusal = set(), ""
    with closing(SmtpCarrier(server)) as carrier:
        for token, recipient in mails.items():
            try:
                carrier.send(probe.new_email(recipient, token))
                sent.add(token)
            except Undelivered as failure:
                refusal = cause(failure)
    if not sent:
        raise TrialFailed(
            f"{server} refused the test mail: {refusal} Check that this account may send as the"
            " mailbox's address. A new account may have to be verified in its webmail first."
        )
    return sent


def _numbers(client: IMAPClient, folder: str, span: str) -> list[int]:
    filled = client.select_folder(folder, readonly=True)[b"EXISTS"]
    return [int(uid) for uid in client.search(["UID", span])] if filled else []


def _new_tokens(client: IMAPClient, seen: dict[str, int], author: str) -> Iterator[str]:
    """A bounce may carry a token too, but does not have our address as its author."""
    for folder, last in seen.items():
        new = [uid for uid in _numbers(client, folder, f"{last + 1}:*") if uid > last]
        for uid, parts in client.fetch(new, ["BODY.PEEK[HEADER]"]).items():
            seen[folder] = max(seen[folder], uid)
            head = mime.parse_headers(parts.get(b"BODY[HEADER]") or b"")
            if any(address.lower() == author for _, address in mime.people(head, "from")):
                yield reply_tokens.find(head)
