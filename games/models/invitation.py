"""Games that wait for somebody to say yes."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.game import Game, Seat
from games.models.player import Player
from games.models.team import Team
from games.text import Phrase
from games.wording import Refusal


class Proposal(models.Model):
    """A game that has been asked for. It starts once each side has a player."""

    starter = models.ForeignKey(Player, models.CASCADE, related_name="proposals")
    terms = models.JSONField(default=dict)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    # Set if it is the next game of a team's lineup. Otherwise its players found or find a team.
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        """Those that are neither answered nor lapsed."""
        free = Q(replaces__left_at=None, replaces__game__state__in=Game.RUNNING)
        return self.filter(Q(replaces=None) | free, accepted=None)


class Invitation(models.Model):
    """A place in a proposal. The starter has one too, accepted from the outset."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="invitations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    side = models.CharField(max_length=1)  # a is the starter's, unless it replaces a seat
    # The address that was invited. Its starter is never shown one that the guest has moved to.
    address = models.CharField(max_length=254, default="", db_default="")
    beside = models.JSONField(default=list)  # the ids of those whom it shows on the guest's side
    replaces = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    accepted = models.BooleanField(null=True)
    withdrawn = models.BooleanField(default=False, db_default=False)
    resent = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    @property
    def lapse(self) -> Phrase | None:
        """Why it can no longer be answered, if it has lapsed."""
        if self.withdrawn:
            return Refusal.INVITATION_WITHDRAWN()
        if self.accepted is not None or self.replaces is None:
            return None
        if self.replaces.game.over:
            return Refusal.INVITED_GAME_OVER()
        return Refusal.INVITED_SEAT_GONE() if self.replaces.left_at else None
