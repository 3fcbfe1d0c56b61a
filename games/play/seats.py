"""Joining a running game, alone or in somebody's place."""

from django.utils import timezone

from games.accounts import mailboxes
from games.languages import ENGLISH
from games.models import Invitation, Kind, LineupPlace, Player, Seat, Table
from games.outbound import outbox
from games.play import computer, notify
from games.rules import Side
from games.wording import Message, Notice, Refusal, Refused

MOST_ON_A_SIDE = 4


def check_substitute(table: Table, newcomer: Player, side: Side) -> None:
    """Refuses anyone who has seen the other key, under any address that we know to be theirs."""
    if table.game.over:
        raise Refused(Refusal.ALREADY_OVER())
    mailboxes.check_newcomer(table, newcomer, side)
    if newcomer.is_computer:
        if table.game.language != ENGLISH:
            raise Refused(Refusal.COMPUTER_CANNOT_STAND_IN())
        computer.check_words(table.game.language, table.duet.position.visible)
    if table.scene_for(newcomer):
        raise Refused(Refusal.ALREADY_SEATED(address=newcomer.email))


def check_joining(table: Table, player: Player, side: Side) -> None:
    if (seat := table.seat_of(player)) and seat.side != side:
        raise Refused(Refusal.YOU_SAW_OTHER_KEY())
    mailboxes.check_newcomer(table, player, side)
    if any(one.is_computer for one in (player, *table.players(side))) and table.players(side):
        raise Refused(Refusal.COMPUTER_PLAYS_ALONE())
    if len(table.players(side)) >= MOST_ON_A_SIDE:
        raise Refused(Refusal.SIDE_FULL(most=MOST_ON_A_SIDE))


def join(table: Table, player: Player, side: Side, *, answered: bool = False) -> None:
    """The caller has had the yes of a player of that side, or the operator's word."""
    if player in table.players(side):
        return
    check_joining(table, player, side)
    seat = table.seat_of(player)
    if seat is None:
        seat = Seat(game=table.game, player=player, side=side)
        table.seats.append(seat)
    else:  # offers of the seat lapsed when they left it
        offers = Invitation.objects.filter(replaces=seat, accepted=None)
        offers.update(accepted=False, withdrawn=True)
    seat.left_at = None
    seat.save()
    if not player.is_computer:  # a team that it stands in for stays the people's
        table.game.team.players.add(player)
    outbox.queue_all(notify.arrival(table, seat, answered=answered))


def substitute(table: Table, leaver: Player, newcomer: Player, *, answered: bool = False) -> None:
    """The newcomer takes the leaver's place in the team's lineup too.

    `answered` says that the newcomer is getting the position as an answer.
    """
    seat = table.seat_of(leaver)
    if seat is None or seat.left_at:
        raise Refused(Refusal.NOT_SEATED(address=leaver.email))
    check_substitute(table, newcomer, Side(seat.side))
    news = Message.of(Notice.TAKES_OVER, newcomer=newcomer, leaver=leaver, game=table.game.title)
    outbox.queue_all(
        outbox.draft(Kind.NOTICE, s.player, news, game=table.game) for s in table.seated
    )
    leave(seat)
    join(table, newcomer, Side(seat.side), answered=answered)
    lineup = LineupPlace.objects.filter(team=table.game.team_id)
    if not (newcomer.is_computer or lineup.filter(player=newcomer).exists()):
        lineup.filter(player=leaver).update(player=newcomer)


def leave(seat: Seat) -> None:
    seat.left_at = timezone.now()
    seat.save(update_fields=["left_at"])
