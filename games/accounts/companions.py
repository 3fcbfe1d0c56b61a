"""Who has agreed to share a side, and so a key, with whom.

Having sat beside somebody is no yes to them, since another player may have arranged that.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations

from games.models import Player


def agree(player: Player, others: Iterable[Player]) -> None:
    """For a player who has been shown `others` on their own side, and has said yes."""
    player.companions.add(*(other for other in others if other != player))


def vouch_for(sides: Iterable[Sequence[Player]]) -> None:
    """For sides that the operator has made up."""
    row = Player.companions.through
    pairs = {(one.pk, other.pk) for side in sides for one, other in permutations(side, 2)}
    rows = [row(from_player_id=one, to_player_id=other) for one, other in pairs]
    row.objects.bulk_create(rows, ignore_conflicts=True, batch_size=500)


def not_agreed_to(player: Player, side: Iterable[Player]) -> list[Player]:
    others = [other for other in side if other != player]
    agreed = set(player.companions.values_list("id", flat=True)) if others else set()
    return [other for other in others if other.pk not in agreed]
