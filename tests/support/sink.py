"""Everybody's inbox: in memory, or behind a real SMTP server on loopback."""

import socket
import threading
from collections import defaultdict

from aiosmtpd.controller import Controller

from games.text.servers import MailServer, Security
from tests.support.mail import Mail

PATIENCE = 60  # seconds


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Inboxes:
    def __init__(self):
        self.inbox = defaultdict(list)
        self._arrived = threading.Condition()

    def keep(self, mail):
        with self._arrived:
            self.inbox[mail.to].append(mail)
            self._arrived.notify_all()

    def wait(self, address, expect=None, *, answering=None, after=0, patience=PATIENCE):
        """The newest fitting mail to `address`, past the first `after` that it got."""

        def newest():
            for mail in reversed(self.inbox[address][after:]):
                if expect in (None, mail.expect) and answering in (None, mail["In-Reply-To"]):
                    return mail
            return None

        with self._arrived:
            mail = self._arrived.wait_for(newest, patience)
        assert mail is not None, f"{address} got no fitting mail, only {self.inbox[address]}"
        return mail


class Sink(Inboxes):
    def __init__(self, **smtp_options):
        super().__init__()
        self.port = free_port()
        self.server = MailServer("127.0.0.1", self.port, Security.NONE)
        self.refusals = {}  # address -> the reply to its RCPT
        self.sessions = set()
        self._options = smtp_options
        self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="sink", **self._options
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.sessions.add(session.peer)
        for address in envelope.rcpt_tos:
            self.keep(Mail(address, envelope.original_content, envelope.mail_from))
        return "250 OK"
