"""The one rule for all talk: nobody reads what may give away a deal that they must not see."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from django.db.models import Q

from games.models.club import Round
from games.models.deal import Deal, Witness
from games.models.game import Game, Seat
from games.models.player import Player
from games.models.talk import Note, Remark, Said, Talk
from games.models.team import Team
from games.rules.mentions import WordFinder
from games.text.strings import WITHHELD, paragraphs

AtTable = TypeVar("AtTable", bound=Remark | Talk)
# A game's uncovered words are secret. So are all the words of a round, between its tables, since
# holding back only the uncovered ones would tell the writer what another table has found.
Secret = Game | Round

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")


class Secrets:
    """The deals that some readers must not learn more of, and who knows more.

    These are the other sides of their teams' running games, and the other tables of their clubs'
    rounds. Somebody without a seat may yet be a substitute, so both sides are secret from them.
    """

    def __init__(self, *readers: Player) -> None:
        self._readers = {reader.pk for reader in readers}
        # By holder, then by game or by round: the id of the holder's seat.
        self._in_games: dict[int, dict[int, int]] = defaultdict(dict)
        self._in_rounds: dict[int, dict[int, int | None]] = defaultdict(dict)  # None: a witness
        self._rounds: dict[int, Round] = {}
        self._replayed: set[int] = set()
        for reader in readers:
            self._add_games(reader)
            self._add_rounds(reader)

    def _add_games(self, reader: Player) -> None:
        teams = Team.players.through.objects.filter(player=reader).values("team")
        theirs = Q(team__in=teams) | Q(pk__in=reader.seats.values("game"))
        running = Seat.objects.filter(game__in=Game.objects.filter(theirs, state__in=Game.RUNNING))
        seats = list(running.values_list("id", "player_id", "game_id", "side"))
        own = {(game, side) for _, player, game, side in seats if player == reader.pk}
        for seat, player, game, side in seats:
            if (game, side) not in own:
                self._in_games[player][game] = seat

    def _add_rounds(self, reader: Player) -> None:
        theirs = Q(club__in=reader.memberships.present().values("club"))
        theirs |= Q(pk__in=reader.seats.values("game__round"))
        rounds = Round.objects.filter(theirs)
        unread = rounds.exclude(pk__in=rounds.readable_by(reader)).select_related("club", "deal")
        if not (found := unread.in_bulk()):
            return
        self._rounds |= found
        witnesses = Witness.objects.filter(deal__round__in=found)
        for player, number in witnesses.values_list("player", "deal__round"):
            self._in_rounds[player].setdefault(number, None)
        others = Seat.objects.filter(game__round__in=found).exclude(game__seats__player=reader)
        for seat, player, number in others.values_list("id", "player", "game__round"):
            self._in_rounds[player][number] = seat

    def readable(self, said: Note | Remark | Talk) -> str:
        """As much of it as the readers may see now."""
        author = said.author_id if isinstance(said, Note) else said.player_id
        if self._readers == {author}:
            return said.text
        if isinstance(said, Note):  # it is about no game in particular, so any may be meant
            return "" if any(self._known_to(author, said)) else said.text
        if isinstance(said, Remark) and not said.game.over:
            return ""
        return self.divide(author, said.text, said, gap=WITHHELD)[0]

    def divide(
        self, author: int, text: str, said: Said | None = None, gap: str = ""
    ) -> tuple[str, dict[Secret, list[str]]]:
        """The text that may be read, and the sentences that name each secret's words."""
        games, rounds = self._known_to(author, said)
        held: dict[Secret, list[str]] = defaultdict(list)
        lines = []
        for line in text.splitlines() if games or rounds else ():
            kept = []
            for sentence in _SENTENCE_END.split(line):
                if secret := self._named_in(sentence, games, rounds):
                    held[secret].append(sentence)
                kept.append(gap if secret else sentence)
            lines.append(" ".join(filter(None, kept)))
        return paragraphs("\n".join(lines)) if held else text, held

    def _known_to(self, author: int, said: Said | None) -> tuple[list[int], list[Round]]:
        """What the author knew when they said it. Without `said`, what they know now."""

        def had(seat: int) -> bool:
            return said is None or said.newest_seat is None or seat <= said.newest_seat

        def knew(one: Round, seat: int | None) -> bool:
            return had(seat) if seat else said is None or said.at >= (one.closed_at or said.at)

        rounds = ((self._rounds[number], seat) for number, seat in self._in_rounds[author].items())
        games = [game for game, seat in self._in_games[author].items() if had(seat)]
        return games, [one for one, seat in rounds if knew(one, seat)]

    def _named_in(self, sentence: str, games: list[int], rounds: list[Round]) -> Secret | None:
        """A game is replayed only if one of its words is named, to see whether that is covered."""
        named = {language: one.named_in(sentence) for language, one in self._finders.items()}

        def on(deal: Deal) -> set[str]:
            return named[deal.language] and named[deal.language].intersection(deal.words)

        for one in rounds:
            if on(one.deal):
                return one
        for number in sorted(games, key=lambda number: (number not in self._replayed, number)):
            game = self._games[number]
            if words := on(game.deal):
                self._replayed.add(number)
                if words.intersection(game.duet.position.visible):
                    return game
        return None

    @cached_property
    def _games(self) -> dict[int, Game]:
        numbers = {game for games in self._in_games.values() for game in games}
        return Game.objects.select_related("deal").in_bulk(numbers)

    @cached_property
    def _finders(self) -> dict[str, WordFinder]:
        secrets: list[Secret] = [*self._games.values(), *self._rounds.values()]
        words: dict[str, list[str]] = defaultdict(list)
        for secret in secrets:
            words[secret.deal.language] += secret.deal.words
        return {language: WordFinder(some, language) for language, some in words.items()}


def heard_by(reader: Player, rows: Iterable[AtTable]) -> list[tuple[AtTable, str]]:
    """Each row that the reader may see some of, with that text."""
    if not (rows := list(rows)):
        return []
    secrets = Secrets(reader)
    return [(row, text) for row in rows if (text := secrets.readable(row))]
