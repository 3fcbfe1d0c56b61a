"""Writes to someone who is invited, and tells the starter if nothing comes back."""

from datetime import timedelta

from django.utils import timezone

from games import limits
from games.models import Invitation, Kind, Question, Topic
from games.outbound import outbox
from games.outbound.message import Message
from games.refusal import Refused
from games.telling.manual import IN_BRIEF

PATIENCE = timedelta(days=2)


def send(invitation: Invitation) -> None:
    """Raises Refused past a limit. The mail holds nothing that the starter wrote."""
    starter, guest = invitation.proposal.starter, invitation.player
    if guest.refuses_invitations or guest.silence:
        raise Refused(f"{guest.email} is not taking invitations from this server.")
    if not limits.INVITATIONS.take(starter.email):
        raise Refused(f"You can send at most {limits.INVITATIONS.most} invitations a day.")
    if not guest.consented and (objection := limits.unasked_objection(guest.email)):
        raise Refused(f"We cannot write to {guest.email} today. {objection}")

    wish = "take over a seat in a game of" if invitation.replaces_id else "play"
    message = Message(f"{starter.email} invites you to {wish} Codenames Duet", IN_BRIEF)
    question = Question.objects.create(
        topic=Topic.INVITATION,
        invitation=invitation,
        prompt='Would you like to play?\nReply "yes" to play, "no" to decline, or "never" to get'
        " no more invitations from anyone here.",
    )
    drafts = [outbox.draft(Kind.INVITATION, guest, message, question=question)]
    if not invitation.resent:
        silence = Message.of(
            f"No word from {guest.email} yet",
            "We sent your invitation two days ago. It may be in their spam folder, so it is worth"
            " telling them to look there.",
        )
        offer = Question.objects.create(
            topic=Topic.RESEND,
            invitation=invitation,
            prompt='Shall we send it once more?\nReply "yes" and we will.',
        )
        due = timezone.now() + PATIENCE
        drafts.append(outbox.draft(Kind.NOTICE, starter, silence, question=offer, due=due))
    outbox.post(drafts)


def resend(invitation: Invitation) -> Message:
    invitation.resent = True
    invitation.save(update_fields=["resent"])
    send(invitation)
    return Message.of("Sent again", f"We have written to {invitation.player.email} once more.")


def settle(invitation: Invitation, *, accepted: bool) -> None:
    invitation.accepted = accepted
    invitation.save(update_fields=["accepted"])
    Question.objects.filter(invitation=invitation).update(answered=True)
