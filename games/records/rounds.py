"""The clubs and rounds of imported tables, which have to share their deal as they did before."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils import timezone

from games.accounts import mailboxes, players
from games.clubs import joining, rounds
from games.models import Club, Deal, Game, Member, Round, Witness
from games.records.parsing import Record
from games.text.addresses import COMPUTER, inbox
from games.wording import Refusal, Refused


def deal_of(record: Record) -> Deal:
    position = record.duet.position
    return Deal.unsaved(list(position.words), record.duet.key, position.language)


class ImportedRounds:
    """Makes the rounds of a file's tables. A club that is new starts paused."""

    def __init__(self, records: Mapping[int, Record]) -> None:
        self._rounds: dict[tuple[str, int], Round] = {}
        self._new_clubs: list[Club] = []
        self._tables = [(record.table, record) for record in records.values() if record.table]
        seated: dict[tuple[str, int], set[str]] = defaultdict(set)
        for line, record in records.items():
            if record.table:
                key = record.table.club, record.table.round
                try:
                    self._add(key, record, seated[key])
                except ValueError as problem:
                    raise Refused(Refusal.BAD_RECORD(line=line, problem=str(problem))) from None

    def of(self, record: Record) -> Round | None:
        return self._rounds[record.table.club, record.table.round] if record.table else None

    def _add(self, key: tuple[str, int], record: Record, seated: set[str]) -> None:
        name = f"round {key[1]} of the club {key[0]}"
        if key not in self._rounds:
            if Round.objects.filter(club__code=key[0], number=key[1]).exists():
                raise ValueError(f"{name} exists already")
            self._rounds[key] = self._new_round(record)
        own, shared = deal_of(record), self._rounds[key].deal
        if (own.words, own.key, own.language) != (shared.words, shared.key, shared.language):
            raise ValueError(f"the tables of {name} differ in their words or their key")
        people = {inbox(one) for side in record.sides.values() for one in side if one != COMPUTER}
        if twice := people & seated:
            raise ValueError(f"{min(twice)} sits at two tables in {name}")
        seated |= people

    def _new_round(self, record: Record) -> Round:
        table, deal, now = record.table, deal_of(record), timezone.now()
        assert table is not None
        defaults = {
            "name": table.club_name,
            "join_code": joining.new_join_code(),
            "language": deal.language,
        }
        club, is_new = Club.objects.get_or_create(code=table.club, defaults=defaults)
        self._new_clubs += [club] if is_new else []
        deal.save()
        return club.rounds.create(
            deal=deal,
            number=table.round,
            season=table.season,
            deadline=now if table.round_closed else now + club.round_length,
            closed_at=now if table.round_closed else None,
            wake_at=None if table.round_closed else now,
        )

    def finish(self) -> None:
        """Once the tables are stored. The reports of closed rounds are not sent again."""
        for club in self._new_clubs:
            self._add_members(club)
        seen_by: dict[tuple[str, int], set[str]] = defaultdict(set)
        for table, _ in self._tables:
            seen_by[table.club, table.round].update(table.seen_by)
        for key, one in self._rounds.items():
            ranked = one.games.exclude(percent=None).exclude(state__in=Game.RUNNING)
            games = Game.load_all(list(ranked.values_list("id", flat=True)))
            one.games.update(percent=None)
            told = mailboxes.not_playing(
                one.deal, [*players.find_or_add_all(seen_by[key]).values()]
            )
            if one.closed_at:
                rounds.rank(list(games.values()))
                told += rounds.owed_the_report(one)
            Witness.objects.bulk_create(Witness(deal=one.deal, player=x) for x in set(told))

    def _add_members(self, club: Club) -> None:
        """An organiser who sat at none of its tables sits out."""
        tables = [(table, record) for table, record in self._tables if table.club == club.code]
        seated = [
            address
            for table, record in tables
            for side in record.sides.values()
            for address in side
            if address != COMPUTER and (table.members is None or address in table.members)
        ]
        named = [table.organiser for table, _ in tables if table.organiser][:1]
        addresses = list(dict.fromkeys((*named, *seated)))[: joining.MOST_MEMBERS]
        found = players.vouch_for(addresses)
        people = [found[address] for address in addresses if found[address].is_active]
        Member.objects.bulk_create(
            Member(club=club, player=x, state=Member.State.JOINED, sits_out=x.email not in seated)
            for x in people
        )
        club.organiser = next(iter(people), None)
        club.save(update_fields=["organiser"])
