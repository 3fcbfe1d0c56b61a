"""The HTTP listener, which serves the site and the webhooks."""

import socket
import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from games.transports import crowding

MOST_CONNECTIONS = 400  # each may also have a temporary file open
MOST_LARGE_REQUESTS = 4
LONGEST_IDLE = 10  # seconds
_GRACE = 5  # seconds that requests in hand are given when the server stops
_BUFFER = 64 * 1024  # a longer body waits in a temporary file


def listen(listener: socket.socket, stopping: threading.Event) -> None:
    site = _Site()

    def serve() -> None:
        waitress.serve(
            site,
            sockets=[listener],
            threads=4 + MOST_LARGE_REQUESTS,
            ident="duet",
            url_scheme=settings.DUET_URL.partition(":")[0],  # a proxy in front does the TLS
            connection_limit=crowding.most_connections(MOST_CONNECTIONS),
            channel_timeout=LONGEST_IDLE,
            cleanup_interval=1,
            asyncore_use_poll=True,
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            max_request_header_size=_BUFFER,
            recv_bytes=_BUFFER,
            inbuf_overflow=_BUFFER,
            outbuf_overflow=4 * _BUFFER,
            clear_untrusted_proxy_headers=False,  # the practice mailbox looks for them
            log_socket_errors=False,
        )

    threading.Thread(target=serve, daemon=True).start()
    stopping.wait()
    deadline = time.monotonic() + _GRACE
    while site.busy_threads and time.monotonic() < deadline:
        time.sleep(0.05)


class _Site:
    """Django's application, with large requests taken one at a time."""

    def __init__(self) -> None:
        self.busy_threads: set[int] = set()
        self._django = get_wsgi_application()
        self._places = threading.Semaphore(MOST_LARGE_REQUESTS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self.busy_threads.add(threading.get_ident())
        try:
            if int(environ.get("CONTENT_LENGTH") or 0) > crowding.LARGE:
                return self._answer_large(environ, start_response)
            return self._django(environ, start_response)
        finally:
            self.busy_threads.discard(threading.get_ident())

    def _answer_large(
        self, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        def answer() -> Iterable[bytes]:
            crowding.wait_until_large_mail_is_read()
            return self._django(environ, start_response)

        if not self._places.acquire(blocking=False):
            # Some providers give a mail up after a 4xx, so this is not a 429.
            start_response("503 Service Unavailable", [("Content-Type", "text/plain")])
            return [b"Too many large requests at once; please try again later.\n"]
        try:
            return crowding.one_large_mail_at_a_time(answer).result()
        finally:
            self._places.release()
