"""The sign-in form, and the forms of the settings page."""

from datetime import date

from django import forms
from django.conf import settings
from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.accounts import address_changes, identity, players, signin, subscription, timing
from games.clock.dates import LATEST
from games.clock.zones import zone_names
from games.models import Player
from games.teams import leaving
from games.text import Phrase, one_line
from games.web.forms import ActionForm, TextField, redirect_with
from games.web.language import LanguageSelect, of_visitor
from games.wording import Message, Refusal

# The mailed link names no page, so the browser that asked for it remembers where it was going.
DESTINATION = "duet_next"


class SignInForm(ActionForm[None]):
    """Its answer is the same whether or not the address has an account."""

    email = TextField(forms.EmailInput, autocomplete="email", required=True)

    def save(self) -> HttpResponse:
        signin.ask_from_the_web(players.read_address(self.cleaned_data["email"]))
        response = redirect("link-sent")
        if wanted := on_this_site(self.request.GET.get("next", "")):
            age, secure = signin.LIFETIME, settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                DESTINATION, wanted, age, secure=secure, httponly=True, samesite="Lax"
            )
        return response


def on_this_site(path: str) -> str:
    plain = path.startswith("/") and path.isascii() and path.isprintable() and len(path) < 500
    return path if plain and url_has_allowed_host_and_scheme(path, allowed_hosts=None) else ""


class NameForm(ActionForm[Player]):
    name = TextField(maxlength=players.LONGEST_NAME, autocomplete="nickname", required=True)

    def prepare(self) -> None:
        self.initial = {"name": str(self.about)}

    def save(self) -> Message:
        return players.rename(self.about, self.cleaned_data["name"])


class LargePrintForm(ActionForm[Player]):
    large = TextField()

    def save(self) -> Message:
        return players.set_large_print(self.about, bool(self.cleaned_data["large"]))


class DigestForm(ActionForm[Player]):
    digest = TextField()

    def save(self) -> Message:
        return timing.set_digest(self.about, bool(self.cleaned_data["digest"]))


class AddressForm(ActionForm[Player]):
    address = TextField(forms.EmailInput, aria_describedby="address-hint", required=True)

    def save(self) -> Message:
        return address_changes.propose(self.about, self.cleaned_data["address"])


class CancelMoveForm(ActionForm[Player]):
    def save(self) -> Message:
        return address_changes.cancel(self.about)


class RemoveAliasForm(ActionForm[Player]):
    alias = TextField()

    def save(self) -> str:
        identity.remove_alias(self.about, one_line(self.cleaned_data["alias"]))
        return _("A move from that address will be asked about again.")


class TimingForm(ActionForm[Player]):
    """The name and the language are in it too, so that one button saves all that was typed."""

    name = TextField(maxlength=players.LONGEST_NAME, autocomplete="nickname", required=True)
    language = TextField(LanguageSelect)
    zone = TextField(forms.Select)  # any name that `timezone` takes by mail will do
    quiet = TextField(maxlength=100, aria_describedby="quiet-hint")
    reminders = TextField(maxlength=100, aria_describedby="reminders-hint")

    def prepare(self) -> None:
        player = self.about
        zones = dict.fromkeys((*zone_names(), player.zone))
        self.fields["zone"].widget.choices = [(zone, _zone_label(zone)) for zone in zones]
        self.fields["language"].widget.choices = settings.LANGUAGES
        reminders = "" if player.reminders is None else player.reminders or _off()
        times = {"zone": player.zone, "quiet": player.quiet, "reminders": reminders}
        self.initial = {"name": str(player), "language": player.effective_language, **times}
        # A field has changed if it differs from what the page showed, whatever it is by now.
        for name in self.initial:
            shown = not self.is_bound or self.add_initial_prefix(name) in self.data
            self.fields[name].show_hidden_initial = shown

    def clean(self) -> None:
        for name in ("quiet", "reminders"):
            if self.cleaned_data[name].strip().casefold() == _off().casefold():
                self.cleaned_data[name] = "off"

    def save(self) -> Message:
        setters = {
            "name": players.rename,
            "zone": timing.set_zone,
            "quiet": timing.set_quiet,
            "reminders": timing.set_reminders,
            "language": players.set_language,
        }
        changed = [name for name in setters if name in self.changed_data]
        said = [
            setters[name](self.about, self.cleaned_data[name]).lines[0]
            for name in changed
            if name not in ("name", "language") or name in self.data
        ]
        translation.activate(self.about.effective_language)
        return Message.saying(*said or [Phrase(_("Your settings were like that already."))])


def _off() -> str:
    # Translators: typed in the settings for no reminders. The hint under that box quotes it.
    return pgettext("reminders", "off")


def _zone_label(zone: str) -> str:
    """The Etc/ names have the opposite sign to the one that people know."""
    hours = zone.removeprefix("Etc/GMT")
    return f"UTC{-int(hours):+}" if hours[:1] in ("+", "-") else zone.replace("_", " ")


class IsoDateField(forms.DateField):
    def strptime(self, value: str, format: str) -> date:
        return date.fromisoformat(value)


class AwayForm(ActionForm[Player]):
    until = IsoDateField()

    def prepare(self) -> None:
        until = self.fields["until"]
        until.widget = forms.DateInput({"type": "date", "min": timezone.localdate().isoformat()})
        until.error_messages = dict.fromkeys(("required", "invalid"), Refusal.BAD_DAY())

    def clean_until(self) -> date:
        until: date = self.cleaned_data["until"]
        if not timezone.localdate() < until <= LATEST:
            raise forms.ValidationError(Refusal.DAY_OUT_OF_RANGE(year=LATEST.year + 1))
        return until

    def save(self) -> Message:
        return timing.go_away(self.about, self.cleaned_data["until"])


class BackForm(ActionForm[Player]):
    def save(self) -> Message:
        return timing.come_back(self.about)


class UnsubscribeForm(ActionForm[Player]):
    def save(self) -> Message:
        return subscription.unsubscribe(self.about)


class ResumeForm(ActionForm[Player]):
    def save(self) -> str:
        subscription.resume(self.about)
        return _("Your mail is on again, starting with the games that wait for you.")


class AllowInvitationsForm(ActionForm[Player]):
    def save(self) -> str:
        self.about.refuses_invitations = False
        self.about.save(update_fields=["refuses_invitations"])
        return _("People can invite you again.")


class DeleteAccountForm(ActionForm[Player]):
    def save(self) -> HttpResponse:
        if not self.cleaned_data["confirmed"]:
            reasons = (
                _("Your name, addresses, settings and mail are erased. This cannot be undone."),
                _("A running game in which you are alone on your side is resigned."),
                _("Your teammates are told, and so is anyone whom you have invited."),
                _(
                    "Your partners keep their history, with your clues, remarks and notes under"
                    " the name “A former player”."
                ),
            )
            return self.ask(_("Delete your account?"), reasons, _("Delete my account"))
        leaving.delete_account(self.about)
        auth.logout(self.request)
        translation.activate(of_visitor(self.request))
        farewell = _("Your account is deleted. Thank you for playing.")
        return redirect_with(self.request, "/", farewell)


SETTINGS_FORMS: dict[str, type[ActionForm[Player]]] = {
    "name": NameForm,
    "large-print": LargePrintForm,
    "digest": DigestForm,
    "address": AddressForm,
    "cancel-move": CancelMoveForm,
    "remove-alias": RemoveAliasForm,
    "timing": TimingForm,
    "away": AwayForm,
    "back": BackForm,
    "unsubscribe": UnsubscribeForm,
    "resume": ResumeForm,
    "invitations": AllowInvitationsForm,
    "delete": DeleteAccountForm,
}
