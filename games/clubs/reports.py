"""A round's report and the standings, as mail."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from games.clubs import results, status
from games.clubs.results import MemberStanding, RoundResults, TableResult
from games.models import Club, Player, Round
from games.outbound import links
from games.rules import Guessed, Mark, Side
from games.text import Joint, Phrase
from games.wording import Link, Message, Refused, Section, frame, grid
from games.wording.clubs import ClubRefusal, ClubReport, to_share
from games.wording.frame import Frame

MOST_TABLES = 6  # with more, a mail has the best three and the reader's own
MOST_CLUES = 6  # that are named for one agent
LEADERS_IN_A_REPORT, LEADERS = 10, 40
NO_PLACE = "–"
_LOOKS = {Mark.AGENT: grid.FOUND, Mark.BYSTANDER: grid.TRIED, Mark.ASSASSIN: grid.ASSASSIN}


def percent(value: float) -> Phrase:
    return ClubReport.PERCENT(number=int(value + 0.5))


def latest_or_numbered(club: Club, reader: Player, number: int | None) -> Message:
    readable = club.rounds.readable_by(reader).order_by("number")
    closed = (readable.filter(number=number) if number is not None else readable).last()
    if closed is None:
        raise Refused(ClubRefusal.NO_REPORT())
    return ReportMail(closed).for_reader(reader)


class ReportMail:
    """What all readers share is worked out once."""

    def __init__(self, closed: Round) -> None:
        self._round, self._results = closed, RoundResults(closed)
        self._standings: dict[tuple[Round, ...], list[MemberStanding]] = {}

    def for_reader(self, reader: Player) -> Message:
        closed, found = self._round, self._results
        own, club = found.table_of(reader), closed.club
        shown = found.tables if len(found.tables) <= MOST_TABLES else found.tables[:3]
        shown = [*shown, own] if own and own not in shown else shown
        season = results.season_for(reader, club, closed)
        if season not in self._standings:
            self._standings[season] = results.standings(club, season)
        sections = (
            Section(found.headline, (own_result(found, own),) if own else (), "result"),
            self._ranking(shown, own),
            *self._shared,
            *(section for table in shown for section in _clues(table)),
            *_standings(club, season, self._standings[season], reader, LEADERS_IN_A_REPORT),
            *([to_share(closed.title, own.game.duet.position)] if own else []),
            Section("", (ClubReport.HOW_RANKED(), status.next_deal(club, reader)), "small"),
        )
        url = links.page(f"/clubs/{club.code}/rounds/{closed.number}/")
        link = Link(ClubReport.PAGE_LINK(), url) if url else None
        return Message(ClubReport.TITLE(round=closed.title), (), sections, link)

    def _ranking(self, shown: list[TableResult], own: TableResult | None) -> Section:
        count = len(self._results.tables)
        some = ClubReport.BEST_AND_OWN if shown[3:] else ClubReport.BEST
        lines = (
            Frame.RANKED_ROW(
                lead=table.place or NO_PLACE,
                text=table.names,
                note=table.result,
                figure=NO_PLACE if table.game.percent is None else percent(table.game.percent),
            )
            for table in shown
        )
        title = ClubReport.RANKING() if len(shown) == count else some(count=count)
        return frame.rows(title, lines, shown.index(own) if own else None)

    @cached_property
    def _shared(self) -> list[Section]:
        found, duet = self._results, self._results.tables[0].game.duet
        highlights = [Frame.ROW(lead=lead, text=text) for lead, text in found.highlights]
        agents = [
            Frame.ROW(lead=word, text=clues_in_brief(clues, MOST_CLUES))
            for word, clues in found.finders.items()
            if clues
        ]
        return [
            *([frame.rows(ClubReport.HIGHLIGHTS(), highlights)] if highlights else []),
            *(frame.key(ClubReport.KEY(side=side.upper()), duet, side) for side in Side),
            *([frame.rows(ClubReport.AGENTS(), agents)] if agents else []),
        ]


def own_result(found: RoundResults, own: TableResult) -> Phrase:
    if own.game.percent is None:
        return ClubReport.YOU_WERE_LATE()
    score = percent(own.game.percent)
    return ClubReport.YOUR_PLACE(place=own.place, count=len(found.ranked), percent=score)


def clues_in_brief(clues: Counter[str], most: int | None = None) -> Phrase:
    def one(clue: str, count: int) -> str:
        name = clue or ClubReport.SUDDEN_DEATH()
        return ClubReport.TIMES(clue=name, count=count) if count > 1 else name

    return Joint.LIST(items=[one(*pair) for pair in clues.most_common(most)])


def _clues(table: TableResult) -> list[Section]:
    if not table.game.over:
        return []
    lines = [_turn(one.clue, one.guesses) for one in table.clues]
    if table.last_chances:
        lines.append(_turn(ClubReport.SUDDEN_DEATH(), table.last_chances))
    title = ClubReport.CLUES_OF(names=table.names)
    return [frame.rows(title, lines) if lines else Section(title, (ClubReport.NO_CLUE(),))]


def _turn(clue: str, guesses: Sequence[Guessed]) -> Phrase:
    cards = [(_LOOKS[x.result].name, f"{_LOOKS[x.result].symbol}\xa0{x.word}") for x in guesses]
    text = ", ".join(card for _, card in cards) or ClubReport.NOTHING_GUESSED()
    return Frame.ROW(lead=clue, text=text, cards=cards)


def standings(club: Club, reader: Player) -> Message:
    season = results.season_for(reader, club)
    sections = _standings(club, season, results.standings(club, season), reader, LEADERS)
    message = Message.of(ClubReport.STANDINGS, club=club)
    if not sections:
        return status.linked(message.plus(ClubReport.NO_STANDINGS()), club)
    notes = (ClubReport.HOW_RANKED(), *filter(None, [left_out(club, season)]))
    return status.linked(message._replace(sections=(*sections, Section("", notes, "small"))), club)


def left_out(club: Club, season: Sequence[Round]) -> Phrase | None:
    closed = club.rounds.filter(season__gte=season[0].season, closed_at__isnull=False)
    return ClubReport.SOME_LEFT_OUT() if closed.count() > len(season) else None


def season_title(club: Club, season: Sequence[Round]) -> Phrase:
    number, count = season[0].season, len(season)
    if count >= club.season_length:
        return ClubReport.FINAL(season=number)
    return ClubReport.SEASON(season=number, count=count, all=club.season_length)


def _standings(
    club: Club, season: Sequence[Round], rows: list[MemberStanding], reader: Player, most: int
) -> list[Section]:
    """The leaders, and the reader's own row."""
    shown = [row for at, row in enumerate(rows) if at < most or row.player == reader]
    lines = [
        Frame.RANKED_ROW(
            lead=row.place or NO_PLACE,
            text=row.player,
            note=ClubReport.ROUNDS_PLAYED(count=len(row.percents)),
            figure=percent(row.mean),
        )
        for row in shown
    ]
    own = next((at for at, row in enumerate(shown) if row.player == reader), None)
    return [frame.rows(season_title(club, season), lines, own)] if lines else []
