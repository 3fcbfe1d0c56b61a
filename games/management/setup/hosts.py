"""The common hosts of ordinary mailboxes: their servers, and what to know about each."""

from dataclasses import dataclass
from fnmatch import fnmatchcase


@dataclass(frozen=True)
class MailHost:
    name: str
    domains: str  # patterns, with spaces between them
    imap: str = ""
    smtp: str = ""
    advice: str = "If the mailbox has two-step verification, it needs an app password."
    plus_addresses: bool = True  # whether they are worth trying
    short_user: bool = False  # whether the user name may be the part before the @
    unusable: str = ""  # why


_TURN_ON_IMAP = (
    "First allow POP3 and IMAP access in the mailbox's settings. With two-step verification,"
    " make an app password; otherwise give the mailbox's own."
)
_ZOHO = (
    "First tick IMAP Access under Settings, Mail Accounts; not every plan has it. With two-step"
    " verification, make an app password."
)

OTHER = MailHost("", "")
HOSTS = (
    MailHost(
        "Gmail",
        "gmail.com googlemail.com",
        "imap.gmail.com",
        "smtp.gmail.com",
        "Turn on two-step verification, then make an app password at"
        " https://myaccount.google.com/apppasswords (the account's own password will not work).",
    ),
    MailHost(
        "Yahoo",
        "yahoo.com yahoo.?? yahoo.co.?? yahoo.com.?? ymail.com rocketmail.com",
        "imap.mail.yahoo.com",
        "smtp.mail.yahoo.com",
        "Make an app password under Account Security. Yahoo may refuse a new account one;"
        " if it does, another provider is quicker than waiting.",
        plus_addresses=False,
    ),
    MailHost(
        "AOL",
        "aol.com aol.?? aol.co.?? aol.com.?? aim.com",
        "imap.aol.com",
        "smtp.aol.com",
        "Make an app password under Account Security.",
    ),
    MailHost(
        "iCloud",
        "icloud.com me.com mac.com",
        "imap.mail.me.com",
        "smtp.mail.me.com:587",
        "Make an app-specific password in your Apple account, under Sign-In and Security.",
        short_user=True,
    ),
    MailHost(
        "Fastmail",
        "fastmail.com fastmail.??",
        "imap.fastmail.com",
        "smtp.fastmail.com",
        "Make an app password under Settings, Privacy & Security. The Basic plan has no IMAP,"
        " and cannot be used.",
    ),
    MailHost(
        "GMX",
        "gmx.net gmx.de gmx.at gmx.ch gmx.eu gmx.org",
        "imap.gmx.net",
        "mail.gmx.net",
        _TURN_ON_IMAP,
    ),
    MailHost(
        "GMX",
        "gmx.com gmx.us gmx.co.uk gmx.fr gmx.es gmx.it gmx.ca",
        "imap.gmx.com",
        "mail.gmx.com",
        _TURN_ON_IMAP,
    ),
    MailHost("WEB.DE", "web.de", "imap.web.de", "smtp.web.de", _TURN_ON_IMAP, short_user=True),
    MailHost("Zoho", "zoho.com zohomail.com", "imap.zoho.com", "smtp.zoho.com", _ZOHO),
    MailHost("Zoho", "zoho.eu zohomail.eu", "imap.zoho.eu", "smtp.zoho.eu", _ZOHO),
    MailHost("Zoho", "zoho.in zohomail.in", "imap.zoho.in", "smtp.zoho.in", _ZOHO),
    MailHost("mailbox.org", "mailbox.org", "imap.mailbox.org", "smtp.mailbox.org"),
    MailHost(
        "Posteo",
        "posteo.?? posteo.net posteo.org posteo.com posteo.co.uk",
        "posteo.de",
        "posteo.de",
    ),
    MailHost(
        "Outlook.com",
        "outlook.com outlook.?? outlook.com.?? hotmail.com hotmail.?? hotmail.co.?? outlook.co.??"
        " hotmail.com.?? live.com live.?? live.co.?? live.com.?? msn.com *.office365.com"
        " *.outlook.com",
        unusable="Microsoft lets programs sign in only with OAuth, and takes no app password",
    ),
    MailHost(
        "Proton Mail",
        "proton.me protonmail.com protonmail.ch pm.me",
        unusable="it has no IMAP server, except through its paid Bridge program",
    ),
)


def find(name: str) -> MailHost:
    """The host of a domain, or of an IMAP server."""
    if name == "yahoo.co.jp":  # another company's, with servers of its own
        return OTHER
    for host in HOSTS:
        if name == host.imap or any(fnmatchcase(name, each) for each in host.domains.split()):
            return host
    return OTHER
