"""Reads a sentence as a clue: an optional lead, a word, a number, and what it is meant for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from games.inbound.reading import sense
from games.inbound.reading.scanner import Item, scan
from games.inbound.reading.sense import Sense
from games.inbound.reading.situation import Situation
from games.inbound.reading.tokens import Token, phrase_at, spelt, tokenise
from games.inbound.reading.vocabulary import (
    CLUE_LEADS,
    MEANT_LEADS,
    NUMBERS,
    PHRASES,
    RESERVE,
    RETRACTION,
    WAVERING,
    Kind,
)
from games.rules.moves import Clue
from games.rules.spelling import fold

_LEADS = CLUE_LEADS | {lead.replace("'", "") for lead in CLUE_LEADS}
_HEDGES = {phrase for phrase, kind in PHRASES.items() if kind is Kind.HEDGE} | {"try", "or"}
_BEFORE_NUMBER = {
    "for",
    "x",
    "number",
    "with",
    "and it's for",
    "and the number is",
    "the number is",
    "and number",
}
_AFTER_NUMBER = {"word", "words", "agent", "agents", "card", "cards", "of them"}
# No clue ends in one of these, unless it is announced as a clue.
_GLUE = frozenset(
    (
        "a about after an and another are around at be before by for from got guess had has have"
        " i in is it just me my no not of on only or our than that the this those till to until us"
        " was we were which with yes you your"
    ).split()
)
# Alone before a number, these are more often a remark or a label than a clue.
_CHATTER = frozenset(
    "agents amount away brb count gimme need nr num number sorry thanks today tomorrow tonight"
    " total wait words".split()
)
_PERSONAL = re.compile(r"(?i)\b(?:i|we|you|my|our|it's|will|today|tomorrow|tonight|sorry|back)\b")
# With a capital and a number, these are more often part of an address, a date or a heading.
_PRINTED = re.compile(
    r"(?:Suite|Apt|Apartment|Unit|Floor|Flat|Room|Level|Building|Box|Ext|Tel|Page|Ticket|Round|Turn"
    r"|Platform|Gate|Terminal|Studio|Office|Ward|Block|Bay|Dept|Desk|Table|Line|Channel|Year|Class"
    r"|Guess|Clue|Take|Day|iPhone|Jan(?:uary)?|Feb(?:ruary)?|March|April|May|June|July|Aug(?:ust)?"
    r"|Sept?(?:ember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|(?:Mon|Tues|Wednes|Thurs|Fri)day)"
)
_PRAISE = re.compile(
    r"(?i)(?:\w{3,}(?:y|ish|ous|ful|ing|ant|ent|est|ult)|good|nice|tough|hard|great|bad|big|last|next"
    r"|clever|close|weird|strange|odd|fun|cute|smart|neat|cool|long|new|first|wrong|each|some)"
)
_MOST_WORDS = 7


def read_clue(sentence: str, situation: Situation) -> Sense | None:
    """None if the sentence does not have a clue's shape."""
    tokens = tokenise(sentence)
    if situation.cluing and spelt(_trimmed(tokens)) in _LEADS:
        return Sense()  # "Here is my clue:", with the clue below
    at = _number_at(tokens)
    if at is None:
        return _odd_form(tokens, situation)
    head, announced, doubts = _head(tokens[:at])
    if not head:
        return None
    word = sentence[head[0].start : head[-1].start + len(head[-1].text)]
    number = NUMBERS.get(tokens[at].lower)
    tail = _tail(tokens[at + 1 :], sentence, situation)
    if tail is None or not (announced or _could_be_meant(head, tokens[at], situation)):
        return None

    if len(head) > 1 and not situation.phrases:
        if any(token.text.isdecimal() for token in head):
            return Sense(problem=sense.TWO_CLUES)
        if len(head) <= 3 or announced:
            return Sense(problem=sense.ONE_WORD, in_talk=not announced)
        word, doubts = head[-1].text, [sense.UNCLEAR_CLUE]
    gap = sentence[head[-1].start + len(head[-1].text) : tokens[at].start]
    if "?" in gap or gap.endswith(" -") or not (announced or _is_plain(word, tokens[at], gap)):
        doubts.append(sense.UNCLEAR_CLUE)
    clue = Clue(word, int(tokens[at].text[:4]) if number is None else number, tail.meant)
    return tail._replace(moves=(clue,), doubts=(*doubts, *tail.doubts))


def read_meant(tokens: Sequence[Token], situation: Situation) -> tuple[str, ...] | None:
    """The words in "for ranch, caesar" or "(ranch, caesar)"; None if there is anything else."""
    bracketed = bool(tokens) and tokens[0].text in "(["
    start = next((at for at, token in enumerate(tokens) if token.is_word), len(tokens))
    items = scan(tokens[start + phrase_at(tokens, start, MEANT_LEADS) :], situation)
    words = tuple(dict.fromkeys(item.word for item in items if item.word))
    allowed = (Kind.WORD, Kind.TYPO, Kind.LINK, Kind.BREAK, Kind.SOCIAL)
    if all(item.kind in allowed for item in items):
        return words
    private = bracketed or phrase_at(tokens, start, MEANT_LEADS)
    return words if words and private and not _has_number(items) else None


def _number_at(tokens: Sequence[Token]) -> int | None:
    """The first number in figures that another does not follow, or else the last in words."""
    words = [at for at, token in enumerate(tokens) if token.is_word]
    figures = [at for at in words[1:] if tokens[at].text.isdecimal()]
    following = dict(pairwise(words))
    final = [at for at in figures if following.get(at) not in figures]
    spelt_out = [at for at in words[1:] if tokens[at].lower in NUMBERS]
    return next(iter(final or spelt_out[::-1]), None)


def _head(tokens: Sequence[Token]) -> tuple[list[Token], bool, list[str]]:
    """The clue's own tokens, whether a lead announced them, and any doubts."""
    head = _trimmed(tokens)
    for length in range(min(4, len(head) - 1), 0, -1):
        if spelt(head[-length:]) in _BEFORE_NUMBER and spelt(head[:-length]) not in _LEADS:
            head = _trimmed(head[:-length])
            break
    announced, doubts = False, []
    while True:
        cut = next((at for at in range(len(head)) if _ends_clause(head, at)), None)
        if length := phrase_at(head, 0, _LEADS, spare=1):
            announced = True
        elif length := phrase_at(head, 0, _HEDGES, spare=1):
            doubts.append(sense.UNSURE)
        elif length := phrase_at(head, 0, {"ok", "okay", "and", "then"}, spare=1):
            pass
        elif cut is not None:
            length = cut + 1
            if spelt(head[:length]) == "word :":
                announced = True
            elif not _is_greeting(head[:cut]):
                doubts.append(sense.UNCLEAR_CLUE)
        else:
            return head, announced, doubts
        head = _trimmed(head[length:])


def _ends_clause(tokens: Sequence[Token], at: int) -> bool:
    """A dash does only if it stands apart, unlike the one in Catch-22."""
    token = tokens[at]
    return token.text in ',:;"!.?' or (token.text == "-" and tokens[at + 1].start > token.start + 1)


def _trimmed(tokens: Sequence[Token]) -> list[Token]:
    words = [at for at, token in enumerate(tokens) if token.is_word]
    return list(tokens[words[0] : words[-1] + 1]) if words else []


def _is_greeting(tokens: Sequence[Token]) -> bool:
    length = phrase_at(tokens, 0, PHRASES)
    social = bool(length) and PHRASES[spelt(tokens[:length])] is Kind.SOCIAL
    return social and all(token.text.istitle() for token in tokens[length:])


def _could_be_meant(head: Sequence[Token], number: Token, situation: Situation) -> bool:
    """Tells a bare clue from talk that happens to end in a number."""
    if head[-1].lower in _GLUE and (len(head) > 1 or not number.text.isdecimal()):
        return False
    if PHRASES.get(spelt([*head, number])) is Kind.SOCIAL or len(head) > 2 * _MOST_WORDS:
        return False
    if number.text.isdecimal() and len(number.text) > 2:
        return False
    if situation.guessing:
        echo = fold(spelt(head)) in situation.clues or fold(head[-1].text) in situation.clues
        if echo or any(item.word for item in scan(head, situation)):
            return False
    return len(head) == 1 or number.text.isdecimal() or number.lower != "one"


def _is_plain(word: str, number: Token, gap: str) -> bool:
    """Whether a clue that was not announced can be nothing else."""
    if word.lower() in _GLUE or word.lower() in _CHATTER or re.search(r"\d", word):
        return False
    if " " in word:
        return not _PERSONAL.search(word) and word.count(" ") < 5
    if gap.strip():
        return True
    return not (_PRINTED.fullmatch(word) or (number.lower == "one" and _PRAISE.fullmatch(word)))


def _tail(tokens: Sequence[Token], sentence: str, situation: Situation) -> Sense | None:
    """What follows the number. None if it shows that the number was part of other talk."""
    tokens = tokens[phrase_at(tokens, 0, _AFTER_NUMBER) :]
    while tokens and tokens[0].text in ")]\"'":
        tokens = tokens[1:]
    if not tokens:
        return Sense()
    rest, items = sentence[tokens[0].start :], scan(tokens, situation)
    if any(item.kind is Kind.OR for item in items[:2]) and _has_number(items):
        return Sense(problem=sense.TWO_CLUES)
    wavers = bool(RETRACTION.search(rest) or RESERVE.search(rest)) or tokens[0].text in "?+/"
    if not wavers and (meant := read_meant(tokens, situation)) is not None:
        return Sense(meant=meant)
    if not wavers and tokens[0].is_word and items[0].kind in (Kind.OTHER, Kind.WORD, Kind.TYPO):
        return None
    if wavers or WAVERING.search(rest) or tokens[0].is_word:
        return Sense(doubts=(sense.UNSURE,), chat=True)
    if _has_number(items):
        return Sense(doubts=(sense.TWO_MOVES,), chat=True)
    return Sense(doubts=(sense.IN_TALK,) if any(i.word for i in items) else (), chat=True)


def _has_number(items: Sequence[Item]) -> bool:
    return any(item.kind is Kind.NUMBER and item.text.lower() != "one" for item in items)


def _odd_form(tokens: Sequence[Token], situation: Situation) -> Sense | None:
    """`3 salad`, `salad3` and `salad x3` are asked about."""
    head, announced, _ = _head(tokens)
    text = " ".join(token.text for token in head if token.is_word)
    if situation.cluing or announced:
        found = re.fullmatch(r"(?P<w>[^\W\d]{2,}?)(?: x)?(?P<n>\d)", text) or re.fullmatch(
            r"(?P<n>\d) (?P<w>[^\W\d]+)", text
        )
        if found:
            return Sense((Clue(found["w"], int(found["n"])),), (sense.UNCLEAR_CLUE,))
        if announced and len(head) == 1 and situation.cluing:
            return Sense(stray=text, chat=True)
    return None
