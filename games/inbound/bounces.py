"""Reads a failure notice or a complaint, and traces it to the mail of ours that caused it.

Only that mail's token, which went to one address, makes a notice count. Naming an address is
not enough, so a forged notice silences nobody.
"""

import binascii
import re
from contextlib import suppress
from email.message import EmailMessage, Message
from typing import NamedTuple

from django.conf import settings

from games.accounts import subscription
from games.inbound import machines, mime, reply_tokens
from games.inbound.lines import from_html
from games.models import Inbound, Outbound
from games.outbound.carriers.failures import Bounced, Undelivered, Unexplained, Unread, failure
from games.outbound.compose.layout import MASTHEAD
from games.teams import delivery
from games.text import addresses

_ENOUGH = 100_000  # characters of each part
_COPY_STARTS = re.compile(
    r"(?im)^[^\w\n]{0,20}(?:received|return-path|message-id|reply-to|dkim-signature):"
    rf"|(?-i:{MASTHEAD})"
)
_ECHOED_HEADER = re.compile(r"(?im)^[^\w\n]{0,20}(?:subject|from|sender|sent|date|content-\w+):.*")
_STILL_TRYING = re.compile(
    r"(?i)delayed|(?:keep|still|continue) (?:\w+ )?(?:try|attempt)|will (?:be )?re-?tr|not yet been"
    r"|warning (?:message )?only|only a warning|attempts will continue|action: *+(?!failed)"
)
_FIELD = re.compile(r"(?im)^([a-z-]+) *:(.*(?:\n(?![a-z-]+ *:).+)*)")
# A mail server's own words, as a notice quotes them: from its code to the end of the paragraph.
_QUOTED_REPLY = re.compile(r"(?<![\w.:-])5\d\d[ -](?:.|\n(?! *\n)){1,600}")


class FailedDelivery(NamedTuple):
    failure: Undelivered
    names: str  # text that holds the addresses that it is about, if it names any


def act_on(inbound: Inbound, mail: EmailMessage) -> bool:
    """Whether `mail` said that a mail of ours has failed for good, or complained of one."""
    ours = inbound.replies_to or Outbound.objects.filter(token=enclosed_token(mail)).first()
    if ours is None:
        return False
    if _is_complaint(mail):
        subscription.note_complaint(ours)
        return True
    if inbound.sender == ours.to:  # an out-of-office reply may speak of a closed mailbox too
        return False
    for cause, names in _failed_deliveries(mail, inbound.sender):
        # A notice that names only others may be about an address that ours is forwarded to.
        others = "@" in names.replace(settings.DUET_ADDRESS, "") and ours.to not in names
        if not (others and isinstance(cause, Bounced | Unexplained | Unread)):
            delivery.note_report(ours, cause)
            return True
    return False


def enclosed_token(mail: EmailMessage) -> str:
    found = (reply_tokens.find_in_copy(_text_of(part)) for part in mime.own_parts(mail))
    return next(filter(None, found), "")


def _is_complaint(mail: EmailMessage) -> bool:
    reports = (
        _text_of(p) for p in mime.own_parts(mail) if p.get_content_subtype() == "feedback-report"
    )
    return any(re.search(r"(?im)^feedback-type: *(?:abuse|fraud|other)", text) for text in reports)


def _failed_deliveries(mail: EmailMessage, sender: str) -> list[FailedDelivery]:
    """Empty unless something has failed for good."""
    parts = list(mail.walk())  # a gateway may pass a report on as an attached mail
    reports = [p for p in parts if p.get_content_type().endswith("delivery-status")]
    prose = _prose(parts if reports else list(mime.own_parts(mail)))
    if reports:
        report = _text_of(reports[0])
        blocks = re.split(r"(?im)\n[ \t]*\n(?=\w{1,20}-recipient *:)", report)
        found = list(filter(None, (_from_fields(block, prose, sender) for block in blocks)))
        if found or re.search(r"(?im)^action *:", report):
            return found
    from_a_server = reports or machines.is_a_notice(mail, sender)
    if not from_a_server or _STILL_TRYING.search(prose):
        return []
    return [
        FailedDelivery(
            _cause("", prose, sender), f"{mime.header(mail, 'x-failed-recipients')} {prose}".lower()
        )
    ]


def _text_of(part: Message) -> str:
    """The start of a text part, or of an enclosed mail or report together with its headers."""
    if part.get_content_maintype() == "text":
        return _start_of(part)
    if part.get_content_maintype() != "message":
        return ""
    _, *enclosed = part.walk()
    text = "\n".join(
        "".join(f"{name}: {value}\n" for name, value in inner.items()) + _start_of(inner)
        for inner in enclosed
    )
    # The parser does not undo the transfer encoding of an enclosure.
    if mime.header(part, "content-transfer-encoding").lower() == "base64":
        with suppress(ValueError):
            text = binascii.a2b_base64(f"{text}==").decode(errors="replace").replace("\r", "")
    return text[:_ENOUGH]


def _start_of(part: Message) -> str:
    readable = part.get_content_maintype() in ("text", "message")
    data = mime.content(part)[:_ENOUGH] if readable else b""
    return data.decode(errors="replace").replace("\r", "")


def _from_fields(block: str, prose: str, sender: str) -> FailedDelivery | None:
    fields = {name.lower(): value.strip() for name, value in _FIELD.findall(block)}
    words = " ".join(fields.get(name, "") for name in ("diagnostic-code", "status")).strip()
    action = fields.get("action", "failed" if words.startswith(("5", "smtp; 5")) else "")
    if not action or re.match(r"(?i)delay|deliver|relay|expand|success", action):
        return None
    names = (fields.get(f"{kind}-recipient", "") for kind in ("final", "original"))
    return FailedDelivery(_cause(words, prose, sender), " ".join(names).lower())


def _cause(fields: str, prose: str, sender: str) -> Undelivered:
    """The most exact words that explain it, since the advice around them names many causes."""
    sources = filter(None, (fields, " ".join(_QUOTED_REPLY.findall(prose)), prose))
    causes = [failure(550, text) for text in sources] or [Unexplained("no cause was given")]
    if explained := [cause for cause in causes if not isinstance(cause, Unexplained)]:
        return explained[0]
    # Unless it quotes another server's refusal, the mail never left our own provider.
    from_afar = _QUOTED_REPLY.search(f"{fields}\n\n{prose}") and not _is_our_providers(sender)
    return causes[0] if from_afar else Unread(str(causes[0]))


def _is_our_providers(sender: str) -> bool:
    domain = addresses.inbox(sender).rpartition("@")[2]
    servers = (server.host for server in (settings.EMAIL_URL, settings.IMAP_URL) if server)
    ours = (addresses.inbox(settings.DUET_ADDRESS).rpartition("@")[2], *servers)
    return any(f".{name}".endswith(f".{domain}") or domain.endswith(f".{name}") for name in ours)


def _prose(parts: list[EmailMessage]) -> str:
    """What the notice says to people, without its copy of our mail."""
    texts = (p for p in parts if p.get_content_type() in ("text/plain", "text/html"))
    part = next(filter(mime.content, texts), None)
    text = "" if part is None else _text_of(part)
    if part is not None and part.get_content_subtype() == "html":
        text = "\n".join(line.text for line in from_html(text).lines)
    return _ECHOED_HEADER.sub("", _COPY_STARTS.split(text[:8000], maxsplit=1)[0]).strip()
