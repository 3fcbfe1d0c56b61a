"""When rounds are dealt, closed and reported. Each step is one transaction, and so happens once.

Locks are taken in this order: a game, its club, its round, its deal.
"""

import logging
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from games.accounts import mailboxes
from games.clubs import dealing, joining, results, status
from games.clubs.reports import ReportMail
from games.models import (
    Club,
    Deal,
    Game,
    Kind,
    Member,
    Outbound,
    Pause,
    Player,
    Round,
    Seat,
    Silence,
    Witness,
)
from games.models.club import moment
from games.models.transactions import atomic_without_fsync
from games.outbound import backlog, outbox
from games.text.addresses import COMPUTER
from games.wording import Message, Refused
from games.wording.clubs import ClubNews, ClubRefusal

log = logging.getLogger(__name__)

REPORTS_AT_ONCE = 25
TIME_FOR_A_SWEEP = 0.3  # seconds, after which no new step is begun, so that moves need not wait
AFTER_A_FAULT = timedelta(hours=1)


def start(club: Club) -> Message:
    """For the organiser, who has locked the club. It also ends a pause."""
    assert club.organiser is not None
    latest = club.latest_round()
    if latest and (latest := _settle(club, latest.pk)).closed_at is None:
        if club.next_deal_at:
            closes = moment(latest.deadline, club.organiser)
            raise Refused(ClubRefusal.ROUND_IS_OPEN(number=latest.number, moment=closes))
        club.next_deal_at = latest.deadline
        club.save(update_fields=["next_deal_at"])
        return Message.of(ClubNews.RESUMED, club=club).plus(status.next_deal(club, club.organiser))
    return dealing.deal(club)


def do_due_work() -> None:
    """A club's last round is closed and reported before its next is dealt."""
    until, now = time.monotonic() + TIME_FOR_A_SWEEP, timezone.now()
    rounds = Round.objects.filter(wake_at__lte=now).order_by("wake_at")
    clubs = Club.objects.filter(next_deal_at__lte=now).order_by("next_deal_at")
    guests = Member.objects.filter(invite_at__lte=now).order_by("invite_at")
    while time.monotonic() < until:
        if one := rounds.values_list("club", "id").first():
            _step(one[0], lambda club: _settle(club, one[1]), rounds.filter(pk=one[1]), "wake_at")
        elif number := clubs.values_list("id", flat=True).first():
            _step(number, _deal_if_due, clubs.filter(pk=number), "next_deal_at")
        elif number := guests.values_list("club", flat=True).first():
            _step(number, joining.send_invitations, guests.filter(club=number), "invite_at")
        else:
            return


def _step(
    club_id: int, work: Callable[[Club], object], due: QuerySet[Round | Club | Member], timer: str
) -> None:
    """Work that fails is put off, so that it holds up no other club."""
    try:
        with atomic_without_fsync():
            club = Club.lock(club_id)
            if due.exists():  # another worker may have done it
                work(club)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        log.exception("The work of club %s failed, and will be tried again", club_id)
        due.update(**{timer: timezone.now() + AFTER_A_FAULT})


def _can_be_reached(club: Club) -> bool:
    """No deadline passes, and no round is dealt, while the club's mail cannot go or be read."""
    practising = club.organiser.practice if club.organiser else None
    apart = practising is not None and practising != settings.DUET_PRACTICE
    return not apart and Pause.current() is None and backlog.is_read(writers=_people(club))


def _people(club: Club) -> list[Player]:
    return [member.player for member in club.members.present().select_related("player")]


def _deal_if_due(club: Club) -> None:
    if club.rounds.filter(closed_at=None).exists() or not _can_be_reached(club):
        club.next_deal_at = timezone.now() + settings.DUET_SWEEP
        club.save(update_fields=["next_deal_at"])
    elif (news := dealing.deal(club)).alert and club.organiser:
        outbox.queue(Kind.NOTICE, club.organiser, news, club=club)


def _settle(club: Club, round_id: int) -> Round:
    """Closes the round if its time has come, and queues some of the reports that are owed."""
    current, now = Round.objects.select_for_update(no_key=True).get(pk=round_id), timezone.now()
    current.club = club
    if current.closed_at is None:
        playing = current.games.filter(state__in=Game.RUNNING).exists()
        if playing and now >= current.deadline:
            _give_time_back(current)
        if playing and (now < current.deadline or not _can_be_reached(club)):
            current.wake_at = max(current.deadline, now + settings.DUET_SWEEP)
            current.save(update_fields=["wake_at"])
            return current
        close(current)
    current.wake_at = now if _queue_reports(current) else None
    current.save(update_fields=["wake_at"])
    return current


def _give_time_back(current: Round) -> None:
    """If we were slow to send the deal, its last reader still gets half a round to play it."""
    club, now = current.club, timezone.now()
    first = Outbound.objects.filter(
        game__round=current,
        kind=Kind.TURN,
        due_at__lte=current.dealt_at + dealing.LONGEST_MAILING,
        player__digest=False,
    )
    told = now if first.unwritten().exists() else first.aggregate(at=Max("sent_at"))["at"]
    if told and told + club.round_length / 2 > now:
        current.deadline = told + club.round_length / 2
        current.save(update_fields=["deadline"])
        club.next_deal_at = club.next_deal_at and current.deadline
        club.save(update_fields=["next_deal_at"])


def close(current: Round) -> None:
    """Ranks the tables that have finished. The others play on."""
    finished = current.games.exclude(state__in=Game.RUNNING)
    rank(list(Game.load_all(list(finished.values_list("id", flat=True))).values()))
    current.closed_at = timezone.now()
    current.save(update_fields=["closed_at"])


def rank(games: list[Game]) -> None:
    percents = results.percents([game.duet.position for game in games])
    for percent in set(percents):
        tied = [game.pk for game, own in zip(games, percents, strict=True) if own == percent]
        Game.objects.filter(pk__in=tied).update(percent=percent)


def _queue_reports(closed: Round) -> bool:
    """Whether more are owed. Each reader is recorded, since they may then take no seat."""
    Deal.lock(closed.deal_id)
    owed = owed_the_report(closed)
    if readers := owed[:REPORTS_AT_ONCE]:
        Witness.objects.bulk_create(Witness(deal=closed.deal, player=one) for one in readers)
        mail, club = ReportMail(closed), closed.club
        outbox.queue_all(
            outbox.draft(Kind.REPORT, x, mail.for_reader(x), club=club) for x in readers
        )
    return len(owed) > REPORTS_AT_ONCE


def owed_the_report(closed: Round) -> list[Player]:
    """The members, and substitutes from outside, but no mailbox whose own game is running."""
    members = closed.club.members
    seated = Seat.objects.filter(game__round=closed).values("player")
    gone = members.filter(left_at__gte=closed.dealt_at).values("player")
    there = members.present().filter(joined_at__lte=closed.closed_at).values("player")
    people = Player.objects.filter(Q(pk__in=seated) | Q(pk__in=there)).exclude(pk__in=gone)
    people = people.exclude(Q(email=COMPUTER) | Q(silence=Silence.DELETED))
    untold = people.exclude(pk__in=closed.deal.witnesses.values("player")).order_by("id")
    return mailboxes.not_playing(closed.deal, list(untold))


def correct_future_times(ahead: timedelta) -> None:
    """A round that was dealt while the clock was fast keeps its length, and begins now."""
    now = timezone.now()
    for early in Round.objects.filter(wake_at__gt=now + ahead, dealt_at__gt=now + ahead):
        deadline = now + (early.deadline - early.dealt_at)
        Round.objects.filter(pk=early.pk).update(dealt_at=now, deadline=deadline, wake_at=now)
        Club.objects.filter(pk=early.club_id).exclude(next_deal_at=None).update(
            next_deal_at=deadline
        )
    too_late = now + ahead + AFTER_A_FAULT
    Round.objects.filter(wake_at__gt=too_late, closed_at__isnull=False).update(wake_at=now)
    Member.objects.filter(invite_at__gt=too_late).update(invite_at=now)
