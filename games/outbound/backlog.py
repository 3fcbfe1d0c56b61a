"""Whether replies may be waiting for us. Until they are read, silence shows nothing."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Inbound, MailboxCursor

_SLOW_LOOK = timedelta(minutes=2)


def is_read(since: datetime | None = None, game: int | None = None) -> bool:
    """The mailbox has been looked in just now, and after `since`, and its mail has been read."""
    unread = Inbound.objects.waiting()
    if (unread.filter(game=game) if game else unread).exists():
        return False
    if not settings.IMAP_URL:
        return True
    lately = timezone.now() - settings.DUET_SWEEP - _SLOW_LOOK
    inbox = MailboxCursor.objects.filter(account=settings.IMAP_URL.account, folder="INBOX")
    return inbox.filter(checked_at__gte=max(lately, since or lately)).exists()
