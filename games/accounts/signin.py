"""Sign-in links: single use, good for an hour, and stored only as a hash."""

import hashlib
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Kind, Player, SignIn, Silence
from games.outbound import limits, outbox
from games.text import addresses
from games.wording import Link, Message, Notice, Refusal, Refused

LIFETIME = timedelta(hours=1)


def new_link(player: Player) -> str:
    secret = addresses.new_token()
    expiry = timezone.now() + LIFETIME
    SignIn.objects.create(player=player, digest=_digest(secret), expires_at=expiry)
    return f"{settings.DUET_URL}/sign-in/{secret}/"


@transaction.atomic
def mail_link(player: Player, in_reply_to: str = "") -> None:
    """Sends the link in a mail of its own, since a mail that shows a game may be passed around."""
    _count(player.email)
    _queue_link(player, in_reply_to)


@transaction.atomic
def ask_from_the_web(address: str) -> None:
    """Anyone can type an address, so a refusal never depends on whether that plays here."""
    _count(address)
    player = Player.objects.filter(email=address, consented=True).first()
    if player is None:
        return
    unsubscribed = player.silence == Silence.UNSUBSCRIBED
    if player.gets_mail or (unsubscribed and limits.UNSUBSCRIBED_SIGN_INS.take(address)):
        _queue_link(player, "")


def _count(address: str) -> None:
    if not limits.SIGN_INS.take(address):
        raise Refused(Refusal.TOO_MANY_SIGN_INS(most=limits.SIGN_INS.most))


def _queue_link(player: Player, in_reply_to: str) -> None:
    message = Message.of(Notice.SIGN_IN)._replace(
        link=Link(Notice.SIGN_IN_LABEL(), new_link(player))
    )
    outbox.queue(Kind.SIGN_IN, player, message, in_reply_to=in_reply_to)


def is_live(secret: str) -> bool:
    return SignIn.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now()).exists()


@transaction.atomic
def redeem(secret: str) -> Player | None:
    link = SignIn.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now()).first()
    return link.player if link and link.delete()[0] else None


def revoke_links(player: Player) -> None:
    SignIn.objects.filter(player=player).delete()
    player.receipts.filter(signed_in=True).delete()
    player.mail.unwritten().filter(kind=Kind.SIGN_IN).delete()


def forget_expired() -> None:
    SignIn.objects.filter(expires_at__lt=timezone.now()).delete()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.lower().encode()).hexdigest()
