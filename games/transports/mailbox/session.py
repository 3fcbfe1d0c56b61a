"""A logged-in connection, and the folders that replies land in."""

import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from games.text.servers import MailServer, Security

TIMEOUT = 30  # seconds
INBOX = "INBOX"
_SPAM_NAME = re.compile(
    r"((inbox|\[gmail\]|\[google mail\])[./])?(spam|(junk|bulk)( e?-?mail)?|spamverdacht)",
    re.IGNORECASE,
)


class LoginRefused(Exception):
    """The server is up, and does not accept the user and password."""


@contextmanager
def logged_in(server: MailServer) -> Iterator[IMAPClient]:
    context = ssl.create_default_context()
    client = IMAPClient(
        server.host,
        server.port,
        ssl=server.security is Security.TLS,
        ssl_context=context,
        timeout=TIMEOUT,
    )
    try:
        client.normalise_times = False
        if server.security is Security.STARTTLS:
            client.starttls(context)
        _log_in(client, server)
        if client.has_capability("ID"):  # NetEase opens no folder for a nameless program
            with suppress(IMAPClientError):
                client.id_({"name": "Duet by Mail"})
        yield client
        with suppress(OSError, IMAPClientError):
            client.logout()
    finally:
        with suppress(OSError):
            client.shutdown()


def spam_folders(client: IMAPClient) -> list[str]:
    """Those that the server marks as junk, else those with a usual name."""
    listed = [({flag.lower() for flag in flags}, name) for flags, _, name in client.list_folders()]
    real = [
        (flags, name) for flags, name in listed if not flags & {rb"\noselect", rb"\nonexistent"}
    ]
    marked = [name for flags, name in real if rb"\junk" in flags]
    return marked or [name for _, name in real if _SPAM_NAME.fullmatch(name)]


def is_full(client: IMAPClient) -> bool:
    """Whether the inbox's quota (RFC 9208) is so nearly used up that a reply may not fit."""
    if not client.has_capability("QUOTA"):
        return False
    try:
        _, quotas = client.get_quota_root(INBOX)
    except IMAPClientAbortError:
        raise
    except (IMAPClientError, IndexError, ValueError):
        return False
    room = {"STORAGE": settings.DUET_MAX_SIZE // 1024, "MESSAGE": 100}
    return any(
        one.limit - one.usage < min(room.get(one.resource.upper(), 0), one.limit / 10)
        for one in quotas
    )


def _log_in(client: IMAPClient, server: MailServer) -> None:
    # LOGIN carries only ASCII.
    method = client.login if (server.user + server.password).isascii() else client.plain_login
    try:
        method(server.user, server.password)
    except LoginError as refusal:
        cause = refusal.__context__ or refusal
        said = cause.args[0].decode(errors="replace") if _is_raw(cause) else str(cause)
        if isinstance(cause, IMAPClientAbortError) or "[UNAVAILABLE]" in said:
            raise ConnectionError(said) from None
        raise LoginRefused(said.replace(server.password, "[hidden]")) from None


def _is_raw(error: BaseException) -> bool:
    return bool(error.args) and isinstance(error.args[0], bytes)
