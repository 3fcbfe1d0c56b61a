"""The HTTP listener, which serves the site and the webhooks."""

import socket
import threading
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.receiver import ChunkedReceiver
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import BadRequest, Error

from games.transports import crowding
from games.transports.crowding import BLOCK, LARGE, Stage

# Postmark passes on 35 MB of attachments, in base 64. Such a mail is taken, so that it is answered.
LARGEST_FROM_A_PROVIDER = 64 * 2**20


def listen(listener: socket.socket, stopping: threading.Event) -> None:
    server = _HttpServer(
        listener,
        threads=4,
        ident="duet",
        url_scheme=settings.DUET_URL.partition(":")[0],  # a proxy in front does the TLS
        max_request_body_size=max(4 * settings.DUET_MAX_SIZE + 2**20, LARGEST_FROM_A_PROVIDER),
        max_request_header_size=BLOCK,
        recv_bytes=BLOCK,
        inbuf_overflow=BLOCK,
        outbuf_overflow=4 * BLOCK,
        connection_limit=2 * crowding.MOST_CONNECTIONS,  # never reached: idle ones are dropped
        clear_untrusted_proxy_headers=False,  # the practice mailbox refuses what a proxy passes on
        log_socket_errors=False,
        asyncore_use_poll=True,
    )
    threading.Thread(target=server.run, daemon=True).start()
    stopping.wait()
    server.task_dispatcher.shutdown()
    server.large_dispatcher.shutdown()


class _NoRoom(Error):
    """Not a 4xx, after which some providers give a mail up."""

    code = 503
    reason = "Service Unavailable"


class _Discarding(OverflowableBuffer):
    def append(self, s: bytes) -> None:
        pass


def _is_large(request: HTTPRequestParser) -> bool:
    return request.body_bytes_received > LARGE and not request.error


class _Channel(HTTPChannel):
    server: "_HttpServer"
    _heard = False

    @property
    def stage(self) -> Stage:
        if self.requests:
            return Stage.WAITING_FOR_US
        if self.total_outbufs_len or (self.request and self.request.headers_finished):
            return Stage.TRANSFERRING
        return Stage.RESTING if self._heard else Stage.SILENT

    def drop(self) -> None:
        self.handle_close()

    def received(self, data: bytes) -> bool:
        self._heard = True
        taken = super().received(data)
        if (request := self.request) is None or (body := request.body_rcv) is None:
            return taken
        if isinstance(body, ChunkedReceiver) and len(body.control_line + body.trailer) > BLOCK:
            body.error = BadRequest("A chunk's size or the trailer is too long.")
            super().received(b" ")  # the parser looks for an error only when it is fed
        elif _is_large(request) and not self.server.room.admit(self, len(data)):
            # The rest is still read, or the client would see a reset instead of the answer.
            body.buf.close()
            body.buf = _Discarding(0)
            request.error = _NoRoom("Too many large requests at once; please try again later.")
        return taken

    def service(self) -> None:
        if not _is_large(self.requests[0]):
            self.server.room.leave(self)
            super().service()
            return
        with crowding.large_turn():
            self.server.room.leave(self)
            super().service()

    def handle_close(self) -> None:
        self.server.room.leave(self)
        if self.request and not self.requests:
            self.request.close()  # the file of a body that was never finished
        super().handle_close()


class _HttpServer(TcpWSGIServer):
    """Drops idle connections for new ones, and gives large requests a thread of their own."""

    channel_class = _Channel
    active_channels: Any  # by file number

    def __init__(self, listener: socket.socket, **options: Any) -> None:
        self.room, self._most = crowding.Room(), crowding.most_connections()
        self.large_dispatcher = ThreadedTaskDispatcher()
        self.large_dispatcher.set_thread_count(1)
        super().__init__(
            get_wsgi_application(),
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            sockets=[listener],
            **options,
        )

    def add_task(self, task: Any) -> None:
        large = _is_large(task.requests[0])
        (self.large_dispatcher if large else self.task_dispatcher).add_task(task)

    def readable(self) -> bool:
        channels = self.active_channels.values()
        return super().readable() and (
            len(channels) < self._most or crowding.idlest(channels) is not None
        )

    def handle_accept(self) -> None:
        channels = self.active_channels.values()
        idle = crowding.idlest(channels) if len(channels) >= self._most else None
        # Accepting first keeps the new one from inheriting the old one's number and its events.
        super().handle_accept()
        if idle and len(channels) > self._most:
            idle.drop()
