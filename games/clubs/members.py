"""What a member may do in a club: sit out, choose a partner, and leave."""

from django.db import transaction
from django.utils import timezone

from games.models import Club, Game, Kind, Member, Player
from games.outbound import outbox
from games.rules import fold
from games.text import Phrase, one_line
from games.wording import Message, Refusal, Refused
from games.wording.clubs import ClubNews, ClubRefusal


def clubs_of(player: Player) -> list[Club]:
    return [member.club for member in player.memberships.present().select_related("club")]


def clubs_called(player: Player, name: str) -> list[Club]:
    """By the whole name, or else by whole words of it."""
    theirs, words = clubs_of(player) if player.pk else [], set(map(fold, name.split()))
    exact = [club for club in theirs if fold(club.name) == fold(name)]
    return exact or [club for club in theirs if words <= set(map(fold, club.name.split()))]


def membership(club: Club, player: Player) -> Member:
    member = club.members.present().filter(player=player).first()
    if member is None:
        raise Refused(ClubRefusal.NOT_A_MEMBER())
    return member


def other_member(club: Club, asker: Player, typed: str, *, or_guest: bool = False) -> Member:
    """By their address or their name. Raises Refused unless exactly one fits."""
    wanted = one_line(typed).strip(" :,<>").lower()
    if not fold(wanted):
        raise Refused(ClubRefusal.WHICH_MEMBER())
    states = [Member.State.JOINED, *([Member.State.INVITED] if or_guest else [])]

    def fits(member: Member) -> bool:
        if member.state == Member.State.INVITED:
            return wanted == member.invited_as
        return wanted == member.player.email or fold(wanted) == fold(str(member.player))

    found = list(filter(fits, club.members.filter(state__in=states).select_related("player")))
    others = [member for member in found if member.player != asker]
    if others[1:]:
        raise Refused(Refusal.NAMESAKES(name=others[0].player))
    if not others:
        raise Refused(
            ClubRefusal.THAT_IS_YOU() if found else ClubRefusal.NO_SUCH_MEMBER(name=wanted[:80])
        )
    return others[0]


def sit_out(club: Club, player: Player) -> Message:
    Member.objects.filter(pk=membership(club, player).pk).update(sits_out=True)
    return Message.of(ClubNews.SITS_OUT, club=club).plus(*_games_that_go_on(club, player))


def sit_in(club: Club, player: Player) -> Message:
    row = Member.objects.filter(pk=membership(club, player).pk)
    row.update(sits_out=False, sat_in_at=timezone.now())
    return Message.of(ClubNews.SITS_IN, club=club)


def stay_with(club: Club, player: Player, other: Member | None) -> Message:
    """Two members who both ask for it are partners in every round."""
    row = Member.objects.filter(pk=membership(club, player).pk)
    row.update(stays_with=other.player if other else None)
    if other is None:
        return Message.saying(ClubNews.ROTATES())
    both = other.stays_with_id == player.pk
    return Message.saying(
        (ClubNews.STAYS_TOGETHER if both else ClubNews.STAYS_IF_ASKED)(name=other.player)
    )


@transaction.atomic
def leave(club: Club, player: Player) -> Message:
    club = Club.lock(club.pk)
    goes_on = end_membership(club, membership(club, player), Member.State.LEFT)
    return Message.of(ClubNews.HAS_LEFT, club=club).plus(*goes_on)


def end_membership(club: Club, member: Member, state: Member.State) -> list[Phrase]:
    """The club is locked. Returns what its former member should know of their running games."""
    player = member.player
    left_at = timezone.now() if member.state == Member.State.JOINED else None
    row = Member.objects.filter(pk=member.pk)
    row.update(state=state, left_at=left_at, invite_at=None, stays_with=None)
    club.members.filter(stays_with=player).update(stays_with=None)
    if club.organiser_id == player.pk:
        _pass_on(club)
    news = Message.of(ClubNews.PARTNER_HAS_LEFT, name=player)
    for game in _running_tables(club, player):
        side = game.require_scene(player).view.side
        if game.players(side) == [player]:
            others = game.players(side.other)
            outbox.queue_all(outbox.draft(Kind.NOTICE, one, news, game=game) for one in others)
    return _games_that_go_on(club, player)


def forget(player: Player) -> None:
    """For an account that is being deleted, and has left its games."""
    for member in player.memberships.present().order_by("club_id"):
        end_membership(Club.lock(member.club_id), member, Member.State.LEFT)
    player.memberships.all().delete()


def appoint(club: Club, organiser: Player) -> None:
    club.organiser = organiser
    club.save(update_fields=["organiser"])
    outbox.queue(Kind.NOTICE, organiser, Message.of(ClubNews.NOW_ORGANISER, club=club), club=club)


def _pass_on(club: Club) -> None:
    """To the longest-standing member. A club that has none left is closed for good."""
    if heir := club.members.present().select_related("player").first():
        appoint(club, heir.player)
    else:
        club.organiser = club.next_deal_at = None
        club.save(update_fields=["organiser", "next_deal_at"])
        club.members.filter(state=Member.State.INVITED).delete()


def _running_tables(club: Club, player: Player) -> list[Game]:
    tables = Game.objects.being_played_by(player).filter(round__club=club)
    return list(Game.load_all(list(tables.values_list("pk", flat=True))).values())


def _games_that_go_on(club: Club, player: Player) -> list[Phrase]:
    return [ClubNews.GAME_GOES_ON(game=game.title) for game in _running_tables(club, player)[-1:]]
