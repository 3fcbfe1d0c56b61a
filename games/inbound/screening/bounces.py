"""Traces a failure notice or a complaint to the mail of ours that caused it.

Only that mail's token, which went to one address, makes a notice count. Naming an address is
not enough, so a forged notice silences nobody.
"""

import re

from django.conf import settings

from games.accounts import subscription
from games.inbound import reply_tokens
from games.inbound.mime import Part
from games.inbound.screening import notices
from games.models import Inbound, Outbound
from games.outbound.carriers.failures import Bounced, Unexplained, Unread
from games.teams import delivery


def act_on(inbound: Inbound, mail: Part) -> bool:
    """Whether `mail` said that a mail of ours has failed for good, or complained of one."""
    ours = inbound.replies_to or Outbound.objects.filter(token=enclosed_token(mail)).first()
    if ours is None:
        return False
    if _is_complaint(mail):
        subscription.note_complaint(ours)
        return True
    if inbound.sender == ours.to:  # an out-of-office reply may speak of a closed mailbox too
        return False
    found = notices.read(mail, inbound.sender)
    for failure, names in found:
        # A notice that names only others may be about an address that ours is forwarded to.
        others = "@" in names.replace(settings.DUET_ADDRESS, "") and ours.to not in names
        if not (others and isinstance(failure, Bounced | Unexplained | Unread)):
            delivery.note_report(ours, failure)
            return True
    return False


def enclosed_token(mail: Part) -> str:
    found = (reply_tokens.find_in_copy(notices.text_of(part)) for part in mail.walk())
    return next(filter(None, found), "")


def _is_complaint(mail: Part) -> bool:
    reports = (notices.text_of(p) for p in mail.walk() if p.type == "message/feedback-report")
    return any(re.search(r"(?im)^feedback-type: *(?:abuse|fraud|other)", text) for text in reports)
