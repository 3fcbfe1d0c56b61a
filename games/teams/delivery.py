"""What follows when a mail of ours has not arrived."""

from django.db import transaction

from games.accounts import subscription
from games.models import Invitation, Kind, Outbound
from games.outbound import leases, retries
from games.outbound.carriers.failures import (
    Bounced,
    Capped,
    Suppressed,
    Throttled,
    Undelivered,
    Unexplained,
)
from games.teams import proposals
from games.wording import Message, Notice

MOST_TRIES = 6  # of a mail that keeps coming back with word of a throttle


@transaction.atomic
def note_report(mail: Outbound, failure: Undelivered) -> None:
    """For a final failure that is reported after sending. A repeat changes nothing."""
    mail = Outbound.objects.select_for_update(no_key=True).get(pk=mail.pk)
    # A quick report may find its mail still waiting to be marked sent.
    unmarked = mail.state == Outbound.State.WAITING and not (mail.tries and _is_ours(failure))
    if mail.state == Outbound.State.SENT or unmarked:
        leases.note_error(mail, failure)
        if not _send_again(mail, failure):
            Outbound.objects.filter(pk=mail.pk).update(state=Outbound.State.FAILED, wake_at=None)
            note_given_up(mail, failure)
    elif isinstance(failure, Bounced):
        subscription.note_bounce(mail)


@transaction.atomic
def note_given_up(mail: Outbound, failure: Undelivered) -> None:
    if isinstance(failure, Bounced):
        subscription.note_bounce(mail)
    elif isinstance(failure, Suppressed):
        subscription.note_suppression(mail)
    if mail.kind == Kind.INVITATION and mail.question and mail.question.invitation:
        _withdraw(mail.question.invitation, no_such_address=isinstance(failure, Bounced))


def _is_ours(failure: Undelivered) -> bool:
    return isinstance(failure, Capped | Throttled) and not isinstance(failure, Unexplained)


def _send_again(mail: Outbound, failure: Undelivered) -> bool:
    if not (_is_ours(failure) and mail.copy and leases.is_recent(mail)):
        return False
    tries = mail.tries + 1
    if isinstance(failure, Capped):
        retries.pause(failure)
    elif (tries := max(tries, Outbound.TRIES_IN_ORDER)) > MOST_TRIES:
        return False
    again = {"state": Outbound.State.WAITING, "wake_at": retries.retry_time(tries), "tries": tries}
    Outbound.objects.filter(pk=mail.pk).update(**again)
    return True


def _withdraw(invitation: Invitation, *, no_such_address: bool) -> None:
    notice = Notice.NO_SUCH_GUEST if no_such_address else Notice.GUEST_NOT_REACHED
    message = Message.of(notice, address=invitation.player.email)._replace(alert=True)
    proposals.close_if_unanswered(invitation, message)
