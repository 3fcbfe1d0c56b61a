"""The forms that choose a pack and take a word list."""

from typing import Any

from django import forms
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import render

from games.models import Team
from games.teams import packs
from games.web.forms import ActionForm, TextField
from games.wording import Refusal
from games.words.lists import MAX_BYTES, BadList, read_list

_MOST_LEFT_OUT = 200  # of the repeats and the skipped entries, each


class PackForm(ActionForm[Team]):
    pack = TextField()

    def save(self) -> str:
        packs.choose(self.about, self.cleaned_data["pack"])
        return f"Your next games will be dealt from the {self.about.pack} pack."


class PreviewWordsForm(ActionForm[Team]):
    """Shows a list as it was read. The words are signed, so that exactly those get saved."""

    words = TextField(forms.Textarea, rows=6)
    file = forms.FileField(required=False, allow_empty_file=True, widget=forms.FileInput)

    def clean(self) -> None:
        upload, pasted = self.cleaned_data.get("file"), self.cleaned_data["words"]
        if upload and pasted.strip():
            raise forms.ValidationError(Refusal.FILE_AND_TEXT())
        try:
            self.parsed = read_list(upload.read(MAX_BYTES + 1) if upload else pasted)
        except BadList as problem:
            raise forms.ValidationError(problem.phrase) from None

    def save(self) -> HttpResponse:
        team, parsed = self.about, self.parsed
        left_out = (("repeats", parsed.repeats), ("not words", parsed.skipped))
        context = {
            "team": team,
            "words": parsed.words,
            "left_out": [(why, len(some), some[:_MOST_LEFT_OUT]) for why, some in left_out if some],
            "reading": signing.dumps(parsed.words, salt=f"words:{team.code}", compress=True),
        }
        return render(self.request, "web/teams/words_read.html", context)


class SaveWordsForm(ActionForm[Team]):
    reading = TextField(forms.HiddenInput)

    def clean_reading(self) -> Any:
        try:
            return signing.loads(self.cleaned_data["reading"], salt=f"words:{self.about.code}")
        except signing.BadSignature:
            raise forms.ValidationError(Refusal.LIST_DAMAGED()) from None

    def save(self) -> str:
        words = self.cleaned_data["reading"]
        packs.save_own(self.about, words)
        return f"Saved. Your next games will be dealt from these {len(words):,} words."


WORDS_FORMS = {"choose": PackForm, "preview": PreviewWordsForm, "save": SaveWordsForm}
