"""Checks one record and replays it, touching no database."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime
from secrets import SystemRandom
from typing import Any, NamedTuple

from django.conf import settings

from games import languages
from games.clubs.joining import LONGEST_NAME
from games.play.seats import MOST_ON_A_SIDE
from games.records import FORMAT, READABLE_FORMATS
from games.rules import GRID, Bank, Duet, HouseRule, IllegalMove, Key, Side, fold
from games.rules.moves import Clue, Guess, Move, read_move
from games.teams.terms import Terms
from games.text import addresses, one_line
from games.text.addresses import COMPUTER
from games.words.packs import shipped
from games.words.problems import LONGEST_WORD
from missions.catalogue import find


class RecordedMove(NamedTuple):
    side: Side
    move: Move
    player: str
    at: datetime | None


class ClubTable(NamedTuple):
    club: str  # its code
    round: int
    club_name: str
    season: int
    round_closed: bool
    ranked: bool
    organiser: str
    members: list[str] | None  # of those at the table. None: all
    seen_by: list[str]


class Record(NamedTuple):
    code: str
    sides: dict[Side, list[str]]
    terms: Terms
    for_fun: bool
    moves: list[RecordedMove]
    duet: Duet  # after the moves
    table: ClubTable | None


def parse(fields: object) -> Record:
    """Raises ValueError, naming what is wrong."""
    if not isinstance(fields, dict):
        raise ValueError("a record must be a JSON object")
    if _get(fields, "format", int, FORMAT) not in READABLE_FORMATS:
        known = " and ".join(map(str, READABLE_FORMATS))
        raise ValueError(f"this version reads formats {known}, not {fields['format']}")
    code, sides, terms = _code(fields, "game"), _sides(fields), _terms(fields)
    bank, rules = Bank.of(terms.turns, terms.mistakes), map(HouseRule, terms.house_rules)
    duet = Duet.start(_words(fields, terms.language), _key(fields), bank, rules, terms.language)
    moves = []
    for number, entry in enumerate(_get(fields, "moves", list, []), 1):
        try:
            recorded = _move(entry, duet.position.words)
            duet = duet.play(recorded.side, recorded.move)
        except (ValueError, IllegalMove) as problem:
            raise ValueError(f"move {number}: {problem}") from None
        moves.append(recorded)
    for_fun = _get(fields, "for_fun", bool, False)
    return Record(code, sides, terms, for_fun, moves, duet, _table(fields))


def _code(fields: Mapping[str, Any], name: str) -> str:
    code: str = _get(fields, name, str, "")
    if not re.fullmatch(r"[\w-]{0,32}", code, re.ASCII):
        raise ValueError(f'"{name}" must be at most 32 letters, digits, hyphens or underscores')
    return code


def _table(fields: Mapping[str, Any]) -> ClubTable | None:
    club, number = _code(fields, "club"), _get(fields, "round", int, None)
    if not club and number is None:
        return None
    season = _get(fields, "season", int, 1)
    if not (club and number and 0 < number < 10**6 and 0 < season < 10**6):
        raise ValueError('a table needs both "club" and "round", and rounds count from 1')
    if not (fields.get("words") and fields.get("key")):
        raise ValueError('a table needs "words" and "key", which its whole round shares')
    name = one_line(_get(fields, "club_name", str, ""))[:LONGEST_NAME] or club
    closed = _get(fields, "round_closed", bool, False)
    ranked, organiser = fields.get("percent") is not None, _get(fields, "organiser", str, "")
    members, seen_by = ([*map(addresses.clean, _texts(fields, x))] for x in ("members", "seen_by"))
    people = organiser and addresses.clean(organiser), members if "members" in fields else None
    return ClubTable(club, number, name, season, closed, ranked, *people, seen_by)


def _get(fields: Mapping[str, Any], name: str, kind: type, default: Any) -> Any:
    value = fields.get(name)
    if value is not None and type(value) is not kind:
        wanted = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
        raise ValueError(f'"{name}" must be {wanted.get(kind, "true or false")}')
    return default if value is None else value


def _texts(fields: Mapping[str, Any], name: str) -> list[str]:
    items: list[str] = _get(fields, name, list, [])
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f'"{name}" must be a list of text')
    return items


def _sides(fields: Mapping[str, Any]) -> dict[Side, list[str]]:
    given = _get(fields, "sides", dict, {})
    given = {k.lower(): [v] if isinstance(v, str) else v for k, v in given.items()}
    sides = {side: list(map(_player, _texts(given, side))) for side in Side}
    if set(given) != set(Side) or not all(0 < len(s) <= MOST_ON_A_SIDE for s in sides.values()):
        raise ValueError(f'"sides" needs "a" and "b", each with 1 to {MOST_ON_A_SIDE} addresses')
    if any(COMPUTER in side and side[1:] for side in sides.values()):
        raise ValueError("the computer plays alone on its side")
    everyone = sides[Side.A] + sides[Side.B]
    for address in everyone:
        if everyone.count(address) > 1:
            raise ValueError(f"{address} has more than one seat")
        if addresses.mailbox(address) == settings.DUET_ADDRESS:
            raise ValueError(f"{address} is the game's own address")
    return sides


def _player(text: str) -> str:
    return COMPUTER if text.strip().lower() == COMPUTER else addresses.clean(text)


def _terms(fields: Mapping[str, Any]) -> Terms:
    name = _get(fields, "mission", str, "")
    turns, mistakes = (_get(fields, figure, int, None) for figure in ("turns", "mistakes"))
    if name:
        if (city := find(name)) is None:
            raise ValueError(f"there is no mission called {name[:60]!r}")
        terms = Terms.of_city(city)
    else:
        terms = Terms() if turns is None and mistakes is None else Terms("")
    turns = terms.turns if turns is None else turns
    if mistakes is None:
        mistakes = min(terms.mistakes, turns) if name else turns
    rules = {rule.strip().lower() for rule in _texts(fields, "house_rules")}
    if _get(fields, "silent", bool, False):  # Earlier exports wrote this rule as its own field.
        rules.add(HouseRule.SILENT.value)
    if unknown := rules - set(HouseRule):
        raise ValueError(f"{min(unknown)[:60]!r} is not one of {', '.join(HouseRule)}")
    named = _get(fields, "language", str, "") or languages.ENGLISH
    if (language := languages.find(named)) is None:
        raise ValueError(
            f"the language {named[:60]!r} is not one of {', '.join(languages.codes())}"
        )
    return Terms(terms.mission, turns, mistakes, tuple(sorted(rules)), language=language)


def _words(fields: Mapping[str, Any], language: str) -> list[str]:
    if fields.get("words") is None:
        return SystemRandom().sample(shipped("standard", language), GRID)
    words = [unicodedata.normalize("NFC", one_line(w).upper()) for w in _texts(fields, "words")]
    for word in words:
        if len(word) > LONGEST_WORD or "," in word:
            raise ValueError(f"{word[:60]!r} has a comma or over {LONGEST_WORD} characters")
    return words


def _key(fields: Mapping[str, Any]) -> Key:
    key = _get(fields, "key", dict, None)
    if key is None:
        return Key.shuffled(SystemRandom())
    return Key(*("".join(_get(key, side, str, "").upper().split()) for side in Side))


def _move(entry: object, words: tuple[str, ...]) -> RecordedMove:
    if not isinstance(entry, dict) or str(entry.get("side")).lower() not in tuple(Side):
        raise ValueError('a move must be an object whose "side" is "a" or "b"')
    board = {fold(word): word for word in words}
    move = read_move(entry)
    if isinstance(move, Guess):
        move = Guess(board.get(fold(move.word), move.word))
    elif isinstance(move, Clue):
        meant = tuple(board.get(fold(word), one_line(word)[:LONGEST_WORD]) for word in move.meant)
        move = Clue(one_line(move.word), move.number, meant[:GRID])
    side, player = Side(entry["side"].lower()), str(entry.get("player") or "").lower()
    return RecordedMove(side, move, player, _time(entry.get("at")))


def _time(value: object) -> datetime | None:
    """A move's time is optional, and other programs may write it in their own way."""
    try:
        moment = datetime.fromisoformat(str(value))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
