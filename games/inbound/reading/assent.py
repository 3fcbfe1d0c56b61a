"""Reads a yes or a no at the start of a reply."""

import re

from games.inbound.reading.situation import Assent

_FIRM = r"yes+|yeah|yep|yup|yea|aye|oui|ja|s[ií]"
# These agree only when the sentence holds nothing else: "ok, let me think" does not.
_MILD = (
    r"y|ok(?:ay)?|sure|correct|right|confirm(?:ed)?|i confirm|agreed|absolutely|certainly|indeed"
    r"|definitely|exactly|of course|go ahead|go for it|do it|please do|i do|i did|i would|accept"
    r"|i accept|that'?s (?:right|correct|it|the one|what i meant)|that is (?:right|correct)"
    r"|(?:that|it) (?:was|is) me|(?:that|it)'?s me|sounds (?:good|great|fun)|i'?m in|count me in"
    r"|(?:i'?d |i would )?love to(?: play)?|let'?s (?:play|go|do it)|why not"
)
_GREETING = r"(?:(?:hi|hello|hey|dear|oh|ah|oops|sorry|thanks)\b(?: [^\W\d]+(?=[,!.]))??\W*)*"
_YES = re.compile(
    rf"\W*{_GREETING}(?:(?:{_FIRM}|{_MILD}|please|thanks|thank you)\b[\s,.!-]*)*?"
    rf"(?:(?:{_FIRM})\b|(?:{_MILD})\b(?=(?:[\s,.!\"'-]|please|thanks|thank you)*$))",
    re.IGNORECASE,
)
_REST_OF_YES = re.compile(
    rf"(?:[\s,.!\"'-]|(?:{_FIRM}|{_MILD}|please|thanks|thank you)\b)*+", re.IGNORECASE
)
_NO = re.compile(
    rf"\W*{_GREETING}(?:(?P<never>never)|no+|nope|nah|n|cancel|decline|not now|not me|wrong"
    r"|(?:that|it) was(?:n'?t| not) me)(?: thanks| thank you| again| please)?"
    r"(?:\s*[,.!;:\"'-]+\s*|$)",
    re.IGNORECASE,
)
_LONGEST = 200


def read_assent(sentence: str) -> tuple[Assent | None, str]:
    """The answer that the sentence opens with, if any, and the rest of it."""
    opening = sentence[:_LONGEST]
    if found := _NO.match(opening):
        return "never" if found["never"] else "no", sentence[found.end() :]
    if found := _YES.match(opening):
        rest = _REST_OF_YES.match(sentence, found.end())
        return "yes", sentence[rest.end() if rest else found.end() :]
    return None, sentence
