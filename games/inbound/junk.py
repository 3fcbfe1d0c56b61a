"""Limits the space that received mail takes: for each mail, for each sender, and for junk."""

from collections import Counter
from datetime import timedelta
from email.message import EmailMessage

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from games.inbound import mime
from games.models import Inbound, Outcome
from games.text import one_line

KEPT = 16 * 1024  # bytes kept of a mail that answers none of ours, or of a large mail's text
KEPT_WHOLE = 64 * 1024  # of a larger mail, only the text is kept
MOST_FROM_ONE = 300  # how many of one sender's mails keep their contents
LARGE_UNREAD = 10  # how many of the largest mails one player may have waiting
LIFETIME = timedelta(days=2)
_KEPT_HEADERS = ("from", "to", "date", "subject", "message-id")


class NoRoom(DatabaseError):
    """Its sender should try again later."""


def require_room(player: int | None) -> None:
    """Raises NoRoom if too much is waiting to be read from this player, or else from strangers."""
    unread = Inbound.objects.waiting().filter(replies_to__player=player)
    room = LARGE_UNREAD * settings.DUET_MAX_SIZE if player else settings.DUET_MAX_JUNK
    if (unread.aggregate(size=Sum(Length("raw")))["size"] or 0) >= room:
        raise NoRoom("too much mail from this sender, or from strangers, is waiting to be read")


def shrink(mail: Inbound, content: EmailMessage, *, ignored: bool) -> None:
    """Cuts a large mail down once it is read. An ignored mail that answers none of ours is junk."""
    raw, is_junk = mail.raw or b"", ignored and mail.replies_to_id is None
    if len(raw) > (KEPT_WHOLE if mail.replies_to_id else KEPT):
        raw = _only_text(content)
    if is_junk or raw is not mail.raw:
        Inbound.objects.filter(pk=mail.pk).update(junk=is_junk, raw=raw)


def _only_text(content: EmailMessage) -> bytes:
    parts = (part for part in mime.own_parts(content) if part.get_content_maintype() == "text")
    texts = (part for part in parts if not mime.is_file(part))
    part = min(texts, key=lambda part: part.get_content_subtype() != "plain", default=None)
    is_html = part is not None and part.get_content_subtype() == "html"
    head = [f"{name}: {one_line(content.get(name, ''))[:500]}" for name in _KEPT_HEADERS]
    head.append(f"Content-Type: text/{'html' if is_html else 'plain'}; charset=utf-8")
    whole = "\n".join([*head, "", "" if part is None else mime.text(part).text[:KEPT]])
    return whole.encode(errors="replace")[:KEPT]


def forget_surplus() -> None:
    """Deletes the contents of the oldest mails of anyone who has sent very many."""
    kept = Inbound.objects.filter(raw__isnull=False, wake_at=None).order_by("-id")
    for writer in ("sender", "replies_to__player"):
        lately = Counter(Inbound.objects.order_by("-id").values_list(writer, flat=True)[:1000])
        for who, count in lately.items():
            if who is not None and count > MOST_FROM_ONE / 10:
                surplus = kept.filter(**{writer: who}).values("id")[MOST_FROM_ONE:]
                Inbound.objects.filter(pk__in=surplus).update(raw=None, detail="")


def forget_old() -> None:
    """Deletes old junk with its fingerprints, since a repeat would only be ignored again."""
    junk, most = Inbound.objects.filter(junk=True), settings.DUET_MAX_JUNK // KEPT
    for newest_to_go in junk.order_by("-id").values_list("id", flat=True)[most : most + 1]:
        junk.filter(pk__lte=newest_to_go).delete()
    old = junk.filter(received_at__lt=timezone.now() - LIFETIME)
    old.exclude(outcome=Outcome.POSTMASTER).delete()
