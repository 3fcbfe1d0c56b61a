"""How much of the mail that we get is kept: its text, so much for each sender, and junk briefly."""

from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from games.inbound.mime import Part
from games.models import Inbound, Outcome
from games.text import one_line

KEPT = 16 * 1024  # bytes of each
KEPT_WHOLE = 64 * 1024  # of a larger mail, only the text is kept
MOST_FROM_ONE = 300  # mails whose contents are kept
LARGE_UNREAD = 10  # how many of the largest mails one player may have waiting
LIFETIME = timedelta(days=2)
_KEPT_HEADERS = ("from", "to", "date", "subject", "message-id")


class NoRoom(DatabaseError):
    """Its sender should try again later."""


def require_room(player: int | None) -> None:
    """For a large mail, which is stored whole until it is read. `player` got the one it answers."""
    unread = Inbound.objects.waiting().filter(replies_to__player=player)
    room = LARGE_UNREAD * settings.DUET_MAX_SIZE if player else settings.DUET_MAX_JUNK
    if (unread.aggregate(size=Sum(Length("raw")))["size"] or 0) >= room:
        raise NoRoom("too much mail from this sender, or from strangers, is waiting to be read")


def shrink(mail: Inbound, content: Part, *, ignored: bool) -> None:
    """For a mail that has been read. It is junk if it was ignored, and answers none of ours."""
    raw, is_junk = mail.raw or b"", ignored and mail.replies_to_id is None
    if len(raw) > (KEPT_WHOLE if mail.replies_to_id else KEPT):
        raw = _only_text(content)
    if is_junk or raw is not mail.raw:
        Inbound.objects.filter(pk=mail.pk).update(junk=is_junk, raw=raw)


def _only_text(content: Part) -> bytes:
    texts = (part for part in content.walk() if part.type.startswith("text/") and not part.is_file)
    part = min(texts, key=lambda part: part.type != "text/plain", default=None)
    kind = "text/html" if part and part.type == "text/html" else "text/plain"
    head = [f"{name}: {one_line(content.head.get(name))[:500]}" for name in _KEPT_HEADERS]
    head.append(f"Content-Type: {kind}; charset=utf-8")
    whole = "\n".join([*head, "", part.text()[:KEPT] if part else ""])
    return whole.encode(errors="replace")[:KEPT]


def forget_surplus() -> None:
    """Of those who have written much lately, the oldest mail loses its contents early."""
    kept = Inbound.objects.filter(raw__isnull=False, wake_at=None).order_by("-id")
    for writer in ("sender", "replies_to__player"):
        lately = Counter(Inbound.objects.order_by("-id").values_list(writer, flat=True)[:1000])
        for who, count in lately.items():
            if who is not None and count > MOST_FROM_ONE / 10:
                surplus = kept.filter(**{writer: who}).values("id")[MOST_FROM_ONE:]
                Inbound.objects.filter(pk__in=surplus).update(raw=None, detail="")


def forget_old() -> None:
    """The rows go too: junk that comes again only gets ignored again."""
    junk, most = Inbound.objects.filter(junk=True), settings.DUET_MAX_JUNK // KEPT
    for newest_to_go in junk.order_by("-id").values_list("id", flat=True)[most : most + 1]:
        junk.filter(pk__lte=newest_to_go).delete()
    old = junk.filter(received_at__lt=timezone.now() - LIFETIME)
    old.exclude(outcome=Outcome.POSTMASTER).delete()
