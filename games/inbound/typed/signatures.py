"""Where a signature or a disclaimer begins, in a stretch of a person's own lines."""

import re
from collections.abc import Sequence

from games.inbound.reading.situation import Situation
from games.inbound.reading.vocabulary import NUMBERS, PHRASES
from games.rules.spelling import fold

_RULE = re.compile(r"[-_=*~—–]{2,}$|—$|-----BEGIN PGP|Links:$")
_SIGN_OFF = re.compile(
    r"(?:(?:with |many |much |lots of |all (?:my|the|our) |very "
    r"|kind(?:est)? |warm(?:est)? |best )*"
    r"(?:thanks(?: again| a lot| so much)?|thank you(?: very much)?|thx|cheers|regards|rgds|best"
    r"|greetings|wishes|love(?: you| to all)?|hugs|kisses"
    r"|yours(?: truly| sincerely| faithfully)?|sincerely"
    r"|warmly|ciao|bye(?: for now)?|take care|talk soon|speak soon|see you(?: soon)?|ttfn|br|x[xo]*"
    r"|(?:mit )?(?:viele|liebe|beste|freundliche)n? gr(?:ü|ue)(?:ß|ss)en?|gru(?:ß|ss)|lg|vg|mfg"
    r"|(?:bien )?cordialement|amitiés|bises|merci|(?:un )?(?:saludos?|abrazo|abraço)|gracias|mvh"
    r"|(?:cordiali )?saluti|(?:met vriendelijke )?groet(?:en|jes)?|(?:med vennlig )?hilsen"
    r"|с уважением)\b(?: and | & )?)+(?P<rest>.{0,40})$",
    re.IGNORECASE,
)
_DEVICE = re.compile(
    r"(?:\bsent (?:from|via|with|using) (?:my |a |the )?(?-i:[A-Z]|i[P])|\bsent from my"
    r"|\bget (?:outlook|bluemail|typeapp) |\bvon meinem .{1,30} gesendet|\bgesendet (?:von|mit) "
    r"|\benvoyé (?:de|depuis) mon |\benviado (?:desde|do|de) |\binviato da |\bverstuurd vanaf "
    r"|\bverzonden (?:vanaf|met) |\bskickat från |\bsendt fra |\bотправлено (?:с|из) |发自我的).*",
    re.IGNORECASE,
)
_CONTACT = re.compile(
    r"^(?:tel|phone|mobile|mob|cell|fax|e-?mail|[tmfpe])\b[.: ]{1,3}(?:[+(]?\d\d|\S{1,64}@)"
    r"|^[+(]?\d[\d ().-]{7,20}\d$|(?-i:[a-z,] (?:Ltd|Inc|LLC|LLP|GmbH|PLC|Corp)\b)|^www\.\S+$"
    r"|(?-i:^\d{1,5}\w? (?:[A-Z][a-z]+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Blvd)\b)",
    re.IGNORECASE,
)
_BOILERPLATE = re.compile(
    r"confidential|intended (?:only |solely )?(?:for the|recipient)|addressee|legally privileged"
    r"|received this (?:\S+ )?in error|for viruses|virus-free|antivirus|opt[ -]out|to unsubscribe"
    r"|before printing|consider the environment|registered (?:office|in england)|disclaimer"
    r"|external (?:sender|e-?mail)|outside (?:of )?(?:the|your|our) organi[sz]ation"
    r"|often get email from|vertraulich|destinataire|destinatario|destinatário|vertrouwelijk",
    re.IGNORECASE,
)
_PROSE = 5  # words


def split(lines: Sequence[str], situation: Situation) -> tuple[list[str], list[str]]:
    """What was typed, and the signature after it."""
    typed: list[str] = []
    in_banner = False
    for at, line in enumerate(lines):
        started = any(typed)
        in_banner = in_banner and (len(line.split()) >= _PROSE or _runs_on(lines, at))
        if _BOILERPLATE.search(line) and _is_prose(lines, at):
            while typed and len(typed[-1]) > 60:
                typed.pop()
            if started:
                return typed, []
            in_banner = True
        if in_banner:
            continue
        if _CONTACT.search(line):
            top = _top_of_card(typed)
            return typed[:top], [*typed[top:], *lines[at:]]
        if _RULE.match(line) or _signs_off(line, situation) or _is_name(line, situation):
            return typed, list(lines[at:])
        if started and _leads_to_name(lines, at, situation):
            return typed, list(lines[at:])
        kept = _without_name(_DEVICE.sub("", line), situation)
        typed.append(kept)
        # People also type below "Sent from my iPad", so it ends only a message that has begun.
        if kept != line and any(typed):
            return typed, list(lines[at + 1 :])
    return typed, []


def _is_prose(lines: Sequence[str], at: int) -> bool:
    """Whether this line is a sentence, or the heading of one."""
    line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else ""
    heading = not re.search(r"\d", line) and len(below.split()) > 2 * _PROSE
    return len(line.split()) >= _PROSE or heading


def _runs_on(lines: Sequence[str], at: int) -> bool:
    above = lines[at - 1]
    return bool(lines[at]) and above[-1:] not in ".!"


def _top_of_card(typed: list[str]) -> int:
    """A block of contact details starts with its paragraph, unless the message does too."""
    top = max((at + 1 for at, line in enumerate(typed) if not line), default=0)
    if any(typed[:top]) or top == len(typed):
        return top
    looks_printed = typed[top][:1].isupper() and top > 0  # an empty reply leaves a blank line
    return top if looks_printed else top + 1


def _signs_off(line: str, situation: Situation) -> bool:
    found = _SIGN_OFF.match(line.strip("*_ "))
    if not found or (fold(line) in situation.spellings and "," not in line):
        return False
    rest = re.findall(r"[^\W_]+", found["rest"])
    names = situation.own_names | {"and", "from", "x", "xx", "xxx"}
    if len(rest) > 4 or any(word.isdigit() or word.lower() in NUMBERS for word in rest):
        return False  # "love 2" is a clue
    return all(word.istitle() or fold(word) in names for word in rest)


def _leads_to_name(lines: Sequence[str], at: int, situation: Situation) -> bool:
    """A sign-off in any words or language: a few words and a comma, above the sender's name."""
    line, below = lines[at], "".join(lines[at + 1 : at + 3])
    words = [fold(word) for word in line.split()]
    playable = any(w in situation.spellings or w in NUMBERS for w in words) or fold(line) in PHRASES
    shaped = line.endswith(",") and len(words) <= 6 and not re.search(r"\d", line)
    return shaped and not playable and fold(below) in situation.own_names


def _is_name(line: str, situation: Situation) -> bool:
    """A name that is also a board word is left for the reader to ask about."""
    words = [fold(w) for w in re.split(r"[\s,]+", re.split(r" [|(·•–-] ?", line)[0]) if fold(w)]
    words = [
        w for w in words if len(w) > 1 and w.strip("xo") and w not in ("dr", "mr", "mrs", "ms")
    ]
    if not words or re.search(r"\d", line) or not situation.own_names.issuperset(words):
        return False
    return len(words) > 1 or words[0] not in situation.spellings


def _without_name(line: str, situation: Situation) -> str:
    name = situation.full_name
    if " " in name and line.lower().rstrip(".! ").endswith(name.lower()):
        rest = line[: line.lower().rindex(name.lower())]
        return rest if re.search(r"[-–—,.!~]\s*$", rest) else line
    return line
