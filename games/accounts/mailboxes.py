"""The guard on every way into a seat: no mailbox may get both sides of a running game's key."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

from django.db.models import F, Value
from django.db.models.functions import Concat

from games.models import Alias, EarlierDetail, Game, Player, Seat
from games.rules import Side
from games.text.addresses import inbox
from games.wording import Refusal, Refused


def refuse_shared_addresses(one_side: Iterable[str], other_side: Iterable[str]) -> None:
    """It looks at no account, so its refusal may be shown to anyone."""
    for first, second in product(one_side, other_side):
        if inbox(first) == inbox(second):
            raise Refused(Refusal.ONE_MAILBOX(first=first, second=second))


def check_lineup(lineup: Mapping[Side, Sequence[Player]]) -> None:
    """For people who are about to be dealt a game."""
    refuse_shared_addresses(*([player.email for player in lineup[side]] for side in Side))
    theirs = _inboxes([*lineup[Side.A], *lineup[Side.B]])
    for first, second in product(lineup[Side.A], lineup[Side.B]):
        if theirs[first.pk] & theirs[second.pk]:
            raise Refused(Refusal.SHARED_ALIAS(first=first, second=second))


def check_newcomer(game: Game, newcomer: Player, side: Side) -> None:
    if _had_key(game, side.other, _inboxes([newcomer])[newcomer.pk]):
        raise Refused(Refusal.SEEN_OTHER_KEY(address=newcomer.email))


def check_new_address(player: Player, address: str) -> None:
    """For a player whose mail is about to go to `address`."""
    if inbox(address) == inbox(player.email):
        return
    seats = player.seats.filter(game__state__in=Game.RUNNING, left_at=None)
    sides = dict(seats.values_list("game_id", "side"))
    for number, game in Game.load_all(sides, lock=True).items():
        if _had_key(game, Side(sides[number]).other, {inbox(address)}):
            raise Refused(Refusal.ADDRESS_SAW_OTHER_KEY(address=address))


def give_up(player: Player, address: str) -> None:
    """Their running games remember its mailbox, by a digest that outlives the account."""
    EarlierDetail.objects.get_or_create(player=player, email=address, name="")
    for seat in player.seats.filter(game__state__in=Game.RUNNING):
        more = Concat(F("earlier_mailboxes"), Value(f" {_digest(seat, inbox(address))}"))
        Seat.objects.filter(pk=seat.pk).update(earlier_mailboxes=more)


def _had_key(game: Game, side: Side, inboxes: Collection[str]) -> bool:
    seats = [seat for seat in game.all_seats if seat.side == side]
    theirs = _inboxes([seat.player for seat in seats])
    return any(
        one in theirs[seat.player_id] or _digest(seat, one) in seat.earlier_mailboxes
        for seat in seats
        for one in inboxes
    )


def _inboxes(players: Collection[Player]) -> dict[int, set[str]]:
    """An alias counts, since a player moves from where their mail is forwarded to."""
    found = {player.pk: {inbox(player.email)} for player in players}
    for player, email in Alias.objects.filter(player__in=players).values_list("player", "email"):
        found[player].add(inbox(email))
    return found


def _digest(seat: Seat, mailbox: str) -> str:
    return hashlib.sha256(f"{seat.pk}:{mailbox}".encode()).hexdigest()[:16]
