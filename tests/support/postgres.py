"""A private PostgreSQL server on loopback, and scratch databases on any server."""

import os
import secrets
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.support.daemons import eventually, open_folder, unavailable
from tests.support.sink import PATIENCE, free_port


class Postgres:
    """Its files go under `folder`, which the user `postgres` must be able to reach."""

    def __init__(self, folder=None):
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
            self._data.mkdir(mode=0o700)
            if self._owner:
                shutil.chown(self._data, **self._owner)
            options = ["--username=duet", "--auth=trust", "--encoding=UTF8", "--locale=C"]
            initdb = self._spawn("initdb", *options, "--no-sync", "--wal-segsize=1")
            assert initdb.wait(5 * PATIENCE) == 0, self.log()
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
