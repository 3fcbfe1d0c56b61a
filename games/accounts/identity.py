"""Whose an address is. A player's main one gets all mail, and their aliases may only move."""

from django.conf import settings

from games.accounts import mailboxes
from games.models import Alias, Game, Player
from games.text import addresses
from games.wording import Refusal, Refused


def belongs_to_another(game: Game, player: Player, address: str) -> bool:
    others = [seat.player for seat in game.all_seats if seat.player_id != player.pk]
    return (
        any(other.email == address for other in others)
        or Alias.objects.filter(player__in=others, email=address).exists()
        or mailboxes.knows_the_deal_from_elsewhere(game, player, address)
    )


def add_alias(player: Player, address: str) -> None:
    Alias.objects.get_or_create(player=player, email=address)


def remove_alias(player: Player, address: str) -> None:
    if player.aliases.filter(email=address).delete()[0]:
        mailboxes.give_up(player, address)


def refuse_our_own(address: str) -> None:
    if addresses.mailbox(address) == settings.DUET_ADDRESS:
        raise Refused(Refusal.OUR_OWN_ADDRESS())
