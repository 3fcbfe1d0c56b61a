"""The forms of a team's pages."""

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Player, Team
from games.partner import Style
from games.play import computer
from games.play.talk import LONGEST_TALK
from games.rules import Side
from games.teams import lineups, notes, proposals, roster
from games.web.forms import ActionForm, NumberField, TextField, redirect_with
from games.wording import Message, Refusal, Refused

_SIDES = [
    (Side.A, gettext_lazy("First side")),
    (Side.B, gettext_lazy("Second side")),
    ("", gettext_lazy("Sitting out")),
]
_STYLES = [
    (Style.CAREFUL, gettext_lazy("Carefully")),
    (Style.NORMAL, gettext_lazy("As usual")),
    (Style.BOLD, gettext_lazy("Boldly")),
]


class NoteForm(ActionForm[Team]):
    note = TextField(
        forms.Textarea, rows=2, maxlength=LONGEST_TALK, aria_describedby="note-hint", required=True
    )

    def save(self) -> Message:
        return notes.add(self.about, self.player, self.cleaned_data["note"])


class DeleteNoteForm(ActionForm[Team]):
    number = NumberField(required=False)

    def save(self) -> Message | HttpResponse:
        number = self.cleaned_data["number"]
        if not self.cleaned_data["confirmed"]:
            note = notes.to_delete(self.about, self.player, number)
            return self.ask(_("Delete this note?"), [note.text], _("Yes, delete it"))
        return notes.delete(self.about, self.player, number)


class LineupForm(ActionForm[Team]):
    """It has a field `side-ID` for each member."""

    lineup = TextField(forms.HiddenInput)  # as the page showed it

    def prepare(self) -> None:
        self.present = self.about.lineup()
        self.signature = lineups.signature(self.present)
        self.members = [p for p in self.about.players.order_by("id") if p.is_active]
        for member in self.members:
            field = TextField(forms.Select)
            field.widget.choices = _SIDES
            namesakes = sum(str(other) == str(member) for other in self.members) > 1
            field.label = f"{member} ({member.email})" if namesakes else str(member)
            field.initial = self._side_of(member)
            self.fields[f"side-{member.pk}"] = field

    def _side_of(self, member: Player) -> str:
        return lineups.side_of(self.present, member) or ""

    def sides(self) -> list[forms.BoundField]:
        """After a stale post, the page shows the lineup as it is now and not what was chosen."""
        if self.is_bound and self.data.get("lineup") != self.signature:
            return LineupForm(self.request, self.about).sides()
        return [self[f"side-{member.pk}"] for member in self.members]

    def save(self) -> Message:
        roster.lock(self.about)
        if self.cleaned_data["lineup"] != lineups.signature(self.about.lineup()):
            raise Refused(Refusal.LINEUP_OVERTAKEN())
        self.count_mailing()
        chosen = {member: self.cleaned_data[f"side-{member.pk}"] for member in self.members}
        lineup = {side: [p for p in self.members if chosen[p] == side] for side in Side}
        return lineups.change(self.about, lineup, self.player)


class InviteForm(ActionForm[Team]):
    guest = TextField(forms.EmailInput, required=True, aria_describedby="guest-hint")
    where = TextField(forms.Select)

    def prepare(self) -> None:
        choices = [("across", _("Across from me")), ("beside", _("On my side"))]
        self.fields["where"].widget.choices = choices

    def save(self) -> Message:
        address, across = self.cleaned_data["guest"], self.cleaned_data["where"] != "beside"
        return proposals.invite_to_team(self.about, self.player, address, across=across)


class TeamNameForm(ActionForm[Team]):
    name = TextField(maxlength=roster.LONGEST_NAME, required=True)

    def prepare(self) -> None:
        self.initial = {"name": self.about.name}

    def save(self) -> Message:
        return roster.rename(self.about, self.cleaned_data["name"])


class ComputerStyleForm(ActionForm[Team]):
    style = forms.TypedChoiceField(coerce=Style, choices=_STYLES)

    def prepare(self) -> None:
        self.initial = {"style": self.about.computer_style}

    def save(self) -> Message:
        return computer.set_style(self.about, self.cleaned_data["style"])


class FreshMapForm(ActionForm[Team]):
    def save(self) -> HttpResponse:
        roster.lock(self.about)
        current = self.about.current_map()
        shown = f"{current.number}-{len(current.won())}"
        if self.cleaned_data["confirmed"] not in ("", shown):
            raise Refused(Refusal.MAP_OVERTAKEN())
        if not self.cleaned_data["confirmed"]:
            reasons = (
                _("Your team sets out from Prague again, with every other city locked."),
                _(
                    "The present map is kept for you to look at. Games now running go on, and"
                    " count on it."
                ),
            )
            return self.ask(
                _("Start a fresh map?"), reasons, _("Yes, start afresh"), confirmed=shown
            )
        url = reverse("team", args=[self.about.code])
        return redirect_with(self.request, url, roster.start_fresh_map(self.about, self.player))


DASHBOARD_FORMS = {"note": NoteForm, "delete-note": DeleteNoteForm}
SETTINGS_FORMS = {
    "lineup": LineupForm,
    "invite": InviteForm,
    "rename": TeamNameForm,
    "style": ComputerStyleForm,
    "fresh-map": FreshMapForm,
}
