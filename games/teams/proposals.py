"""From a proved request to a game, by way of everyone's answers."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts import companions, identity, mailboxes, players
from games.models import Game, Invitation, Kind, Member, Outcome, Player, Proposal, Team
from games.outbound import outbox
from games.outbound.outbox import Answer
from games.play import seats
from games.rules import Side
from games.teams import invitations, lineups, newcomers, requests, roster, starting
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
    sides = {Side.A: (starter.email, *request.teammates), Side.B: request.partners}
    lineup = {side: list(map(players.find_or_add, sides[side])) for side in Side}
    return _ask_everyone(Proposal(starter=starter, terms=request.terms._asdict()), lineup, answered)


@transaction.atomic
def start_next(team: Team, starter: Player, terms: Terms, *, answered: bool = True) -> Answer:
    """For the team's lineup, of which the starter has been shown their own side.

    Anyone else whom it puts beside somebody new is asked first.
    """
    lineup = lineups.for_a_game_of(team, starter)
    own = newcomers.starters_side(starter, team, lineup)
    companions.agree(starter, companions.not_agreed_to(starter, lineup[own]))
    for overtaken in Proposal.objects.filter(team=team, game=None):
        call_off(overtaken)
    unsettled = (companions.not_agreed_to(one, side) for side in lineup.values() for one in side)
    if not (all(lineup.values()) and any(unsettled)):
        return starting.start(team, lineup, terms, starter if answered else None, starter)
    for unanswered in (
        Invitation.objects.open().filter(proposal__team=team).exclude(proposal__game=None)
    ):
        invitations.withdraw(unanswered, telling=False)
    proposal = Proposal(starter=starter, terms=terms._asdict(), team=team)
    return _ask_everyone(proposal, {Side.A: lineup[own], Side.B: lineup[own.other]}, answered)


def new_companions(starter: Player, lineup: roster.Lineup) -> Phrase | None:
    """What a starter is shown before `start_next`. It has addresses, as names can be taken."""
    side = next((group for group in lineup.values() if starter in group), [])
    new = companions.not_agreed_to(starter, side)
    return Notice.SHARING_A_SIDE(names=list(map(players.known_as, new))) if new else None


def _ask_everyone(proposal: Proposal, lineup: roster.Lineup, answered: bool) -> Answer:
    """The starter is on side a."""
    starter = proposal.starter
    mailboxes.check_lineup(lineup)
    companions.agree(starter, lineup[Side.A])
    proposal.save()
    places = [
        (invitations.create(proposal, guest, side, lineup[side]), lineup[side])
        for side in Side
        for guest in lineup[side]
    ]
    invited = []
    for place, side in places:
        if _needs_no_invitation(proposal, place.player, side):
            invitations.settle(place, accepted=True)
        else:
            refuse_repeat(place)
            invitations.send(place)
            invited.append(place.address)

    sent = Notice.INVITED(addresses=invited) if invited else None
    if started := _start_if_ready(proposal, starter if answered else None):
        return started._replace(message=started.message.plus(sent))
    return Answer(Message.of(Notice.INVITATION_SENT).plus(sent, Notice.BOARD_TO_FOLLOW()))


@transaction.atomic
def invite_to_team(team: Team, starter: Player, address: str, *, across: bool) -> Message:
    """Their yes puts them in the lineup, and in a running game once that side agrees."""
    if not requests.may_start(starter.email):
        raise Refused(Refusal.NOT_A_STARTER())
    address = players.read_address(address)
    identity.refuse_our_own(address)
    guest, lineup = players.find_or_add(address), lineups.for_a_game_of(team, starter)
    if team.players.contains(guest):
        raise Refused(Refusal.ALREADY_ON_TEAM(address=address))
    proposal = Proposal.objects.create(starter=starter, game=team.games.latest("id"))
    own = newcomers.starters_side(starter, team, lineup)
    side = own.other if across else own
    lineups.with_newcomer(team, guest, side)
    place = invitations.create(proposal, guest, Side.B if across else Side.A, lineup[side])
    if not across:
        companions.agree(starter, [guest])
    refuse_repeat(place)
    invitations.send(place)
    return Message.of(Notice.INVITATION_SENT).plus(Notice.INVITED(addresses=address))


def _needs_no_invitation(proposal: Proposal, guest: Player, side: list[Player]) -> bool:
    if guest == proposal.starter or guest.is_computer:
        return True
    known = proposal.team or (not guest.silence and roster.are_teammates(proposal.starter, guest))
    return bool(known) and not companions.not_agreed_to(guest, side)


def refuse_repeat(place: Invitation) -> None:
    unanswered = Invitation.objects.open().filter(
        proposal__starter=place.proposal.starter,
        player=place.player,
        created_at__gt=timezone.now() - INVITE_AGAIN_AFTER,
    )
    if unanswered.exclude(pk=place.pk).exists():
        raise Refused(Refusal.ALREADY_INVITED(address=place.address))


@transaction.atomic
def accept(invitation: Invitation, *, by_mail: bool = True) -> Answer:
    """Raises Refused if the guest cannot be seated. By mail, the answer shows them the game."""
    proposal, guest = _lock(invitation), invitation.player
    if why := invitation.lapse:
        raise Refused(why)
    players.consent(guest)
    companions.agree(guest, Player.objects.filter(pk__in=invitation.beside))
    joining = None if invitation.replaces_id else proposal.game
    if joining and (others := newcomers.not_shown(invitation, joining)):
        return invitations.ask_again(invitation, others)
    invitations.settle(invitation, accepted=True)
    if proposal.game is None:
        started = _start_if_ready(proposal, guest if by_mail else None)
        return started or Answer(Message.of(Notice.YOU_ARE_IN))
    if invitation.replaces is None:
        return newcomers.join(invitation, proposal.game, by_mail)
    game = Game.lock(proposal.game.pk)
    seats.substitute(game, invitation.replaces.player, guest, answered=by_mail)
    return Answer(Message.of(Notice.WELCOME), game=game)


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
        news = Message.of(Notice.NOT_SEATED_AFTER_YES, address=invitation.address, reason=why)
        close(invitation, news)
    return lapsed(why)


def lapsed(why: Phrase) -> Answer:
    message = Message(Notice.INVITATION_LAPSED(), (why,), alert=True)
    return Answer(message, outcome=Outcome.REFUSED, detail=why)


@transaction.atomic
def decline(invitation: Invitation) -> Message:
    _require_unanswered(invitation)
    starter = invitation.proposal.starter
    if why := invitation.lapse:
        close(invitation, None)
        return lapsed(why).message
    close(invitation, Message.of(Notice.HAS_DECLINED, address=invitation.address))
    return Message.of(Notice.DECLINED, starter=players.known_as(starter))


@transaction.atomic
def cancel(invitation: Invitation) -> Message:
    """By its starter. Someone who has never said yes is not sent a second unasked mail."""
    _require_unanswered(invitation)
    invitations.withdraw(invitation, telling=invitation.player.consented and not invitation.lapse)
    _go_on_without(invitation)
    return Message.of(Notice.INVITATION_CANCELLED, address=invitation.address)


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
    elif proposal.game.team:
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
    player.memberships.filter(state=Member.State.INVITED).update(
        state=Member.State.LEFT, invite_at=None
    )
    return Message.of(Notice.NO_MORE_INVITATIONS)


def _start_if_ready(proposal: Proposal, answered: Player | None) -> Answer | None:
    places = list(proposal.invitations.exclude(accepted=False).select_related("player"))
    lineup = {side: [p.player for p in places if p.accepted and p.side == side] for side in Side}
    if not all(lineup.values()):
        return None
    team, terms = proposal.team, Terms.from_json(proposal.terms)
    if team is None:
        (current,) = roster.current_maps([[place.player for place in places]]).values()
        team, awaited = current.team, [place.player for place in places if not place.accepted]
        lineups.adopt(team, lineup, proposal.starter, awaited)
    started = starting.start(team, lineup, terms, answered, proposal.starter)
    proposal.game = started.game
    proposal.save(update_fields=["game"])
    return started
