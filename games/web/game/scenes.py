"""The one door between a table, which holds both keys, and the pages."""

from dataclasses import dataclass, replace

from games.models import Player
from games.models.table import Table
from games.rules.key import GRID, Mark, Side
from games.telling.scene import Scene


@dataclass(frozen=True, slots=True)
class Sidelines(Scene):
    """The scene for a team member without a seat. Its key is blank, and it names both sides."""

    first: str = ""  # everyone on side a

    def who(self, side: Side, *, opening: bool = False) -> str:
        return self.first if side is Side.A else self.partner


def scene_for(table: Table, player: Player) -> Scene:
    if scene := table.scene_for(player):
        return scene
    blank = replace(table.duet.view(Side.A), face=Mark.BYSTANDER * GRID)
    return Sidelines(blank, table.game.title, table.names(Side.B), first=table.names(Side.A))
