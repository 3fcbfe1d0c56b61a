"""Deals a club's round: who plays, with whom, and on which board."""

from collections import defaultdict
from datetime import timedelta
from secrets import SystemRandom

from django.db.models import Q
from django.utils import timezone

from games.accounts import mailboxes
from games.clubs import pairing, status
from games.clubs.joining import MOST_MEMBERS
from games.models import (
    Club,
    Deal,
    Game,
    Inbound,
    Kind,
    Member,
    Move,
    Outbound,
    Outcome,
    Player,
    Round,
    Seat,
)
from games.outbound import outbox, reminders
from games.play import new_tables
from games.rules import Key, Side
from games.text.addresses import COMPUTER
from games.wording import Message
from games.wording.clubs import ClubNews
from games.words.packs import OWN, RECENT_BOARDS, fresh_board, shipped

ROUNDS_REMEMBERED = 100  # when partners are chosen
SILENT_ROUNDS = 2
MAILS_A_SECOND = 20  # of a deal, so that other games' mail does not queue behind them all
LONGEST_MAILING = timedelta(seconds=MOST_MEMBERS / MAILS_A_SECOND)


def deal(club: Club) -> Message:
    """The club is locked, and has no open round. With too few players, it is paused instead."""
    present = list(club.members.present().select_related("player"))
    _sit_out(club, _silent(club, present), ClubNews.WAS_SILENT)
    second = _second_in_a_mailbox(list(filter(status.can_play, present)))
    _sit_out(club, second, ClubNews.SHARES_A_MAILBOX)
    playing = list(filter(status.can_play, present))
    current = _new_round(club) if playing[1:] else None
    club.next_deal_at = current.deadline if current else None
    club.save(update_fields=["next_deal_at"])
    if current is None:
        return Message.of(ClubNews.TOO_FEW, club=club, count=len(playing))._replace(alert=True)
    people = {member.player_id: member.player for member in playing}
    seatings = [
        {side: [people[one] for one in group] for side, group in zip(Side, table, strict=True)}
        for table in pairing.tables(list(people), _couples(playing), _past_rounds(club))
    ]
    terms = {"turns": club.turns, "mistakes": club.mistakes, "house_rules": club.house_rules}
    tables = [(Game(deal=current.deal, round=current, **terms), one) for one in seatings]
    seats = enumerate(new_tables.store(tables))
    outbox.queue_all(mail for at, seat in seats for mail in _first_mail(current, seat, at))
    assert club.organiser is not None
    news = Message.of(ClubNews.DEALT, round=current.title, count=len(tables))
    return news.plus(status.closes(current, club.organiser))


def _new_round(club: Club) -> Round:
    recent = club.rounds.order_by("-number").values_list("deal__words", flat=True)[:RECENT_BOARDS]
    pack = club.own_words if club.pack == OWN else shipped(club.pack, club.language)
    board = Deal.unsaved(
        fresh_board(pack, list(recent)), Key.shuffled(SystemRandom()), club.language
    )
    board.save()
    latest, now = club.latest_round(), timezone.now()
    season = latest.season if latest else 1
    return club.rounds.create(
        deal=board,
        number=latest.number + 1 if latest else 1,
        season=season + (club.rounds.filter(season=season).count() >= club.season_length),
        dealt_at=now,
        deadline=now + club.round_length,
        wake_at=now + club.round_length,
    )


def _first_mail(current: Round, seat: Seat, place: int) -> list[Outbound]:
    due = current.dealt_at + timedelta(seconds=place // MAILS_A_SECOND)
    turn = outbox.draft(Kind.TURN, seat.player, game=seat.game, due=due)
    return [turn, *reminders.drafts(seat.game, seat.player)]


def _sit_out(club: Club, members: list[Member], why: ClubNews) -> None:
    for member in members:
        member.sits_out = True
    Member.objects.bulk_update(members, ["sits_out"])
    news = Message.of(why, club=club)
    outbox.queue_all(outbox.draft(Kind.NOTICE, one.player, news, club=club) for one in members)


def _second_in_a_mailbox(members: list[Member]) -> list[Member]:
    """Two members may have come to share one since they joined. The longer-standing plays."""
    inboxes = mailboxes.inboxes_of([member.player for member in members])
    taken: set[str] = set()
    second = []
    for member in members:
        if taken.isdisjoint(inboxes[member.player_id]):
            taken |= inboxes[member.player_id]
        else:
            second.append(member)
    return second


def _couples(playing: list[Member]) -> list[tuple[int, int]]:
    wishes = {member.player_id: member.stays_with_id for member in playing}
    return [(a, b) for a, b in wishes.items() if b and a < b and wishes.get(b) == a]


def _past_rounds(club: Club) -> pairing.PastRounds:
    recent = list(club.rounds.order_by("-number").values_list("id", flat=True)[:ROUNDS_REMEMBERED])
    seats = Seat.objects.filter(game__round__in=recent).exclude(player__email=COMPUTER)
    rounds: dict[int, dict[int, dict[str, list[int]]]] = defaultdict(dict)
    for number, game, side, player in seats.values_list("game__round", "game", "side", "player"):
        rounds[number].setdefault(game, {"a": [], "b": []})[side].append(player)
    return pairing.PastRounds(
        [[(tuple(x["a"]), tuple(x["b"])) for x in rounds[n].values()] for n in sorted(rounds)]
    )


def _silent(club: Club, present: list[Member]) -> list[Member]:
    """Those who had a seat in each of the last rounds, got our mail, and have shown no sign."""
    last = list(club.rounds.order_by("-number")[:SILENT_ROUNDS])
    if len(last) < SILENT_ROUNDS:
        return []
    since = last[-1].dealt_at
    silent = club.members.present().filter(sits_out=False, sat_in_at__lte=since)
    for one in last:
        silent = silent.filter(player__in=Seat.objects.filter(game__round=one).values("player"))
    movers = Move.objects.filter(game__round__in=last).exclude(player=None).values("player")
    silent = silent.exclude(Q(player__in=movers) | Q(player__last_login__gte=since))
    unheard = Player.objects.filter(pk__in=silent.values("player"))
    written = Inbound.objects.filter(replies_to__player__in=unheard, received_at__gte=since)
    writers = written.exclude(outcome__in=(Outcome.MACHINE, Outcome.BOUNCE))
    told = Outbound.objects.filter(player__in=unheard, sent_at__gte=since)
    found = set(told.values_list("player", flat=True))
    found -= set(writers.values_list("replies_to__player", flat=True))
    return [member for member in present if member.player_id in found]
