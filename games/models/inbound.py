"""Mail that has arrived, and what came of it."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.game import Game
from games.models.outbound import Outbound


class Outcome(models.TextChoices):
    """Coarse enough to show to a host who is playing in the game."""

    WAITING = "waiting", "Not read yet"
    PLAYED = "played", "Move played"
    ASKED = "asked", "Asked to confirm"
    REFUSED = "refused", "Refused, with the reason"
    ANSWERED = "answered", "No move in it: answered"
    DONE = "done", "Command carried out"
    UNKNOWN_SENDER = "unknown-sender", "From an unknown address"
    UNKNOWN_TOKEN = "unknown-token", "Unknown reply address"
    OVER_LIMIT = "over-limit", "Past a limit"
    MACHINE = "machine", "From a machine: ignored"
    BOUNCE = "bounce", "Bounce or complaint"
    JUNK = "junk", "From a stranger who asked for nothing: ignored"
    POSTMASTER = "postmaster", "For the postmaster"
    SET_ASIDE = "set-aside", "Could not be read: set aside"


class InboundQuerySet(models.QuerySet["Inbound"]):
    def waiting(self) -> Self:
        return self.filter(wake_at__isnull=False)


class Inbound(models.Model):
    fingerprint = models.CharField(max_length=64, unique=True)  # outlives the raw mail
    received_at = models.DateTimeField(default=timezone.now)
    sender = models.CharField(max_length=254, blank=True)
    null_sender = models.BooleanField(default=False)  # the envelope's, as on bounces
    oversize = models.BooleanField(default=False)  # only its first 64 KB was kept
    raw = models.BinaryField(null=True)
    junk = models.BooleanField(default=False, db_default=False)  # kept small, and briefly
    # It may have been acted on once already, in the time that a restore has undone.
    before_restore = models.BooleanField(default=False, db_default=False)
    token = models.CharField(max_length=64, blank=True)
    # Unconstrained, so that cancelling unsent mail, as every move does, is one plain DELETE.
    replies_to = models.ForeignKey(
        Outbound, models.DO_NOTHING, null=True, related_name="+", db_constraint=False
    )
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")

    outcome = models.CharField(max_length=16, choices=Outcome, default=Outcome.WAITING)
    detail = models.TextField(blank=True)  # may quote the mail: as secret as its body
    wake_at = models.DateTimeField(null=True)  # when a worker next looks at it; null when done
    tries = models.PositiveSmallIntegerField(default=0)

    objects = InboundQuerySet.as_manager()

    class Meta:
        verbose_name_plural = verbose_name = "inbound mail"
        indexes = [
            models.Index(fields=["id"], name="inbound_due", condition=Q(wake_at__isnull=False)),
            models.Index(
                fields=["received_at"], name="inbound_kept", condition=Q(raw__isnull=False)
            ),
            models.Index(fields=["id"], name="inbound_junk", condition=Q(junk=True)),
        ]


class MailboxCursor(models.Model):
    """How far one folder of an ordinary mailbox has been collected."""

    account = models.CharField(max_length=500)
    folder = models.CharField(max_length=500)
    uid_validity = models.BigIntegerField()
    last_uid = models.BigIntegerField(default=0)
    backlog_uid = models.BigIntegerField(default=0)  # the last that was there at the first look
    restored = models.BooleanField(default=False)  # the database was, since the last look
    restored_uid = models.BigIntegerField(default=0)  # the last that was there after a restore
    newest_arrival = models.DateTimeField(null=True)  # by the mail server's clock
    skipped = models.JSONField(default=dict)  # each UID that was not handed over: looks since then
    full = models.BooleanField(default=False)
    checked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "folder"], name="one_cursor")]
