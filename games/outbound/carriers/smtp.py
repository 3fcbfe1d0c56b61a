"""Sends over one SMTP connection, kept open between mails."""

import smtplib
import ssl
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

from games.outbound import emails, links
from games.outbound.carriers.failures import (
    Deferred,
    LoginFailed,
    Paused,
    Rejected,
    Undelivered,
    Unreachable,
    failure,
    failure_after_data,
    said,
)
from games.text.servers import MailServer, Security

TIMEOUT, QUIT_TIMEOUT = 30, 1  # seconds
# RFC 5321 §4.5.3.2. Giving up on the final answer too soon delivers the mail twice.
RECIPIENT_TIMEOUT, DATA_TIMEOUT = 300, 600


class SmtpCarrier:
    def __init__(self, server: MailServer) -> None:
        self._server = server
        self._connection: smtplib.SMTP | None = None

    def send(self, email: EmailMultiAlternatives, label: str = "") -> None:
        raw = emails.as_bytes(email)
        try:
            connection = self._begin(return_path_of(email), email.to[0])
            _allow(connection, RECIPIENT_TIMEOUT)
            _expect(*connection.docmd("RCPT", f"TO:<{email.to[0]}>"), failure)
            _allow(connection, DATA_TIMEOUT)
            _expect(*connection.data(raw), failure_after_data)
        except smtplib.SMTPResponseException as refusal:
            self.close()
            raise failure_after_data(refusal.smtp_code, refusal.smtp_error) from None
        except OSError as problem:
            self.close()
            raise Deferred(f"the connection to {self._server} broke: {problem}") from None
        except Undelivered:
            self._reset()
            raise

    def connect(self) -> smtplib.SMTP:
        self.close()
        server, name = self._server, links.domain()
        try:
            if server.security is Security.TLS:
                context = ssl.create_default_context()
                self._connection = smtplib.SMTP_SSL(
                    server.host, server.port, name, timeout=TIMEOUT, context=context
                )
            else:
                self._connection = smtplib.SMTP(server.host, server.port, name, TIMEOUT)
            if server.security is Security.STARTTLS:
                self._connection.starttls(context=ssl.create_default_context())
            self._connection.ehlo_or_helo_if_needed()
            self._connection.command_encoding = "utf-8"
            if server.user:
                self._log_in(self._connection)
        except (OSError, UnicodeError) as problem:
            self.close()
            raise Unreachable(f"cannot send through {server}: {problem}") from problem
        return self._connection

    def close(self) -> None:
        if self._connection:
            with suppress(OSError):  # we do not wait for the answer, which may never come
                _allow(self._connection, QUIT_TIMEOUT)
                self._connection.putcmd("QUIT")
            self._connection.close()
            self._connection = None

    def _log_in(self, connection: smtplib.SMTP) -> None:
        user, password = self._server.user, self._server.password
        try:
            if (user + password).isascii():
                connection.login(user, password)
            else:  # which smtplib cannot encode
                proof = b64encode(f"\0{user}\0{password}".encode()).decode()
                code, text = connection.docmd("AUTH", f"PLAIN {proof}")
                if code != 235:
                    raise smtplib.SMTPAuthenticationError(code, text)
        except smtplib.SMTPResponseException as refusal:
            raise self._refused(refusal.smtp_code, refusal.smtp_error) from None
        except smtplib.SMTPException as problem:  # some servers hang up on a wrong password
            raise self._refused(535, str(problem)) from None

    def _refused(self, code: int, text: bytes | str) -> Unreachable:
        self.close()
        kind = LoginFailed if code >= 500 else Unreachable
        return kind(f"{self._server} refused the login: {said(code, text)}")

    def _begin(self, return_path: str, to: str) -> smtplib.SMTP:
        """Starts a mail, on a new connection if the server has dropped the old one."""
        if self._connection:
            with suppress(OSError):
                if _start_mail(self._connection, return_path, to)[0] == 250:
                    return self._connection
        connection = self.connect()
        code, text = _start_mail(connection, return_path, to)
        if code != 250:
            self.close()
            lasting = code >= 500 or isinstance(failure(code, text), Paused)
            kind = Paused if lasting else Unreachable
            raise kind(f"{self._server} refused our address: {said(code, text)}")
        return connection

    def _reset(self) -> None:
        try:
            if self._connection:
                _allow(self._connection, TIMEOUT)
                self._connection.rset()
        except OSError:
            self.close()


def return_path_of(email: EmailMultiAlternatives) -> str:
    """The token in it traces a bounce. An ordinary mailbox may send only as itself."""
    return str(settings.DUET_ADDRESS) if settings.IMAP_URL else emails.reply_address_of(email)


def _start_mail(connection: smtplib.SMTP, return_path: str, to: str) -> tuple[int, bytes]:
    international = not (return_path + to).isascii()
    if international and not connection.has_extn("smtputf8"):
        raise Rejected("the outgoing server lacks SMTPUTF8, which this address needs")
    _allow(connection, TIMEOUT)
    return connection.docmd("MAIL", f"FROM:<{return_path}>{' SMTPUTF8' * international}")


def _allow(connection: smtplib.SMTP, seconds: float) -> None:
    if connection.sock:
        connection.sock.settimeout(seconds)


def _expect(code: int, text: bytes, otherwise: Callable[[int, bytes], Undelivered]) -> None:
    if code not in (250, 251):
        raise otherwise(code, text)
