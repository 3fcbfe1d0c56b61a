"""Who has agreed to share a side, and so a key, with whom."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from games.models import Player, Seat


def agree(player: Player, others: Iterable[Player]) -> None:
    """For a player who has been shown `others` on their own side, and has said yes."""
    player.companions.add(*(other for other in others if other != player))


def not_agreed_to(player: Player, side: Iterable[Player]) -> list[Player]:
    """Those of `side` whom the player has neither said yes to nor shared a side with."""
    if not (others := [other for other in side if other != player]):
        return []
    beside = player.seats.filter(game=OuterRef("game"), side=OuterRef("side"))
    shared = Seat.objects.filter(Exists(beside), player__in=others).values_list("player", flat=True)
    agreed = {*shared, *player.companions.values_list("id", flat=True)}
    return [other for other in others if other.pk not in agreed]
