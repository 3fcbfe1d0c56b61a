"""A game is its deal and its moves. Everything else about it is derived by replay."""

from collections.abc import Iterable

from django.db import models
from django.utils import timezone

from games.languages import ENGLISH
from games.models.player import Player
from games.models.team import Map, Team, new_code
from games.rules import Bank, Duet, HouseRule, Key, Phase, Position, Side, read_move
from games.text import Term
from games.wording import Report


class Game(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_code)
    team = models.ForeignKey(Team, models.PROTECT, related_name="games")
    map = models.ForeignKey(Map, models.PROTECT, related_name="games")
    mission = models.CharField(max_length=60, blank=True)  # blank: a custom game
    city = models.CharField(max_length=60, blank=True)  # what it counts as on the map, if anything
    turns = models.PositiveSmallIntegerField()
    mistakes = models.PositiveSmallIntegerField()
    house_rules = models.JSONField(default=list)
    words = models.JSONField()
    language = models.CharField(max_length=8, default=ENGLISH, db_default=ENGLISH)  # of its words
    key_a = models.CharField(max_length=25)
    key_b = models.CharField(max_length=25)
    created_at = models.DateTimeField(default=timezone.now)

    # A summary of the replay, so that lists of games need none.
    move_count = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=12, default=Phase.CLUE.value)
    to_move = models.CharField(max_length=2, default="ab")
    score = models.SmallIntegerField(null=True)
    active_at = models.DateTimeField(default=timezone.now)  # its last move, or when it was woken

    SUMMARY = ("move_count", "state", "to_move", "score", "active_at")
    RUNNING = (Phase.CLUE, Phase.GUESS, Phase.SUDDEN_DEATH)

    def __str__(self) -> str:
        return self.code

    @property
    def title(self) -> str:
        if self.mission:
            return Term(self.mission)
        easy = self.turns == self.mistakes and self.turns in (10, 11)
        custom = Report.CUSTOM_GAME
        return Report.EASY_GAME() if easy else custom(turns=self.turns, mistakes=self.mistakes)

    @property
    def over(self) -> bool:
        return self.state not in self.RUNNING

    def replay(self, moves: Iterable["Move"]) -> Duet:
        start = Duet.start(
            self.words,
            Key(self.key_a, self.key_b),
            Bank.of(self.turns, self.mistakes),
            map(HouseRule, self.house_rules),
            self.language,
        )
        return start.replay((Side(move.side), read_move(move.fields)) for move in moves)

    def summarise(self, position: Position, move_count: int) -> None:
        self.move_count, self.active_at = move_count, timezone.now()
        self.state, self.score = position.phase.value, position.score
        self.to_move = "".join(position.to_move)


class Seat(models.Model):
    """A player's place on a side. It is never deleted: it records who has seen which key."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    side = models.CharField(max_length=1)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    # Digests of the mailboxes that its player has given up while the game was running.
    earlier_mailboxes = models.TextField(blank=True, default="", db_default="")
    needed_a_hand = models.BooleanField(default=False, db_default=False)  # the others were told
    # The id of the first talk that waits to go out with its player's next mail.
    unsent_talk = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_seat")]


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=1)
    fields = models.JSONField()  # as in a game record
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move")]


class ComputerTurn(models.Model):
    """The computer has to look at this game. The row goes with the moves that it makes."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    wake_at = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
