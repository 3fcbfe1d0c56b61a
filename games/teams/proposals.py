"""From a proved request to a game, by way of everyone's answers."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts import identity, mailboxes, players
from games.models import Game, Invitation, Kind, Outcome, Player, Proposal, Table, Team
from games.outbound import outbox
from games.outbound.answer import Answer
from games.play import seats
from games.rules import Side
from games.teams import invitations, lineups, requests, roster, starting
from games.teams.requests import Request
from games.teams.terms import Terms
from games.text import Phrase
from games.wording import Message, Notice, Refusal, Refused

INVITE_AGAIN_AFTER = timedelta(days=7)


@transaction.atomic
def propose(starter: Player, request: Request, *, answered: bool = True) -> Answer:
    """Invites those who need it. `answered` says that the starter is getting the answer by mail."""
    request = requests.check(starter.email, request)
    players.consent(starter)
    proposal = Proposal.objects.create(starter=starter, terms=request.terms._asdict())
    sides = {Side.A: request.teammates, Side.B: request.partners}
    guests = {side: list(map(players.find_or_add, sides[side])) for side in Side}
    mailboxes.check_lineup(guests | {Side.A: [starter, *guests[Side.A]]})
    Invitation.objects.create(proposal=proposal, player=starter, side=Side.A, accepted=True)
    places = [(side, guest) for side in Side for guest in guests[side]]
    invited = []
    for side, guest in places:
        place = Invitation.objects.create(proposal=proposal, player=guest, side=side)
        if needs_no_invitation(starter, guest):
            invitations.settle(place, accepted=True)
        else:
            refuse_repeat(place)
            invitations.send(place)
            invited.append(guest.email)

    sent = Notice.INVITED(addresses=invited) if invited else None
    if started := _start_if_ready(proposal, starter if answered else None):
        return started._replace(message=started.message.plus(sent))
    return Answer(Message.of(Notice.INVITATION_SENT).plus(sent, Notice.BOARD_TO_FOLLOW()))


@transaction.atomic
def invite_to_team(team: Team, starter: Player, address: str, *, across: bool) -> Message:
    """Their yes puts them in the lineup, and in the team's latest game if that is running."""
    if not requests.may_start(starter.email):
        raise Refused(Refusal.NOT_A_STARTER())
    address = players.read_address(address)
    identity.refuse_our_own(address)
    guest, lineup = players.find_or_add(address), lineups.for_a_game_of(team, starter)
    if team.players.contains(guest):
        raise Refused(Refusal.ALREADY_ON_TEAM(address=address))
    proposal = Proposal.objects.create(starter=starter, game=team.games.latest("id"))
    place = Invitation.objects.create(
        proposal=proposal, player=guest, side=Side.B if across else Side.A
    )
    lineups.with_newcomer(team, guest, _side_for(place, _starters_side(starter, team, lineup)))
    refuse_repeat(place)
    invitations.send(place)
    return Message.of(Notice.INVITATION_SENT).plus(Notice.INVITED(addresses=address))


def needs_no_invitation(starter: Player, guest: Player) -> bool:
    return guest.is_computer or (not guest.silence and roster.are_teammates(starter, guest))


def refuse_repeat(place: Invitation) -> None:
    unanswered = Invitation.objects.open().filter(
        proposal__starter=place.proposal.starter,
        player=place.player,
        created_at__gt=timezone.now() - INVITE_AGAIN_AFTER,
    )
    if unanswered.exclude(pk=place.pk).exists():
        raise Refused(Refusal.ALREADY_INVITED(address=place.player.email))


@transaction.atomic
def accept(invitation: Invitation, *, by_mail: bool = True) -> Answer:
    """Raises Refused if the guest cannot be seated. By mail, the answer shows them the game."""
    proposal, guest = _lock(invitation), invitation.player
    if why := invitation.lapse:
        raise Refused(why)
    players.consent(guest)
    invitations.settle(invitation, accepted=True)
    if proposal.game is None:
        started = _start_if_ready(proposal, guest if by_mail else None)
        return started or Answer(Message.of(Notice.YOU_ARE_IN))
    if invitation.replaces is None:
        return _join_late(invitation, proposal.game, by_mail)
    table = Table.lock(proposal.game.pk)
    seats.substitute(table, invitation.replaces.player, guest, answered=by_mail)
    return Answer(Message.of(Notice.WELCOME), game=table.game)


@transaction.atomic
def accept_or_close(invitation: Invitation, *, by_mail: bool = True) -> Answer:
    """If the guest cannot be seated, they and the starter are told why, and it is closed."""
    _require_unanswered(invitation)
    try:
        return accept(invitation, by_mail=by_mail)
    except Refused as refusal:
        why = refusal.phrase
    invitation.refresh_from_db()
    if not invitation.lapse:
        news = Message.of(Notice.NOT_SEATED_AFTER_YES, address=invitation.player.email, reason=why)
        close(invitation, news)
    return lapsed(why)


def lapsed(why: Phrase) -> Answer:
    message = Message(Notice.INVITATION_LAPSED(), (why,), alert=True)
    return Answer(message, outcome=Outcome.REFUSED, detail=why)


def _join_late(invitation: Invitation, first: Game, by_mail: bool) -> Answer:
    """Into the lineup, and into whatever the team has begun since `first` and is still playing."""
    guest, team = invitation.player, first.team
    later = team.games.filter(pk__gte=first.pk, state__in=Game.RUNNING)
    tables = list(Table.load_all(list(later.values_list("id", flat=True)), lock=True).values())
    roster.lock(team)
    starter = invitation.proposal.starter
    usual = _starters_side(starter, team, team.lineup())
    lineup = lineups.with_newcomer(team, guest, _side_for(invitation, usual))
    lineups.store({team: lineup})
    team.players.add(guest)
    places = []
    for table in tables:
        seat = table.seat_of(starter)  # even one that they have left
        side = _side_for(invitation, Side(seat.side) if seat else usual)
        if not (table.computer and table.computer.side == side):
            places.append((table, side))
    for table, side in places:
        seats.join(table, guest, side, answered=by_mail and table is places[-1][0])
    if places:
        return Answer(Message.of(Notice.WELCOME), game=places[-1][0].game)
    news = Message.of(Notice.HAS_JOINED, name=guest, team=team, lineup=lineups.describe(lineup))
    lineups.tell(set(lineups.everyone(lineup)) - {guest}, news)
    return Answer(Message.of(Notice.ON_THE_TEAM, team=team))


def _starters_side(starter: Player, team: Team, lineup: roster.Lineup) -> Side:
    """In the lineup, or else in their latest game."""
    if side := lineups.side_of(lineup, starter):
        return side
    latest = starter.seats.filter(game__team=team).order_by("game_id").last()
    return Side(latest.side) if latest else Side.A


def _side_for(invitation: Invitation, starters: Side) -> Side:
    """Beside the starter or across from them."""
    return starters if invitation.side == Side.A else starters.other


@transaction.atomic
def decline(invitation: Invitation) -> Message:
    _require_unanswered(invitation)
    guest, starter = invitation.player, invitation.proposal.starter
    if why := invitation.lapse:
        close(invitation, None)
        return lapsed(why).message
    close(invitation, Message.of(Notice.HAS_DECLINED, address=guest.email))
    return Message.of(Notice.DECLINED, starter=invitations.known_as(starter))


@transaction.atomic
def cancel(invitation: Invitation) -> Message:
    """By its starter. Someone who has never said yes is not sent a second unasked mail."""
    _require_unanswered(invitation)
    invitations.withdraw(invitation, telling=invitation.player.consented and not invitation.lapse)
    _go_on_without(invitation)
    return Message.of(Notice.INVITATION_CANCELLED, address=invitation.player.email)


def close(invitation: Invitation, news: Message | None) -> None:
    """For a guest who is not coming. `news` is for the starter."""
    _lock(invitation)
    invitations.settle(invitation, accepted=False)
    if news:
        outbox.queue(Kind.NOTICE, invitation.proposal.starter, news)
    _go_on_without(invitation)


def close_if_unanswered(invitation: Invitation, news: Message) -> None:
    with suppress(Refused):
        _require_unanswered(invitation)
        close(invitation, news)


def call_off(proposal: Proposal) -> None:
    """Withdraws what is unanswered, and tells those who wait for a game that has not begun."""
    places = proposal.invitations.exclude(accepted=False).exclude(player=proposal.starter)
    for place in places.filter(accepted=None) if proposal.game_id else places:
        invitations.withdraw(place, telling=not place.lapse)


def _go_on_without(invitation: Invitation) -> None:
    proposal = _lock(invitation)
    if proposal.game is None:
        if not proposal.invitations.filter(side=Side.B).exclude(accepted=False).exists():
            call_off(proposal)
    else:
        roster.go_on_without(proposal.game.team, invitation)


def _lock(invitation: Invitation) -> Proposal:
    """Answers to one proposal take turns."""
    return Proposal.objects.select_for_update(no_key=True).get(pk=invitation.proposal_id)


def _require_unanswered(invitation: Invitation) -> None:
    _lock(invitation)
    invitation.refresh_from_db(fields=["accepted", "withdrawn"])
    if invitation.accepted is not None:
        raise Refused(invitation.lapse or Refusal.INVITATION_SETTLED())


@transaction.atomic
def refuse_all(player: Player) -> Message:
    player.refuses_invitations = True
    player.save(update_fields=["refuses_invitations"])
    while invitation := player.invitations.filter(accepted=None).first():
        decline(invitation)
    return Message.of(Notice.NO_MORE_INVITATIONS)


def _start_if_ready(proposal: Proposal, answered: Player | None) -> Answer | None:
    places = list(proposal.invitations.exclude(accepted=False).select_related("player"))
    lineup = {side: [p.player for p in places if p.accepted and p.side == side] for side in Side}
    if not all(lineup.values()):
        return None
    (current,) = roster.current_maps([[place.player for place in places]]).values()
    started = starting.start(current.team, lineup, Terms.from_json(proposal.terms), answered)
    proposal.game = started.game
    proposal.save(update_fields=["game"])
    return started
