"""Makes a mail durable. A transport acknowledges it only after this has returned."""

import hashlib
import logging
from contextlib import nullcontext

from django.conf import settings
from django.db import IntegrityError, transaction

from games.inbound import junk, reply_tokens
from games.inbound.fingerprint import identify
from games.models import Inbound, Outbound, Outcome
from games.models.transactions import write_lock

log = logging.getLogger(__name__)

KEPT_OF_OVERSIZE = 64 * 1024


def store(
    raw: bytes,
    recipient: str = "",
    *,
    null_sender: bool = False,
    oversize: bool = False,
    before_restore: bool = False,
) -> int | None:
    """The new row's id, or None if there is nothing new to read. Raises DatabaseError.

    `recipient` and `null_sender` come from the envelope, where the transport has one. A transport
    that has fetched only the start of a mail that is too large says `oversize`.
    """
    if _is_for_postmaster(recipient) and not reply_tokens.is_ours(recipient):
        _keep_for_postmaster(raw[: junk.KEPT])
        return None
    if oversize := oversize or len(raw) > settings.DUET_MAX_SIZE:
        raw = raw[:KEPT_OF_OVERSIZE]
    token, sender, fingerprint = identify(raw, recipient, oversize=oversize)
    ours = Outbound.objects.filter(token=token).values_list("id", "game_id", "player_id")
    replies_to, game, player = next(iter(ours), (None, None, None))
    if len(raw) > KEPT_OF_OVERSIZE:
        if token and replies_to is None:  # an invented one, so the mail will not be read
            raw = raw[:KEPT_OF_OVERSIZE]
        else:
            junk.require_room(player)
    mail = Inbound(
        fingerprint=fingerprint,
        sender=sender,
        null_sender=null_sender,
        oversize=oversize,
        raw=raw,
        before_restore=before_restore,
        token=token,
        replies_to_id=replies_to,
        game_id=game,
    )
    return _insert_unless_repeated(mail)


def _insert_unless_repeated(mail: Inbound) -> int | None:
    mail.wake_at = mail.received_at
    # A savepoint keeps a repeat from spoiling the caller's transaction, if there is one.
    savepoint = nullcontext() if transaction.get_autocommit() else transaction.atomic()
    try:
        with write_lock(), savepoint:
            mail.save()
    except IntegrityError:
        if Inbound.objects.filter(fingerprint=mail.fingerprint).exists():
            return None
        raise
    return mail.pk


def _is_for_postmaster(recipient: str) -> bool:
    return recipient.lower().partition("@")[0] == "postmaster"


def _keep_for_postmaster(raw: bytes) -> None:
    """It is shown in the admin, and never read as a reply."""
    sender = identify(raw).sender
    fields = {"sender": sender, "raw": raw, "outcome": Outcome.POSTMASTER, "junk": True}
    with write_lock():
        mail, new = Inbound.objects.get_or_create(
            fingerprint=hashlib.sha256(b"postmaster" + raw).hexdigest(), defaults=fields
        )
    if new:
        log.warning("Mail %s is for the postmaster. Read it in the admin.", mail.pk)
