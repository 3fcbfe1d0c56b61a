"""Writes to someone who is invited, and tells the starter if nothing comes back."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from games.accounts import players
from games.models import Invitation, Kind, Outcome, Player, Proposal, Question, Seat, Silence, Topic
from games.models.question import AcceptInvitation, ResendInvitation
from games.outbound import limits, outbox
from games.outbound.outbox import Answer
from games.rules import Side
from games.text import Phrase
from games.wording import Ask, Message, Notice, Refusal, Refused
from games.wording.manual import Manual

PATIENCE = timedelta(days=2)


def create(
    proposal: Proposal,
    guest: Player,
    side: Side,
    beside: Iterable[Player],
    seat: Seat | None = None,
) -> Invitation:
    """The guest's yes is a yes to sharing a key with `beside`, whom the invitation names."""
    return Invitation.objects.create(
        proposal=proposal,
        player=guest,
        address=guest.email,
        side=side,
        beside=[one.pk for one in beside if one != guest],
        replaces=seat,
    )


def send(invitation: Invitation) -> None:
    """Raises Refused past a limit. Of what the starter wrote, it holds only names and addresses."""
    starter, guest = invitation.proposal.starter, invitation.player
    if guest.refuses_invitations or guest.silence or guest.is_apart_from(starter):
        raise Refused(Refusal.NO_INVITATIONS(address=invitation.address))
    if not limits.INVITATIONS.take(starter.email):
        raise Refused(Refusal.TOO_MANY_INVITATIONS(most=limits.INVITATIONS.most))
    if not guest.consented and (objection := limits.take_unasked(guest.email)):
        raise Refused(Refusal.CANNOT_INVITE_TODAY(address=invitation.address, reason=objection))

    message = describe(invitation)._replace(offers_languages=not _has_shown_a_language(guest))
    if not guest.language:
        players.suggest_language(guest, starter.effective_language)
    question = Question.ask(AcceptInvitation(), Ask.INVITATION.phrases(), invitation=invitation)
    outbox.queue(Kind.INVITATION, guest, message, question=question)
    if not invitation.resent:
        silence = Message.of(Notice.NO_WORD_YET, address=invitation.address)
        lines = Ask.RESEND(), Ask.AND_WE_WILL()
        offer = Question.ask(ResendInvitation(), lines, invitation=invitation)
        outbox.queue(Kind.NOTICE, starter, silence, question=offer, due=timezone.now() + PATIENCE)


def _has_shown_a_language(guest: Player) -> bool:
    """Until they have said yes or written to us, the one that they have is only an inviter's."""
    return bool(guest.language) and (
        guest.consented or guest.mail.filter(kind=Kind.ANSWER).exists()
    )


def describe(invitation: Invitation) -> Message:
    starter = invitation.proposal.starter
    notice = Notice.INVITATION_TO_SEAT if invitation.replaces_id else Notice.INVITATION
    name = players.plain_name(starter) or starter.email
    message = Message.of(notice, name=name, starter=players.known_as(starter))
    return message.plus(side_of(invitation), *Manual.IN_BRIEF.phrases())


def side_of(invitation: Invitation) -> Phrase | None:
    """Names those who would share the guest's key. Other guests are named as they were invited."""
    if not invitation.beside:
        return None
    guests = invitation.proposal.invitations.exclude(player=invitation.proposal.starter_id)
    invited = dict(guests.values_list("player", "address"))
    others = Player.objects.filter(pk__in=invitation.beside).exclude(silence=Silence.DELETED)
    names = [invited.get(one.pk) or players.known_as(one) for one in others.order_by("id")]
    return Notice.SHARING_A_SIDE(names=names) if names else None


def ask_again(invitation: Invitation, beside: Iterable[Player]) -> Answer:
    """For a guest whose side has other players than those whom they were shown."""
    invitation.beside = sorted({one.pk for one in beside})
    invitation.save(update_fields=["beside"])
    Question.objects.filter(invitation=invitation, topic=Topic.INVITATION).update(answered=True)
    question = Question.ask(AcceptInvitation(), Ask.INVITATION.phrases(), invitation=invitation)
    message = Message.saying(Notice.SIDE_HAS_CHANGED(), side_of(invitation))
    return Answer(message, question, outcome=Outcome.ASKED)


def resend(invitation: Invitation) -> Message:
    invitation.resent = True
    invitation.save(update_fields=["resent"])
    send(invitation)
    return Message.of(Notice.SENT_AGAIN, address=invitation.address)


def settle(invitation: Invitation, *, accepted: bool) -> None:
    invitation.accepted = accepted
    invitation.save(update_fields=["accepted"])
    Question.objects.filter(invitation=invitation).update(answered=True)


def withdraw(invitation: Invitation, *, telling: bool) -> None:
    """With `telling`, a guest who has had the invitation, or has said yes to it, is told."""
    guest, waiting = invitation.player, invitation.accepted
    invitation.withdrawn = True
    invitation.save(update_fields=["withdrawn"])
    settle(invitation, accepted=False)
    asked = guest.mail.filter(question__invitation=invitation)  # a teammate is never asked
    if not (telling and (asked if waiting else asked.exclude(written_at=None)).exists()):
        return
    if guest.consented or not limits.take_unasked(guest.email):
        notice = Notice.WAIT_IS_OVER if waiting else Notice.GAME_CALLED_OFF
        day = guest.local(invitation.created_at).date()
        outbox.queue(Kind.NOTICE, guest, Message.of(notice, day=day))
