"""A board and its key. Secrecy belongs to the deal: an ordinary game is a deal with one table."""

from typing import Self

from django.db import models
from django.db.models import Q

from games.languages import ENGLISH
from games.models.player import Player
from games.rules import Key, Phase

RUNNING = (Phase.CLUE, Phase.GUESS, Phase.SUDDEN_DEATH)


class DealQuerySet(models.QuerySet["Deal"]):
    def secret(self) -> Self:
        """Those that a table is still playing, or whose round has not closed."""
        in_an_open_round = Q(round__isnull=False, round__closed_at=None)
        return self.filter(Q(games__state__in=RUNNING) | in_an_open_round).distinct()


class Deal(models.Model):
    words = models.JSONField()
    language = models.CharField(max_length=8, default=ENGLISH)
    key_a = models.CharField(max_length=25)
    key_b = models.CharField(max_length=25)

    objects = DealQuerySet.as_manager()

    @classmethod
    def unsaved(cls, words: list[str], key: Key, language: str) -> "Deal":
        return cls(words=words, key_a=key.a, key_b=key.b, language=language or ENGLISH)

    @classmethod
    def lock(cls, deal_id: int) -> None:
        """Until the transaction ends, nobody else is given a seat at it or a report of it."""
        cls.objects.select_for_update(no_key=True).values("id").get(pk=deal_id)

    @property
    def key(self) -> Key:
        return Key(self.key_a, self.key_b)

    @property
    def is_secret(self) -> bool:
        return Deal.objects.secret().filter(pk=self.pk).exists()


class Witness(models.Model):
    """Somebody who has been sent a round's report, and so both keys and every table's clues."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="witnesses", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="witnessed")
    earlier_mailboxes = models.TextField(blank=True, default="")  # as for a seat

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "player"], name="one_witness")]
