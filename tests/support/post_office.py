"""Drives the product inside the test's process: real parsing, database and composing."""

import json
from email.utils import parseaddr

from games.inbound.store import store
from games.models import Game, Inbound
from games.outbound import emails
from games.outbound.carriers import smtp
from games.play import computer
from games.records import importing
from games.replies import reply_queue
from games.workers import jobs
from tests.support import deals
from tests.support.mail import Mail, letter, reply


def catch_up():
    """Does everything that is due."""
    while reply_queue.process_batch() | computer.take_a_due_turn() | jobs.sender().send_all():
        pass


class MemoryCarrier:
    """Takes the SMTP carrier's place, and delivers the same bytes."""

    def __init__(self, inboxes):
        self._inboxes = inboxes

    def send(self, email, label=""):
        self._inboxes.keep(Mail(email.to[0], emails.as_bytes(email), smtp.return_path_of(email)))

    def close(self):
        pass


class PostOffice:
    def __init__(self, sink):
        self.sink, self.inbox = sink, sink.inbox

    def game(self, script="", **fields):
        """Imports a game on the fixed deal, and delivers its first mails."""
        importing.store(importing.read(json.dumps(deals.record(script, **fields))))
        self.work()
        return Game.objects.latest("id")

    def work(self):
        catch_up()

    def latest(self, address):
        return self.inbox[address][-1]

    def receive(self, message, **envelope):
        """Stores a mail without reading it."""
        raw = message if isinstance(message, bytes) else message.as_bytes()
        recipient = "" if isinstance(message, bytes) else parseaddr(message["To"])[1]
        return store(raw, **{"recipient": recipient, **envelope})

    def send(self, message, **envelope):
        """Delivers a mail, and returns every mail that it caused at once."""
        before = {address: len(mails) for address, mails in self.inbox.items()}
        self.receive(message, **envelope)
        self.work()
        return [m for address, mails in self.inbox.items() for m in mails[before.get(address, 0) :]]

    def answer_to(self, message):
        (answer,) = [m for m in self.send(message) if m["In-Reply-To"] == message["Message-ID"]]
        return answer

    def write(self, sender, body, **headers):
        """Writes to the public address, and returns the one answer."""
        return self.answer_to(letter(sender, body, **headers))

    def reply(self, to, typed, /, **options):
        """Replies to a mail, or to the latest that an address got, and returns the one answer."""
        return self.answer_to(
            reply(self.latest(to) if isinstance(to, str) else to, typed, **options)
        )

    @staticmethod
    def played(game, skip=0):
        return deals.shorthand(move.fields for move in game.moves.all()[skip:])

    @staticmethod
    def outcome():
        return Inbound.objects.latest("id").outcome
