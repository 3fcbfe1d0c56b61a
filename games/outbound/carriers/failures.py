"""The ways in which a mail fails, and which of them a mail server's words mean.

One classifier serves SMTP replies, delivery notices and providers' events. Codes alone mislead:
Gmail's daily cap and GMX's throttle are both a 550. So an address is dead only if the words say
so of the recipient and give no other cause. Whatever is not understood is our own trouble.
"""

import re


class Undelivered(Exception):
    """Its text is for the operator."""


class Deferred(Undelivered):
    """This mail may go through later."""


class Throttled(Deferred):
    """We may be going too fast, or the server may distrust our account."""


class Unexplained(Throttled):
    """Refused for good, in words that name no cause that we know."""


class Unread(Throttled):
    """Our own provider has sent the mail back, in words that we cannot read."""


class MailboxFull(Deferred):
    """The recipient has no room for it."""


class Blocked(Deferred):
    """Refused as spam, by policy, or for want of proof that it is ours."""


class Rejected(Undelivered):
    """This mail will never go through, but the address is not to blame."""


class Bounced(Rejected):
    """The mailbox does not exist."""


class Suppressed(Rejected):
    """Our provider has the address on a list of those that it will not write to."""


class Unreachable(Deferred):
    """No mail can go out for now."""


class Paused(Unreachable):
    """A fault of our account. Mail waits for as long as it takes."""


class LoginFailed(Paused):
    """The mail server does not accept the user and password."""


class Capped(Paused):
    """Our account has sent as much as it may."""


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


def _status(pattern: str) -> str:
    """An enhanced status code (RFC 3463), and not a piece of an IP address."""
    return rf"(?<![\d.])(?:{pattern})(?!\.?\d)"


_ADDRESS = _any(r"<?[^\s@<]{1,64}@[^\s>]+>?")
_HOST = _any(r"https?://\S+", r"\b[a-z\d-]{1,63}(?:\.[a-z][a-z\d-]+)+")
_MAILBOX = (
    r"\b(?:user(?: ?name| ?id)?|recipient|(?:e-?)?mail ?box|address(?:ee)?|account"
    r"|alias|local.?part|mail ?drop|person|group)(?:e?s)?\b"
)
_ABSENT = (
    r"(?:unknown|invalid|illegal|unroutea?ble|unrecogni[sz]ed|non-?existent|disabled"
    r"|deactivated|inactive|discontinued|closed|deleted|suspended)"
)
_NOT_THERE = (
    r"(?:not|n't|no longer|never) (?:be |been |an? )?"
    r"(?:exists?|found|known|listed|valid|recogni[sz]ed|registered|active|available|here|in use"
    r"|on (?:this )?(?:server|system)|hosted|accept(?:s|ing)? (?:e-?)?mail)"
)
# What may stand between a mailbox and what is said of it: "the account that you wrote to is".
_BETWEEN = (
    r"(?:[ ,:.()\"']|\b(?:name|who|which|that|you(?: \w+){1,3}|specified|given|is|are|was|were|has"
    r"|have|been|does|do|could|can|may|now|either|currently)){1,20}?"
)

_FULL = _any(
    _status(r"[45]\.2\.2"),
    r"\bis full|(?:box|folder|disk|storage) full|over.?quota|(?:disk|storage|mailbox) quota",
    r"exceeded (?:\w+ )?storage|(?:out of|insufficient|not enough) (?:\w+ )?(?:storage|space)",
    r"mailbox (?:size|exceeded)",
)
_TOO_LARGE = _any(
    _status(r"5\.3\.4|5\.2\.3"), r"(?:message|mail) size|size limit|too (?:large|big)"
)
_CAP = _any(
    _status(r"5\.4\.5"),
    r"\b(?:daily|hourly|send(?:ing)?|submission|relay) ?(?:\w+ ){0,2}(?:limit|quota)",
    r"(?:unusual|suspicious) (?:\w+ )?activity",  # which Zoho blocks for up to five working days
    r"(?:limit|quota) (?:for|on|of) sending|(?:messages|mails|recipients) per (?:day|hour)",
)
_THROTTLE = _any(
    r"try(?:ing)? (?:\w+ )?(?:again )?later|, try again(?![ ,]\w)",
    r"throttl|slow down|\brate\b|ratelimit",
    r"too (?:many(?! hops)|fast)",
    r"temporar|gr[ae]ylist|limit ?(?:exceeded|reached)|\bbusy\b",
)
_OUR_ACCOUNT = _any(
    _status(r"5\.1\.[78]"),
    r"\brelay(?:ing)? (?:\w+ )?(?:denied|not|prohibited)|(?:to|not|n't|no) relay|send ?as",
    r"\b(?:your|sending) (?:\w+ )?(?:account|host|domain|server|mailbox)|password|credentials",
    r"\bsmtp (?:is|access|auth)|\bip address|\bin (?:the )?header",
    r"(?<!contact the )(?<! to )\bsender\b",
    r"\bfrom:? (?:header|domain|address)\b|\bmail from:|outbound ?spam",
    r"(?:allowed|authori[sz]ed|permitted|permissions?) to send",
    r"authentication (?:is )?required|return.?path|reverse.?path",
    r"\bin reply to (?:mail|helo|ehlo)\b",
)
_POLICY = _any(
    r"spam|\bblock(?:ed|ing)?\b|(?:bl[ao]ck|deny) ?list|\b(?:dns|r)bl\b|polic(?:y|ies)|reputation",
    r"\b(?:spf|dkim|dmarc|ptr|helo|ehlo|starttls)\b|reverse (?:dns|host|lookup)|authenticat",
    r"unsolicited|abuse|virus\b|banned|client host|(?:your|sending|client) ip\b|\bcontent\b(?!-)",
)
_SECURITY = _any(_status(r"[45]\.[67]\.\d+"), r"denied|not (?:allowed|permitted|authori[sz]ed)")
_DEAD = _any(
    _status(r"5\.1\.(?:[16]|10)|5\.4\.310"),
    rf"\b(?:{_ABSENT}|no such|bad|(?:no|not a) (?:valid|known)) (?:\w+ ){{0,2}}{_MAILBOX}",
    rf"{_MAILBOX}{_BETWEEN}(?:{_ABSENT}\b(?! (?!or|and|in|at|on|by|for|to)[a-z])|{_NOT_THERE})",
    r"5\.4\.1 recipient address rejected",  # how Microsoft 365 says that it has no such user
    rf"(?:not|n't|unable to) (?:find|locate|have) (?:\S+ ){{0,3}}{_MAILBOX}",
    rf"\bno {_MAILBOX} (?:here|by)",
    r"(?:recipient|user|mailbox)notfound|nosuchuser|null mx|not listed in\b",
    # A domain that is gone counts only where it is plainly the recipient's, and not ours.
    rf"(?:recipient|destination)(?:'s| address rejected:)? domain"
    rf"{_BETWEEN}(?:{_ABSENT}|{_NOT_THERE})",
    r"nxdomain|host or domain name not found",
)
# RFC 5321's stock words for 550, which GMX and others put above the real cause.
_STOCK = _any(r"(?:requested action not taken\W*)?mailbox (?:is )?unavailable(?!\w)")
_NO_CAUSE = _any(
    r"\([^()]*\)|\[[^\[\]]*\]|\S*\d\S*|\b(?:smtp|host|addressee|for explanation visit)\b"
)
# The name of a block list may stand only in a link, beside the address that it lists.
_BLOCK_LIST_LINK = _any(r"https?://\S*(?:bl[ao]ck|spam|[/.](?:dns|[rsx])bl|[/=]\d+\.\d+\.\d+\.\d+)")
_RECIPIENT = _any(r"recipient|receiv|addressee|\buser\b|mail ?box")
_RECEIVING = _any(r"recipient's|recipient (?:has|is)\b|receiv")
_PASSING = _any(
    _status(r"4\.\d\.\d+|5\.4\.[67]"),
    r"(?:^|said: |smtp; ?)4\d\d\b|timed? ?out|expired|connection refused|\bloop|hops\b",
    r"no route|unreachable|servfail",
)


def failure(code: int, text: bytes | str) -> Undelivered:
    """Of several causes, the first below wins. A report without a code is given 550."""
    reply = said(code, text)
    # An address or a host name must not match the patterns, but shows what is being spoken of.
    words = " ".join(reply.lower().replace("’", "'").split())
    words = _HOST.sub("host", _ADDRESS.sub("addressee", words))
    final = code >= 500
    if _FULL.search(words):
        return MailboxFull(reply)
    if re.search("receiving mail (?:at a rate|too quickly)", words):
        return Deferred(reply)
    if final and _TOO_LARGE.search(words):
        return Rejected(reply)
    if _CAP.search(words):
        return Deferred(reply) if _RECEIVING.search(words) else Capped(reply)
    if "quota" in words:  # and it did not speak of sending
        return MailboxFull(reply)
    if code in (421, 530, 534, 535):  # the server is closing down, or wants a login
        return Paused(reply) if final else Unreachable(reply)
    if _POLICY.search(words) and final:
        return Blocked(reply)
    if _THROTTLE.search(words) or _OUR_ACCOUNT.search(words):
        return Throttled(reply)
    if not final or _PASSING.search(words):
        return Deferred(reply)
    forbidden = _SECURITY.search(words)  # then an "account" or a "host" may well be ours
    if _DEAD.search(words) and (_RECIPIENT.search(words) or not forbidden):
        return Bounced(reply)
    if forbidden or _BLOCK_LIST_LINK.search(reply.lower()):
        return Blocked(reply)
    return Bounced(reply) if _gives_only_stock_words(words) else Unexplained(reply)


def _gives_only_stock_words(words: str) -> bool:
    _, *after = _STOCK.split(words)
    return bool(after) and not re.search("[a-z]", _NO_CAUSE.sub("", after[-1]))


def failure_after_data(code: int, text: bytes | str) -> Undelivered:
    """The recipient was accepted a moment ago, so only a status code can say that it is gone."""
    found = failure(code, text)
    doubtful = isinstance(found, Bounced) and not re.search(_status(r"5\.1\.\d+"), str(found))
    return Unexplained(str(found)) if doubtful else found


def said(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"[:2000]
