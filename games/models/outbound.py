"""The outbox, and its pauses."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.club import Club
from games.models.game import Game
from games.models.player import Player
from games.models.question import Question
from games.text.addresses import TOKEN_LENGTH, new_token


class Kind(models.TextChoices):
    ANSWER = "answer"  # to the player's own mail or request: never delayed
    SIGN_IN = "sign-in"
    TURN = "turn"  # the position, for someone who now has to move, or the debrief
    NEWS = "news"  # the position, for someone who need not act
    REMINDER = "reminder"
    NUDGE = "nudge"
    WHISPER = "whisper"
    NOTICE = "notice"
    INVITATION = "invitation"
    PROBE = "probe"  # finds out whether an address that bounced takes mail again
    REPORT = "report"  # of a club's round
    OVERVIEW = "overview"  # stands for several reminders, or for a day's mail in a digest


class OutboundQuerySet(models.QuerySet["Outbound"]):
    def unwritten(self) -> Self:
        """Mail that can still be called off."""
        return self.filter(state=Outbound.State.WAITING, written_at=None)

    def finish(self, state: "Outbound.State") -> None:
        sent = state == Outbound.State.SENT
        changes = {"blocked_at": None, "sent_at": timezone.now()} if sent else {}
        self.update(state=state, wake_at=None, message=None, **changes)


class Outbound(models.Model):
    """One mail to one player. Reminders and delayed news are rows that are due later."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        DROPPED = "dropped"  # no longer wanted when its time came
        FAILED = "failed"
        BOUNCED = "bounced"

    TRIES_IN_ORDER = 3  # after this many failures, its player's later mail may overtake it

    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    kind = models.CharField(max_length=12, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, related_name="mail")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    message = models.JSONField(null=True)  # what it says besides the position
    in_reply_to = models.TextField(blank=True)
    due_at = models.DateTimeField(default=timezone.now)

    # Set when the mail is composed. A reminder has its `move_count` from the start, and a mail
    # to another address its `to`.
    to = models.CharField(max_length=254, blank=True)
    move_count = models.PositiveSmallIntegerField(null=True)
    copy = models.BinaryField(null=True)
    written_at = models.DateTimeField(null=True)

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    wake_at = models.DateTimeField(null=True)  # when a worker next looks at it; null when done
    tries = models.PositiveSmallIntegerField(default=0)
    # The seconds between those of its tries that failed while other mail went out.
    waited = models.PositiveIntegerField(default=0, db_default=0)
    sent_at = models.DateTimeField(null=True)
    error = models.CharField(max_length=300, blank=True)
    blocked_at = models.DateTimeField(null=True)  # when it was refused as spam or by policy

    objects = OutboundQuerySet.as_manager()

    class Meta:
        verbose_name_plural = verbose_name = "outbound mail"
        indexes = [
            models.Index(
                fields=["wake_at", "id"], name="outbound_due", condition=Q(wake_at__isnull=False)
            ),
            models.Index(
                fields=["written_at"], name="outbound_kept", condition=Q(copy__isnull=False)
            ),
            models.Index(
                fields=["player", "wake_at"],
                name="outbound_by_player",
                condition=Q(wake_at__isnull=False),
            ),
            # With this, a sweep passes over the reminders of all running games.
            models.Index(
                fields=["written_at", "kind", "wake_at"],
                name="outbound_by_kind",
                condition=Q(wake_at__isnull=False),
            ),
            models.Index(
                fields=["blocked_at"],
                name="outbound_blocked",
                condition=Q(blocked_at__isnull=False),
            ),
        ]


class Pause(models.Model):
    """At most one row. No mail is sent before `until`, and the first that goes deletes it."""

    since = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    reason = models.CharField(max_length=300)

    @classmethod
    def current(cls) -> Self | None:
        """Its time may be over: the row stays until a mail has gone."""
        return next(iter(cls.objects.all()), None)
