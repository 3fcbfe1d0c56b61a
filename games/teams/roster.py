"""People who play together are a team."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, groupby, islice

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Concat
from django.utils import translation

from games.models import (
    Game,
    Invitation,
    Kind,
    LineupPlace,
    Map,
    Player,
    Seat,
    Silence,
    Team,
    WordList,
)
from games.outbound import outbox
from games.rules import Side
from games.text import listed, one_line
from games.text.addresses import COMPUTER
from games.wording import Message, Notice, Refusal, Refused

LONGEST_NAME = 60
Lineup = dict[Side, list[Player]]


def roster_of(players: Iterable[Player]) -> str:
    return ",".join(map(str, sorted({player.pk for player in players})))


def name_for(players: Iterable[Player]) -> str:
    """In the first one's language."""
    first, *others = players
    with translation.override(first.effective_language):
        return listed(map(str, (first, *others)))[:LONGEST_NAME]


def current_maps(groups: Iterable[Sequence[Player]]) -> dict[str, Map]:
    """The map that each group is on, by roster. A group that is new becomes a team."""
    by_roster = {roster_of(group): group for group in groups}
    maps: dict[str, Map] = {}
    rosters = iter(by_roster)
    while chunk := list(islice(rosters, 500)):
        teams = teams_of(chunk)
        new = [roster for roster in chunk if roster not in teams]
        named = (Team(roster=r, name=name_for(by_roster[r])) for r in new)
        Team.objects.bulk_create(named, ignore_conflicts=True)
        teams |= Team.objects.filter(roster__in=new).values_list("roster", "id")
        firsts = (Map(team_id=teams[roster]) for roster in chunk)
        Map.objects.bulk_create(firsts, ignore_conflicts=True)
        in_order = Map.objects.filter(team__in=teams.values()).select_related("team")
        newest = {found.team_id: found for found in in_order.order_by("number")}
        maps |= {roster: newest[team] for roster, team in teams.items()}
    return maps


def teams_of(rosters: Collection[str], besides: Team | None = None) -> dict[str, int]:
    """The id of the team that each roster founded, or else is the lineup of, or has played as."""
    teams = Team.objects.exclude(pk=besides.pk if besides else 0)
    found = dict(teams.filter(roster__in=rosters).values_list("roster", "id"))
    wanted = set(rosters) - found.keys()
    if not wanted:
        return found
    # A team that still expects a founder's yes is a larger group than it looks.
    expected = founders_invitations().filter(accepted=None)
    newest_players = [int(roster.rpartition(",")[2]) for roster in wanted]
    theirs = teams.filter(players__in=newest_players).exclude(
        pk__in=expected.values("proposal__game__team")
    )
    places = LineupPlace.objects.filter(team__in=theirs).order_by("team", "player_id")
    seats = Seat.objects.filter(game__team__in=theirs, left_at=None).order_by("-game", "player_id")
    # A game that the computer has a seat in may be one that it only finished for somebody.
    seats = seats.exclude(game__seats__player__email=COMPUTER)
    rows = chain(
        ((team, 0, player) for team, player in places.values_list("team", "player")),
        seats.values_list("game__team", "game", "player"),
    )
    for (team, _), group in groupby(rows, lambda row: row[:2]):
        if (roster := ",".join(str(player) for *_, player in group)) in wanted:
            found.setdefault(roster, team)
    return found


def founders_invitations() -> QuerySet[Invitation]:
    """Those to a game that has begun. An offer of a seat, or of a place on a team, has no terms."""
    begun = Invitation.objects.filter(proposal__game__isnull=False, proposal__team=None)
    return begun.exclude(proposal__terms={})


def go_on_without(team: Team, invitation: Invitation) -> None:
    """After a guest's no. A team that was to be founded with them is now the others'."""
    guest = invitation.player
    if not founders_invitations().contains(invitation):
        return
    places = invitation.proposal.invitations.select_related("player")
    asked = [one.player for one in places if one.accepted is not False or one == invitation]
    named_for_all = Team.objects.filter(pk=team.pk, name=name_for(asked)).exclude(players=guest)
    rejoin_own_team(team)
    named_for_all.update(name=name_for(player for player in asked if player != guest))


def rejoin_own_team(team: Team) -> None:
    """If the team's players have another team, the younger joins the older."""
    if founders_invitations().filter(proposal__game__team=team, accepted=None).exists():
        return
    roster = roster_of(team.players.all())
    other = Team.objects.filter(pk__in=teams_of([roster], besides=team).values()).first()
    if other is None or roster == team.roster:
        return
    older, younger = sorted((team, other), key=lambda one: one.pk)
    # Games are locked before teams, as in a reply.
    list(younger.games.select_for_update(no_key=True).order_by("id").values("id"))
    lock(older)
    lock(younger)
    outsiders = younger.players.exclude(pk__in=older.players.all())
    own_lists = WordList.objects.filter(team__in=(older, younger))
    if outsiders.exists() or younger.maps.count() > 1 or own_lists.count() > 1:
        return
    if Game.objects.filter(team__in=(older, younger)).latest("id").team_id == younger.pk:
        older.places.all().delete()
        younger.places.update(team=older)
    younger.games.update(team=older, map=older.current_map())
    younger.notes.update(team=older)
    own_lists.update(team=older)
    Team.objects.filter(pk=older.pk).update(
        former_codes=Concat("former_codes", Value(f" {younger.code} {younger.former_codes}"))
    )
    younger.delete()


def enrol(seats: Iterable[Seat]) -> None:
    """Whoever has had a seat in a team's game is on the team."""
    membership = Team.players.through
    rows = [
        membership(team_id=x.game.team_id, player_id=x.player_id) for x in seats if x.game.team_id
    ]
    membership.objects.bulk_create(rows, ignore_conflicts=True, batch_size=500)


def are_teammates(one: Player, other: Player) -> bool:
    return Team.objects.filter(players=one).filter(players=other).exists()


def lineup_of(seats: Iterable[Seat]) -> Lineup:
    lineup: Lineup = {side: [] for side in Side}
    for seat in seats:
        if seat.left_at is None and seat.player.is_active:
            lineup[Side(seat.side)].append(seat.player)
    return lineup


def lock(team: Team) -> None:
    """Until the transaction ends, nobody else starts a game or a map for this team."""
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)


def tell(players: Iterable[Player], news: Message) -> None:
    outbox.queue_all(outbox.draft(Kind.NOTICE, player, news) for player in players)


def tell_team(team: Team, by: Player, notice: Notice, **details: object) -> None:
    others = team.players.exclude(pk=by.pk).exclude(silence=Silence.DELETED)
    tell(others, Message.of(notice, name=by, team=team, **details))


def rename(team: Team, name: str) -> Message:
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(Refusal.BAD_TEAM_NAME(most=LONGEST_NAME))
    team.name = name
    team.save(update_fields=["name"])
    return Message.of(Notice.TEAM_RENAMED, name=name)


@transaction.atomic
def start_fresh_map(team: Team, by: Player) -> Message:
    lock(team)
    current = team.current_map()
    if not current.games.exists():
        raise Refused(Refusal.MAP_IS_FRESH())
    Map.objects.create(team=team, number=current.number + 1)
    tell_team(team, by, Notice.TEAM_HAS_FRESH_MAP)
    return Message.of(Notice.FRESH_MAP)
