"""The forms of a team's pages."""

from django import forms
from django.http import HttpResponse
from django.urls import reverse

from games.models import Team
from games.play.talk import LONGEST_TALK
from games.teams import notes, roster
from games.web.forms import ActionForm, TextField, redirect_with
from games.wording import Message

_ON_A_FRESH_MAP = (
    "Your team sets out from Prague again, with every other city locked.",
    "The present map is kept for you to look at. Games now running go on, and count on it.",
)


class NoteForm(ActionForm[Team]):
    note = TextField(
        forms.Textarea, rows=2, maxlength=LONGEST_TALK, aria_describedby="note-hint", required=True
    )

    def save(self) -> Message:
        return notes.add(self.about, self.player, self.cleaned_data["note"])


class TeamNameForm(ActionForm[Team]):
    name = TextField(maxlength=roster.LONGEST_NAME, required=True)

    def prepare(self) -> None:
        self.initial = {"name": self.about.name}

    def save(self) -> Message:
        return roster.rename(self.about, self.cleaned_data["name"])


class FreshMapForm(ActionForm[Team]):
    def save(self) -> HttpResponse:
        if not self.cleaned_data["confirmed"]:
            return self.ask("Start a fresh map?", _ON_A_FRESH_MAP, "Yes, start afresh")
        url = reverse("team", args=[self.about.code])
        return redirect_with(self.request, url, roster.start_fresh_map(self.about))


DASHBOARD_FORMS = {"note": NoteForm}
SETTINGS_FORMS = {"rename": TeamNameForm, "fresh-map": FreshMapForm}
