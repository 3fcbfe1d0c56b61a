"""Joining a running game, alone or in somebody's place."""

from django.utils import timezone

from games import partner
from games.accounts import mailboxes
from games.models import Game, Invitation, Kind, LineupPlace, Player, Seat
from games.outbound import outbox
from games.play import computer, notify
from games.rules import Side
from games.wording import Message, Notice, Refusal, Refused

MOST_ON_A_SIDE = 4


def check_substitute(game: Game, newcomer: Player, side: Side) -> None:
    """Refuses anyone who has seen the other key, under any address that we know to be theirs."""
    if game.over:
        raise Refused(Refusal.ALREADY_OVER())
    mailboxes.check_newcomer(game, newcomer, side)
    if newcomer.is_computer:
        if not partner.plays(game.language):
            raise Refused(Refusal.COMPUTER_CANNOT_STAND_IN())
        computer.check_words(game.language, game.duet.position.visible)
    if game.scene_for(newcomer):
        raise Refused(Refusal.ALREADY_SEATED(address=newcomer.email))


def check_joining(game: Game, player: Player, side: Side) -> None:
    if (seat := game.seat_of(player)) and seat.side != side:
        raise Refused(Refusal.YOU_SAW_OTHER_KEY())
    mailboxes.check_newcomer(game, player, side)
    if any(one.is_computer for one in (player, *game.players(side))) and game.players(side):
        raise Refused(Refusal.COMPUTER_PLAYS_ALONE())
    if len(game.players(side)) >= MOST_ON_A_SIDE:
        raise Refused(Refusal.SIDE_FULL(most=MOST_ON_A_SIDE))


def join(game: Game, player: Player, side: Side, *, answered: bool = False) -> None:
    """The caller has had the yes of a player of that side, or the operator's word."""
    if player in game.players(side):
        return
    check_joining(game, player, side)
    seat = game.seat_of(player)
    if seat is None:
        seat = Seat(game=game, player=player, side=side)
        game.all_seats.append(seat)
    else:  # offers of the seat lapsed when they left it
        offers = Invitation.objects.filter(replaces=seat, accepted=None)
        offers.update(accepted=False, withdrawn=True)
    seat.left_at = None
    seat.save()
    if game.team and not player.is_computer:  # a team that it stands in for stays the people's
        game.team.players.add(player)
    outbox.queue_all(notify.arrival(game, seat, answered=answered))


def substitute(game: Game, leaver: Player, newcomer: Player, *, answered: bool = False) -> None:
    """The newcomer takes the leaver's place in the team's lineup too.

    `answered` says that the newcomer is getting the position as an answer.
    """
    seat = game.seat_of(leaver)
    if seat is None or seat.left_at:
        raise Refused(Refusal.NOT_SEATED(address=leaver.email))
    check_substitute(game, newcomer, Side(seat.side))
    news = Message.of(Notice.TAKES_OVER, newcomer=newcomer, leaver=leaver, game=game.title)
    outbox.queue_all(outbox.draft(Kind.NOTICE, s.player, news, game=game) for s in game.seated)
    leave(seat)
    join(game, newcomer, Side(seat.side), answered=answered)
    lineup = LineupPlace.objects.filter(team=game.team_id)
    if game.team_id and not (newcomer.is_computer or lineup.filter(player=newcomer).exists()):
        lineup.filter(player=leaver).update(player=newcomer)


def leave(seat: Seat) -> None:
    seat.left_at = timezone.now()
    seat.save(update_fields=["left_at"])
