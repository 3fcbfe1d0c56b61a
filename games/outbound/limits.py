"""How much mail anyone can cause. Addresses that reach one mailbox share its limits."""

import hashlib
import math
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Tally
from games.text import Phrase, addresses
from games.wording import Refusal

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    period: timedelta
    setting: str = ""  # without one, once a period
    times: float = 1  # as many as the setting says

    @property
    def most(self) -> int:
        return math.ceil(self.times * getattr(settings, self.setting)) if self.setting else 1

    def left(self, who: str = "") -> int:
        since = timezone.now() - self.period
        return self.most - Tally.objects.filter(bucket=self._bucket(who), at__gt=since).count()

    def take(self, who: str = "") -> bool:
        if self.left(who) <= 0:
            return False
        Tally.objects.create(bucket=self._bucket(who))
        return True

    def _bucket(self, who: str) -> str:
        """It holds no address, so that a limit can outlast a deleted account."""
        if "@" in who:
            who = hashlib.sha256(addresses.inbox(who).encode()).hexdigest()[:32]
        return f"{self.name}:{who}"


ANSWERS = Limit("answers", HOUR, "DUET_MAX_ANSWERS")
# For answers about a move or a new game. No person reaches it, but it ends a loop with a machine.
PLAY_ANSWERS = Limit("play", HOUR, "DUET_MAX_ANSWERS", times=10)
# Anyone can forge these two, so they must not use up a player's own answers.
TOKENLESS_ANSWERS = Limit("tokenless", HOUR, "DUET_MAX_ANSWERS")
ALIAS_QUESTIONS = Limit("aliases", HOUR, "DUET_MAX_ANSWERS")
LIMIT_NOTICES = Limit("told", HOUR)
UNASKED = Limit("unasked", DAY, "DUET_MAX_UNASKED")
UNASKED_TOTAL = Limit("unasked-total", DAY, "DUET_MAX_UNASKED_TOTAL")
# Answers to strangers count apart, so that they cannot use up the players' invitations.
STRANGERS_TOTAL = Limit("strangers-total", DAY, "DUET_MAX_UNASKED_TOTAL")
# So do refusals, which are also few, since an ordinary mailbox may send only so much in a day.
REFUSALS_TOTAL = Limit("refusals-total", DAY, "DUET_MAX_UNASKED_TOTAL", times=0.25)
INVITATIONS = Limit("invitations", DAY, "DUET_MAX_INVITATIONS")
SIGN_INS = Limit("sign-ins", HOUR, "DUET_MAX_SIGN_INS")
# For someone who has unsubscribed, and whose address anyone can type into the sign-in form.
UNSUBSCRIBED_SIGN_INS = Limit("unsubscribed-sign-ins", DAY)
FRONT_PAGE = Limit("front-page", DAY, "DUET_MAX_UNASKED")
SITE_MAILINGS = Limit("web", HOUR, "DUET_MAX_ANSWERS")
SILENCE_NOTICES = Limit("silenced", DAY)
RESTORE_NOTICES = Limit("restored", DAY)
ALERTS, ALERT_TRIES = Limit("alerts", DAY), Limit("alert-tries", HOUR)
REPEATS = Limit("repeats", DAY)  # of one answer to mail that sounds like a machine's
# Deals and reports, which come for a whole club at once, and could use up a mailbox's day.
CLUB_MAIL = Limit("clubs", DAY, "DUET_MAX_CLUB_MAIL")
WRONG_CODES = Limit("wrong-codes", DAY, "DUET_MAX_UNASKED", times=3)
NUDGES = Limit("nudges", DAY)


def take_unasked(address: str, total: Limit = UNASKED_TOTAL) -> Phrase | None:
    """Counts a mail to an address that has not said yes, or says which limit forbids it."""
    if total.left() <= 0:
        return Refusal.SERVER_LIMIT(most=total.most)
    if not UNASKED.take(address):
        return Refusal.STRANGER_LIMIT(most=UNASKED.most)
    total.take()
    return None


def forget_old() -> None:
    Tally.objects.filter(at__lt=timezone.now() - DAY).delete()
