"""Reads what a mail server has sent back: which addresses failed for good, and why."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings

from games.inbound import mime
from games.inbound.extraction.html_text import from_html
from games.inbound.mime import Part
from games.inbound.screening import machines
from games.outbound.carriers.failures import Undelivered, Unexplained, Unread, failure
from games.outbound.compose.layout import MASTHEAD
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


def read(mail: Part, sender: str) -> list[FailedDelivery]:
    """Empty unless something has failed for good."""
    parts = list(parts_of(mail))
    prose = _prose(parts)
    if reports := [text_of(part) for part in parts if part.type.endswith("delivery-status")]:
        blocks = re.split(r"(?im)\n[ \t]*\n(?=\w{1,20}-recipient *:)", reports[0])
        found = list(filter(None, (_from_fields(block, prose, sender) for block in blocks)))
        if found or re.search(r"(?im)^action *:", reports[0]):
            return found
    from_a_server = reports or machines.is_a_notice(mail.head, sender)
    if not from_a_server or _STILL_TRYING.search(prose):
        return []
    return [
        FailedDelivery(
            _cause("", prose, sender), f"{mail.head.get('x-failed-recipients')} {prose}".lower()
        )
    ]


def parts_of(mail: Part) -> Iterator[Part]:
    """Its parts, and those of a report that a gateway has passed on as an attachment."""
    for part in mail.walk():
        yield part
        if part.type == "message/rfc822" and "/delivery-status" in text_of(part).lower():
            with suppress(mime.PastLimit):
                yield from mime.parse(part.content()[:_ENOUGH]).walk()


def text_of(part: Part) -> str:
    readable = part.type.startswith(("text/", "message/"))
    return part.content()[:_ENOUGH].decode(errors="replace").replace("\r", "") if readable else ""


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


def _prose(parts: list[Part]) -> str:
    """What the notice says to people, without its copy of our mail."""
    part = next((p for p in parts if p.type in ("text/plain", "text/html") and p.body), None)
    text = text_of(part) if part else ""
    if part and part.type == "text/html":
        text = "\n".join(line.text for line in from_html(text).lines)
    return _ECHOED_HEADER.sub("", _COPY_STARTS.split(text[:8000], maxsplit=1)[0]).strip()
