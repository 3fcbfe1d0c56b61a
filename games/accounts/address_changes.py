"""Moving a player's mail to another address: asking it, calling that off, and going back."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts import identity, mailboxes, players, signin, subscription
from games.models import Invitation, Kind, Outbound, Player, Question, Topic
from games.models.question import ChangeAddress, MoveBack
from games.outbound import limits, outbox
from games.text.addresses import new_token
from games.wording import Ask, Message, Notice, Refusal, Refused

UNDO_WITHIN = timedelta(days=7)


@transaction.atomic
def propose(
    player: Player, text: str, in_reply_to: str = "", held: Mapping[str, Any] | None = None
) -> Message:
    """Asks the new address to confirm. Until it does, it learns nothing about the player.

    Their present address calls a move off. `held` is a reply from the new address, to be acted on
    once it has confirmed.
    """
    address = players.read_address(text)
    identity.refuse_our_own(address)
    if address == player.email:
        return cancel(player)
    mailboxes.check_new_address(player, address)
    if objection := limits.take_unasked(address):
        raise Refused(Refusal.TRY_TOMORROW(reason=objection))
    _unconfirmed(player).update(answered=True)
    question = Question.ask(ChangeAddress(address, held, player.email), Ask.ADDRESS.phrases())
    ask = Message.of(Notice.CONFIRM_ADDRESS)
    outbox.queue(Kind.ANSWER, player, ask, question=question, to=address, in_reply_to=in_reply_to)
    message = Message.of(Notice.CHECK_NEW_ADDRESS, address=address)
    return message.plus(Notice.HOW_TO_STAY(address=player.email))


def pending_address(player: Player) -> str:
    question = _unconfirmed(player).last()
    return question.address if question else ""


def cancel(player: Player) -> Message:
    if not (address := pending_address(player)):
        raise Refused(Refusal.SAME_ADDRESS(address=player.email))
    _unconfirmed(player).update(answered=True)
    return Message.of(Notice.MOVE_CANCELLED, address=player.email, other=address)


def note_unreachable(player: Player, question: Question) -> None:
    """Our mail to the new address has been given up."""
    if _unconfirmed(player).filter(pk=question.pk).update(answered=True):
        news = Message.of(Notice.NEW_ADDRESS_NOT_REACHED, address=question.address)
        outbox.queue(Kind.NOTICE, player, news._replace(alert=True))


@transaction.atomic
def confirm(player: Player, question: Question, answered_in: int | None) -> Message:
    """For a yes from the address that `question` went to."""
    address, asked = question.address, question.asked
    undoing = isinstance(asked, MoveBack)
    first_asked = player.mail.filter(question=question).earliest("id")
    if undoing and timezone.now() - (first_asked.sent_at or timezone.now()) > UNDO_WITHIN:
        raise Refused(Refusal.TOO_LATE_TO_MOVE_BACK())
    if isinstance(asked, ChangeAddress) and player.email != asked.replaces:
        raise Refused(Refusal.ADDRESS_CHANGED())
    mailboxes.check_new_address(player, address, undoing=undoing)
    _claim(address, player)
    if undoing:
        _shut_out_later_addresses(player, question, first_asked)
    _tell_old_address(player, address, may_undo=not undoing)
    player.aliases.filter(email=address).delete()
    mailboxes.give_up(player, player.email)
    signin.revoke_links(player)
    # Someone with no name is called after their address.
    player.name, player.email = str(player)[: players.LONGEST_NAME], address
    player.set_unusable_password()  # sessions hold a hash of it, so every browser is signed out
    player.save(update_fields=["name", "email", "password"])
    subscription.resume(player, answered_in)
    return Message.of(Notice.ADDRESS_CHANGED, address=address)


def _asked(player: Player) -> QuerySet[Question]:
    theirs = player.mail.filter(question__topic__in=(Topic.ADDRESS, Topic.MOVE_BACK)).values(
        "question"
    )
    return Question.objects.filter(pk__in=theirs, answered=False)


def _unconfirmed(player: Player) -> QuerySet[Question]:
    return _asked(player).filter(topic=Topic.ADDRESS)


def _claim(address: str, player: Player) -> None:
    """An address that never said yes may have a row. What was sent to it can still be answered."""
    players.make_way([address])
    holder = Player.objects.filter(email=address).first()
    if holder and (holder.consented or holder.seats.exists() or holder.is_apart_from(player)):
        raise Refused(Refusal.ADDRESS_TAKEN(address=address))
    if holder is None:
        return
    theirs = Invitation.objects.filter(proposal__invitations__player=player) | (
        Invitation.objects.filter(proposal__starter=player)
    )
    twice = holder.invitations.filter(pk__in=theirs, accepted=None)
    twice.update(accepted=False, withdrawn=True)
    holder.invitations.update(player=player)
    holder.mail.update(player=player)
    holder.delete()


def _shut_out_later_addresses(player: Player, undo: Question, offer: Outbound) -> None:
    """Whoever had the account meanwhile keeps no reply address, alias, offer or yes."""
    address = undo.address
    _asked(player).exclude(pk__lt=undo.pk, topic=Topic.MOVE_BACK).update(answered=True)
    later = player.mail.filter(pk__gt=offer.pk).values("to")
    theirs = player.mail.filter(to__in=later)
    for mail in theirs.exclude(to__in=("", address)).only("id"):
        Outbound.objects.filter(pk=mail.pk).update(token=new_token())
    for alias in list(player.aliases.values_list("email", flat=True)):
        identity.remove_alias(player, alias)
    player.companions.clear()
    offers = Invitation.objects.filter(proposal__starter=player, accepted=None)
    offers.update(accepted=False, withdrawn=True)


def _tell_old_address(player: Player, address: str, *, may_undo: bool) -> None:
    """Its question, even a closed one, makes this mail's token good for nothing else."""
    lines = Ask.MOVE_BACK.phrases()
    question = Question.ask(MoveBack(player.email), lines, answered=not may_undo)
    notice = Notice.MAIL_HAS_MOVED_FOR_NOW if may_undo else Notice.MAIL_HAS_MOVED
    news = Message.of(notice, address=address)
    mail = outbox.draft(Kind.NOTICE, player, news, question=question, to=player.email)
    mail.tries = Outbound.TRIES_IN_ORDER  # a dead mailbox must not hold up mail to the new one
    mail.save()
