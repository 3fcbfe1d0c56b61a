"""Reads stored mail, each in one transaction, and each game's in the order that it arrived.

Nothing is claimed beforehand. Marking a mail done is part of its transaction, and fails if
another worker has got there first, so a killed worker leaves nothing to recover.
"""

import logging
from collections.abc import Collection

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.inbound import arrival
from games.inbound.arrival import Arrival
from games.inbound.replies.conversation import converse
from games.inbound.replies.exchange import Response
from games.inbound.screening import bounces
from games.models import Inbound, Outcome
from games.outbound.results import retry_time
from games.text import one_line

log = logging.getLogger(__name__)

BATCH = 8
MOST_TRIES = 3
_WINDOW = 500
_UNREADABLE = "Something in your mail tripped up our reader. The fault is ours, and it is logged."


class _DoneElsewhere(Exception):
    pass


def read_waiting(ids: Collection[int] | None = None) -> bool:
    """Reads the mail with `ids` after any that precedes it, or else a batch of the oldest."""
    waiting = Inbound.objects.filter(wake_at__isnull=False).order_by("id")
    if ids is not None:
        games = Inbound.objects.filter(pk__in=ids).values("game_id")
        waiting = waiting.filter(Q(pk__in=ids) | Q(game_id__in=games))
    held_up: set[int | None] = set()
    read = 0
    for number, game, wake_at in waiting.values_list("id", "game_id", "wake_at")[:_WINDOW]:
        if (
            (game and game in held_up)
            or (wake_at and wake_at > timezone.now())
            or not _read(number)
        ):
            held_up.add(game)
        elif (read := read + 1) >= BATCH and ids is None:
            break
    return read > 0


def _read(number: int) -> bool:
    """Whether the mail is done with. An outage is raised, and uses up none of its tries."""
    inbound = _load(number)
    if inbound is None:
        return True
    try:
        if inbound.tries < MOST_TRIES:
            _settle(arrival.parse(inbound))
        else:
            _set_aside(inbound)
    except _DoneElsewhere:
        pass
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        log.exception("Mail %s could not be read", number)
        again = retry_time(inbound.tries + 1) if inbound.tries + 1 < MOST_TRIES else timezone.now()
        _waiting(inbound).update(tries=F("tries") + 1, wake_at=again)
        if inbound.tries >= MOST_TRIES:  # even its sender cannot be told
            _waiting(inbound).update(outcome=Outcome.SET_ASIDE, wake_at=None)
        return False
    return True


def _load(number: int) -> Inbound | None:
    waiting = Inbound.objects.filter(pk=number, wake_at__isnull=False)
    return next(iter(waiting.select_related("replies_to__player", "game")), None)


@transaction.atomic
def _settle(parsed: Arrival, outcome: Outcome | None = None) -> None:
    if parsed.machine is None:
        response = converse(parsed)
    else:
        bounced = bounces.act_on(parsed.inbound, parsed.mail)
        response = Response(Outcome.BOUNCE if bounced else Outcome.MACHINE, detail=parsed.machine)
    result = {"outcome": outcome or response.outcome, "detail": one_line(response.detail)[:1000]}
    if not _waiting(parsed.inbound).update(wake_at=None, **result):
        raise _DoneElsewhere


def _set_aside(inbound: Inbound) -> None:
    _settle(arrival.unread(inbound, _UNREADABLE), Outcome.SET_ASIDE)


def _waiting(inbound: Inbound) -> QuerySet[Inbound]:
    return Inbound.objects.filter(pk=inbound.pk, wake_at__isnull=False)
