"""The data folder, the secret key and the database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import dj_database_url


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
    database["OPTIONS"] = {"connect_timeout": 10, **database.get("OPTIONS", {})}
    return database
