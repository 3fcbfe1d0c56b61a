"""Teams, and what belongs to a team rather than to one game."""

import secrets
from collections.abc import Mapping, Sequence

from django.db import models
from django.utils import timezone

from games.models.player import Player
from games.rules import Side

UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def new_code() -> str:
    return "".join(secrets.choice(UNMISTAKABLE) for _ in range(10))


class Team(models.Model):
    code = models.CharField(max_length=16, unique=True, default=new_code)
    # Those of the teams that have joined this one, each with a space on either side.
    former_codes = models.TextField(blank=True, default="", db_default="")
    name = models.CharField(max_length=60)
    roster = models.CharField(max_length=200, unique=True)  # the founders' ids, in order
    players = models.ManyToManyField(Player, related_name="teams")  # in the lineup or not
    pack = models.CharField(max_length=16, default="standard")
    # Of its words, once it has chosen one.
    language = models.CharField(max_length=8, blank=True, default="", db_default="")
    computer_style = models.CharField(max_length=8, default="normal", db_default="normal")

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def known_by(code: str) -> models.Q:
        """Links and questions in old mail outlive a merger."""
        return models.Q(code=code) | models.Q(former_codes__contains=f" {code} ")

    def current_map(self) -> "Map":
        return self.maps.latest("number")

    def lineup(self) -> dict[Side, list[Player]]:
        """Who is dealt into the team's next game."""
        lineup: dict[Side, list[Player]] = {side: [] for side in Side}
        for place in self.places.select_related("player").order_by("id"):
            lineup[Side(place.side)].append(place.player)
        return lineup

    def unsaved_places(self, lineup: Mapping[Side, Sequence[Player]]) -> list["LineupPlace"]:
        return [LineupPlace(team=self, player=p, side=side) for side in Side for p in lineup[side]]


class LineupPlace(models.Model):
    """A player's side in their team's lineup."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="places", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="places")
    side = models.CharField(max_length=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "player"], name="one_place")]


class Map(models.Model):
    """One run across the mission map. Its progress is derived from its games."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="maps", db_index=False)
    number = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "number"], name="one_map")]

    def won(self, besides: int | None = None) -> frozenset[str]:
        wins = self.games.filter(state="won").exclude(city="").exclude(pk=besides or 0)
        return frozenset(wins.values_list("city", flat=True).distinct())


class WordList(models.Model):
    team = models.OneToOneField(Team, models.CASCADE, related_name="word_list")
    words = models.JSONField()
