"""Sends over one SMTP connection, kept open between mails."""

import re
import smtplib
import ssl
from contextlib import suppress

from django.conf import settings

from games.outbound import links, mime
from games.outbound.carriers.base import (
    Bounced,
    Deferred,
    Paused,
    Rejected,
    Undelivered,
    Unreachable,
)
from games.outbound.post import Post
from games.servers import MailServer, Security

TIMEOUT = 30  # seconds
_FULL_MAILBOX = re.compile(r"\b[45]\.2\.2\b|mailbox (is )?full|over.?quota", re.IGNORECASE)
# Our account is at fault, whatever the reply's class: Gmail's daily cap is a 550.
_OUR_ACCOUNT = re.compile(
    r"\b5\.4\.5\b|\b5\.1\.[78]\b|daily|per (day|hour)|sending (limit|quota|rate)|quota ?exceeded"
    r"|too many (messages|e?mails)|authenticat|relay(ing)? (access )?(denied|not)|unable to relay"
    r"|sender address",
    re.IGNORECASE,
)
_POLICY = re.compile(r"\b5\.[3-7]\.\d|spam|blocked|b[l]?[ao]cklist|policy", re.IGNORECASE)


class SmtpCarrier:
    def __init__(self, server: MailServer) -> None:
        self._server = server
        self._connection: smtplib.SMTP | None = None

    def send(self, post: Post) -> None:
        raw = mime.as_bytes(post)
        # The token in the return path traces a bounce. A mailbox may send only as itself.
        return_path = settings.DUET_ADDRESS if settings.IMAP_URL else post.reply_to
        try:
            connection = self._begin(return_path)
            _expect(*connection.rcpt(post.to), about_recipient=True)
            _expect(*connection.data(raw))
        except smtplib.SMTPResponseException as refusal:
            self.close()
            raise _failure(refusal.smtp_code, refusal.smtp_error) from None
        except OSError as problem:
            self.close()
            raise Deferred(f"the connection to {self._server} broke: {problem}") from None
        except Undelivered:
            self._reset()
            raise

    def connect(self) -> smtplib.SMTP:
        """A new connection, logged in."""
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
            if server.user:
                self._connection.login(server.user, server.password)
        except (smtplib.SMTPAuthenticationError, UnicodeError) as refusal:
            self.close()
            raise Paused(f"{server} refused the login: {refusal}") from None
        except OSError as problem:
            self.close()
            raise Unreachable(f"cannot send through {server}: {problem}") from None
        return self._connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _begin(self, return_path: str) -> smtplib.SMTP:
        """Starts a mail, on a new connection if the server has dropped the old one."""
        if self._connection:
            with suppress(OSError):
                if self._connection.mail(return_path)[0] == 250:
                    return self._connection
        connection = self.connect()
        code, text = connection.mail(return_path)
        if code != 250:
            raise Paused(f"{self._server} refused our address: {_said(code, text)}")
        return connection

    def _reset(self) -> None:
        try:
            if self._connection:
                self._connection.rset()
        except OSError:
            self.close()


def _expect(code: int, text: bytes, *, about_recipient: bool = False) -> None:
    if code not in (250, 251):
        raise _failure(code, text, about_recipient)


def _failure(code: int, text: bytes | str, about_recipient: bool = False) -> Undelivered:
    said = _said(code, text)
    wording = re.sub(r"[^\s@]{1,64}@\S+", "", said)  # an address may hold any word
    if _FULL_MAILBOX.search(wording):
        return Deferred(said)
    if code == 530 or _OUR_ACCOUNT.search(wording):
        # At RCPT the cause may lie with this recipient alone, who must not hold up the rest.
        return Deferred(said) if about_recipient else Paused(said)
    if code < 500:
        return Deferred(said)
    no_such_address = re.search(r"\b5\.1\.\d", wording) or (
        about_recipient and not _POLICY.search(wording)
    )
    return Bounced(said) if no_such_address else Rejected(said)


def _said(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"[:1000]
