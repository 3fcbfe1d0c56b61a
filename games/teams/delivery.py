"""What follows when a mail of ours has not arrived."""

import math
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts import address_changes, subscription
from games.models import Invitation, Kind, Outbound, Topic
from games.outbound import retries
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

LONGEST_WAIT = timedelta(days=1)


@transaction.atomic
def note_report(mail: Outbound, failure: Undelivered) -> None:
    """For a final failure that is reported after sending. A repeat changes nothing."""
    mail = Outbound.objects.select_for_update(no_key=True).get(pk=mail.pk)
    # A quick report may find its mail still waiting to be marked sent.
    unmarked = mail.state == Outbound.State.WAITING and not (mail.tries and _is_ours(failure))
    if mail.state == Outbound.State.SENT or unmarked:
        retries.note_error(mail, failure)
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
    elif mail.question and mail.question.topic == Topic.ADDRESS:
        address_changes.note_unreachable(mail.player, mail.question)


def _is_ours(failure: Undelivered) -> bool:
    return isinstance(failure, Capped | Throttled) and not isinstance(failure, Unexplained)


def _send_again(mail: Outbound, failure: Undelivered) -> bool:
    """Each try that comes back costs the provider a notice, so the waits grow to a day."""
    if not (_is_ours(failure) and mail.copy and retries.has_patience(mail)):
        return False
    capped = isinstance(failure, Capped)
    if capped:
        retries.pause(failure)
    tries = mail.tries + 1 if capped else max(mail.tries + 1, Outbound.TRIES_IN_ORDER)
    wait = retries.wait(tries) if capped else retries.wait(tries, LONGEST_WAIT)
    Outbound.objects.filter(pk=mail.pk).update(
        state=Outbound.State.WAITING,
        wake_at=timezone.now() + wait,
        tries=tries,
        waited=mail.waited + (0 if capped else math.ceil(wait.total_seconds())),
    )
    return True


def _withdraw(invitation: Invitation, *, no_such_address: bool) -> None:
    notice = Notice.NO_SUCH_GUEST if no_such_address else Notice.GUEST_NOT_REACHED
    message = Message.of(notice, address=invitation.address)._replace(alert=True)
    proposals.close_if_unanswered(invitation, message)
