"""A game loaded whole: its row, its players and its replay."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from games.models.game import Game, Move, Seat
from games.models.player import Player
from games.rules import Duet, Position, Side
from games.text import Joint
from games.wording import Refusal, Refused, Scene


@dataclass(slots=True)
class Table:
    game: Game
    seats: list[Seat]  # past ones too
    duet: Duet
    leavers: dict[tuple[int, Side], list[str]] = field(default_factory=dict)  # as in a `Scene`
    moves: list[Move] = field(default_factory=list)  # as they were loaded

    @classmethod
    def load(cls, game_id: int) -> "Table":
        return cls.load_all([game_id])[game_id]

    @classmethod
    def lock(cls, game_id: int) -> "Table":
        """Nobody else changes the game until the caller's transaction ends."""
        return cls.load_all([game_id], lock=True)[game_id]

    @classmethod
    def load_all(cls, game_ids: Collection[int], *, lock: bool = False) -> dict[int, "Table"]:
        if not game_ids:
            return {}
        rows = Game.objects.filter(pk__in=game_ids).order_by("id")
        games = list(rows.select_for_update(no_key=True) if lock else rows)
        # These are read after the lock is taken, so that they include what its last holder saved.
        seats: dict[int, list[Seat]] = defaultdict(list)
        moves: dict[int, list[Move]] = defaultdict(list)
        for seat in Seat.objects.filter(game__in=game_ids).select_related("player"):
            seats[seat.game_id].append(seat)
        if any(game.move_count for game in games):
            for move in Move.objects.filter(game__in=game_ids):
                moves[move.game_id].append(move)
        # Without a lock, moves may have been added since the game's row was read.
        return {g.pk: cls._of(g, seats[g.pk], moves[g.pk][: g.move_count]) for g in games}

    @classmethod
    def _of(cls, game: Game, seats: list[Seat], moves: list[Move]) -> "Table":
        table = cls(game, seats, game.replay(moves), moves=moves)
        if any(seat.left_at for seat in seats):
            table.leavers = {
                part: [str(seat.player) for seat in movers]
                for part, movers in table.movers(moves).items()
                if any(seat.left_at for seat in movers)
            }
        return table

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.left_at is None]

    @property
    def computer(self) -> Seat | None:
        return next((seat for seat in self.seated if seat.player.is_computer), None)

    def position_after(self, move_count: int) -> Position:
        if move_count == self.game.move_count:
            return self.duet.position
        return self.game.replay(self.moves[:move_count]).position

    def seat_of(self, player: Player) -> Seat | None:
        """Their seat, even if they have left it."""
        return next((seat for seat in self.seats if seat.player_id == player.pk), None)

    def others(self, player: Player) -> list[Player]:
        return [seat.player for seat in self.seated if seat.player_id != player.pk]

    def players(self, side: Side) -> list[Player]:
        return [seat.player for seat in self.seated if seat.side == side]

    def names(self, side: Side) -> str:
        names = [str(player) for player in self.players(side)]
        return names[0] if len(names) == 1 else Joint.LIST(items=names)

    def movers(self, moves: Iterable[Move]) -> dict[tuple[int, Side], list[Seat]]:
        """Who gave the clue and who guessed, by each turn's index and the side."""
        found: dict[tuple[int, Side], list[Seat]] = {}
        turn = -1
        for move in moves:
            turn += ("clue" in move.fields) - ("undo" in move.fields)
            side = [seat for seat in self.seats if seat.side == move.side]
            own = [seat for seat in side if seat.player_id == move.player_id]
            # A move that was imported with no player is by the side as it was dealt.
            dealt = [seat for seat in side if seat.joined_at <= self.game.created_at]
            if "clue" in move.fields:
                found[turn, Side(move.side)] = own or dealt or side[:1]
            elif "guess" in move.fields:
                seats = found.setdefault((turn, Side(move.side)), [])
                seats += [seat for seat in own or dealt or side[:1] if seat not in seats]
        return found

    def scene(self, side: Side) -> Scene:
        teammates, partner = len(self.players(side)) > 1, self.names(side.other)
        solo = any(player.is_computer for player in self.players(side.other))
        return Scene(self.duet.view(side), self.game.title, partner, teammates, self.leavers, solo)

    def scene_for(self, player: Player) -> Scene | None:
        """None unless they hold a seat now."""
        seat = self.seat_of(player)
        return self.scene(Side(seat.side)) if seat and seat.left_at is None else None

    def require_scene(self, player: Player) -> Scene:
        scene = self.scene_for(player)
        if scene is None:
            raise Refused(Refusal.NO_SEAT())
        return scene
