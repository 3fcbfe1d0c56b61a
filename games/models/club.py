"""Clubs, whose members play one deal at many tables in each round."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.languages import ENGLISH
from games.models.deal import RUNNING, Deal, Witness
from games.models.player import Player
from games.models.team import new_code
from games.text import Phrase
from games.wording.clubs import ClubNews
from missions.catalogue import START


def moment(at: datetime, reader: Player) -> Phrase:
    local = reader.local(at)
    return ClubNews.MOMENT(day=local.date(), time=f"{local:%H:%M %Z}")


class Club(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_code)  # in links and records
    join_code = models.CharField(max_length=16, unique=True)
    name = models.CharField(max_length=40)
    # Null once the last member has left.
    organiser = models.ForeignKey(Player, models.PROTECT, null=True, related_name="organised")
    next_deal_at = models.DateTimeField(null=True, db_index=True)  # null: paused, or not begun

    round_length = models.DurationField(default=timedelta(weeks=2))
    season_length = models.PositiveSmallIntegerField(default=8)  # in rounds
    turns = models.PositiveSmallIntegerField(default=START.turns)
    mistakes = models.PositiveSmallIntegerField(default=START.mistakes)
    house_rules = models.JSONField(default=list)
    pack = models.CharField(max_length=16, default="standard")
    own_words = models.JSONField(default=list)
    language = models.CharField(max_length=8, default=ENGLISH)  # of its words

    def __str__(self) -> str:
        return self.name

    @classmethod
    def lock(cls, club_id: int) -> "Club":
        """Nobody else changes the club or its members until the transaction ends."""
        return cls.objects.select_for_update(no_key=True).get(pk=club_id)

    @property
    def shown_code(self) -> str:
        return f"{self.join_code[:4]}-{self.join_code[4:]}".upper()

    def latest_round(self) -> "Round | None":
        return self.rounds.order_by("number").last()


class MemberQuerySet(models.QuerySet["Member"]):
    def present(self) -> Self:
        """Those who have joined and not gone, the longest-standing first."""
        return self.filter(state=Member.State.JOINED).order_by("joined_at", "id")


class Member(models.Model):
    class State(models.TextChoices):
        INVITED = "invited"
        JOINED = "joined"
        LEFT = "left"  # or has declined
        REMOVED = "removed"  # so the join code does not let them back in

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    state = models.CharField(max_length=8, choices=State)
    # The address that was invited. The organiser is never shown one that a guest has moved to.
    invited_as = models.CharField(max_length=254, blank=True)
    invite_at = models.DateTimeField(null=True, db_index=True)  # null once the invitation has gone
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    sits_out = models.BooleanField(default=False)
    sat_in_at = models.DateTimeField(default=timezone.now)  # silence before this does not count
    stays_with = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_member")]


class RoundQuerySet(models.QuerySet["Round"]):
    def readable_by(self, reader: Player) -> Self:
        """The closed rounds whose tables, results and keys the reader may see.

        Their own game is over, or they have had the report, or no table is left to join.
        """
        tables = Round.objects.filter(pk=OuterRef("pk"))
        finished = Exists(
            reader.seats.filter(game__round=OuterRef("pk")).exclude(game__state__in=RUNNING)
        )
        told = Exists(Witness.objects.filter(deal=OuterRef("deal"), player=reader))
        late = Exists(tables.filter(games__state__in=RUNNING))
        return self.filter(Q(finished) | Q(told) | ~Q(late), closed_at__isnull=False)


class Round(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="rounds", db_index=False)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="round")
    number = models.PositiveIntegerField()
    season = models.PositiveIntegerField()
    dealt_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    # When a worker next looks whether it is to be closed, or somebody is owed its report.
    wake_at = models.DateTimeField(null=True, db_index=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_round")]

    @property
    def title(self) -> Phrase:
        return ClubNews.ROUND(club=self.club, number=self.number)

    def deadline_for(self, reader: Player) -> Phrase:
        """What a table that is still playing is told."""
        if self.closed_at:
            return ClubNews.TOO_LATE()
        return ClubNews.SAME_BOARD(moment=moment(self.deadline, reader))
