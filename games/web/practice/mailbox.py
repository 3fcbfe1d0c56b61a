"""Inboxes made of the outbox's own copies, and mail written as a mail app would write it."""

from collections.abc import Sequence
from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import get_language

from games.accounts import players
from games.inbound.store import store
from games.models import Inbound, Kind, Move, Outbound, Player
from games.outbound import emails, practice
from games.text import one_line
from games.wording import Refusal, Refused
from games.workers import jobs

RECENT = 200  # the mails whose recipients get a tab
MOST_TABS = 8
MOST_LISTED = 30
_UNFOLDED = SMTP.clone(max_line_length=998)  # folding would turn long ids into encoded words


class Tab(NamedTuple):
    address: str
    asked: bool  # their newest mail wants a reply


class Envelope(NamedTuple):
    number: int
    subject: str
    at: datetime | None


def cast(addresses: Sequence[str]) -> list[Player]:
    """The players with these addresses. Those who are new read the page's language."""
    for address in addresses:
        enlist(address)
    return list(map(players.vouch_for(addresses).__getitem__, addresses))


def enlist(address: str) -> None:
    """Raises Refused unless the address is a practice player's, or can become one."""
    player = players.find_or_add(address)
    if not practice.is_practising(player):
        raise Refused(Refusal.NOT_FOR_PRACTICE(address=address))
    players.suggest_language(player, get_language())


def copies() -> QuerySet[Outbound]:
    return Outbound.objects.filter(copy__isnull=False, player__practice=True)


def is_overtaken(mail: Outbound) -> bool:
    """Whether it shows a position that has changed since, as after a move on the game's page."""
    return mail.game is not None and mail.move_count not in (None, mail.game.move_count)


def wants_a_reply(mail: Outbound) -> bool:
    asks = emails.unpack(mail.copy).extra_headers["X-Duet-Expect"] != "nothing"
    return asks and not is_overtaken(mail)


def tabs(including: str = "") -> list[Tab]:
    newest: dict[str, int] = {}
    for address, number in _recent().values_list("to", "id")[:RECENT]:
        if len(newest) < MOST_TABS or address == including:
            newest.setdefault(address, number)
    mails = copies().filter(pk__in=newest.values()).select_related("game")
    asked = {mail.to for mail in mails if wants_a_reply(mail)}
    return [Tab(address, address in asked) for address in sorted({*newest, including} - {""})]


def mail_to(address: str) -> QuerySet[Outbound]:
    """Newest first. Mail is indexed by player, and an address being moved to has none yet."""
    lately = _recent().values_list("to", "player_id")[:RECENT]
    owners = {player for to, player in lately if to == address}
    owners.update(Player.objects.filter(email=address).values_list("id", flat=True))
    return _recent().filter(player_id__in=owners, to=address)


def envelopes(mails: QuerySet[Outbound]) -> list[Envelope]:
    listed = mails[:MOST_LISTED]
    return [Envelope(m.pk, str(emails.unpack(m.copy).subject), m.written_at) for m in listed]


def held_news(address: str) -> QuerySet[Outbound]:
    return Outbound.objects.unwritten().filter(
        player__email=address, player__practice=True, kind=Kind.NEWS, due_at__gt=timezone.now()
    )


def unread_replies() -> bool:
    return Inbound.objects.waiting().exists()


def stamp() -> str:
    queued = Outbound.objects.aggregate(last=Max("id"))["last"]
    written = _recent().values_list("id", flat=True).first()
    moved = Move.objects.aggregate(last=Max("id"))["last"]
    return f"{queued}-{written}-{moved}-{unread_replies():d}"


def _recent() -> QuerySet[Outbound]:
    return copies().order_by("-written_at", "-id")


def reply(original: EmailMultiAlternatives, typed: str) -> None:
    headers, recipient = original.extra_headers, emails.reply_address_of(original)
    quote = "".join(f"> {line}\n" for line in original.body.splitlines())
    body = f"{typed}\n\nOn {headers['Date']}, {original.from_email} wrote:\n{quote}"
    message = _message(original.to[0], recipient, f"Re: {original.subject}", body)
    message["In-Reply-To"] = headers["Message-ID"]
    message["References"] = f"{headers['References']} {headers['Message-ID']}"
    _deliver(message, recipient)


def write(sender: str, subject: str, body: str) -> None:
    _deliver(_message(sender, settings.DUET_ADDRESS, subject, body), settings.DUET_ADDRESS)


def _message(sender: str, recipient: str, subject: str, body: str) -> EmailMessage:
    message = EmailMessage(_UNFOLDED)
    message["From"], message["To"] = sender, recipient
    message["Subject"] = one_line(subject)[:200].replace("=?", "= ?")
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain="practice.invalid")
    message.set_content(body)
    message["Content-Language"] = get_language()
    return message


def _deliver(message: EmailMessage, recipient: str) -> None:
    transaction.on_commit(partial(jobs.wake, store(message.as_bytes(), recipient)))
