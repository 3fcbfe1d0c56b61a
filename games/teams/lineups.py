"""A team's one lineup: who is dealt into its next game, and on which side."""

from collections.abc import Collection, Mapping

from django.db import transaction

from games.accounts import mailboxes
from games.models import LineupPlace, Player, Team
from games.play import computer
from games.play.seats import MOST_ON_A_SIDE
from games.rules import Side
from games.teams import roster
from games.teams.roster import Lineup
from games.text import Phrase
from games.wording import Message, Notice, Refusal, Refused, Report


def store(lineups: Mapping[Team, Lineup]) -> None:
    LineupPlace.objects.filter(team__in=lineups).delete()
    places = [place for team, lineup in lineups.items() for place in team.unsaved_places(lineup)]
    LineupPlace.objects.bulk_create(places, batch_size=500)


def adopt(team: Team, lineup: Lineup, starter: Player, awaited: Collection[Player] = ()) -> None:
    """A new game's players become the team's lineup. Whoever loses their place is told."""
    roster.lock(team)
    dropped = set(everyone(team.lineup())) - {*everyone(lineup), *awaited}
    store({team: lineup})
    roster.tell(
        dropped, Message.of(Notice.LINEUP_CHANGED, name=starter, team=team, lineup=describe(lineup))
    )


def for_a_game_of(team: Team, starter: Player) -> Lineup:
    """Raises Refused unless `starter` is in it. The team stays locked."""
    roster.lock(team)
    lineup = team.lineup()
    if side_of(lineup, starter) is None:
        raise Refused(Refusal.NOT_IN_LINEUP(lineup=describe(lineup)))
    return lineup


@transaction.atomic
def change(team: Team, lineup: Lineup, by: Player) -> Message:
    """Everyone in `lineup` is on the team already. The others who are or were in it are told."""
    alone = everyone(lineup) == [by] == [p for p in team.players.all() if p.is_active]
    if not (all(lineup.values()) or alone):  # the last member needs a side, to invite somebody
        raise Refused(Refusal.LINEUP_NEEDS_BOTH_SIDES())
    _check(lineup)
    roster.lock(team)
    before = team.lineup()
    if signature(before) != signature(lineup):
        store({team: lineup})
        news = Message.of(Notice.LINEUP_CHANGED, name=by, team=team, lineup=describe(lineup))
        roster.tell({*everyone(before), *everyone(lineup)} - {by}, news)
    return Message.of(Notice.LINEUP_SAVED, team=team, lineup=describe(lineup))


def with_newcomer(team: Team, newcomer: Player, side: Side) -> Lineup:
    """The lineup as it would be. Raises Refused if that could not be dealt a game."""
    lineup = team.lineup()
    if side_of(lineup, newcomer) is None:
        lineup[side].append(newcomer)
        _check(lineup)
    return lineup


def everyone(lineup: Lineup) -> list[Player]:
    return [player for side in Side for player in lineup[side]]


def side_of(lineup: Lineup, player: Player) -> Side | None:
    return next((side for side in Side if player in lineup[side]), None)


def signature(lineup: Lineup) -> str:
    """What a form carries, so that it acts only on the lineup that its page showed."""
    return "/".join(roster.roster_of(lineup[side]) for side in Side)


def describe(lineup: Lineup) -> Phrase:
    match [group for group in lineup.values() if group]:
        case [first, second]:
            return Report.SIDES(first=first, second=second)
        case [first]:
            return Report.ONE_SIDE(first=first)
    return Report.NOBODY()


def _check(lineup: Lineup) -> None:
    if max(map(len, lineup.values())) > MOST_ON_A_SIDE:
        raise Refused(Refusal.SIDE_TOO_LARGE(most=MOST_ON_A_SIDE))
    computer.check_alone(lineup)
    mailboxes.check_lineup(lineup)
