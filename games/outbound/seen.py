"""What each reader last saw of a game, so that their next mail tells only what is new."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import OuterRef, Subquery

from games.models import Move, Outbound, Table
from games.rules import Position


def last_positions(mails: Collection[Outbound], tables: Mapping[int, Table]) -> dict[int, Position]:
    """By each mail's id, the position in its reader's last mail of that game, if they had one.

    A mail that was dropped, or that failed or came back, has told them nothing.
    """
    earlier = Outbound.objects.filter(
        game=OuterRef("game"),
        player=OuterRef("player"),
        state__in=(Outbound.State.WAITING, Outbound.State.SENT),
        written_at__isnull=False,
        move_count__isnull=False,
    )
    rows = (
        Outbound.objects.filter(pk__in=[mail.pk for mail in mails])
        .annotate(shown=Subquery(earlier.order_by("-move_count").values("move_count")[:1]))
        .order_by("game__moves__number")
        .values_list("pk", "game", "shown", "game__moves__side", "game__moves__fields")
    )
    moves: dict[tuple[int, int, int], list[Move]] = defaultdict(list)
    for mail_id, game_id, shown, side, fields in rows:
        if shown is not None:
            moves[mail_id, game_id, shown].append(Move(side=side, fields=fields))
    return {
        mail_id: tables[game_id].game.replay(played[:shown]).position
        for (mail_id, game_id, shown), played in moves.items()
    }
