"""A player offers a seat on their own side to someone else."""

from games.accounts import companions, identity, players
from games.models import Game, Player, Proposal
from games.play import seats
from games.teams import invitations, proposals
from games.wording import Message, Notice, Refusal, Refused


def offer_seat(game: Game, player: Player, address: str, instead_of: str = "") -> Message:
    """The seat is their own, unless `instead_of` is a teammate's address."""
    side = game.require_scene(player).view.side
    leaving = players.read_address(instead_of) if instead_of else player.email
    seat = next((s for s in game.seated if s.side == side and s.player.email == leaving), None)
    if seat is None:
        raise Refused(Refusal.NOT_YOUR_SIDE())
    address = players.read_address(address)
    identity.refuse_our_own(address)
    newcomer = players.find_or_add(address)
    seats.check_substitute(game, newcomer, side)

    # Always by invitation: seeing this key bars them from the other side for good.
    proposal = Proposal.objects.create(starter=player, game=game)
    staying = [one for one in game.players(side) if one != seat.player]
    place = invitations.create(proposal, newcomer, side, staying, seat)
    companions.agree(player, [newcomer])
    proposals.refuse_repeat(place)
    invitations.send(place)
    return Message.of(Notice.SUBSTITUTE_INVITED, address=address)
