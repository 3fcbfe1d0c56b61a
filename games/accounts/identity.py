"""A player's addresses: the main one, which gets all mail, and aliases, which may only move."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction

from games.accounts import mailboxes, players, signin, subscription
from games.models import Alias, Invitation, Kind, Outbound, Player, Question, Table, Topic
from games.outbound import limits, outbox
from games.text import addresses
from games.wording import Ask, Message, Notice, Refusal, Refused


def belongs_to_another(table: Table, player: Player, address: str) -> bool:
    others = [seat.player for seat in table.seats if seat.player_id != player.pk]
    return (
        any(other.email == address for other in others)
        or Alias.objects.filter(player__in=others, email=address).exists()
    )


def add_alias(player: Player, address: str) -> None:
    Alias.objects.get_or_create(player=player, email=address)


def remove_alias(player: Player, address: str) -> None:
    if player.aliases.filter(email=address).delete()[0]:
        mailboxes.give_up(player, address)


def refuse_our_own(address: str) -> None:
    if addresses.mailbox(address) == settings.DUET_ADDRESS:
        raise Refused(Refusal.OUR_OWN_ADDRESS())


@transaction.atomic
def propose_address(
    player: Player, text: str, in_reply_to: str = "", held: Mapping[str, Any] | None = None
) -> Message:
    """Asks the new address to confirm. Until it does, it learns nothing about the player.

    `held` is a reply from that address, to be acted on once it has confirmed.
    """
    address = players.read_address(text)
    refuse_our_own(address)
    if address == player.email:
        raise Refused(Refusal.SAME_ADDRESS(address=address))
    mailboxes.check_new_address(player, address)
    if objection := limits.take_unasked(address):
        raise Refused(Refusal.TRY_TOMORROW(reason=objection))
    details = {"address": address, "replaces": player.email, "held": held}
    question = Question.ask(Topic.ADDRESS, Ask.ADDRESS.phrases(), details=details)
    ask = Message.of(Notice.CONFIRM_ADDRESS)
    outbox.queue(Kind.ANSWER, player, ask, question=question, to=address, in_reply_to=in_reply_to)
    return Message.of(Notice.CHECK_NEW_ADDRESS, address=address)


@transaction.atomic
def move_to(player: Player, address: str, replaces: str, answered_in: int | None) -> Message:
    if player.email != replaces:
        raise Refused(Refusal.ADDRESS_CHANGED())
    holder = Player.objects.filter(email=address).first()
    if holder and (holder.consented or holder.seats.exists()):
        raise Refused(Refusal.ADDRESS_TAKEN(address=address))
    mailboxes.check_new_address(player, address)
    if holder:
        _take_over(holder, player)
    if player.gets_mail:
        _tell_old_address(player, address)
    player.aliases.filter(email=address).delete()
    mailboxes.give_up(player, player.email)
    signin.revoke_links(player)
    # Someone with no name is called after their address.
    player.name, player.email = str(player)[: players.LONGEST_NAME], address
    player.save(update_fields=["name", "email"])
    subscription.resume(player, answered_in)
    return Message.of(Notice.ADDRESS_CHANGED, address=address)


def _take_over(holder: Player, player: Player) -> None:
    """`holder` is an address that never said yes. What was sent to it can still be answered."""
    theirs = Invitation.objects.filter(proposal__invitations__player=player) | (
        Invitation.objects.filter(proposal__starter=player)
    )
    twice = holder.invitations.filter(pk__in=theirs, accepted=None)
    twice.update(accepted=False, withdrawn=True)
    holder.invitations.update(player=player)
    holder.mail.update(player=player)
    holder.delete()


def _tell_old_address(player: Player, address: str) -> None:
    news = Message.of(Notice.MAIL_HAS_MOVED, address=address)
    mail = outbox.draft(Kind.NOTICE, player, news, to=player.email)
    mail.tries = Outbound.TRIES_IN_ORDER  # a dead mailbox must not hold up mail to the new one
    mail.save()
