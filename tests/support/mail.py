"""Mail as a player's app sees it and writes it."""

import email
import email.policy
import re
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import formataddr, formatdate, make_msgid, parseaddr
from functools import cache, cached_property, lru_cache

PUBLIC = "play@duet.test"


class _RememberedHeaders(HeaderRegistry):
    """Parsing the same few headers again is a sixth of the time of most tests."""

    __getitem__ = cache(HeaderRegistry.__getitem__)
    __call__ = lru_cache(maxsize=256)(HeaderRegistry.__call__)


AS_READ = email.policy.default.clone(header_factory=_RememberedHeaders())
UNFOLDED = AS_READ.clone(linesep="\r\n", max_line_length=998)


class Mail:
    """One delivery that the product made."""

    def __init__(self, to, raw, return_path=""):
        self.to, self.raw, self.return_path = to, raw, return_path

    def __repr__(self):
        return f"<to {self.to}: {self.subject}>"

    def __getitem__(self, header):
        return " ".join(str(self.message.get(header, "")).split())

    @cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=AS_READ)

    @property
    def subject(self):
        return self["Subject"]

    @property
    def expect(self):
        return self["X-Duet-Expect"]

    @property
    def reply_to(self):
        return parseaddr(self["Reply-To"])[1]

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @cached_property
    def html(self):
        return self.message.get_body(("html",)).get_content().replace("\r\n", "\n")

    @property
    def prose(self):
        """The text part on one line, for finding a phrase wherever it wraps."""
        return " ".join(self.text.split())

    def line(self, label):
        return " ".join(re.search(rf"^{label}: (.*(?:\n  \S.*)*)", self.text, re.M)[1].split())

    def words(self, label):
        return [] if self.line(label) == "none" else self.line(label).split(", ")


def letter(sender, body, to=PUBLIC, subject="Hello", name="", **headers):
    message = EmailMessage(policy=UNFOLDED)
    message["From"] = formataddr((name, sender))
    message["To"], message["Subject"] = to, subject
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="example.org")
    for header, value in headers.items():
        message[header.replace("_", "-")] = value
    message.set_content(body)
    return message


def reply(mail, typed, sender=None, **headers):
    """A top-posted plain-text reply with a `>` quote."""
    quote = "".join(f"> {line}\n" for line in mail.text.splitlines())
    body = f"{typed}\n\nOn Mon, 5 Jan 2026 at 10:02, {mail['From']} wrote:\n{quote}"
    threading = {
        "to": mail.reply_to,
        "subject": f"Re: {mail.subject}",
        "In_Reply_To": mail["Message-ID"],
        "References": f"{mail['References']} {mail['Message-ID']}",
    }
    kept = {name: value for name, value in (threading | headers).items() if value is not None}
    return letter(sender or mail.to, body, **kept)
