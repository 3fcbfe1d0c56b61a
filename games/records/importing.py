"""Starts or resumes the games in a file: all of them, or none."""

import json
from collections.abc import Iterator, Sequence

from django.db import connection, transaction
from django.utils import timezone

from games.accounts import companions, mailboxes, players
from games.models import Deal, Game, LineupPlace, Move, Player, Silence
from games.models.player import FORMER_NAME
from games.outbound import outbox
from games.play import computer, new_tables, notify
from games.records.parsing import Record, parse
from games.records.rounds import ImportedRounds, deal_of
from games.rules import write_move
from games.teams import lineups, roster, starting
from games.teams.leaving import GONE
from games.text.addresses import COMPUTER
from games.wording import Refusal, Refused

CHUNK = 500

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(data: bytes) -> str:
    """The text of a file of records. Raises Refused if it is not text."""
    import chardet  # It takes 12 MB, and most processes never read a file.

    codec = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    try:
        return data.decode(codec or "utf-8")
    except UnicodeDecodeError as problem:
        line = data.count(b"\n", 0, problem.start) + 1
        raise _refusal(line, "this is not text in UTF-8, UTF-16 or Windows-1252") from None


def read(text: str) -> dict[int, Record]:
    """The records, by line number. Raises Refused, naming the line."""
    records: dict[int, Record] = {}
    codes: set[str] = set()
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not (line := line.strip().lstrip("\ufeff").rstrip("\x1a")):
            continue
        try:
            record = records[number] = parse(json.loads(line, parse_float=_number))
        except json.JSONDecodeError as problem:
            cause = f"{problem.msg}, column {problem.colno}"
            raise _refusal(number, f"this is not one JSON object on one line ({cause})") from None
        except (ValueError, RecursionError) as problem:
            raise _refusal(number, str(problem)) from None
        if record.code and record.code in codes:
            raise _refusal(number, f"the game {record.code} is in the file twice")
        codes.add(record.code)
    return records


def _refusal(line: int, problem: str) -> Refused:
    return Refused(Refusal.BAD_RECORD(line=line, problem=problem))


def _number(text: str) -> float:
    """Spreadsheets and data frames write 3 as 3.0."""
    return int(value) if (value := float(text)).is_integer() else value


@transaction.atomic
def store(records: dict[int, Record]) -> None:
    lines, rounds = list(records), ImportedRounds(records)
    for start in range(0, len(lines), CHUNK):
        chunk = {records[line].code or line: line for line in lines[start : start + CHUNK]}
        codes = [code for code in chunk if isinstance(code, str)]
        if taken := Game.objects.filter(code__in=codes).values_list("code", flat=True):
            code = min(taken, key=chunk.__getitem__)
            raise _refusal(chunk[code], f"the game {code} exists already")
        for line in chunk.values():
            _check_sides(line, records[line])
        _store([records[line] for line in chunk.values()], rounds)
    rounds.finish()


def _check_sides(line: int, record: Record) -> None:
    """Only a game with no moves is refused for having one mailbox on both sides."""
    try:
        if not record.moves:
            mailboxes.refuse_shared_addresses(*record.sides.values())
        position = record.duet.position
        if [COMPUTER] in record.sides.values() and not position.over:
            computer.check_words(position.language, position.visible)
    except Refused as refusal:
        raise _refusal(line, refusal.phrase) from None


def _store(records: Sequence[Record], rounds: ImportedRounds) -> None:
    emails = {email for record in records for side in record.sides.values() for email in side}
    people = players.vouch_for(emails)
    gone = [email for email in emails if email.endswith(f"@{GONE}")]
    Player.objects.filter(email__in=gone).update(silence=Silence.DELETED, name=FORMER_NAME)

    seatings = [
        {side: [people[e] for e in group] for side, group in r.sides.items()} for r in records
    ]
    companions.vouch_for(side for lineup in seatings for side in lineup.values())
    groups = [[player for side in lineup.values() for player in side] for lineup in seatings]
    maps = roster.current_maps(x for x, r in zip(groups, records, strict=True) if not r.table)
    deals = iter(_stored_deals([record for record in records if not record.table]))
    games = []
    for record, group in zip(records, groups, strict=True):
        current = rounds.of(record)
        on = None if current else maps[roster.roster_of(group)]
        deal = current.deal if current else next(deals)
        game = starting.unsaved_game(on, record.terms, deal, record.for_fun or on is None)
        game.code, game.round, game.duet = record.code or game.code, current, record.duet
        game.percent = 0 if record.table and record.table.ranked else None  # see `rounds.finish`
        game.summarise(record.duet.position, len(record.moves))
        _date(game, record)
        games.append(game)
    roster.enrol(new_tables.store(list(zip(games, seatings, strict=True))))
    _store_lineups(games, seatings, gone)
    Move.objects.bulk_create(
        (
            move
            for game, record in zip(games, records, strict=True)
            for move in _moves(game, record)
        ),
        batch_size=CHUNK,
    )
    outbox.queue_all(
        mail for game in games for seat in game.all_seats for mail in notify.arrival(game, seat)
    )


def _stored_deals(records: Sequence[Record]) -> list[Deal]:
    deals = [deal_of(record) for record in records]
    if connection.features.can_return_rows_from_bulk_insert:
        return Deal.objects.bulk_create(deals)
    for deal in deals:  # SQLite before 3.35
        deal.save()
    return deals


def _date(game: Game, record: Record) -> None:
    """Dates a game by its moves. A running game's reminders still count from now."""
    if times := [min(move.at, game.created_at) for move in record.moves if move.at]:
        game.active_at = max(times) if game.over else game.active_at
        game.created_at = min(times)


def _store_lineups(games: list[Game], seatings: list[roster.Lineup], gone: list[str]) -> None:
    """A finished game does not change a lineup that its team has already."""
    places = LineupPlace.objects.filter(team__in={game.team_id for game in games})
    settled = set(places.values_list("team", flat=True))
    lineups.store(
        {
            game.team: {side: [p for p in seating[side] if p.email not in gone] for side in seating}
            for game, seating in zip(games, seatings, strict=True)
            if game.team and not (game.over and game.team_id in settled)
        }
    )


def _moves(game: Game, record: Record) -> Iterator[Move]:
    for number, (side, move, email, at) in enumerate(record.moves, 1):
        player = next((p for p in game.players(side) if p.email == email), None)
        yield Move(
            game=game,
            number=number,
            side=side,
            fields=write_move(move),
            player=player,
            at=at or timezone.now(),
        )
