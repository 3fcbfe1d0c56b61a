"""What has been said at a table, as far as one reader may see it."""

from typing import NamedTuple

from django.db.models import Q

from games.models import Game, Player, Remark, Talk
from games.models.secrecy import heard_by
from games.text.strings import WITHHELD


class Utterance(NamedTuple):
    by: str
    text: str
    whispered: bool

    @property
    def has_gaps(self) -> bool:
        return WITHHELD in self.text


def _sent_talk(game: Game, reader: Player) -> list[Talk]:
    theirs = Q(player=reader) | Q(pk__in=reader.talk_read.values("pk"))
    return list(Talk.objects.filter(theirs, game=game).select_related("player").order_by("id"))


def _lines(reader: Player, rows: list[Remark | Talk]) -> list[Utterance]:
    return [
        Utterance(str(row.player), text, isinstance(row, Talk) and row.whispered)
        for row, text in heard_by(reader, sorted(rows, key=lambda row: row.at))
    ]


def describe(game: Game, reader: Player) -> dict[str, object]:
    """While the game runs, the only remarks that a reader may see are their own."""
    remarks, sent = list(game.remarks.select_related("player")), _sent_talk(game, reader)
    if game.over:
        return {"said": _lines(reader, [*sent, *remarks])}
    return {"said": _lines(reader, [*sent]), "remarks": _lines(reader, [*remarks])}


def stamp(game: Game, reader: Player) -> int:
    """It changes when the reader has been sent more."""
    return reader.talk_read.filter(game=game).count()
