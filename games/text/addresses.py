"""Mail addresses, and the tokens that reply addresses carry."""

import base64
import re
import secrets
import unicodedata
from email.utils import parseaddr

import idna

COMPUTER = "computer"  # stands for the computer partner, where an address would
TOKEN_LENGTH = 26  # 128 bits in base 32, which survives case folding
TOKEN = rf"[a-z2-7]{{{TOKEN_LENGTH}}}"
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ATOM = r"[a-z0-9#$&'*+/=^_~\x80-\U0010ffff-]+"  # RFC 6531
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:localhost|{_LABEL}(?:\.{_LABEL})+)")
_LONGEST = 254


def clean(text: str) -> str:
    """The address in `text` (`Bob <Bob@Example.org>` too), in the form that is stored.

    Raises ValueError if there is none that mail could go to.
    """
    typed = text.strip()[: 4 * _LONGEST]
    bare = parseaddr(typed)[1] if "<" in typed else typed
    bare = unicodedata.normalize("NFC", bare.lower())
    local, _, domain = bare.removeprefix("mailto:").rpartition("@")
    try:
        address = f"{local}@{domain if domain.isascii() else _ascii_domain(domain)}"
    except UnicodeError:
        address = ""
    # Beyond ASCII, only letters, their marks and digits: nothing invisible, and no punctuation.
    visible = all(c.isascii() or unicodedata.category(c)[0] in "LMN" for c in local)
    fits = visible and len(address) <= _LONGEST and len(local.encode()) <= 64
    if not fits or not _ADDRESS.fullmatch(address):
        raise ValueError(f"{typed[:80]!r} is not an email address")
    return address


def _ascii_domain(domain: str) -> str:
    """IDNA 2008. Python's own codec is IDNA 2003, which makes straße.de into strasse.de."""
    return idna.encode(domain, uts46=True).decode()


def mailbox(address: str) -> str:
    """`address` without its plus tag."""
    local, _, domain = address.lower().rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"


def inbox(address: str) -> str:
    """One form for all the addresses that are known to reach the same mailbox."""
    local, _, domain = mailbox(address).rpartition("@")
    if domain in ("gmail.com", "googlemail.com"):  # one service, which ignores dots
        return f"{local.replace('.', '')}@gmail.com"
    return f"{local}@{domain}"


def tagged(address: str, tag: str) -> str:
    return address.replace("@", f"+{tag}@")


def tag_of(address: str) -> str:
    return address.lower().rpartition("@")[0].partition("+")[2]


def new_token() -> str:
    return base64.b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()
