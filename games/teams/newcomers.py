"""Joining a team whose game has begun. A side lets a newcomer in before they get its key."""

from games.accounts import companions, players
from games.models import Game, Invitation, Kind, Player, Question, Team
from games.models.question import SeatNewcomer
from games.outbound import outbox
from games.outbound.outbox import Answer
from games.play import seats
from games.rules import Side
from games.teams import lineups, roster
from games.wording import Ask, Message, Notice, Refusal, Refused


def not_shown(invitation: Invitation, first: Game) -> list[Player]:
    """Those on a side that the guest would join, if the invitation named none of them."""
    sides = (game.players(side) for game, side in _places(invitation, first))
    guest = invitation.player
    return [one for side in sides if companions.not_agreed_to(guest, side) == side for one in side]


def join(invitation: Invitation, first: Game, by_mail: bool) -> Answer:
    """Into the lineup, and into whatever the team has begun since `first` and is still playing."""
    guest, team, starter = invitation.player, first.require_team(), invitation.proposal.starter
    places = _places(invitation, first)
    usual = starters_side(starter, team, team.lineup())
    lineup = lineups.with_newcomer(team, guest, _side_for(invitation, usual))
    lineups.store({team: lineup})
    team.players.add(guest)

    welcome, waits, told = [], [], {guest}
    for game, side in places:
        sitting = game.players(side)
        if guest in sitting or any(_has_said_yes(one, invitation) for one in sitting):
            welcome.append((game, side))
        else:
            _ask_side(game, side, guest, starter)
            waits.append(Notice.SIDE_IS_ASKED(names=sitting, game=game.title))
            told |= set(sitting)
    for game, side in welcome:
        told |= set(game.others(guest))
        _seat(game, guest, side, answered=by_mail and game is welcome[-1][0])
    news = Message.of(Notice.HAS_JOINED, name=guest, team=team, lineup=lineups.describe(lineup))
    roster.tell(set(lineups.everyone(lineup)) - told, news)
    if welcome:
        return Answer(Message.of(Notice.WELCOME).plus(*waits), game=welcome[-1][0])
    return Answer(Message.of(Notice.ON_THE_TEAM, team=team).plus(*waits))


def _places(invitation: Invitation, first: Game) -> list[tuple[Game, Side]]:
    """The guest's side in each of those games, which are locked. The computer plays alone."""
    team, starter = first.require_team(), invitation.proposal.starter
    later = team.games.filter(pk__gte=first.pk, state__in=Game.RUNNING)
    games = Game.load_all(list(later.values_list("id", flat=True)), lock=True).values()
    roster.lock(team)
    usual, places = starters_side(starter, team, team.lineup()), []
    for game in games:
        seat = game.seat_of(starter)  # even one that they have left
        side = _side_for(invitation, Side(seat.side) if seat else usual)
        if not (game.computer and game.computer.side == side):
            places.append((game, side))
    return places


def _has_said_yes(player: Player, invitation: Invitation) -> bool:
    """To this guest, in this proposal. A yes for other games opens no running one."""
    proposal = invitation.proposal
    invited_them = player == proposal.starter and invitation.side == Side.A
    beside_them = proposal.invitations.filter(player=player, side=invitation.side, accepted=True)
    agreed = not companions.not_agreed_to(player, [invitation.player])
    return agreed and (invited_them or beside_them.exists())


def starters_side(starter: Player, team: Team, lineup: roster.Lineup) -> Side:
    """In the lineup, or else in their latest game."""
    if side := lineups.side_of(lineup, starter):
        return side
    latest = starter.seats.filter(game__team=team).order_by("game_id").last()
    return Side(latest.side) if latest else Side.A


def _side_for(invitation: Invitation, starters: Side) -> Side:
    """Beside the starter or across from them."""
    return starters if invitation.side == Side.A else starters.other


def let_in(game: Game, player: Player, asked: SeatNewcomer) -> Message:
    newcomer, side = _asked_about(game, player, asked)
    companions.agree(player, [newcomer])
    if game.over:
        return Message.of(Notice.AGREED_FOR_LATER, name=newcomer)
    _seat(game, newcomer, side, besides=player)
    return _arrival(game, newcomer, side)


def keep_out(game: Game, player: Player, asked: SeatNewcomer) -> Message:
    """The newcomer stays on the team, and loses their place on that side of its lineup."""
    newcomer, _ = _asked_about(game, player, asked)
    team = game.require_team()
    roster.lock(team)
    lineup = team.lineup()
    if (side := lineups.side_of(lineup, newcomer)) and player in lineup[side]:
        lineup[side].remove(newcomer)
        lineups.store({team: lineup})
    now = lineups.describe(lineup)
    news = Message.of(Notice.KEPT_OUT, name=player, newcomer=newcomer, lineup=now)
    roster.tell({newcomer, *game.others(player)}, news)
    return news


def _ask_side(game: Game, side: Side, newcomer: Player, starter: Player) -> None:
    seats.check_joining(game, newcomer, side)
    lines = Ask.NEWCOMER.phrases(newcomer=players.known_as(newcomer))
    question = Question.ask(SeatNewcomer(side, newcomer.pk), lines)
    news = Message.of(Notice.WANTS_TO_JOIN, newcomer=newcomer, starter=starter)
    outbox.queue_all(
        outbox.draft(Kind.NOTICE, one, news, game=game, question=question)
        for one in game.players(side)
    )


def _asked_about(game: Game, player: Player, asked: SeatNewcomer) -> tuple[Player, Side]:
    newcomer = Player.objects.get(pk=asked.newcomer)
    side = Side(asked.side)
    if player not in game.players(side) or not newcomer.is_active:
        raise Refused(Refusal.SEATS_HAVE_CHANGED())
    return newcomer, side


def _seat(
    game: Game,
    newcomer: Player,
    side: Side,
    answered: bool = False,
    besides: Player | None = None,
) -> None:
    """Tells the others at the table, unless the newcomer has a seat there already."""
    others = [] if game.scene_for(newcomer) else game.others(newcomer)
    seats.join(game, newcomer, side, answered=answered)
    roster.tell((other for other in others if other != besides), _arrival(game, newcomer, side))


def _arrival(game: Game, newcomer: Player, side: Side) -> Message:
    beside = [one for one in game.players(side) if one != newcomer]
    return Message.of(Notice.TAKES_A_SEAT, name=newcomer, beside=beside, game=game.title)
