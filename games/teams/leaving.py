"""Deleting an account. The person goes; the games stay readable for their partners."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation

from games.accounts import mailboxes, signin
from games.clubs import members
from games.models import Game, Inbound, Kind, Outbound, Player, Question, Seat, Silence
from games.models.player import FORMER_NAME
from games.outbound import outbox
from games.play import moves, seats
from games.rules import Resign
from games.teams import proposals
from games.teams.traces import Traces
from games.wording import Message, Notice
from games.wording.clubs import ClubNews

GONE = "deleted.invalid"


@transaction.atomic
def delete_account(player: Player) -> None:
    began = timezone.now()
    # Their proposals stay, so that a late yes is told that its invitation has lapsed.
    for proposal in player.proposals.all():
        proposals.call_off(proposal)
    _leave_games(player)
    for address in (player.email, *player.aliases.values_list("email", flat=True)):
        mailboxes.give_up(player, address)
    with translation.override(player.effective_language):  # for what stands in for their name
        traces = Traces(player)
    player.places.all().delete()
    members.forget(player)
    for guest in (player, *traces.placeholders):
        _close_invitations(guest)
    _delete_own_rows(player)
    traces.erase()
    nobody = f"player{player.pk}@{GONE}"
    gone = {"name": FORMER_NAME, "silence": Silence.DELETED, "practice": player.practice}
    Player(pk=player.pk, email=nobody, **gone).save()
    _tell_teammates(player, began)


def _tell_teammates(player: Player, before_debriefs: datetime) -> None:
    """The mail cannot say who has gone. It shows a game that goes on without them, if one does."""
    for team in player.teams.all():
        news = Message.of(Notice.TEAMMATE_HAS_LEFT, team=team)
        going_on = team.games.filter(state__in=Game.RUNNING, seats__player=player)
        seated = Seat.objects.filter(game__in=going_on, left_at=None).select_related("game")
        games = {seat.player_id: seat.game for seat in seated}
        outbox.queue_all(
            outbox.draft(Kind.NOTICE, other, news, game=games.get(other.pk), due=before_debriefs)
            for other in team.players.exclude(silence=Silence.DELETED)
        )


def _leave_games(player: Player) -> None:
    for seat in player.seats.filter(left_at=None, game__state__in=Game.RUNNING).order_by("game_id"):
        game = Game.lock(seat.game_id)
        if game.require_scene(player).has_teammates:
            seats.leave(seat)
            if game.round_id:  # a team is told as a whole
                news = Message.saying(ClubNews.TABLE_HAS_LOST_ONE())
                outbox.queue_all(
                    outbox.draft(Kind.NOTICE, x, news, game=game) for x in game.others(player)
                )
        elif not game.over:
            moves.submit(game, player, [Resign()], seen=game.move_count, confirmed=True)


def _close_invitations(player: Player) -> None:
    awaited = player.invitations.open() | player.invitations.filter(
        accepted=True, proposal__game=None
    )
    for invitation in awaited.exclude(proposal__starter=player):
        day = invitation.proposal.starter.local(invitation.created_at).date()
        proposals.close(invitation, Message.of(Notice.GUEST_HAS_LEFT, day=day))
    Outbound.objects.unwritten().filter(question__invitation__player=player).delete()
    player.invitations.all().delete()


def _delete_own_rows(player: Player) -> None:
    Inbound.objects.filter(Q(replies_to__player=player) | Q(sender=player.email)).update(
        raw=None, sender="", token="", detail="", replies_to=None, wake_at=None
    )
    Question.objects.filter(pk__in=player.mail.values("question"), invitation=None).delete()
    signin.revoke_links(player)
    for rows in (player.mail, player.aliases, player.earlier_details, player.receipts, player.talk):
        rows.all().delete()
    player.talk_read.clear()
    player.companions.clear()
