"""The one rule for all talk: nobody reads what may give away a key that they must not see."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from games.models.game import Game, Seat
from games.models.player import Player
from games.models.talk import Note, Remark, Talk
from games.models.team import Team
from games.rules.mentions import WordFinder
from games.text.strings import WITHHELD, paragraphs

AtTable = TypeVar("AtTable", bound=Remark | Talk)

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")


class Secrets:
    """The keys that some readers must not learn, and who holds them.

    These are the other sides of their teams' running games. A teammate without a seat may yet be
    a substitute, so both sides are secret from them.
    """

    def __init__(self, *readers: Player) -> None:
        self._readers = {reader.pk for reader in readers}
        self._seats: dict[int, dict[int, int]] = defaultdict(dict)  # by holder, then by game
        self._games: dict[int, Game] = {}
        self._finders: dict[str, WordFinder] = {}
        self._replayed: set[int] = set()
        for reader in readers:
            teams = Team.players.through.objects.filter(player=reader).values("team")
            running = Seat.objects.filter(game__team__in=teams, game__state__in=Game.RUNNING)
            seats = list(running.values_list("id", "player_id", "game_id", "side"))
            own = {(game, side) for _, player, game, side in seats if player == reader.pk}
            for seat, player, game, side in seats:
                if (game, side) not in own:
                    self._seats[player][game] = seat

    def readable(self, said: Note | Remark | Talk) -> str:
        """As much of it as the readers may see now."""
        author = said.author_id if isinstance(said, Note) else said.player_id
        if self._readers == {author}:
            return said.text
        if isinstance(said, Note):  # it is about no game in particular, so any may be meant
            return "" if self._secret_games(author, said.newest_seat) else said.text
        if isinstance(said, Remark) and not said.game.over:
            return ""
        return self.divide(author, said.text, said.newest_seat, gap=WITHHELD)[0]

    def divide(
        self, author: int, text: str, newest_seat: int | None = None, gap: str = ""
    ) -> tuple[str, dict[Game, list[str]]]:
        """The text that may be read, and the sentences that name each game's uncovered words."""
        secret = self._secret_games(author, newest_seat)
        held: dict[Game, list[str]] = defaultdict(list)
        lines = []
        for line in text.splitlines() if secret else ():
            kept = []
            for sentence in _SENTENCE_END.split(line):
                if game := self._game_named_in(sentence, secret):
                    held[game].append(sentence)
                kept.append(gap if game else sentence)
            lines.append(" ".join(filter(None, kept)))
        return paragraphs("\n".join(lines)) if held else text, held

    def _secret_games(self, author: int, newest_seat: int | None) -> list[int]:
        seats = self._seats[author].items()
        return [game for game, seat in seats if newest_seat is None or seat <= newest_seat]

    def _game_named_in(self, sentence: str, among: Iterable[int]) -> Game | None:
        """A game is replayed only if one of its words is named, to see whether that is covered."""
        if not self._games:
            self._load_boards()
        named = {language: one.named_in(sentence) for language, one in self._finders.items()}
        for number in sorted(among, key=lambda number: (number not in self._replayed, number)):
            game = self._games[number]
            if words := named[game.language] and named[game.language].intersection(game.words):
                self._replayed.add(number)
                if words.intersection(game.duet.position.visible):
                    return game
        return None

    def _load_boards(self) -> None:
        self._games = Game.objects.in_bulk({game for one in self._seats.values() for game in one})
        words: dict[str, list[str]] = defaultdict(list)
        for game in self._games.values():
            words[game.language] += game.words
        self._finders = {language: WordFinder(some, language) for language, some in words.items()}


def heard_by(reader: Player, rows: Iterable[AtTable]) -> list[tuple[AtTable, str]]:
    """Each row that the reader may see some of, with that text."""
    if not (rows := list(rows)):
        return []
    secrets = Secrets(reader)
    return [(row, text) for row in rows if (text := secrets.readable(row))]
