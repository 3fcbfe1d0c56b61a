"""Tells the host of stuck mail, and a monitor that all is well.

It runs in `duet serve` and uses neither the outbox nor the workers, since those may be at fault.
"""

import logging
import textwrap
import threading
from contextlib import closing
from datetime import datetime
from email.utils import formatdate, make_msgid
from urllib.request import urlopen

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import connection
from django.utils import translation
from django.utils.html import linebreaks

from games.models import Player
from games.outbound import emails, limits, links
from games.outbound.carriers.carrier import open_carrier
from games.outbound.carriers.failures import Undelivered
from games.wording.notices import Trouble
from games.workers import health
from games.workers.jobs import surviving_outages

log = logging.getLogger(__name__)

TIMEOUT = 10  # seconds
MOST_STARTERS = 5


def watch(stopping: threading.Event) -> None:
    pinged_for, stuck_sweeps = None, 0
    while not stopping.wait(settings.DUET_SWEEP.total_seconds()):
        try:
            with surviving_outages():
                pinged_for = ping_if_well(pinged_for)
                stuck = health.stuck()
                stuck_sweeps = stuck_sweeps + 1 if stuck else 0
                # Everything is late on a machine that has just woken, so it gets time to catch up.
                if stuck_sweeps >= health.PATIENCE_SWEEPS and not settings.DUET_PRACTICE:
                    tell_hosts(stuck)
        except Exception:
            log.exception("The health of the mail could not be checked")
    connection.close()


def ping_if_well(pinged_for: datetime | None) -> datetime | None:
    """Once for each sweep, so that a monitor misses dead workers too. Returns that sweep's time."""
    sweep = health.latest_sweep() if settings.DUET_PING_URL else None
    if sweep not in (None, pinged_for) and all(gauge.ok for gauge in health.gauges().values()):
        try:
            urlopen(str(settings.DUET_PING_URL), timeout=TIMEOUT).close()
        except OSError as problem:
            log.warning("DUET_PING_URL could not be fetched: %s", problem)
    return sweep


def tell_hosts(stuck: list[str]) -> None:
    """Once a day. While no mail can go, it is tried once an hour, to spare a refused login."""
    for host in _hosts():
        if limits.ALERTS.left(host.email) > 0 and limits.ALERT_TRIES.take(host.email):
            try:
                with (
                    closing(open_carrier()) as carrier,
                    translation.override(host.effective_language),
                ):
                    carrier.send(_alert(host.email, stuck))
            except Undelivered as failure:
                log.warning("The host could not be told of stuck mail: %s", failure)
            else:
                limits.ALERTS.take(host.email)


def _hosts() -> list[Player]:
    """The operators or, where there are none, those who are listed by address as starters."""
    operators = list(Player.objects.filter(is_staff=True).exclude(practice=True))
    listed = sorted(address for address in settings.DUET_STARTERS if not address.startswith("@"))
    return operators or [Player(email=address) for address in listed[:MOST_STARTERS]]


def _alert(to: str, stuck: list[str]) -> EmailMultiAlternatives:
    lines = [*(Trouble[name.upper()]() for name in stuck), Trouble.WHAT_TO_DO()]
    headers = {
        "Date": formatdate(),
        "Message-ID": make_msgid(domain=links.domain()),
        "Auto-Submitted": "auto-generated",
        "X-Duet-Expect": "nothing",
    }
    text = "\n\n".join(map(textwrap.fill, lines))
    return emails.new_email(
        to, settings.DUET_ADDRESS, Trouble.STUCK(), text, linebreaks(text, autoescape=True), headers
    )
