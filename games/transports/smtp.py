"""The SMTP listener. It says 250 only once a mail is stored."""

import asyncio
import gc
import logging
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from aiosmtpd.smtp import SMTP, Envelope, Session
from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from games.inbound import reply_tokens
from games.inbound.store import store
from games.outbound import links
from games.text import megabytes
from games.transports import crowding
from games.transports.crowding import LARGE
from games.workers.jobs import wake

log = logging.getLogger(__name__)

MOST_CONNECTIONS = 100
MOST_RECIPIENTS = 20
LONGEST_STALL = 5.0  # seconds of silence, after which a large mail gives way to another
# aiosmtpd keeps an object for each line of a mail, so a line is counted as this many bytes.
BYTES_PER_LINE = 60
# A mail whose size was not declared counts as large sooner, so that less is held of one refused.
LARGE_IF_UNDECLARED = 64 * 1024
_END_OF_MAIL = b"\r\n.\r\n"
_NO_ROOM = "4.3.1 One large mail is taken at a time; please try again later"


def listen(listener: socket.socket, stopping: threading.Event) -> None:
    # Connections inherit this. Without it, the lines of a reply to EHLO wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    asyncio.run(_serve(listener, stopping))


async def _serve(listener: socket.socket, stopping: threading.Event) -> None:
    with ThreadPoolExecutor(1, "store") as small_mail_thread:
        connect = partial(_Connection, _Handler(small_mail_thread), set())
        server = await asyncio.get_running_loop().create_server(connect, sock=listener)
        await asyncio.to_thread(stopping.wait)
        server.close()


class _Handler:
    """aiosmtpd's hooks. They check the size themselves, so that a refusal names the limit."""

    def __init__(self, small_mail_thread: ThreadPoolExecutor) -> None:
        self._small_mail_thread = small_mail_thread
        # The next large mail is not let in while a worker has the last one in memory.
        self.large_mail_read: asyncio.Future[None] = asyncio.Future()
        self.large_mail_read.set_result(None)

    async def handle_EHLO(
        self, server: SMTP, session: Session, envelope: Envelope, hostname: str, lines: list[str]
    ) -> list[str]:
        session.host_name = hostname
        return [lines[0], f"250-SIZE {settings.DUET_MAX_SIZE}", *lines[1:]]

    async def handle_MAIL(
        self,
        server: "_Connection",
        session: Session,
        envelope: Envelope,
        address: str,
        options: list[str],
    ) -> str:
        server.reset_count()
        sizes = (option.removeprefix("SIZE=") for option in options)
        declared = max((int(size) for size in sizes if size.isdecimal()), default=0)
        if declared > settings.DUET_MAX_SIZE:
            return _too_large()
        if declared > LARGE or (server.has_sent_large_mail and not declared):
            await asyncio.wait([self.large_mail_read])
        if declared > LARGE and not server.claim_room_for_large_mail():
            return f"452 {_NO_ROOM}"
        server.large_from = LARGE if declared else LARGE_IF_UNDECLARED
        envelope.mail_from = address
        return "250 OK"

    async def handle_RSET(self, server: "_Connection", session: Session, envelope: Envelope) -> str:
        server.reset_count()
        return "250 OK"

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        postmaster = address.lower() in ("postmaster", f"postmaster@{links.domain()}")
        if not (postmaster or reply_tokens.is_ours(address)):
            return f"550 5.1.1 No such address here: the game is at {settings.DUET_ADDRESS}"
        if len(envelope.rcpt_tos) >= MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: "_Connection", session: Session, envelope: Envelope) -> str:
        server.is_storing = True
        try:
            if len(envelope.original_content or b"") > settings.DUET_MAX_SIZE:
                return _too_large()
            server.has_sent_large_mail = server.has_large_mail
            if server.has_large_mail:
                storing = crowding.one_large_mail_at_a_time(partial(_store, envelope))
                reading = crowding.one_large_mail_at_a_time(crowding.wait_until_large_mail_is_read)
                self.large_mail_read = asyncio.wrap_future(reading)
            else:
                storing = self._small_mail_thread.submit(_store, envelope)
            await asyncio.wrap_future(storing)
        except Exception as problem:  # if it were raised, aiosmtpd would keep the envelope
            return await self.handle_exception(problem)
        finally:
            server.is_storing = False
            server.reset_count()
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        """The default answer is 500, after which the sender would give the mail up."""
        log.error("A mail was not stored, and its sender will try again: %s", type(error).__name__)
        return "451 4.3.0 The mail cannot be stored now; please try again later"


def _too_large() -> str:
    most = megabytes(settings.DUET_MAX_SIZE)
    return f"552 5.3.4 The mail is over the size limit of {most}; send it without attachments"


def _store(envelope: Envelope) -> None:
    raw, null_sender = envelope.original_content or b"", envelope.mail_from in ("", "<>")
    for recipient in dict.fromkeys(envelope.rcpt_tos):
        try:
            stored = store(raw, recipient, null_sender=null_sender)
        except (DatabaseError, InterfaceError):
            connection.close()  # it may have been cut while idle, so a new one gets a try
            stored = store(raw, recipient, null_sender=null_sender)
        if stored:
            wake(stored)


class _Connection(SMTP):
    """aiosmtpd holds a mail in memory as it arrives, and has no hook until the mail ends.

    So asyncio's protocol callbacks count what is passed on to it, and turn away what does not fit.
    """

    event_handler: _Handler

    def __init__(self, handler: _Handler, connections: set["_Connection"]) -> None:
        self.line_length_limit = 2 * settings.DUET_MAX_SIZE  # mail apps do send very long lines
        super().__init__(
            handler,
            data_size_limit=None,
            enable_SMTPUTF8=True,
            hostname=links.domain(),
            ident="Duet by Mail",
        )
        self.is_storing = self.has_sent_large_mail = False
        self.large_from = LARGE
        self._connections = connections
        self._refusal, self._last_bytes = "", b""
        self.reset_count()

    def reset_count(self) -> None:
        self.has_large_mail = False
        self.last_heard = time.monotonic()
        self._bytes = self._lines = 0

    def claim_room_for_large_mail(self) -> bool:
        if not self.event_handler.large_mail_read.done():
            return False
        for other in [one for one in self._connections if one.has_large_mail]:
            if other.is_storing or time.monotonic() - other.last_heard < LONGEST_STALL:
                return False
            other.drop()
        self.has_large_mail = True
        return True

    def drop(self, reply: str = "421 4.4.2 Idle while others wait; please try again later") -> None:
        self._connections.discard(self)
        if isinstance(self.transport, asyncio.WriteTransport):
            self.transport.write(f"{reply}\r\n".encode())
            self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connections.add(self)
        if len(self._connections) > crowding.most_connections(MOST_CONNECTIONS):
            # Drop the connection that has been idle longest.
            min(self._connections, key=lambda one: (one.is_storing, one.last_heard)).drop()

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.discard(self)
        super().connection_lost(error)
        # aiosmtpd leaves an unfinished mail in a reference cycle.
        if self._bytes > LARGE_IF_UNDECLARED:
            self.loop.call_later(0.01, gc.collect)

    def data_received(self, data: bytes) -> None:
        self.last_heard = time.monotonic()
        self._bytes += len(data)
        self._lines += data.count(b"\n")
        self._refusal = self._refusal or self._reason_to_refuse()
        # A sender reads no reply until it has sent the whole mail, so a refusal waits for the end.
        if not self._refusal:
            super().data_received(data)
        elif _END_OF_MAIL in self._last_bytes + data:
            self.drop(self._refusal)
        self._last_bytes = (self._last_bytes + data[-4:])[-4:]

    def _reason_to_refuse(self) -> str:
        size = max(self._bytes, self._lines * BYTES_PER_LINE)
        if size > settings.DUET_MAX_SIZE + LARGE:  # the margin is for commands and doubled dots
            return _too_large()
        if size > self.large_from and not (self.has_large_mail or self.claim_room_for_large_mail()):
            return f"421 {_NO_ROOM}"
        return ""
