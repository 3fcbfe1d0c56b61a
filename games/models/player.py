"""People, their addresses, and what is counted against their limits."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_noop

from games import languages
from games.clock.durations import read_durations
from games.text import Term
from games.text.addresses import COMPUTER
from games.text.phrases import Person

COMPUTER_NAME = gettext_noop("Computer")
FORMER_NAME = gettext_noop("A former player")


class Silence(models.TextChoices):
    """Why a player gets no mail."""

    UNSUBSCRIBED = "unsubscribed"
    BOUNCED = "bounced"
    COMPLAINED = "complained"
    SUPPRESSED = "suppressed"  # by our provider. Mail is still tried, in case that is lifted
    DELETED = "deleted"


def practice_at_first() -> bool | None:
    """A command that runs with no mail settings may be adding players for a real server."""
    return None if settings.DUET_PRACTICE else False


class Player(AbstractBaseUser, Person):
    email = models.CharField(max_length=254, unique=True)  # the main address: all mail goes here
    name = models.CharField(max_length=40, blank=True)
    consented = models.BooleanField(default=False)  # has said yes, or the operator vouched
    refuses_invitations = models.BooleanField(default=False)
    silence = models.CharField(max_length=12, choices=Silence, blank=True)
    bounces = models.PositiveSmallIntegerField(default=0)  # since their last reply
    probe_at = models.DateTimeField(null=True, db_index=True)  # when a bouncing address is tried
    zone = models.CharField(max_length=64, default="UTC")
    language = models.CharField(max_length=8, blank=True, default="", db_default="")
    quiet = models.CharField(max_length=11, blank=True)
    reminders = models.TextField(null=True)  # null: the operator's schedule
    away_until = models.DateTimeField(null=True)
    large_print = models.BooleanField(default=False)
    digest = models.BooleanField(default=False, db_default=False)  # one unasked mail a day
    fewer_questions = models.BooleanField(default=False, db_default=False)
    confirmed_in_a_row = models.PositiveIntegerField(default=0, db_default=0)  # proposed moves
    has_clued = models.BooleanField(default=False)
    has_guessed = models.BooleanField(default=False)
    boilerplate = models.TextField(blank=True, default="")  # digests of their signatures
    is_staff = models.BooleanField(default=False)
    # Whether their mail goes to the practice mailbox. Null until their first mail settles it.
    practice = models.BooleanField(null=True, default=practice_at_first)
    # Those with whom they have agreed to share a side, and so a key.
    companions = models.ManyToManyField("self", symmetrical=False, related_name="+")

    USERNAME_FIELD = "email"
    objects = BaseUserManager["Player"]()

    def __str__(self) -> str:
        if self.silence == Silence.DELETED:
            return Term(FORMER_NAME)
        if self.is_computer:
            return Term(COMPUTER_NAME)
        return self.name or re.split(r"[@+._]", self.email)[0].title() or self.email

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.zone))

    def is_apart_from(self, other: "Player") -> bool:
        """Whether one of them is a practice player, and the other a real one."""
        return {self.practice, other.practice} == {True, False}

    @property
    def newest_seat(self) -> int:
        return int(self.seats.aggregate(newest=models.Max("id", default=0))["newest"])

    @property
    def effective_language(self) -> str:
        """The language of their mail and their pages."""
        known = self.language in languages.codes()
        return self.language if known else str(settings.DUET_LANGUAGE)

    @property
    def back_on(self) -> date | None:
        if self.away_until is None or self.away_until <= timezone.now():
            return None
        return self.local(self.away_until).date()

    @property
    def gets_mail(self) -> bool:
        return self.silence in ("", Silence.SUPPRESSED) and not self.is_computer

    @property
    def is_computer(self) -> bool:
        return self.email == COMPUTER

    @property
    def reminder_schedule(self) -> tuple[timedelta, ...]:
        return settings.DUET_REMINDERS if self.reminders is None else read_durations(self.reminders)

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return self.silence != Silence.DELETED

    def has_perm(self, *_: object, **__: object) -> bool:
        return self.is_staff

    has_module_perms = has_perm


class Alias(models.Model):
    """Another address that a player's moves may come from. Nothing is ever sent to it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases", db_index=False)
    email = models.CharField(max_length=254)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "email"], name="one_alias")]


class EarlierDetail(models.Model):
    """An address or a name that a player has given up, so that deletion can find its traces."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="earlier_details")
    email = models.CharField(max_length=254, blank=True)
    name = models.CharField(max_length=254, blank=True)


class SignIn(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(db_index=True)


class Tally(models.Model):
    bucket = models.CharField(max_length=300)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["bucket", "at"], name="tally_by_bucket")]
