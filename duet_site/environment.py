"""Reads the operator's settings. Each parser raises ValueError with the form that it wants."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from io import StringIO
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values

from games import languages
from games.clock.durations import read_duration
from games.text import addresses
from games.text.decoding import decode

T = TypeVar("T")
_SIZE = re.compile(r"(\d+(?:\.\d+)?)\s*(?:([km])i?)?b?", re.IGNORECASE)
_UNITS = {"": 1, "k": 1024, "m": 1024 * 1024}
_LONGEST_LOCAL_PART = 64 - len("+") - addresses.TOKEN_LENGTH


class Environment:
    """A variable that is set wins over the file; a blank value means the default."""

    def __init__(self, file: Path = Path(".env")) -> None:
        try:
            text, guessed = decode(file.read_bytes() if file.is_file() else b"")
        except OSError as problem:
            raise ImproperlyConfigured(f"{file} cannot be read: {problem.strerror}") from None
        # Without interpolation, a `$` in a password stays as it is.
        saved = dotenv_values(stream=StringIO(text, newline=None), interpolate=False)
        if guessed and not all((value or "").isascii() for value in saved.values()):
            raise ImproperlyConfigured(f"{file} is in an unknown character set. Save it as UTF-8.")
        self.values = {name.upper(): value or "" for name, value in saved.items()} | os.environ
        self.asked: set[str] = set()

    def read(self, name: str, parse: Callable[[str], T], default: str) -> T:
        self.asked.add(name)
        try:
            return parse(self.values.get(name, "").strip() or default)
        except (ValueError, OSError) as problem:
            raise ImproperlyConfigured(f"The setting {name} is wrong: {problem}") from None

    def optional(self, name: str, parse: Callable[[str], T]) -> T | None:
        return self.read(name, lambda text: parse(text) if text else None, "")

    def starting(self, prefix: str) -> dict[str, str]:
        return {
            name.removeprefix(prefix): value.strip()
            for name, value in self.values.items()
            if name.startswith(prefix) and value.strip()
        }

    def unknown(self, prefix: str) -> list[str]:
        """Names with `prefix` that nothing has read: most likely misspelt."""
        return sorted({prefix + rest for rest in self.starting(prefix)} - self.asked)


def public_address(text: str) -> str:
    address = addresses.clean(text)
    local = address.partition("@")[0]
    if "+" in local or len(local) > _LONGEST_LOCAL_PART:
        raise ValueError(
            f"the part before the @ must have no + and at most {_LONGEST_LOCAL_PART} characters,"
            " to leave room for the token in reply addresses"
        )
    return address


def listener(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not port.isdecimal() or not 0 < int(port) < 65536 or "/" in host:
        raise ValueError(f"{text!r} is not a host and a port, such as 127.0.0.1:8000")
    return host.strip("[]") or "127.0.0.1", int(port)


def site_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
        raise ValueError(f"{text!r} is not an address such as https://duet.example.org")
    if url.path.strip("/") or url.query or url.username:
        raise ValueError("the site needs a host name of its own, with no path after it")
    return f"{url.scheme}://{url.netloc.lower()}"


def ping_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0 or url.username:
        raise ValueError("it must be a link such as https://monitor.example.org/ping/secret")
    return text


def redis_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("redis", "rediss", "redis+socket") or url.port == 0:
        raise ValueError("it must look like redis://127.0.0.1:6379/0")
    return ";".join(map(_checking_certificates, text.split(";")))  # Celery's list of fallbacks


def _checking_certificates(text: str) -> str:
    """Celery checks no certificate unless the URL tells it to. What the URL does say is kept."""
    url = urlsplit(text)
    if url.scheme != "rediss":
        return text
    given = dict(parse_qsl(url.query))
    check = given.get("ssl_cert_reqs", "required")
    if not re.fullmatch("required|optional|none|CERT_(REQUIRED|OPTIONAL|NONE)", check):
        raise ValueError("its ssl_cert_reqs must be required, optional or none")
    if check in ("none", "CERT_NONE"):
        return text
    wanted = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    added = [f"{name}={value}" for name, value in wanted.items() if name not in given]
    return url._replace(query="&".join(filter(None, [url.query, *added]))).geturl()


def sweep(text: str) -> timedelta:
    interval = read_duration(text)
    if interval < timedelta(seconds=0.1):
        raise ValueError("it must be at least 0.1s")
    return interval


def count(text: str) -> int:
    digits = re.sub(r"(?<=\d)[,_ ](?=\d{3}\b)", "", text)
    if not digits.isdecimal() or not int(digits):
        raise ValueError(f"{text!r} is not a whole number above zero")
    return int(digits)


def size(text: str) -> int:
    found = _SIZE.fullmatch(text)
    if not found or not (total := int(float(found[1]) * _UNITS[(found[2] or "").lower()])):
        raise ValueError(f"{text!r} is not a size such as 500KB or 10MB")
    return total


def switch(text: str) -> bool:
    if text.lower() not in ("yes", "true", "on", "1", "no", "false", "off", "0"):
        raise ValueError(f"{text!r} is neither yes nor no")
    return text.lower() in ("yes", "true", "on", "1")


def language(text: str) -> str:
    code = languages.find(text)
    if code is None:
        raise ValueError(f"{text!r} is not one of {', '.join(languages.codes())}")
    return code


def starters(text: str) -> frozenset[str]:
    """Addresses, and domains written `@example.org`."""
    return frozenset(
        addresses.clean("any" + entry).removeprefix("any")
        if entry.startswith("@")
        else addresses.mailbox(addresses.clean(entry))
        for entry in re.split(r"[\s,;]+", text)
        if entry
    )


def data_folder(text: str) -> Path:
    folder = Path(text).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use. Processes that start together get the same one."""
    path = folder / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def sqlite(folder: Path) -> dict[str, Any]:
    # SQLite has no row locks, so every transaction takes the one write lock as it begins.
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "duet.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA wal_autocheckpoint=4000"
            ),
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ValueError("it must look like postgres://user:password@host:5432/database")
    database: dict[str, Any] = dict(
        dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    )
    # Without server-side binding, storing a large mail makes several copies of it, in hexadecimal.
    defaults = {"connect_timeout": 10, "server_side_binding": True}
    database["OPTIONS"] = defaults | database.get("OPTIONS", {})
    return database
