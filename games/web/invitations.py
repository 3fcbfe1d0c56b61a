"""The invitations on the home page and a team's, and the forms that answer and cancel them."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts import players
from games.models import Invitation, Player, Proposal, Team
from games.rules import Side
from games.teams import invitations, proposals
from games.teams.terms import Terms
from games.web.forms import ActionForm, NumberField, redirect_with
from games.wording import Message

MOST_SHOWN = 50
# Each as it was sent, as it is received, and as it was received before it lapsed.
_TO_A_SEAT = (
    gettext_lazy("You invited <b>{who}</b> to take over a seat in {what}."),
    gettext_lazy("<b>{who}</b> invites you to take over a seat in {what}."),
    gettext_lazy("<b>{who}</b> invited you to take over a seat in {what}."),
)
_TO_A_TEAM = (
    gettext_lazy("You invited <b>{who}</b> to join the team {what}."),
    gettext_lazy("<b>{who}</b> invites you to join the team {what}."),
    gettext_lazy("<b>{who}</b> invited you to join the team {what}."),
)
_TO_A_GAME = (
    gettext_lazy("You invited <b>{who}</b> to play {what}."),
    gettext_lazy("<b>{who}</b> invites you to play {what}."),
    gettext_lazy("<b>{who}</b> invited you to play {what}."),
)


class InvitationRow(NamedTuple):
    number: int
    received: bool
    sentence: str
    lapse: str
    side: str


def unanswered(player: Player) -> list[InvitationRow]:
    """Those that the player has had, and then those that they have sent."""
    theirs = Q(player=player) | Q(proposal__in=player.proposals.values("pk"))
    related = ("player", "proposal__starter", "proposal__game__team", "replaces__game")
    found = Invitation.objects.filter(theirs, accepted=None).select_related(*related)
    rows = [_row(invitation, player) for invitation in found.order_by("-id")[:MOST_SHOWN]]
    return sorted(rows, key=lambda row: not row.received)


def _row(invitation: Invitation, reader: Player) -> InvitationRow:
    proposal, received = invitation.proposal, invitation.player_id == reader.pk
    if invitation.replaces:
        wordings, what = _TO_A_SEAT, str(invitation.replaces.game.title)
    elif proposal.game:
        wordings, what = _TO_A_TEAM, str(proposal.game.team)
    else:
        wordings, what = _TO_A_GAME, str(Terms.from_json(proposal.terms))
    who = players.known_as(proposal.starter) if received else invitation.address
    sent, standing, lapsed = wordings
    lapse = invitation.lapse or ""
    wording = (lapsed if lapse else standing) if received else sent
    sentence = format_html(str(wording), who=who, what=what)
    return InvitationRow(invitation.pk, received, sentence, lapse, _side(invitation, received))


def _side(invitation: Invitation, received: bool) -> str:
    if received:
        return invitations.side_of(invitation) or _("You would have a side to yourself.")
    across = _is_across(invitation)
    return _("They would sit across from you.") if across else _("They would sit on your side.")


def _is_across(invitation: Invitation) -> bool:
    """From its starter."""
    return invitation.side != Side.A and not invitation.replaces_id


def to_team(team: Team) -> list[str]:
    """A sentence for each open invitation to the team or to one of its games."""
    begun = Proposal.objects.filter(game__team=team).values("pk")
    ours = begun.union(Proposal.objects.filter(team=team).values("pk"))
    found = Invitation.objects.open().filter(proposal__in=ours).select_related("proposal__starter")
    across = _("%(name)s has invited %(guest)s to the other side, and has had no answer yet.")
    beside = _("%(name)s has invited %(guest)s to their own side, and has had no answer yet.")
    return [
        (across if _is_across(one) else beside)
        % {"name": one.proposal.starter, "guest": one.address}
        for one in found.order_by("proposal_id")[:MOST_SHOWN]
    ]


class InvitationForm(ActionForm[None]):
    invitation = NumberField(required=False)

    def among(self, allowed: QuerySet[Invitation]) -> Invitation:
        found = allowed.filter(pk=self.cleaned_data["invitation"] or 0).first()
        if found is None:
            raise Http404
        return found


class AcceptForm(InvitationForm):
    def save(self) -> HttpResponse:
        answer = proposals.accept_or_close(self.among(self.player.invitations.all()), by_mail=False)
        url = reverse("game", args=[answer.game.code]) if answer.game else self.request.path
        return redirect_with(self.request, url, answer.message)


class DeclineForm(InvitationForm):
    def save(self) -> Message:
        return proposals.decline(self.among(self.player.invitations.all()))


class CancelForm(InvitationForm):
    def save(self) -> Message:
        sent = Invitation.objects.filter(proposal__starter=self.player)
        return proposals.cancel(self.among(sent))


INVITATION_FORMS: dict[str, type[ActionForm[None]]] = {
    "accept": AcceptForm,
    "decline": DeclineForm,
    "cancel": CancelForm,
}
