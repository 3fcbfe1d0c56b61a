import gc
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.management.base import DuetCommand
from games.management.doctor import configuration
from games.outbound import retries
from games.outbound.carriers.carrier import NO_WAY_OUT
from games.text import servers
from games.transports import http, smtp
from games.workers import jobs, tasks, watch

Service = Callable[[threading.Event], None]  # runs until the event is set


class Command(DuetCommand):
    help = "Runs the site, takes in mail and, without REDIS_URL, runs the workers."

    def handle(self, *args: Any, **options: Any) -> None:
        if not (settings.EMAIL_URL or settings.DUET_PROVIDER or settings.DUET_PRACTICE):
            raise CommandError(
                f"{NO_WAY_OUT} The practice mailbox shows its players' keys, so it runs only while"
                " DUET_HTTP and DUET_URL are on this machine and IMAP_URL is unset."
            )
        services: list[Service] = [
            partial(http.listen, _bind("DUET_HTTP")),
            partial(smtp.listen, _bind("DUET_SMTP")),
            watch.watch,
        ]
        if settings.IMAP_URL:
            from games.transports.mailbox import poller

            services.append(partial(poller.watch, settings.IMAP_URL))
        if settings.REDIS_URL:
            services.append(tasks.relay)
        else:
            services.append(jobs.work_until)
        retries.retry_now()
        connection.close()
        gc.freeze()  # the collector need not look again at what start-up has loaded
        gc.set_threshold(20_000)
        self._announce()
        _run(services)

    def _announce(self) -> None:
        say = self.stdout.write
        if settings.DUET_PRACTICE:
            say(f"Open {settings.DUET_URL}/practice/ to try a game. No real mail is sent.")
        else:
            say(f"Open {settings.DUET_URL}/ or write to {settings.DUET_ADDRESS}.")
        say(f"Listening for mail on {servers.authority(*settings.DUET_SMTP)}.")
        if settings.IMAP_URL:
            say(f"Collecting mail from {settings.IMAP_URL.account}.")
        if settings.REDIS_URL:
            say("The work is done by: celery -A duet_site worker")
        for finding in configuration.review():
            self.stderr.write(f"{finding.text} {finding.remedy}")
        self.stdout.flush()


def _bind(setting: str) -> socket.socket:
    host, port = getattr(settings, setting)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as problem:
        cause = os.strerror(problem.errno) if problem.errno and problem.errno > 0 else problem
        raise CommandError(
            f"Cannot listen on {servers.bracketed(host)}:{port}: {cause}."
            f" Stop what is using that port, or set {setting} to another."
        ) from None


def _run(services: list[Service]) -> None:
    """Runs the services until a signal comes or one of them dies. A second signal ends the wait."""
    stopping, signals = threading.Event(), []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: signals.append(number))
    running = [threading.Thread(target=s, args=[stopping], daemon=True) for s in services]
    for thread in running:
        thread.start()
    while not signals and all(thread.is_alive() for thread in running):
        time.sleep(0.2)
    for event in (stopping, jobs.work_waiting):
        event.set()
    deadline = time.monotonic() + jobs.GRACE + 5
    while any(t.is_alive() for t in running) and time.monotonic() < deadline and not signals[1:]:
        time.sleep(0.05)
    if not signals:
        raise CommandError("A part of the server has stopped; the log above says why.")
