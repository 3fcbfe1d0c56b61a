"""Runs the real `duet serve`, and Celery workers if there is a broker, in a scratch folder."""

import json
import os
import re
import signal
import smtplib
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from email.utils import parseaddr
from functools import cache
from http.client import HTTPConnection
from pathlib import Path

from tests.support import databases
from tests.support.mail import PUBLIC, reply
from tests.support.sink import PATIENCE, free_port

BIN = Path(sys.executable).parent
# Without cached bytecode, every process that a test starts would compile the product afresh.
_OURS = re.compile(r"DUET_|ANYMAIL_|DJANGO_|(EMAIL|IMAP|DATABASE|REDIS)_URL$|PYTHONDONTWRITE")


class Server:
    """Without a `sink`, it has no way out, and so runs the practice mailbox."""

    def __init__(self, folder, sink=None, workers=1, is_first_start=False, **settings):
        self.folder, self.sink, self.workers = Path(folder), sink, workers
        self.smtp_port, self.http_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.http_port}"
        self.env = {name: value for name, value in os.environ.items() if not _OURS.match(name)} | {
            "DUET_DATA": str(self.folder / "data"),
            "DUET_ADDRESS": PUBLIC,
            "DUET_HTTP": f"127.0.0.1:{self.http_port}",
            "DUET_SMTP": f"127.0.0.1:{self.smtp_port}",
            "EMAIL_URL": f"smtp://127.0.0.1:{sink.port}" if sink else "",
            "DUET_NEWS_DELAY": "0s",
            "DUET_SWEEP": "0.5s",
            **settings,
        }
        self.processes, self.is_first_start = [], is_first_start

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, failure, *_):
        self.kill()
        if failure:
            print(self.log()[-4000:])

    def start(self):
        self._skip_migrating()
        serve = self.spawn("duet", "serve")
        deadline = time.monotonic() + PATIENCE
        while self.status("/healthz") != 200:
            if serve.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"duet serve did not come up: {self.log()}")
            time.sleep(0.1)
        for number in range(self.workers if self.env.get("REDIS_URL") else 0):
            self.spawn("celery", "-A", "duet_site", "worker", f"--hostname=w{number}")

    def kill(self):
        while self.processes:
            process = self.processes.pop()
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def spawn(self, program, *arguments):
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                [BIN / program, *arguments],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def status(self, path):
        connection = HTTPConnection("127.0.0.1", self.http_port, timeout=5)
        try:
            connection.request("GET", path)
            return connection.getresponse().status
        except OSError:
            return None
        finally:
            connection.close()

    def attempt(self, *arguments):
        """Runs a `duet` command, which may fail."""
        command = [BIN / "duet", *arguments]
        options = {"capture_output": True, "text": True, "timeout": 10 * PATIENCE}
        return subprocess.run(command, env=self.env, cwd=self.folder, **options)

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def _skip_migrating(self):
        if self.is_first_start or self.env.get("DATABASE_URL") or "DUET_DATA" not in self.env:
            return
        database = databases.sqlite_file(self)
        if not database.exists():
            database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            database.write_bytes(_migrated_database())

    def load(self, *records):
        self._skip_migrating()
        path = self.folder / "games.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        self.run("importgames", str(path))

    def games(self):
        return [json.loads(line) for line in self.run("exportgames").splitlines()]

    def send(self, message):
        """Hands a mail to the listener, and returns its Message-ID."""
        sender, to = (parseaddr(message[name])[1] for name in ("From", "To"))
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "example.org", PATIENCE) as smtp:
            smtp.sendmail(sender, [to], message.as_bytes())
        return message["Message-ID"]

    def reply(self, mail, typed):
        """Replies to `mail` as its recipient, and returns the answer."""
        return self.sink.wait(mail.to, answering=self.send(reply(mail, typed)))


@cache
def _migrated_database():
    """Made once, since migrating is most of what a server's start costs."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        server.run("migrate")
        return databases.sqlite_file(server).read_bytes()
