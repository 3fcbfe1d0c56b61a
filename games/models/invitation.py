"""Games that wait for somebody to say yes."""

from django.db import models
from django.utils import timezone

from games.models.game import Game, Seat
from games.models.player import Player


class Proposal(models.Model):
    """A game that has been asked for. It starts once each side has a player."""

    starter = models.ForeignKey(Player, models.CASCADE, related_name="proposals")
    terms = models.JSONField(default=dict)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")


class Invitation(models.Model):
    """A place in a proposal. The starter has one too, accepted from the outset."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="invitations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    side = models.CharField(max_length=1)
    replaces = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    accepted = models.BooleanField(null=True)
    resent = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
