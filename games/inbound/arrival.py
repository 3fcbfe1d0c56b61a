"""A stored mail, parsed. This is the slow part of reading, so it happens outside transactions."""

import re
from typing import NamedTuple

from django.conf import settings

from games.inbound.mime import parts
from games.inbound.mime.head import split, unix_lines
from games.inbound.mime.parts import Part, PastLimit
from games.inbound.reading.commands import VERBS
from games.inbound.reading.situation import Situation, Typed
from games.inbound.reading.vocabulary import HESITATION, PHRASES
from games.inbound.screening import machines
from games.inbound.typed import finder
from games.inbound.typed.original import Original
from games.models import Inbound
from games.outbound.post import Post
from games.rules.spelling import fold
from games.text import megabytes


class Arrival(NamedTuple):
    inbound: Inbound
    mail: Part
    situation: Situation = Situation()  # the board and the sender's names; no position yet
    typed: Typed = Typed()
    machine: str | None = None  # what shows that no person wrote it
    obstacle: str = ""  # why it cannot be read, for its sender


def parse(inbound: Inbound) -> Arrival:
    try:
        if inbound.oversize:
            raise PastLimit(f"It is larger than {megabytes(settings.DUET_MAX_SIZE)}.")
        mail = parts.parse(bytes(inbound.raw or b""))
    except PastLimit as limit:
        return unread(inbound, f"Your mail is past one of our limits. {limit}")
    original = _original(inbound)
    if machine := _machine(inbound, mail, original.subject) or machines.by_parts(mail):
        return Arrival(inbound, mail, machine=machine)
    situation = _situation(inbound, mail)
    typed = finder.find(mail, original, situation.own_names)
    return Arrival(inbound, mail, situation, typed, machines.by_wording(typed, situation))


def unread(inbound: Inbound, obstacle: str) -> Arrival:
    """Only the headers, which are enough to tell the sender."""
    head, _ = split(unix_lines(bytes(inbound.raw or b"")))
    mail = Part(head, "text/plain", {})
    return Arrival(inbound, mail, machine=_machine(inbound, mail, ""), obstacle=obstacle)


def name_words(*names: str) -> frozenset[str]:
    words = {fold(word) for name in names for word in re.findall(r"[^\W\d_]{2,}", name[:200])}
    return frozenset(w for w in words if not (w in PHRASES or w in VERBS or HESITATION.search(w)))


def _machine(inbound: Inbound, mail: Part, our_subject: str) -> str | None:
    return machines.by_headers(mail.head, inbound.sender, inbound.null_sender, our_subject)


def _original(inbound: Inbound) -> Original:
    copy = inbound.replies_to.copy if inbound.replies_to else None
    post = Post.unpack(copy) if copy else None
    return Original(post.subject, post.text, post.html) if post else Original()


def _situation(inbound: Inbound, mail: Part) -> Situation:
    full_name = mail.head.author()[0]
    known_as = str(inbound.replies_to.player) if inbound.replies_to else ""
    local = re.split(r"[@+]", inbound.sender)[0]
    names = (full_name,) if full_name and "@" not in full_name else (known_as, local)
    return Situation(
        board=tuple(inbound.game.words) if inbound.game else (),
        full_name=full_name,
        own_names=name_words(*names),
    )
