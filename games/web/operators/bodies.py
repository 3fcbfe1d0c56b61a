"""When an operator may read a mail that came in, and what is struck from it first."""

import html
import re
from urllib.parse import unquote

from django.db.models import Q

from games.addresses import TOKEN_LENGTH
from games.inbound.mime.parts import PastLimit, parse
from games.models import Alias, Game, Inbound, Outbound, Player, Seat
from games.redaction import redact

LONGEST = 50_000
_TAG = re.compile(r"<[^<>]*>")
_LINE_END = re.compile(r"<(?:br|/p|/div|/tr|/h\d)\b[^<>]*>", re.IGNORECASE)
# A mail app may have wrapped and quoted a line in the middle of a secret.
_WRAPPED = re.compile(
    rf"(sign-in/|\+|duet\.|\[)(?:(?:\n[> ]*+)?[a-z2-7]){{{TOKEN_LENGTH}}}", re.IGNORECASE
)
_LINK = re.compile(r"(/(?:sign-in|unsubscribe)/)\S*", re.IGNORECASE)


def is_open(mail: Inbound) -> bool:
    """Any mail may quote any other, so every game that its writer has seen must be over."""
    if mail.game is None or not mail.game.over:
        return False
    writers = Player.objects.filter(
        Q(email=mail.sender)
        | Q(pk__in=Alias.objects.filter(email=mail.sender).values("player"))
        | Q(pk__in=Outbound.objects.filter(pk=mail.replies_to_id or 0).values("player"))
    )
    return not Seat.objects.filter(player__in=writers, game__state__in=Game.RUNNING).exists()


def text_of(raw: bytes) -> str:
    """The subject and the text, decoded and without secrets."""
    try:
        root = parse(raw)
    except PastLimit as limit:
        return str(limit)
    parts = [part for part in root.walk() if not part.is_file]
    text = "\n".join(part.text() for part in parts if part.type == "text/plain")[:LONGEST]
    if not text.strip():
        markup = "\n".join(part.text() for part in parts if part.type == "text/html")[:LONGEST]
        text = _TAG.sub("", _LINE_END.sub("\n", markup))
    return without_secrets(f"Subject: {root.head.text('subject')}\n\n{text}")


def without_secrets(text: str) -> str:
    plain = unquote(unquote(html.unescape(text)))  # link scanners wrap a link in another
    tidy = "\n".join(line.rstrip() for line in plain.splitlines())
    return redact(_LINK.sub(r"\1[hidden]", _WRAPPED.sub(r"\1[hidden]", tidy)))
