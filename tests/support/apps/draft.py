"""A reply being written, and its MIME."""

import base64
import quopri
import re
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.header import Header
from email.message import EmailMessage
from email.utils import format_datetime, formataddr, make_msgid, parseaddr, parsedate_to_datetime
from html import escape

from tests.support.apps.text import (
    flatten,
)

Headers = Mapping[str, str | None]  # None drops a header
QP, B64 = "quoted-printable", "base64"
CODECS = {"gb2312": "gb18030", "iso-8859-8-i": "iso-8859-8"}  # label -> bytes really sent
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=")


def crlf(data: bytes) -> bytes:
    return re.sub(rb"\r?\n", b"\r\n", data)


def entity(ctype: str, data: bytes, cte: str = "7bit", extra: str = "") -> bytes:
    if cte == B64:
        data = base64.encodebytes(data)
    elif cte == QP:
        data = quopri.encodestring(data.replace(b"\r\n", b"\n"))
    elif not data.isascii():
        cte = "8bit"
    head = f"Content-Type: {ctype}\nContent-Transfer-Encoding: {cte}\n{extra}\n"
    return crlf(head.encode() + data)


def multipart(subtype: str, *parts: bytes) -> bytes:
    mark = f"=_{uuid.uuid4().hex}"
    head = f'Content-Type: multipart/{subtype};\r\n boundary="{mark}"\r\n\r\n'.encode()
    body = b"".join(f"--{mark}\r\n".encode() + part + b"\r\n" for part in parts)
    return head + body + f"--{mark}--\r\n".encode()


def logo_part(extra: str = "") -> bytes:
    return entity(
        "image/gif", PIXEL, B64, f"Content-Disposition: inline; filename=logo.gif\n{extra}"
    )


def body_of(message: EmailMessage, subtype: str) -> str:
    part = message.get_body((subtype,))
    return "" if part is None else str(part.get_content()).replace("\r\n", "\n").strip("\n")


class Draft:
    """A reply being written: the parts of the original a client draws on, and the typed text."""

    def __init__(self, original: EmailMessage, typed: str, sender: str) -> None:
        self.original, self.typed, self.me = original, typed, parseaddr(sender)[1]
        self.my_name = re.split(r"[@.+_]", self.me)[0].title()
        self.domain = self.me.rpartition("@")[2]
        name, self.addr = parseaddr(str(original["From"]))
        self.name = name or self.addr
        self.who = f"{self.name} <{self.addr}>"
        self.to = parseaddr(str(original["Reply-To"] or original["From"]))
        self.subject = str(original["Subject"] or "")
        self.id = str(original["Message-ID"] or "").strip()
        self.at = (
            parsedate_to_datetime(str(original["Date"])) if original["Date"] else datetime.now(UTC)
        )
        html = body_of(original, "html")
        self.text = body_of(original, "plain") or flatten(html)
        inner = re.search(r"(?is)<body[^>]*>(.*)</body>", html)
        self.html = inner[1] if inner else html or f"<pre>{escape(self.text)}</pre>"

    def say(self, template: str, lang: str = "en") -> str:
        """Fill in an attribution or header block, with day and month names in `lang`."""
        t, (days, months) = self.at, (names.split() for names in CALENDAR[lang])
        return template.format(
            t=t,
            wd=days[t.weekday()],
            mon=months[t.month - 1],
            d=t.day,
            m=t.month,
            y=t.year,
            h24=f"{t:%H:%M}",
            h12=f"{t.hour % 12 or 12}:{t:%M}",
            ap="AM" if t.hour < 12 else "PM",
            who=self.who,
            name=self.name,
            addr=self.addr,
            me=self.me,
            subject=self.subject,
        )

    def part(
        self, body: str, subtype: str = "plain", charset: str = "utf-8", cte: str = QP
    ) -> bytes:
        """A text part. A legacy charset may spoil the quote, but gives way to UTF-8 for typed text."""
        codec = CODECS.get(charset, charset)
        if self.typed.encode(codec, "replace").decode(codec) != self.typed:
            charset = codec = "utf-8"
        data = body.encode(codec, "xmlcharrefreplace" if subtype == "html" else "replace")
        return entity(f"text/{subtype}; charset={charset}", crlf(data), cte)

    def both(self, text: str, html: str, charset: str = "utf-8", cte: str = QP) -> bytes:
        parts = self.part(text + "\n", "plain", charset, cte), self.part(html, "html", charset, cte)
        return multipart("alternative", *parts)

    def send(self, body: bytes, prefix: str = "Re: ", headers: Headers | None = None) -> bytes:
        fields: dict[str, str | None] = {
            "Return-Path": f"<{self.me}>",
            "From": formataddr((self.my_name, self.me)),
            "To": formataddr(self.to),
            "Subject": prefix + re.sub(r"(?i)^(re: *)+", "", self.subject),
            "Date": format_datetime(self.at + timedelta(minutes=20)),
            "Message-ID": make_msgid(domain=self.domain),
            "In-Reply-To": self.id or None,
            "References": "\n ".join(f"{self.original['References'] or ''} {self.id}".split())
            or None,
            "MIME-Version": "1.0",
            **(headers or {}),
        }
        fields["Subject"] = Header(fields["Subject"], header_name="Subject").encode()
        return (
            crlf("".join(f"{k}: {v}\n" for k, v in fields.items() if v is not None).encode()) + body
        )


CALENDAR = {
    "en": ("Mon Tue Wed Thu Fri Sat Sun", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"),
    "de": (
        "Mo. Di. Mi. Do. Fr. Sa. So.",
        "Jan. Feb. März Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez.",
    ),
    "fr": (
        "lun. mar. mer. jeu. ven. sam. dim.",
        "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
    ),
    "es": ("lun mar mié jue vie sáb dom", "ene feb mar abr may jun jul ago sept oct nov dic"),
    "pt": (
        "seg. ter. qua. qui. sex. sáb. dom.",
        "jan. fev. mar. abr. mai. jun. jul. ago. set. out. nov. dez.",
    ),
    "nl": ("ma di wo do vr za zo", "jan feb mrt apr mei jun jul aug sep okt nov dec"),
    "ru": ("пн вт ср чт пт сб вс", "янв. февр. мар. апр. мая июн. июл. авг. сент. окт. нояб. дек."),
    "zh": ("一 二 三 四 五 六 日", "1 2 3 4 5 6 7 8 9 10 11 12"),
    "ja": ("月 火 水 木 金 土 日", "1 2 3 4 5 6 7 8 9 10 11 12"),
}
GMAIL = "On {wd}, {mon} {d}, {y} at {h12}\u202f{ap} {who} wrote:"
APPLE = "On {mon} {d}, {y}, at {h12}\u202f{ap}, {who} wrote:"
MOZILLA = "On {m}/{d}/{t:%y} {h12} {ap}, {name} wrote:"
MUTT = "On {t:%a, %b %d, %Y at %I:%M:%S%p %z}, {name} wrote:"
OUTLOOK = "From: {who}\nSent: {t:%A, %B} {d}, {y} {h12} {ap}\nTo: {me}\nSubject: {subject}"
ADDRESS = "Example Widgets Ltd\nSuite 4\n12 Bridge Street\nTel 555 0142"
DISCLAIMER = (
    "CONFIDENTIAL\nWe meant this note for its addressee alone. Should it have reached you by\n"
    "mistake, tell us and delete it. To opt out of our mail, answer with the word\nSTOP"
)
BANNER = "CAUTION: External sender. Think before you follow a link or open a file."
