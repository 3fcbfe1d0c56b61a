"""Decides which of a mailbox's mail is for the game."""

import logging
from datetime import datetime, timedelta

from django.db import DatabaseError

from games.inbound import tokens
from games.inbound.mime.head import split, unix_lines
from games.inbound.relevance import concerns_the_game
from games.models import Outbound

log = logging.getLogger(__name__)

LEEWAY = timedelta(hours=1)  # for two clocks, and a `play` sent just before the first run
_SEARCHED = 256 * 1024


def wanted(raw: bytes, arrived: datetime, last_look: datetime) -> bool:
    """Old mail, as on the first run or in a renumbered folder, counts only if it answers ours."""
    if arrived < last_look - LEEWAY and not _names_our_mail(raw):
        return False
    try:
        return concerns_the_game(raw)
    except DatabaseError:
        raise
    except Exception:
        log.exception("A mail could not be screened")  # and must not block the folder
    return _names_our_mail(raw)


def earliest(last_look: datetime) -> datetime:
    """Nothing that arrived before this is wanted."""
    first = Outbound.objects.filter(written_at__isnull=False).order_by("id").first()
    return min(first.written_at if first and first.written_at else last_look, last_look) - LEEWAY


def _names_our_mail(raw: bytes) -> bool:
    head, body = split(unix_lines(raw[:_SEARCHED]))
    token = tokens.find(head) or tokens.find_in_copy(bytes(body).decode("latin-1"))
    return bool(token) and Outbound.objects.filter(token=token).exists()
