"""Asks for the mailbox's address, servers and password, until both logins work."""

import re
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, TypeVar

from django.core.management import CommandError

from games.management.setup import answers, hosts, terminal, trial
from games.management.setup.hosts import MailHost
from games.management.setup.terminal import say
from games.text.decoding import decode

T = TypeVar("T")
_LONGEST_PASSWORD = 1000  # bytes


class MailboxQuestions:
    def __init__(self, saved: dict[str, str], options: dict[str, Any]) -> None:
        self._flags = {name: options[name] for name in ("address", "imap", "smtp", "user")}
        self._password_file: str | None = options["password_file"]
        if self._password_file == "-" and terminal.is_attended():
            self._password_file = None  # typed, it would show
        # The answers of the last attempt, or of the last run, are offered again.
        self._last = {"address": saved.get("DUET_ADDRESS", "").lower()}
        for protocol, name in (("imap", "IMAP_URL"), ("smtp", "EMAIL_URL")):
            try:
                self._last["user"] = answers.server(saved.get(name, ""), protocol).user
            except ValueError:
                continue
            self._last[protocol] = re.sub(r"://.*@", "://", saved[name])

    def ask_until_logged_in(self) -> tuple[str, str, str, MailHost]:
        """The address, the URLs for IMAP and SMTP, and the mailbox's host."""
        while True:
            try:
                return self._attempt()
            except trial.TrialFailed as failure:
                if self._password_file or not terminal.is_attended():
                    raise
                say(str(failure))
                say()
                say("Try again. Enter keeps what is in brackets, and Ctrl-C stops.")
                self._flags = dict.fromkeys(self._flags)

    def _attempt(self) -> tuple[str, str, str, MailHost]:
        address = self._ask("The mailbox's address", "address", self._read_address)
        local, _, domain = address.partition("@")
        host, users = hosts.find(domain), [self._last.get("user") or address]
        if host.imap and not self._is_elsewhere(host):
            imap, smtp = answers.places("imap", host.imap), answers.places("smtp", host.smtp)
        else:
            if terminal.is_attended() and not (self._flags["imap"] or self._last.get("imap")):
                say(f"The help pages of whoever hosts mail for {domain} name its two servers.")
            imap = self._ask("IMAP server, as host or host:port", "imap", _read_imap, host.imap)
            host = host if host.imap else _host_of(imap)
            read = partial(answers.places, "smtp")
            smtp = self._ask("SMTP server, as host or host:port", "smtp", read, host.smtp)
            if not self._flags["imap"]:
                users = [self._ask("User name", "user", str, address)]
        if user := self._flags["user"]:
            users = [self._ask("User name", "user", str, user)]
        elif host.short_user and users == [address]:
            users.append(local)
        logins = list(product(users, answers.passwords(self._password(host))))
        try:
            say("Logging in to read mail (IMAP)...")
            imap_url = trial.log_in("imap", imap, logins)
            say("Logging in to send mail (SMTP)...")
            password = answers.server(imap_url, "imap").password
            smtp_url = trial.log_in("smtp", smtp, [(user, password) for user in users])
        except trial.WrongLogin as refusal:
            advice = host.advice if self._password_file else ""  # otherwise it was just shown
            remedy = f"Check the address and the password. {advice}".strip()
            raise trial.TrialFailed(f"{refusal} {remedy}") from None
        say("Both logins work.")
        return address, imap_url, smtp_url, host

    def _is_elsewhere(self, host: MailHost) -> bool:
        """Whether the operator has named servers other than the host's own."""
        return any(
            self._flags[name] or own.partition(":")[0] not in self._last.get(name, own)
            for name, own in (("imap", host.imap), ("smtp", host.smtp))
        )

    def _ask(self, question: str, name: str, read: Callable[[str], T], default: str = "") -> T:
        def remember(text: str) -> T:
            answer = read(text)
            self._last[name] = answer if isinstance(answer, str) else text
            return answer

        default = self._last.get(name) or default
        return terminal.ask(question, f"--{name}", remember, self._flags[name], default)

    def _read_address(self, text: str) -> str:
        address = answers.mailbox_address(text)
        if address != self._last.get("address"):
            self._last.clear()
        if not (self._flags["imap"] or self._last.get("imap")):  # such as a bridge's
            _check_usable(hosts.find(address.partition("@")[2]))
        return address

    def _password(self, host: MailHost) -> str:
        if not self._password_file:
            if terminal.is_attended():
                say(f"{host.name}: {host.advice}" if host.name else host.advice)
            return terminal.ask_password()
        try:
            source = self._password_file
            with open(0 if source == "-" else source, "rb", closefd=source != "-") as file:
                text, guessed = decode(file.read(_LONGEST_PASSWORD))
        except OSError as problem:  # not named, in case it is the password
            raise CommandError(
                f"--password-file cannot be read: {problem.strerror}. It takes a file's name,"
                " or - for standard input, because other users can see a command line."
            ) from None
        if guessed:
            raise CommandError("--password-file is in an unknown character set. Save it as UTF-8.")
        lines = text.strip("\r\n").splitlines()
        if len(lines) != 1 or not lines[0].strip():
            raise CommandError("--password-file must hold the password alone, on one line.")
        return lines[0]


def _read_imap(text: str) -> list[str]:
    places = answers.places("imap", text)
    _check_usable(_host_of(places))
    return places


def _host_of(places: list[str]) -> MailHost:
    return hosts.find(answers.server(answers.url(places[0], "user", "password"), "imap").host)


def _check_usable(host: MailHost) -> None:
    if host.unusable:
        raise ValueError(
            f"{host.name} cannot be the game's mailbox, because {host.unusable}. Players can use"
            " it; for the game, make a mailbox elsewhere, such as at Gmail"
        )
