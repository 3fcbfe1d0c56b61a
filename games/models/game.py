"""A game is its deal and its moves. Everything else about it is derived by replay."""

from collections.abc import Collection, Iterable
from functools import cached_property

from django.db import models
from django.utils import timezone

from games.models.club import Round
from games.models.deal import RUNNING, Deal
from games.models.player import Player
from games.models.team import Map, Team, new_code
from games.rules import Bank, Duet, HouseRule, Phase, Position, Side, read_move
from games.rules.reasons import Rationale
from games.text import Joint, Term
from games.wording import Refusal, Refused, Report, Scene
from games.wording.clubs import ClubRefusal


class GameQuerySet(models.QuerySet["Game"]):
    def being_played_by(self, player: Player) -> "GameQuerySet":
        """The running games in which they hold a seat."""
        return self.filter(state__in=RUNNING, seats__player=player, seats__left_at=None)


class Game(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_code)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    # A game is either a team's, on one of its maps, or a table in a club's round.
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="games")
    map = models.ForeignKey(Map, models.PROTECT, null=True, related_name="games")
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="games")
    percent = models.FloatField(null=True)  # a table's result, if it finished in time
    # It tells the game from a player's others of the same name. The first has no number.
    twin = models.PositiveIntegerField(default=1, db_default=1)
    mission = models.CharField(max_length=60, blank=True)  # blank: a custom game
    city = models.CharField(max_length=60, blank=True)  # what it counts as on the map, if anything
    turns = models.PositiveSmallIntegerField()
    mistakes = models.PositiveSmallIntegerField()
    house_rules = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    # The computer's account of the game. It tells of both keys, so it is written after the end.
    stored_reasons = models.JSONField(null=True)

    # A summary of the replay, so that lists of games need none.
    move_count = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=12, default=Phase.CLUE.value)
    to_move = models.CharField(max_length=2, default="ab")
    score = models.SmallIntegerField(null=True)
    # Its last move, or when it was woken.
    active_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = GameQuerySet.as_manager()

    SUMMARY = ("move_count", "state", "to_move", "score", "active_at")
    RUNNING = RUNNING

    def __str__(self) -> str:
        return self.code

    @property
    def words(self) -> list[str]:
        return list(self.deal.words)

    @property
    def language(self) -> str:
        return self.deal.language

    @property
    def title(self) -> str:
        title = self.plain_title
        return title if self.twin == 1 else Report.TWIN(title=title, number=self.twin)

    @property
    def plain_title(self) -> str:
        if self.round:
            return self.round.title
        if self.mission:
            return Term(self.mission)
        easy = self.turns == self.mistakes and self.turns in (10, 11)
        custom = Report.CUSTOM_GAME
        return Report.EASY_GAME() if easy else custom(turns=self.turns, mistakes=self.mistakes)

    @property
    def over(self) -> bool:
        return self.state not in self.RUNNING

    @property
    def reasons(self) -> list[Rationale]:
        return [Rationale.from_json(stored) for stored in self.stored_reasons or ()]

    def replay(self, moves: Iterable["Move"]) -> Duet:
        start = Duet.start(
            self.words,
            self.deal.key,
            Bank.of(self.turns, self.mistakes),
            map(HouseRule, self.house_rules),
            self.language,
        )
        return start.replay((Side(move.side), read_move(move.fields)) for move in moves)

    def summarise(self, position: Position, move_count: int) -> None:
        self.move_count, self.active_at = move_count, timezone.now()
        self.state, self.score = position.phase.value, position.score
        self.to_move = "".join(position.to_move)

    @classmethod
    def load(cls, game_id: int) -> "Game":
        return cls.load_all([game_id])[game_id]

    @classmethod
    def lock(cls, game_id: int) -> "Game":
        """Nobody else changes the game until the caller's transaction ends."""
        return cls.load_all([game_id], lock=True)[game_id]

    @classmethod
    def load_all(cls, game_ids: Collection[int], *, lock: bool = False) -> dict[int, "Game"]:
        """The games with their seats and their moves, in three queries."""
        if not game_ids:
            return {}
        rows = Game.objects.filter(pk__in=game_ids).select_related("deal").order_by("id")
        rows = rows.select_for_update(no_key=True, of=["self"]) if lock else rows
        games = {game.pk: game for game in rows}
        for game in games.values():
            game.all_seats, game.loaded_moves = [], []
        # These are read after the lock is taken, so that they include what its last holder saved.
        for seat in Seat.objects.filter(game__in=games).select_related("player"):
            games[seat.game_id].all_seats.append(seat)
        if any(game.move_count for game in games.values()):
            for move in Move.objects.filter(game__in=games):
                # Without a lock, moves may have been added since the game's row was read.
                if move.number <= games[move.game_id].move_count:
                    games[move.game_id].loaded_moves.append(move)
        return games

    @cached_property
    def all_seats(self) -> list["Seat"]:
        """Including those that their players have left."""
        return list(self.seats.select_related("player"))

    @cached_property
    def loaded_moves(self) -> list["Move"]:
        """Without any that have been played on this object since."""
        return list(self.moves.all()[: self.move_count])

    @cached_property
    def duet(self) -> Duet:
        """The game by the rules. It holds both keys, so mail and pages get a `scene` instead."""
        return self.replay(self.loaded_moves)

    @property
    def leavers(self) -> dict[tuple[int, Side], list[str]]:
        """Who played a side's part in a turn, where one of them has left since."""
        if not any(seat.left_at for seat in self.all_seats):
            return {}
        return {
            part: [str(seat.player) for seat in movers]
            for part, movers in self.movers(self.loaded_moves).items()
            if any(seat.left_at for seat in movers)
        }

    @property
    def seated(self) -> list["Seat"]:
        return [seat for seat in self.all_seats if seat.left_at is None]

    @property
    def computer(self) -> "Seat | None":
        return next((seat for seat in self.seated if seat.player.is_computer), None)

    def position_after(self, move_count: int) -> Position:
        if move_count == self.move_count:
            return self.duet.position
        return self.replay(self.loaded_moves[:move_count]).position

    def seat_of(self, player: Player) -> "Seat | None":
        """Their seat, even if they have left it."""
        return next((seat for seat in self.all_seats if seat.player_id == player.pk), None)

    def others(self, player: Player) -> list[Player]:
        return [seat.player for seat in self.seated if seat.player_id != player.pk]

    def players(self, side: Side) -> list[Player]:
        return [seat.player for seat in self.seated if seat.side == side]

    def names(self, side: Side) -> str:
        names = [str(player) for player in self.players(side)]
        return names[0] if len(names) == 1 else Joint.LIST(items=names)

    def movers(self, moves: Iterable["Move"]) -> dict[tuple[int, Side], list["Seat"]]:
        """Who gave the clue and who guessed, by each turn's index and the side."""
        found: dict[tuple[int, Side], list[Seat]] = {}
        turn = -1
        for move in moves:
            turn += ("clue" in move.fields) - ("undo" in move.fields)
            side = [seat for seat in self.all_seats if seat.side == move.side]
            own = [seat for seat in side if seat.player_id == move.player_id]
            # A move that was imported with no player is by the side as it was dealt.
            dealt = [seat for seat in side if seat.joined_at <= self.created_at]
            if "clue" in move.fields:
                found[turn, Side(move.side)] = own or dealt or side[:1]
            elif "guess" in move.fields:
                seats = found.setdefault((turn, Side(move.side)), [])
                seats += [seat for seat in own or dealt or side[:1] if seat not in seats]
        return found

    def scene(self, side: Side) -> Scene:
        teammates, partner = len(self.players(side)) > 1, self.names(side.other)
        solo = any(player.is_computer for player in self.players(side.other))
        return Scene(self.duet.view(side), self.title, partner, teammates, self.leavers, solo)

    def scene_for(self, player: Player) -> Scene | None:
        """None unless they hold a seat now."""
        seat = self.seat_of(player)
        return self.scene(Side(seat.side)) if seat and seat.left_at is None else None

    def require_team(self) -> Team:
        if self.team is None:
            raise Refused(ClubRefusal.TABLE_HAS_NO_TEAM())
        return self.team

    def require_scene(self, player: Player) -> Scene:
        scene = self.scene_for(player)
        if scene is None:
            raise Refused(Refusal.NO_SEAT())
        return scene


class Seat(models.Model):
    """A player's place on a side. It is never deleted: it records who has seen which key."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    side = models.CharField(max_length=1)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    # Digests of the mailboxes that its player has given up while the game was running.
    # An alias's digest starts with "alias:".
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
    is_asked = models.BooleanField(default=False, db_default=False)  # to guess, in sudden death
