"""Stores each folder's new mail for the game. It goes by UIDs, and never by our own clock."""

import logging
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Max
from django.utils import timezone
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from games.clubs import joining
from games.inbound import bounces, mime, reply_tokens
from games.inbound.quotes import OurCopy
from games.inbound.store import KEPT_OF_OVERSIZE, store
from games.inbound.typed_text import extract_typed_text
from games.models import Club, MailboxCursor, Outbound
from games.replies import strangers
from games.teams import requests
from games.transports.mailbox.session import INBOX, is_full, spam_folders
from games.workers.jobs import wake

log = logging.getLogger(__name__)

FIRST_LOOK = 1000  # of the mail that a folder holds when we first see it, we read the newest
LOOKS_BETWEEN_TRIES = 128  # at most, for a mail that the server does not hand over
_SEARCHED = 256 * 1024


def collect(client: IMAPClient, account: str, stopping: threading.Event) -> bool:
    """Looks once in every folder, and leaves the inbox open. Whether more has come meanwhile."""
    began, cursors = timezone.now(), MailboxCursor.objects.filter(account=account)
    look = _Look(client, account, stopping, MailboxCursor.objects.filter(restored=True).exists())
    for folder in spam_folders(client):
        try:
            look.in_folder(folder)
        except IMAPClientAbortError:
            raise
        except IMAPClientError as problem:
            log.warning("The folder %s cannot be read: %s", folder, problem)
    before = look.in_folder(INBOX)
    if not stopping.is_set():
        cursors.filter(folder=INBOX).update(checked_at=began, full=is_full(client))
    # IDLE does not repeat news that came with the answer to an earlier command.
    return before != _open(client, INBOX)


def _open(client: IMAPClient, folder: str) -> tuple[int, int | None, int]:
    status = client.select_folder(folder, readonly=True)
    return status[b"UIDVALIDITY"], status.get(b"UIDNEXT"), status[b"EXISTS"]


@dataclass
class _Look:
    client: IMAPClient
    account: str
    stopping: threading.Event
    after_restore: bool

    def in_folder(self, folder: str) -> tuple[int, int | None, int]:
        validity, _, count = status = _open(self.client, folder)
        cursor = MailboxCursor.objects.filter(account=self.account, folder=folder).first()
        last = cursor.last_uid if cursor and cursor.uid_validity == validity else 0
        found = self.client.search(["UID", f"{last + 1}:*"]) if count else []
        new = sorted(uid for uid in found if uid > last)  # `*` is always found
        cursor = self._cursor_for(cursor, folder, validity, new)
        for uid in [*self._to_try_again(cursor), *(uid for uid in new if uid > cursor.last_uid)]:
            if self.stopping.is_set():
                break
            self._take(cursor, uid)
        return status

    def _cursor_for(
        self, cursor: MailboxCursor | None, folder: str, validity: int, new: list[int]
    ) -> MailboxCursor:
        newest = new[-1] if new else 0
        if cursor is None:
            others = MailboxCursor.objects.filter(account=self.account)
            cursor, _ = MailboxCursor.objects.get_or_create(
                account=self.account,
                folder=folder,
                defaults={
                    "uid_validity": validity,
                    "last_uid": new[-FIRST_LOOK - 1] if new[FIRST_LOOK:] else 0,
                    "backlog_uid": newest,
                    "restored": self.after_restore,
                    "newest_arrival": others.aggregate(at=Max("newest_arrival"))["at"],
                },
            )
        elif cursor.uid_validity != validity:
            log.info("The folder %s has been renumbered, and is read again", folder)
            cursor.restored_uid = newest if cursor.restored_uid > cursor.last_uid else 0
            cursor.uid_validity, cursor.last_uid, cursor.backlog_uid = validity, 0, newest
            cursor.skipped = {}
            cursor.save()
        if cursor.restored:
            cursor.restored, cursor.restored_uid = False, max(newest, cursor.last_uid)
            cursor.save(update_fields=["restored", "restored_uid"])
        return cursor

    def _to_try_again(self, cursor: MailboxCursor) -> list[int]:
        """After 1, 2, 4… looks, since asking for such a mail may cost the connection."""
        if not cursor.skipped:
            return []
        cursor.skipped = {uid: looks + 1 for uid, looks in cursor.skipped.items()}
        cursor.save(update_fields=["skipped"])
        return sorted(
            int(uid)
            for uid, looks in cursor.skipped.items()
            if looks.bit_count() == 1 or looks % LOOKS_BETWEEN_TRIES == 0
        )

    def _take(self, cursor: MailboxCursor, uid: int) -> None:
        """The cursor passes a mail once it is stored, or is listed as one to ask for again."""
        try:
            mail = _download(self.client, uid)
        except (IMAPClientError, OSError) as problem:
            log.warning("The mailbox did not hand over its mail number %s", uid)
            cursor.skipped.setdefault(str(uid), 0)
            _pass(cursor, uid)
            if isinstance(problem, IMAPClientAbortError | OSError):
                raise
            return
        if mail and _wanted(mail, cursor, uid):
            head = mime.parse_headers(mail.raw)
            stored = store(
                mail.raw,
                null_sender=head.get("return-path") == "<>",
                oversize=mail.oversize,
                before_restore=uid <= cursor.restored_uid,
            )
            if stored:
                wake(stored)
        if mail and uid > max(cursor.backlog_uid, cursor.last_uid):
            cursor.newest_arrival = mail.arrived or cursor.newest_arrival
        cursor.skipped.pop(str(uid), None)
        _pass(cursor, uid)


def _pass(cursor: MailboxCursor, uid: int) -> None:
    cursor.last_uid = max(cursor.last_uid, uid)
    same = MailboxCursor.objects.filter(pk=cursor.pk, uid_validity=cursor.uid_validity)
    same.update(
        last_uid=cursor.last_uid, skipped=cursor.skipped, newest_arrival=cursor.newest_arrival
    )


class _Fetched(NamedTuple):
    raw: bytes
    oversize: bool
    arrived: datetime | None  # by the mail server's clock


def _download(client: IMAPClient, uid: int) -> _Fetched | None:
    """None if it has been deleted meanwhile."""
    facts = client.fetch([uid], ["RFC822.SIZE", "INTERNALDATE"]).get(uid, {})
    if b"RFC822.SIZE" in facts:
        oversize = facts[b"RFC822.SIZE"] > settings.DUET_MAX_SIZE
        wanted = f"BODY.PEEK[]<0.{KEPT_OF_OVERSIZE}>" if oversize else "BODY.PEEK[]"
        for name, raw in client.fetch([uid], [wanted]).get(uid, {}).items():
            if name.startswith(b"BODY[]") and raw is not None:
                return _Fetched(raw, oversize, facts.get(b"INTERNALDATE"))
    if uid in client.search(["UID", f"{uid}:*"]):
        raise IMAPClientError("the answer did not hold the mail")
    return None


def _wanted(mail: _Fetched, cursor: MailboxCursor, uid: int) -> bool:
    """Old mail counts only if it answers ours, or if it is a starter's wish to play.

    Mail is old if it was in the folder at the first look, or when that was renumbered, unless it
    came later than the last that we took.
    """
    seen_up_to, raw = cursor.newest_arrival, mail.raw
    newer = seen_up_to is not None and mail.arrived is not None and mail.arrived >= seen_up_to
    try:
        if uid > cursor.backlog_uid or newer:
            return concerns_the_game(raw)
        _, sender = mime.author(mime.parse_headers(raw))
        if seen_up_to is None and requests.is_listed(sender) and _asks_to_play(raw):
            return True
    except DatabaseError:
        raise
    except Exception:
        log.exception("A mail could not be screened")  # and must not block the folder
    return _names_our_mail(raw)


def _names_our_mail(raw: bytes) -> bool:
    head, start = mime.parse_headers(raw), raw[:_SEARCHED]
    token = reply_tokens.find(head) or reply_tokens.find_in_copy(start.decode("latin-1"))
    return bool(token) and Outbound.objects.filter(token=token).exists()


def concerns_the_game(raw: bytes) -> bool:
    """Whether it has a token, is a player's, encloses a mail of ours, or asks to play."""
    head = mime.parse_headers(raw)
    _, sender = mime.author(head)
    if reply_tokens.find(head) or strangers.is_known(sender) or requests.is_listed(sender):
        return True
    with suppress(mime.UnreadableMail):
        if bounces.enclosed_token(mime.parse(raw)):
            return True
    return _asks_to_play(raw)


def _asks_to_play(raw: bytes) -> bool:
    lines = [mime.header(mime.parse_headers(raw), "subject")]
    with suppress(mime.UnreadableMail):
        lines += extract_typed_text(mime.parse(raw), OurCopy()).lines[:20]
    codes = joining.codes_in("\n".join(lines))
    has_a_code = bool(codes) and Club.objects.filter(join_code__in=codes).exists()
    return has_a_code or any(map(strangers.asks_to_play, lines))
