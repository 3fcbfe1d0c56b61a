"""Founding a club, and the two ways into one: its join code, and an invitation."""

import re
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.accounts import identity, mailboxes, players
from games.clubs import status
from games.models import Club, Kind, Member, Outcome, Player, Question
from games.models.question import FoundClub, JoinClub
from games.models.team import UNMISTAKABLE
from games.outbound import limits, outbox
from games.outbound.outbox import Answer
from games.text import Phrase, one_line
from games.wording import Message, Refused
from games.wording.clubs import ClubAsk, ClubNews, ClubRefusal
from games.wording.manual import Manual

MOST_MEMBERS = 200
MOST_ORGANISED = 10
LONGEST_NAME = 40
INVITE_AGAIN_AFTER = timedelta(hours=1)  # when a daily limit has held an invitation back
_HALF = f"([{UNMISTAKABLE}]{{4}})"
_CODE = re.compile(rf"(?:\b|(?<=join))(?={_HALF} ?[-–—]? ?{_HALF}\b)", re.IGNORECASE)


def new_join_code() -> str:
    while True:
        code = "".join(secrets.choice(UNMISTAKABLE) for _ in range(8))
        if codes_in(code) and not Club.objects.filter(join_code=code).exists():
            return code


def codes_in(text: str) -> list[str]:
    """What has a join code's form. That has a digit between two letters, so no word has it."""
    found = ("".join(halves).lower() for halves in _CODE.findall(text))
    return [code for code in dict.fromkeys(found) if re.search(r"[a-z]\d[a-z]", code)][:3]


def ask_to_found(founder: Player, name: str, guests: Sequence[str] = ()) -> Answer:
    name, guests = _name_for(founder, name), _cleaned(founder, guests)
    lines = (
        ClubAsk.FOUND_NAMED(club=name) if founder.consented else ClubAsk.FOUND(),
        ClubAsk.HOW_IT_WORKS(),
        *([ClubAsk.WOULD_INVITE(guests=guests)] if guests else []),
        ClubAsk.YES_TO_FOUND(),
    )
    return Answer(question=Question.ask(FoundClub(name, guests), lines), outcome=Outcome.ASKED)


@transaction.atomic
def found(founder: Player, name: str, guests: Sequence[str] = ()) -> Answer:
    """The caller has checked that the founder may start games."""
    club = Club.objects.create(
        name=_name_for(founder, name),
        join_code=new_join_code(),
        organiser=founder,
        language=founder.effective_language,
    )
    club.members.create(player=founder, state=Member.State.JOINED)
    invited = invite(club, guests).lines if guests else ()
    return Answer(status.founded(club).plus(*invited), club=club)


def checked_name(name: str) -> str:
    name = one_line(name)
    if len(name) > LONGEST_NAME or not any(map(str.isalpha, name)):
        raise Refused(ClubRefusal.BAD_NAME(most=LONGEST_NAME))
    return name


def _name_for(founder: Player, name: str) -> str:
    name, theirs = checked_name(name), founder.memberships.present()
    if name.casefold() in map(str.casefold, theirs.values_list("club__name", flat=True)):
        raise Refused(ClubRefusal.SAME_NAME())
    if founder.organised.count() >= MOST_ORGANISED:
        raise Refused(ClubRefusal.TOO_MANY_CLUBS(most=MOST_ORGANISED))
    return name


def _cleaned(organiser: Player | None, typed: Sequence[str]) -> list[str]:
    if len(typed) > MOST_MEMBERS:
        raise Refused(ClubRefusal.FULL(most=MOST_MEMBERS))
    addresses = dict.fromkeys(map(players.read_address, typed))
    for address in addresses:
        identity.refuse_our_own(address)
    return [address for address in addresses if organiser is None or address != organiser.email]


def club_with(typed: str, asker: Player) -> Club | None:
    """None for a wrong code. That is counted, so the caller must not roll it back."""
    if limits.WRONG_CODES.left(asker.email) <= 0:
        raise Refused(ClubRefusal.TOO_MANY_CODES(most=limits.WRONG_CODES.most))
    code = re.sub(r"[\W_]", "", typed[:100].lower())
    club = Club.objects.filter(join_code=code).exclude(organiser=None).first()
    if club is None or (club.organiser and club.organiser.is_apart_from(asker)):
        limits.WRONG_CODES.take(asker.email)
        return None
    return club


def club_named_in(text: str, address: str) -> Club | None:
    """The club whose join code stands anywhere in a mail. Wrong codes are counted."""
    if not (codes := codes_in(text)) or limits.WRONG_CODES.left(address) <= 0:
        return None
    club = Club.objects.filter(join_code__in=codes).exclude(organiser=None).first()
    if club is None:
        limits.WRONG_CODES.take(address)
    return club


def ask_to_join(club: Club, player: Player) -> Answer:
    _check_room(club, player)
    return ask_a_visitor_to_join(club, player)


def ask_a_visitor_to_join(club: Club, player: Player) -> Answer:
    """It refuses nobody yet, which would tell whoever typed the address who is a member."""
    if club.organiser and not player.language:
        players.suggest_language(player, club.organiser.effective_language)
    lines = (*what_joining_means(club, player), ClubAsk.YES_TO_JOIN())
    question = Question.ask(JoinClub(club.pk, club.join_code), lines)
    return Answer(Message(offers_languages=not player.consented), question, outcome=Outcome.ASKED)


def what_joining_means(club: Club, player: Player) -> tuple[Phrase, ...]:
    assert club.organiser is not None
    asking = ClubAsk.JOIN_NAMED if player.consented else ClubAsk.JOIN
    headline = asking(club=club, organiser=players.known_as(club.organiser))
    return headline, ClubAsk.HOW_IT_WORKS(), ClubAsk.WHAT_JOINING_MEANS()


@transaction.atomic
def join(club_id: int, player: Player, join_code: str = "") -> Answer:
    """With the code that they gave, or else by their invitation."""
    club = Club.lock(club_id)
    _check_room(club, player)
    if join_code and (join_code != club.join_code or club.organiser is None):
        raise Refused(ClubRefusal.WRONG_CODE())
    if not (join_code or club.members.filter(player=player, state=Member.State.INVITED).exists()):
        raise Refused(ClubRefusal.INVITATION_GONE())
    now = timezone.now()
    afresh = {"state": Member.State.JOINED, "joined_at": now, "sat_in_at": now, "sits_out": False}
    club.members.update_or_create(
        player=player, defaults={**afresh, "left_at": None, "invite_at": None}
    )
    welcome = Message.of(ClubNews.WELCOME, club=club)
    return Answer(
        status.linked(welcome.plus(status.next_deal(club, player), ClubNews.HOW_TO_REST()), club),
        club=club,
    )


def decline(club_id: int, player: Player) -> Message:
    invited = player.memberships.filter(club=club_id, state=Member.State.INVITED)
    invited.update(state=Member.State.LEFT, invite_at=None)
    return Message.saying(ClubNews.DECLINED())


def _check_room(club: Club, player: Player) -> None:
    state = club.members.filter(player=player).values_list("state", flat=True).first()
    if state == Member.State.JOINED:
        raise Refused(ClubRefusal.ALREADY_MEMBER())
    if state == Member.State.REMOVED:
        raise Refused(ClubRefusal.REMOVED())
    others = [member.player for member in club.members.present().select_related("player")]
    if len(others) >= MOST_MEMBERS:
        raise Refused(ClubRefusal.FULL(most=MOST_MEMBERS))
    inboxes = mailboxes.inboxes_of([player, *others])
    if any(inboxes[player.pk] & inboxes[other.pk] for other in others):
        raise Refused(ClubRefusal.SAME_MAILBOX())


def invite(club: Club, typed: Sequence[str]) -> Message:
    """The club is locked. What the daily limits hold back is sent by later sweeps."""
    if not typed:
        raise Refused(ClubRefusal.NO_ADDRESSES())
    addresses = _cleaned(club.organiser, typed)
    taken = club.members.filter(state__in=(Member.State.INVITED, Member.State.JOINED))
    known = set(taken.values_list("player__email", flat=True))
    new = [address for address in addresses if address not in known]
    if len(known) + len(new) > MOST_MEMBERS:
        raise Refused(ClubRefusal.FULL(most=MOST_MEMBERS))
    if not new:
        return Message.saying(ClubNews.NOBODY_NEW())
    guests = players.find_or_add_all(new)
    club.members.filter(player__in=guests.values()).delete()
    waiting = {"state": Member.State.INVITED, "invite_at": timezone.now()}
    Member.objects.bulk_create(
        Member(club=club, player=guests[address], invited_as=address, **waiting) for address in new
    )
    send_invitations(club)
    held = club.members.filter(player__in=guests.values(), invite_at__isnull=False).count()
    later = ClubNews.INVITED_LATER(count=held) if held else None
    return Message.saying(ClubNews.INVITED(count=len(new)), later)


def send_invitations(club: Club) -> None:
    """Those that are due, as far as the limits allow. The club is locked."""
    now, organiser = timezone.now(), club.organiser
    due = club.members.filter(invite_at__lte=now)
    for member in due.select_related("player").order_by("id")[: settings.DUET_MAX_INVITATIONS]:
        guest, row = member.player, due.filter(pk=member.pk)
        if (
            not organiser
            or guest.refuses_invitations
            or guest.silence
            or guest.is_apart_from(organiser)
        ):
            row.update(state=Member.State.LEFT, invite_at=None)
        elif limits.INVITATIONS.left(organiser.email) <= 0:
            break
        elif guest.consented or not limits.take_unasked(guest.email):
            limits.INVITATIONS.take(organiser.email)
            _send_invitation(club, organiser, guest)
            row.update(invite_at=None)
    due.update(invite_at=now + INVITE_AGAIN_AFTER)


def _send_invitation(club: Club, organiser: Player, guest: Player) -> None:
    title = ClubAsk.INVITATION(name=players.plain_name(organiser) or organiser.email)
    message = Message(title, Manual.IN_BRIEF.phrases(), offers_languages=not guest.consented)
    if not guest.language:
        players.suggest_language(guest, organiser.effective_language)
    lines = (*what_joining_means(club, guest), ClubAsk.YES_TO_INVITATION())
    outbox.queue(Kind.INVITATION, guest, message, question=Question.ask(JoinClub(club.pk), lines))
