"""The addresses and links in mail. Fetching a link never changes anything."""

import hashlib
from urllib.parse import quote

from django.conf import settings

from games.models import Outbound
from games.text import addresses, servers

SENDER_NAME = "Duet by Mail"


def domain() -> str:
    return settings.DUET_ADDRESS.rpartition("@")[2]


def reply_address(token: str) -> str:
    if settings.DUET_PLUS_ADDRESSES:
        return addresses.tagged(settings.DUET_ADDRESS, token)
    return settings.DUET_ADDRESS


def message_id(token: str) -> str:
    return f"<duet.{token}@{domain()}>"


def reference(token: str) -> str:
    """An id of our own for References, which outlives a provider's replacing the Message-ID."""
    return f"<duet.{token}.ref@{domain()}>"


def thread(code: str) -> str:
    return f"<game.{code}@{domain()}>"


def mailto(token: str) -> str:
    """A link that opens a reply; append the quoted body. It has no In-Reply-To, hence the tag."""
    address = quote(reply_address(token), safe="@+")
    return f"mailto:{address}?subject=Duet%20%5B{token}%5D&body="


def page(path: str) -> str:
    """The page's URL; blank if the mail's readers could not reach the site."""
    if settings.DUET_URL_IS_LOCAL and not (settings.DUET_PRACTICE or servers.is_loopback(domain())):
        return ""
    return settings.DUET_URL + path


def unsubscribe_proof(mail: Outbound) -> str:
    """A secret for the unsubscribe link, which does not give the reply token away."""
    return hashlib.sha256(f"unsubscribe:{mail.token}".encode()).hexdigest()[:32]


def unsubscribe_url(mail: Outbound) -> str:
    return f"{settings.DUET_URL}/unsubscribe/{mail.pk}/{unsubscribe_proof(mail)}/"


def unsubscribe_headers(mail: Outbound) -> dict[str, str]:
    """By mail always, and by the site if it is public. One click needs https (RFC 8058)."""
    by_site = "" if settings.DUET_URL_IS_LOCAL else f"<{unsubscribe_url(mail)}>, "
    headers = {"List-Unsubscribe": f"{by_site}<{mailto(mail.token)}unsubscribe>"}
    if by_site.startswith("<https:"):
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers
