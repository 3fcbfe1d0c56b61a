"""Whether replies may be waiting for us. Until they are read, silence shows nothing."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models import Inbound, MailboxCursor, Player

_SLOW_LOOK = timedelta(minutes=2)


def is_read(since: datetime | None = None, writers: Collection[Player] = ()) -> bool:
    """The mailbox has been looked in just now, and after `since`, and its mail has been read.

    With `writers`, only theirs has to have been.
    """
    unread = Inbound.objects.waiting()
    theirs = Q(replies_to__player__in=writers) | Q(sender__in=[one.email for one in writers])
    if (unread.filter(theirs) if writers else unread).exists():
        return False
    if not settings.IMAP_URL:
        return True
    lately = timezone.now() - settings.DUET_SWEEP - _SLOW_LOOK
    inbox = MailboxCursor.objects.filter(account=settings.IMAP_URL.account, folder="INBOX")
    return inbox.filter(checked_at__gte=max(lately, since or lately)).exists()
