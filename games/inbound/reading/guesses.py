"""Reads a sentence as guesses: board words, joined by the grammar's words and nothing else."""

from collections.abc import Iterator, Sequence

from games.inbound.reading import sense
from games.inbound.reading.commands import VERBS
from games.inbound.reading.scanner import Item
from games.inbound.reading.sense import Sense
from games.inbound.reading.situation import Situation
from games.inbound.reading.vocabulary import CORRECTION, NAMES, Kind
from games.rules.moves import Guess, Move, Stop
from games.rules.spelling import fold

_MOVES = (Kind.WORD, Kind.TYPO, Kind.STOP)
_FOREIGN = (Kind.OTHER, Kind.NUMBER, Kind.NOT, Kind.OR)
_SHORT_TALK = 15  # items; in longer prose "stop" is not about the game


def read_guesses(items: Sequence[Item], situation: Situation) -> Sense:
    items = list(_without_asides(items, situation))
    foreign = [item for item in items if item.kind in _FOREIGN]
    if not any(item.kind in _MOVES for item in items):
        if [item.kind for item in foreign] != [Kind.OTHER]:
            return Sense(chat=bool(foreign) or any(item.kind is Kind.HEDGE for item in items))
        announced = any(item.kind is Kind.LEAD for item in items)
        problem = sense.not_on_board(foreign[0].text) if announced and situation.guessing else ""
        return Sense(problem=problem, stray=foreign[0].text, chat=True)
    if foreign:
        return _talk(items, foreign, situation)

    moves: list[Move] = []
    doubts = [sense.UNSURE] if any(item.kind is Kind.HEDGE for item in items) else []
    if _is_marked_up(items):
        doubts.append(sense.SECOND_THOUGHTS)
    for at, item in enumerate(items):
        if item.kind in _MOVES:
            move, doubt = _settle(items, at, situation, bool(moves))
            moves += [move] if move else []
            doubts += [doubt] if doubt else []
    return Sense(tuple(moves), tuple(doubts))


def _is_marked_up(items: Sequence[Item]) -> bool:
    """Whether a list sets one word apart from another: "doll, sorry, ranch", "ranch (doll)"."""
    places = [at for at, item in enumerate(items) if item.word]
    between = items[places[0] : places[-1]] if places else []
    return any(item.text in "([<=" or CORRECTION.match(item.text) for item in between)


def _without_asides(items: Sequence[Item], situation: Situation) -> Iterator[Item]:
    """Drops a list's numbering, the name in a greeting, and an echoed clue ("for salad 3")."""
    at = 0
    while at < len(items):
        item, rest = items[at], items[at + 1 :]
        lead = item.text.lower() in ("for", "from", "re") and bool(rest)
        echo = rest[0] if lead else item
        if echo.kind is Kind.OTHER and fold(echo.text) in situation.clues:
            at += 1 + lead
            gap = at < len(items) and items[at].kind is Kind.BREAK
            at += (
                1 + gap if [i.kind for i in items[at + gap : at + gap + 1]] == [Kind.NUMBER] else 0
            )
            continue
        numbered = item.text.isdecimal() and len(item.text) == 1 and situation.guessing
        if numbered and at == 0 and any(i.kind in _MOVES for i in rest[:2]):
            at += 1
            continue
        greeted = at == 1 and items[0].kind is Kind.SOCIAL and item.text.istitle()
        if not (greeted and item.kind is Kind.OTHER and (not rest or rest[0].kind is Kind.BREAK)):
            yield item
        at += 1


def _settle(
    items: Sequence[Item], at: int, situation: Situation, after_guesses: bool
) -> tuple[Move | None, str]:
    """The likeliest move for one item of a clean list, and any reason to ask about it."""
    item = items[at]
    if item.kind is Kind.STOP:
        return Stop(), ""
    if item.kind is Kind.TYPO:
        move = Guess(item.word) if item.word else Stop()
        return move, f'You wrote "{item.text[:40]}", which we took for {item.word or "stop"}.'

    before = next((i for i in reversed(items[:at]) if i.kind is not Kind.BREAK), None)
    if before and (before.kind is Kind.LEAD or before.also is Kind.LEAD) and not before.word:
        return Guess(item.word), ""
    is_last = not any(later.kind in _MOVES for later in items[at + 1 :])
    plainly = f'To guess it without being asked, write "guess {item.word.lower()}".'
    if item.also or fold(item.word) in VERBS:
        doubt = f"{item.word} is on the board, but has a meaning in replies too. {plainly}"
        if item.also is Kind.STOP and is_last and (after_guesses or situation.may_stop):
            return Stop(), doubt
        leads_on = item.also not in (None, Kind.STOP) and not is_last
        return None if leads_on else Guess(item.word), doubt
    if _may_be_a_name(items, at, situation, is_last):
        doubt = f"{item.word} {sense.MAY_BE_A_NAME} {plainly}"
        return None if after_guesses else Guess(item.word), doubt
    return Guess(item.word), ""


def _may_be_a_name(items: Sequence[Item], at: int, situation: Situation, is_last: bool) -> bool:
    item, name = items[at], fold(items[at].word)
    known = name in situation.own_names or name in situation.other_names
    if not known and name not in NAMES:
        return False
    before = [i for i in items[:at] if i.kind is not Kind.BREAK or i.text == "-"]
    if before and (before[-1].kind is Kind.SOCIAL or before[-1].text == "-"):
        return True
    others = [i for i in items if i.kind is Kind.WORD and i is not item]
    if known:
        return is_last or not before
    in_a_list = any(i.kind is Kind.LINK or i.text == "," for i in items)
    styled_alike = bool(others) and in_a_list and others[-1].text.istitle()
    return item.text.istitle() and not styled_alike and (is_last or not in_a_list)


def _talk(items: Sequence[Item], foreign: Sequence[Item], situation: Situation) -> Sense:
    """Nothing here is played unasked. The most that comes of it is a likely reading."""
    named = [i for i in items if i.word in situation.open_words]
    stops = any(i.kind is Kind.STOP and "stop" in i.text.lower() for i in items)
    if not named and not (stops and situation.guessing and len(items) <= _SHORT_TALK):
        return sense.CHAT
    if any(i.kind is Kind.OR for i in items) and len({i.word for i in named}) > 1:
        return Sense(problem=sense.NOT_CHOSEN, in_talk=True)
    if named and all(_stands_alone(items, item) for item in foreign):
        missing = sense.not_on_board(foreign[0].text)
        if items[0] is not foreign[0] or len(foreign) > 1:
            return Sense(problem=f"{missing} None of your guesses was played.", in_talk=True)

    moves: list[Move] = []
    for clause in _clauses(items):
        moves += [
            Guess(item.word) if item.word else Stop()
            for at, item in enumerate(clause)
            if (item in named or (stops and item.kind is Kind.STOP)) and not _denied(clause, at)
        ]
    if not moves:
        return Sense(problem=sense.NOT_CHOSEN, in_talk=True) if named else sense.CHAT
    return Sense(tuple(moves), (sense.IN_TALK,), in_talk=True, chat=True)


def _stands_alone(items: Sequence[Item], item: Item) -> bool:
    """Whether it is an item of a list, rather than a word of a sentence."""
    at = next(at for at, other in enumerate(items) if other is item)
    beside = [*items[max(0, at - 1) : at], *items[at + 1 : at + 2]]
    joints = (Kind.BREAK, Kind.LINK, Kind.LEAD)
    return item.kind is Kind.OTHER and all(i.kind in joints and i.text != "(" for i in beside)


def _clauses(items: Sequence[Item]) -> list[list[Item]]:
    clauses: list[list[Item]] = [[]]
    for item in items:
        if item.kind is Kind.BREAK or item.text.lower() in ("but", "so", "because"):
            clauses.append([])
        else:
            clauses[-1].append(item)
    return clauses


def _denied(clause: Sequence[Item], at: int) -> bool:
    """In "ranch not doll" the denial is of DOLL; in "ranch is not it", of RANCH."""
    denials = [index for index, item in enumerate(clause) if item.kind is Kind.NOT]
    return any(i < at or not any(later.word for later in clause[i:]) for i in denials)
