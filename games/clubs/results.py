"""What the tables of a closed round did, and the standings. Ask `Round.readable_by` first."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from games.models import Club, Game, Player, Round, Seat
from games.rules import Guessed, Mark, Position, Side
from games.text import Joint, Phrase
from games.wording.clubs import ClubReport, result_of


def percents(positions: Sequence[Position]) -> list[float]:
    """2 points for each table beaten and 1 for each tie, out of the most possible."""
    merits = [(False, len(x.found)) if x.score is None else (True, x.score) for x in positions]
    ordered, others = sorted(merits), len(merits) - 1
    points = (bisect_left(ordered, x) + bisect_right(ordered, x) - 1 for x in merits)
    return [50 * own / others if others else 50 for own in points]


def places(scores: Sequence[float]) -> list[int]:
    """Equal scores share a place."""
    ordered = sorted(scores)
    return [1 + len(ordered) - bisect_right(ordered, score) for score in scores]


class ClueGiven(NamedTuple):
    clue: str
    givers: list[Player]
    guesses: tuple[Guessed, ...]

    @property
    def found(self) -> list[str]:
        return [guess.word for guess in self.guesses if guess.result is Mark.AGENT]

    @property
    def merit(self) -> int:
        """Agents past its number were probably left over from an earlier clue."""
        return min(len(self.found), int(self.clue.rpartition(" ")[2]))


class TableResult:
    def __init__(self, game: Game, place: int | None) -> None:
        self.game, self.place = game, place  # no place: it was late
        self.names = Joint.LIST(items=[seat.player for seat in game.seated])

    @cached_property
    def result(self) -> Phrase:
        game = self.game
        if not game.over:
            return ClubReport.STILL_PLAYING()
        result = result_of(game.duet.position)
        if any(seat.player.is_computer for seat in game.all_seats):
            result = ClubReport.ASSISTED(result=result)
        return result if self.place else ClubReport.LATE(result=result)

    @cached_property
    def clues(self) -> list[ClueGiven]:
        """None of a table that is still playing."""
        game = self.game
        if not game.over:
            return []
        movers = game.movers(game.loaded_moves)
        return [
            ClueGiven(turn.clue, [seat.player for seat in movers[at, turn.giver]], turn.guesses)
            for at, turn in enumerate(game.duet.position.turns)
        ]

    @property
    def last_chances(self) -> tuple[Guessed, ...]:
        return self.game.duet.position.last_chances if self.game.over else ()


class RoundResults:
    def __init__(self, closed: Round) -> None:
        self.round = closed
        games = Game.load_all(list(closed.games.values_list("id", flat=True))).values()
        ranked = sorted(
            (x for x in games if x.percent is not None), key=lambda x: -(x.percent or 0)
        )
        self.ranked = list(map(TableResult, ranked, places([x.percent or 0 for x in ranked])))
        self.tables = [*self.ranked, *(TableResult(x, None) for x in games if x.percent is None)]

    def table_of(self, player: Player) -> TableResult | None:
        return next((table for table in self.tables if table.game.seat_of(player)), None)

    @property
    def headline(self) -> Phrase:
        winners = [table for table in self.ranked if table.place == 1]
        if winners[1:]:
            return ClubReport.TIE(count=len(winners))
        return ClubReport.WINNERS(names=winners[0].names) if winners else ClubReport.NO_WINNER()

    @cached_property
    def finders(self) -> dict[str, Counter[str]]:
        """For each agent, the clues that found it. Sudden death has a blank one."""
        deal = self.round.deal
        marks = zip(deal.words, *map(deal.key.face, Side), strict=True)
        found: dict[str, Counter[str]] = {w: Counter() for w, *pair in marks if Mark.AGENT in pair}
        for clue, guess in self._guesses():
            if guess.result is Mark.AGENT:
                found[guess.word][clue.rpartition(" ")[0]] += 1
        return found

    @cached_property
    def highlights(self) -> list[tuple[Phrase, Phrase]]:
        found = []
        clues = [clue for table in self.tables for clue in table.clues if clue.found]
        if best := max(clues, key=lambda clue: clue.merit, default=None):
            text = ClubReport.FOUND_BY(clue=best.clue, names=best.givers, words=best.found)
            found.append((ClubReport.BEST_CLUE(), text))
        if unfound := [word for word, clues in self.finders.items() if not clues]:
            found.append((ClubReport.UNFOUND(), Joint.LIST(items=unfound)))
        caught = Counter(x.word for _, x in self._guesses() if x.result is Mark.ASSASSIN)
        for word, count in caught.most_common(1):
            found.append((ClubReport.WORST_ASSASSIN(), ClubReport.CAUGHT(word=word, count=count)))
        return found

    def _guesses(self) -> Iterator[tuple[str, Guessed]]:
        for table in self.tables:
            yield from ((one.clue, guess) for one in table.clues for guess in one.guesses)
            yield from (("", guess) for guess in table.last_chances)


class MemberStanding(NamedTuple):
    player: Player
    place: int | None  # None: they have played too few rounds
    percents: dict[int, float]  # by the round's number

    @property
    def mean(self) -> float:
        return fmean(self.percents.values())


def season_for(reader: Player, club: Club, up_to: Round | None = None) -> tuple[Round, ...]:
    """The rounds that the reader may see, of the season of `up_to` or else of the latest one."""
    readable = club.rounds.readable_by(reader).order_by("number")
    last = up_to or readable.last()
    return tuple(readable.filter(season=last.season, number__lte=last.number)) if last else ()


def standings(club: Club, rounds: Sequence[Round]) -> list[MemberStanding]:
    """A result counts for those who sat at the table at its end."""
    played: dict[int, dict[int, float]] = defaultdict(dict)
    seats = Seat.objects.filter(game__round__in=rounds, game__percent__isnull=False, left_at=None)
    for player, number, percent in seats.values_list(
        "player", "game__round__number", "game__percent"
    ):
        played[player][number] = percent or 0
    people = (member.player for member in club.members.present().select_related("player"))
    rows = [MemberStanding(one, None, played[one.pk]) for one in people if one.pk in played]
    rows.sort(key=lambda row: -round(row.mean, 6))
    placed = [row for row in rows if 2 * len(row.percents) >= len(rounds)]
    numbered = zip(placed, places([round(row.mean, 6) for row in placed]), strict=True)
    unplaced = [row for row in rows if 2 * len(row.percents) < len(rounds)]
    return [*(row._replace(place=place) for row, place in numbered), *unplaced]
