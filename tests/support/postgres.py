"""A private PostgreSQL server on loopback, and scratch databases on any server."""

import atexit
import os
import secrets
import shutil
import signal
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.support.daemons import eventually, open_folder, unavailable
from tests.support.server import Server
from tests.support.sink import PATIENCE, free_port


class Postgres:
    """Its files go under `folder`, which the user `postgres` must be able to reach.

    A `migrated` one starts as a copy of one that has our tables, which saves several seconds.
    """

    def __init__(self, folder=None, *, migrated=False):
        self._is_copy = migrated
        self._programs = _programs()
        self._scratch = open_folder()
        self._data = Path(folder or self._scratch) / "postgres"
        # PostgreSQL refuses to run as root.
        self._owner = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
        self._process = None
        self.port = free_port()
        self.url = f"postgres://duet@127.0.0.1:{self.port}/postgres"

    def __enter__(self):
        try:
            if self._is_copy:
                subprocess.run(["cp", "-a", _migrated_files(), self._data], check=True)
            else:
                self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._scratch)

    def start(self):
        """Does nothing if it is running."""
        if self._process is None or self._process.poll() is not None:
            place = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
            self._process = self._spawn("postgres", *place)
        eventually(self._ready)

    def stop(self):
        self._end(signal.SIGINT)

    def crash(self):
        """No checkpoint is written, so the next start recovers from the write-ahead log."""
        self._end(signal.SIGQUIT)

    def log(self):
        return (self._scratch / "log").read_text(errors="replace")

    def _create(self):
        self._data.mkdir(mode=0o700)
        if self._owner:
            shutil.chown(self._data, **self._owner)
        options = ["--username=duet", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        initdb = self._spawn("initdb", *options, "--no-sync", "--wal-segsize=1")
        assert initdb.wait(5 * PATIENCE) == 0, self.log()

    def _end(self, how):
        if self._process:
            self._process.send_signal(how)
            self._process.wait(PATIENCE)

    def _ready(self):
        assert self._process.poll() is None, self.log()
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def _spawn(self, name, *arguments):
        command = [self._programs / name, "-D", self._data, *arguments]
        with (self._scratch / "log").open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            return subprocess.Popen(command, cwd=self._scratch, **streams, **self._owner)


@cache
def _migrated_files():
    folder = open_folder()
    atexit.register(shutil.rmtree, folder)
    with Postgres(folder) as postgres:
        Server(folder, DATABASE_URL=postgres.url).run("migrate")
        postgres.stop()
    return folder / "postgres"


@contextmanager
def scratch_database(url):
    """The URL of a new, empty database on the server that `url` names."""
    name = f"duet_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if not found:
        unavailable("PostgreSQL is not installed: apt-get install postgresql")
    return Path(found).resolve().parent
