"""The guard on every way into a seat: a mailbox gets one side of one table for each deal."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

from django.db.models import F, Value
from django.db.models.functions import Concat

from games.models import Alias, Deal, EarlierDetail, Game, Player, Seat, Witness
from games.rules import Side
from games.text.addresses import COMPUTER, inbox
from games.wording import Refusal, Refused
from games.wording.clubs import ClubRefusal


def refuse_shared_addresses(one_side: Iterable[str], other_side: Iterable[str]) -> None:
    """It looks at no account, so its refusal may be shown to anyone."""
    for first, second in product(one_side, other_side):
        if inbox(first) == inbox(second):
            raise Refused(Refusal.ONE_MAILBOX(first=first, second=second))


def check_lineup(lineup: Mapping[Side, Sequence[Player]]) -> None:
    """For people who are about to be dealt a game."""
    refuse_shared_addresses(*([player.email for player in lineup[side]] for side in Side))
    theirs = inboxes_of([*lineup[Side.A], *lineup[Side.B]])
    for first, second in product(lineup[Side.A], lineup[Side.B]):
        if theirs[first.pk] & theirs[second.pk]:
            raise Refused(Refusal.SHARED_ALIAS(first=first, second=second))


def check_newcomer(game: Game, newcomer: Player, side: Side) -> None:
    """The deal stays locked. The computer remembers nothing, so it may sit at several tables."""
    Deal.lock(game.deal_id)
    inboxes = inboxes_of([newcomer])[newcomer.pk]
    if _any_had(_across(game, side), inboxes):
        raise Refused(Refusal.SEEN_OTHER_KEY(address=newcomer.email))
    if _any_had(_elsewhere(game), inboxes):
        raise Refused(ClubRefusal.HAS_SEEN_THE_DEAL(address=newcomer.email))


def check_new_address(player: Player, address: str, *, undoing: bool = False) -> None:
    """For a player whose mail is about to go to `address`.

    Aliases do not bar an undo, or whoever had taken the account could keep it by adding one.
    """
    if inbox(address) == inbox(player.email):
        return
    any_had = _any_was_mailed_at if undoing else _any_had
    secret, inboxes = Deal.objects.secret(), {inbox(address)}
    seats = player.seats.filter(game__deal__in=secret.filter(games__seats__player=player))
    for game in Game.load_all(list(seats.values_list("game_id", flat=True)), lock=True).values():
        Deal.lock(game.deal_id)
        scene = None if game.over else game.scene_for(player)
        if scene and any_had(_across(game, scene.view.side), inboxes):
            raise Refused(Refusal.ADDRESS_SAW_OTHER_KEY(address=address))
        if any_had(_elsewhere(game, mover=player), inboxes):
            raise Refused(ClubRefusal.ADDRESS_AT_A_TABLE(address=address))
    seated = Seat.objects.filter(game__deal__witnesses__player=player, game__state__in=Game.RUNNING)
    if any_had(list(seated.select_related("player")), inboxes):
        raise Refused(ClubRefusal.ADDRESS_AT_A_TABLE(address=address))


def knows_the_deal_from_elsewhere(game: Game, player: Player, address: str) -> bool:
    """Whether an address that writes for `player` has had another table's seat, or the report."""
    return _any_had(_elsewhere(game, mover=player), {inbox(address)})


def not_playing(deal: Deal, players: Sequence[Player]) -> list[Player]:
    """Those whose mailbox has no seat at a table that is still playing the deal."""
    seats = list(
        Seat.objects.filter(game__deal=deal, game__state__in=Game.RUNNING).select_related("player")
    )
    inboxes = inboxes_of([*players, *(seat.player for seat in seats)])
    taken = {one for seat in seats for one in inboxes[seat.player_id]}
    moved = [seat for seat in seats if seat.earlier_mailboxes]
    return [
        player
        for player in players
        if taken.isdisjoint(inboxes[player.pk]) and not _any_had(moved, inboxes[player.pk])
    ]


def give_up(player: Player, address: str) -> None:
    """Their secret deals remember its mailbox, by a digest that outlives the account."""
    EarlierDetail.objects.get_or_create(player=player, email=address, name="")
    secret = Deal.objects.secret()
    holdings: list[Seat | Witness] = [
        *player.seats.filter(game__deal__in=secret.filter(games__seats__player=player)),
        *player.witnessed.filter(deal__in=secret.filter(witnesses__player=player)),
    ]
    mark = "" if address == player.email else "alias:"
    for held in holdings:
        more = Concat(F("earlier_mailboxes"), Value(f" {mark}{_digest(held, inbox(address))}"))
        type(held).objects.filter(pk=held.pk).update(earlier_mailboxes=more)


def inboxes_of(players: Collection[Player]) -> dict[int, set[str]]:
    """An alias counts, since a player moves from where their mail is forwarded to."""
    found = {player.pk: {inbox(player.email)} for player in players}
    for player, email in Alias.objects.filter(player__in=players).values_list("player", "email"):
        found[player].add(inbox(email))
    return found


def _across(game: Game, side: Side) -> list[Seat]:
    return [seat for seat in game.all_seats if seat.side != side]


def _elsewhere(game: Game, mover: Player | None = None) -> list[Seat | Witness]:
    """Those who know the deal from another table or from its report, besides `mover`."""
    if game.round_id is None:
        return []
    seats = Seat.objects.filter(game__deal=game.deal_id).exclude(game=game)
    witnesses = Witness.objects.filter(deal=game.deal_id).exclude(player=mover.pk if mover else 0)
    people = seats.exclude(player__email=COMPUTER).select_related("player")
    return [*people, *witnesses.select_related("player")]


def _any_had(holders: Sequence[Seat | Witness], inboxes: Collection[str]) -> bool:
    theirs = inboxes_of([held.player for held in holders]) if holders else {}
    return any(
        one in theirs[held.player_id] or _digest(held, one) in held.earlier_mailboxes
        for held in holders
        for one in inboxes
    )


def _any_was_mailed_at(holders: Sequence[Seat | Witness], inboxes: Collection[str]) -> bool:
    """Like `_any_had`, without aliases: their marked digests match no whole entry."""
    return any(
        one == inbox(held.player.email) or _digest(held, one) in held.earlier_mailboxes.split()
        for held in holders
        for one in inboxes
    )


def _digest(held: Seat | Witness, mailbox: str) -> str:
    return hashlib.sha256(f"{held.pk}:{mailbox}".encode()).hexdigest()[:16]
