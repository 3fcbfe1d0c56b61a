"""A finished mail: written once, kept as a copy, and sent the same on every try."""

import json
import zlib
from email.utils import format_datetime
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from games.models import Kind, Outbound
from games.models.table import Table
from games.outbound import links
from games.outbound.compose import compose
from games.outbound.letter import render
from games.text import one_line

_UNSOLICITED = (Kind.REMINDER, Kind.NUDGE, Kind.INVITATION)


class Post(NamedTuple):
    to: str
    sender: str  # for the From header
    reply_to: str
    subject: str
    text: str
    html: str
    headers: dict[str, str]  # the rest, all ASCII

    @classmethod
    def unpack(cls, copy: bytes | memoryview) -> "Post":
        rest, text, html = zlib.decompress(copy).decode().split("\0")
        return cls(**json.loads(rest), text=text, html=html)

    def pack(self) -> bytes:
        rest = {name: v for name, v in self._asdict().items() if name not in ("text", "html")}
        whole = "\0".join((json.dumps(rest), self.text, self.html))
        packer = zlib.compressobj(level=1, wbits=13, memLevel=5)  # small tables are quick to clear
        return packer.compress(whole.encode()) + packer.flush()


def write(mail: Outbound, table: Table | None) -> Post:
    now = timezone.now()
    letter = compose(mail, table)
    stamp = f"{mail.player.local(now):%d %b %Y, %H:%M:%S %Z}"
    text, html = render(letter, stamp, large=mail.player.large_print)
    root = links.thread(table.game.code) if table else ""
    headers = {
        "Date": format_datetime(now),
        "Message-ID": links.message_id(mail.token),
        "References": f"{root} {links.reference(mail.token)} {mail.in_reply_to}".strip(),
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "X-Duet-Expect": letter.expect,
    }
    if mail.in_reply_to:
        headers["In-Reply-To"] = mail.in_reply_to
    if table:
        headers["X-Duet-Game"] = table.game.code
    if mail.kind in _UNSOLICITED:
        by_mail = f"{links.mailto(mail.token)}unsubscribe"
        headers["List-Unsubscribe"] = f"<{links.unsubscribe_url(mail)}>, <{by_mail}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return Post(
        to=mail.to or mail.player.email,
        sender=f"{links.SENDER_NAME} <{settings.DUET_ADDRESS}>",
        reply_to=links.reply_address(mail.token),
        subject=one_line(letter.subject),
        text=text,
        html=html,
        headers=headers,
    )
