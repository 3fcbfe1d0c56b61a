"""What an organiser may do. Each function takes a club that `lock_for` has returned."""

from collections.abc import Sequence
from datetime import timedelta

from games.clubs import joining, members, status
from games.models import Club, Deal, Kind, Member, Player
from games.outbound import outbox
from games.rules import Bank
from games.text import BadInput
from games.wording import Message, Refusal, Refused
from games.wording.clubs import ClubNews, ClubRefusal
from games.words.packs import OWN

SHORTEST_ROUND, LONGEST_ROUND = timedelta(hours=1), timedelta(weeks=13)
LONGEST_SEASON = 52  # rounds


def lock_for(club: Club, organiser: Player) -> Club:
    """The club as it is now, locked. Raises Refused for anybody but its organiser."""
    club = Club.lock(club.pk)
    members.membership(club, organiser)
    if club.organiser != organiser:
        raise Refused(ClubRefusal.NOT_ORGANISER(name=club.organiser))
    return club


def renew_code(club: Club) -> Message:
    club.join_code = joining.new_join_code()
    club.save(update_fields=["join_code"])
    return Message.of(ClubNews.NEW_CODE, club=club)._replace(sections=status.how_to_join(club))


def rename(club: Club, name: str) -> Message:
    """Every table's mail has the name, so during play it could carry a hint to all of them."""
    if Deal.objects.secret().filter(round__club=club).exists():
        raise Refused(ClubRefusal.NO_RENAMING_NOW())
    club.name = joining.checked_name(name)
    club.save(update_fields=["name"])
    return Message.of(ClubNews.RENAMED, club=club)


def pause(club: Club) -> Message:
    """An open round goes on to its end."""
    club.next_deal_at = None
    club.save(update_fields=["next_deal_at"])
    return Message.of(ClubNews.PAUSED, club=club)


def remove(club: Club, member: Member) -> Message:
    """A guest who has not answered loses their invitation, and gets no second unasked mail."""
    is_guest = member.state == Member.State.INVITED
    goes_on = members.end_membership(club, member, Member.State.REMOVED)
    if not is_guest:
        news = Message.of(ClubNews.WAS_REMOVED, club=club).plus(*goes_on)
        outbox.queue(Kind.NOTICE, member.player, news)
    return Message.of(
        ClubNews.REMOVED, name=member.invited_as if is_guest else member.player, club=club
    )


def hand_over(club: Club, member: Member) -> Message:
    members.appoint(club, member.player)
    return Message.of(ClubNews.HANDED_OVER, name=member.player, club=club)


def save_terms(club: Club) -> Message:
    """Checks and saves the settings that the caller has changed. They hold from the next round."""
    if not SHORTEST_ROUND <= club.round_length <= LONGEST_ROUND:
        raise Refused(ClubRefusal.BAD_ROUND_LENGTH(most=LONGEST_ROUND.days // 7))
    if not 1 <= club.season_length <= LONGEST_SEASON:
        raise Refused(ClubRefusal.BAD_SEASON_LENGTH(most=LONGEST_SEASON))
    if club.pack == OWN and not club.own_words:
        raise Refused(ClubRefusal.NO_OWN_WORDS())
    try:
        Bank.of(club.turns, club.mistakes)
    except BadInput as problem:
        raise Refused(Refusal.BAD_LENGTH(problem=problem.phrase)) from None
    club.save()
    return Message(ClubNews.SAVED(), status.terms(club))


def save_words(club: Club, words: Sequence[str]) -> Message:
    """`words` comes from `games.words.lists.draft`."""
    club.own_words, club.pack = list(words), OWN
    club.save(update_fields=["own_words", "pack"])
    return Message(ClubNews.SAVED(), (ClubNews.LIST_SAVED(count=len(words)),))
