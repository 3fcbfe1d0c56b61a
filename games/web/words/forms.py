"""The forms that choose a pack and take a word list."""

from base64 import b64decode
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core import signing
from django.http import HttpResponse
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Team
from games.teams import packs
from games.web.forms import ActionForm, NumberField, TextField, number_in
from games.web.words import preview
from games.wording import Refusal
from games.words import lists
from games.words.cells import as_card
from games.words.lists import Choices, Draft
from games.words.packs import OWN
from games.words.problems import MAX_BYTES, BadList


class PackForm(ActionForm[Team]):
    pack = TextField()

    def save(self) -> str:
        packs.choose(self.about, self.cleaned_data["pack"])
        return {
            "standard": _("Your next games will be dealt from the standard pack."),
            "simple": _("Your next games will be dealt from the simple pack."),
            OWN: _("Your next games will be dealt from your own list."),
        }[self.about.pack]


class ListForm(ActionForm[Team]):
    """Carries a list from one preview to the next, with what the player has said of it."""

    words = TextField(forms.Textarea, rows=6)
    upload = TextField(forms.HiddenInput)  # an earlier upload, in base 64
    sheet = NumberField(required=False)
    shown_sheet = NumberField(required=False)  # the sheet whose heading and columns were shown
    heading = NumberField(required=False)
    columns = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)
    encoding = TextField()
    guessed = TextField()  # the encoding, if the player has not chosen one

    def source(self) -> bytes | str:
        try:
            return b64decode(self.cleaned_data["upload"]) or self.cleaned_data["words"]
        except ValueError:
            raise forms.ValidationError(Refusal.LIST_DAMAGED()) from None

    def choices(self) -> Choices:
        said = self.cleaned_data
        encoding = "" if said["encoding"] == said["guessed"] else said["encoding"]
        if said["sheet"] != said["shown_sheet"]:
            return Choices(said["sheet"], encoding=encoding)
        columns = tuple(at for at in map(number_in, said["columns"] or ()) if at is not None)
        return Choices(said["sheet"], said["heading"], columns or None, encoding)

    def read(self, source: bytes | str) -> Draft:
        try:
            return lists.draft(source, self.choices())
        except BadList as problem:
            raise forms.ValidationError(problem.phrase) from None


class PreviewWordsForm(ListForm):
    """Shows a list as it was read. Reading is slow, so it is done before the transaction."""

    file = forms.FileField(required=False, allow_empty_file=True, widget=forms.FileInput)

    def clean(self) -> None:
        upload = self.cleaned_data.get("file")
        if upload and self.cleaned_data["words"].strip():
            raise forms.ValidationError(Refusal.FILE_AND_TEXT())
        source = upload.read(MAX_BYTES + 1) if upload else self.source()
        draft = self.read(source)
        if draft.parsed.problem and not draft.rows:
            raise forms.ValidationError(draft.parsed.problem)
        self.page = preview.Preview(self.about, source, draft, draft.parsed)

    def save(self) -> HttpResponse:
        return self.page.render(self.request)


class SaveWordsForm(ListForm):
    """Saves the words that the page's choices give, or the player's corrections of them."""

    reading = TextField(forms.HiddenInput)
    edited = TextField(forms.Textarea)
    page: preview.Preview | None

    def clean_reading(self) -> Any:
        try:
            return signing.loads(self.cleaned_data["reading"], salt=preview.salt(self.about))
        except signing.BadSignature:
            raise forms.ValidationError(Refusal.LIST_DAMAGED()) from None

    def clean(self) -> None:
        """A correction that would not be saved as it was typed is shown first."""
        if self.errors:
            return
        reading, source = self.cleaned_data["reading"], self.source()
        shown, draft = reading["shown"], self.read(source)
        text = self.cleaned_data["edited"] if "edited" in self.data else "\n".join(shown)
        self.parsed, self.page = lists.read_lines(text, shown), None
        typed = tuple(as_card(line[:100]) for line in text.splitlines() if line.strip())
        as_typed = not (self.parsed.problem or self.parsed.commas) and self.parsed.words == typed
        if preview.digest(draft.parsed.words) != reading["as_read"]:  # the choices have changed
            self._read_again(source, draft, shown, typed)
        elif not as_typed:
            self._show(source, draft, text)

    def _read_again(
        self, source: bytes | str, draft: Draft, shown: Sequence[str], typed: Sequence[str]
    ) -> None:
        """Corrections are carried over to the new reading, which is then shown."""
        dropped, seen = set(shown) - set(typed), set(shown)
        added = [word for word in typed if word not in seen]
        self.parsed = draft.parsed
        if dropped or added:
            words = [*(word for word in draft.parsed.words if word not in dropped), *added]
            self.parsed = lists.read_lines(text := "\n".join(words), words)
            self._show(source, draft, text)
        elif draft.parsed.problem:
            self._show(source, draft, None)

    def _show(self, source: bytes | str, draft: Draft, text: str | None) -> None:
        self.page = preview.Preview(self.about, source, draft, self.parsed, text)

    def save(self) -> str | HttpResponse:
        if self.page:
            return self.page.render(self.request)
        packs.save_own(self.about, self.parsed.words, self.player)
        count = len(self.parsed.words)
        return ngettext(
            "Saved. Your next games will be dealt from this %(count)s word.",
            "Saved. Your next games will be dealt from these %(count)s words.",
            count,
        ) % {"count": number_format(count, force_grouping=True)}


WORDS_FORMS = {"choose": PackForm, "preview": PreviewWordsForm, "save": SaveWordsForm}
