"""What players write to each other. `games.models.secrecy` decides who may read it."""

from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.models.player import Player
from games.models.team import Team


class Said(models.Model):
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    # The id of its author's newest seat at the time. It cannot be about a game that they joined
    # later. Null: it may be about any game of theirs.
    newest_seat = models.BigIntegerField(null=True)

    class Meta:
        abstract = True


class Remark(Said):
    """Table talk, sealed until the debrief."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    player = models.ForeignKey(Player, models.PROTECT, related_name="remarks")

    class Meta:
        ordering = ["id"]


class Talk(Said):
    """A whisper, or a note to the other side, that was not sealed."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="talk")
    readers = models.ManyToManyField(Player, related_name="talk_read")
    whispered = models.BooleanField()
    is_courtesy = models.BooleanField(default=False, db_default=False)  # it has no mail of its own


class Note(Said):
    """A note under a team's map."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="notes")
    author = models.ForeignKey(Player, models.PROTECT, related_name="notes")
