"""The outbox, its pauses, and the questions that mails ask."""

from collections.abc import Sequence
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.game import Game
from games.models.invitation import Invitation
from games.models.player import Player
from games.text import Phrase
from games.text.addresses import TOKEN_LENGTH, new_token
from games.text.phrases import to_json


class Topic(models.TextChoices):
    """What a `yes` would do."""

    MOVES = "moves"
    COMMANDS = "commands"
    START = "start"
    INVITATION = "invitation"
    RESEND = "resend"
    ALIAS = "alias"
    ADDRESS = "address"
    COMPUTER = "computer"  # it takes a side over
    NEWCOMER = "newcomer"  # joins the reader's side of a running game


class Question(models.Model):
    topic = models.CharField(max_length=16, choices=Topic)
    phrases = models.JSONField(null=True)  # the prompt as codes; null in rows from version 1.0
    prompt = models.TextField()  # as it was first worded, for programs that read this field
    details = models.JSONField(default=dict)
    invitation = models.ForeignKey(Invitation, models.CASCADE, null=True, related_name="+")
    move_count = models.PositiveSmallIntegerField(null=True)  # if set, a newer move cancels it
    answered = models.BooleanField(default=False)
    kept_since = models.DateTimeField(null=True, db_index=True)  # null: it holds nothing of a mail

    @classmethod
    def ask(cls, topic: Topic, lines: Sequence[Phrase], **fields: Any) -> "Question":
        fields |= {"phrases": to_json(lines), "prompt": "\n".join(lines)}
        kept_since = None if topic in (Topic.INVITATION, Topic.RESEND) else timezone.now()
        return cls.objects.create(topic=topic, kept_since=kept_since, **fields)

    def forget(self) -> None:
        """Closes it, and drops all that was copied from a mail but an address."""
        self.details = {"address": self.details.get("address", ""), "commands": [], "held": None}
        self.phrases, self.prompt, self.answered, self.kept_since = None, "", True, None
        self.save()

    def reword(self, lines: Sequence[Phrase]) -> None:
        self.phrases, self.prompt = to_json(lines), "\n".join(lines)
        self.save(update_fields=["phrases", "prompt", "details"])

    @property
    def lines(self) -> list[Phrase]:
        return list(map(Phrase.from_json, self.phrases or self.prompt.splitlines()))

    @property
    def is_offer(self) -> bool:
        """Whether it only offers to pass talk on, so that nothing waits for its answer."""
        return self.topic == Topic.COMMANDS and not self.details["commands"]

    def stands(self, game: Game | None) -> bool:
        overtaken = game is not None and self.move_count not in (None, game.move_count)
        return not (self.answered or overtaken or self.lapse)

    @property
    def lapse(self) -> Phrase | None:
        """Why the invitation that it is about can no longer be answered."""
        return self.invitation.lapse if self.invitation else None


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
