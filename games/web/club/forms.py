"""The forms that found and join a club, and those of its pages. Each does what a reply would."""

from datetime import timedelta
from typing import cast

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games.accounts import players
from games.clubs import joining, members, organising, rounds
from games.models import Club, Member
from games.outbound.outbox import Answer
from games.reading.play_options import ADDRESS
from games.teams import requests
from games.text.strings import in_words
from games.web.forms import ActionForm, NumberField, TextField, redirect_with
from games.web.language import LanguageSelect
from games.web.start_forms import PACKS
from games.wording import Message, Refusal, Refused
from games.wording.clubs import ClubRefusal
from games.wording.instructions import HOUSE_RULES
from games.words import lists
from games.words.packs import OWN
from games.words.problems import BadList

_LONGEST_PASTE = 40_000  # characters of addresses
_ROUND_LENGTHS = [timedelta(days=days) for days in (1, 3, 7, 14, 21, 28)]
_WORDS_SHOWN = 40


def _opened(form: ActionForm[None], answer: Answer) -> HttpResponse:
    assert answer.club is not None
    url = reverse("club", args=[answer.club.code])
    return redirect_with(form.request, url, answer.message.title)


class FoundClubForm(ActionForm[None]):
    club = TextField(maxlength=joining.LONGEST_NAME, required=True)

    def save(self) -> HttpResponse:
        if not requests.may_start(self.player.email):
            raise Refused(Refusal.NOT_A_STARTER())
        return _opened(self, joining.found(self.player, self.cleaned_data["club"]))


class JoinClubForm(ActionForm[None]):
    """A visitor is asked by mail, since anybody can type an address."""

    code = TextField(maxlength=20, autocapitalize="characters", autocomplete="off", required=True)
    email = TextField(forms.EmailInput, autocomplete="email", required=True)

    def prepare(self) -> None:
        self.initial = {"code": self.request.GET.get("code", "")[:20]}

    def save(self) -> Message | HttpResponse:
        visiting = not self.request.user.is_authenticated
        address = players.read_address(self.cleaned_data["email"]) if visiting else ""
        player = players.find_or_add(address) if visiting else self.player
        club = joining.club_with(self.cleaned_data["code"], player)
        if club is None:
            return Message.saying(ClubRefusal.WRONG_CODE())._replace(alert=True)
        if visiting:
            players.suggest_language(player, get_language())
            requests.mail_to_a_visitor(player, joining.ask_a_visitor_to_join(club, player))
            return redirect("join-asked")
        if not self.cleaned_data["confirmed"]:
            question, *reasons = joining.what_joining_means(club, player)
            return self.ask(question, reasons, _("Join the club"))
        return _opened(self, joining.join(club.pk, player, club.join_code))


class ClubInvitationForm(ActionForm[None]):
    club = TextField()

    def save(self) -> Message | HttpResponse:
        invited = self.player.memberships.filter(state=Member.State.INVITED)
        member = invited.filter(club__code=self.cleaned_data["club"][:40].replace("\0", "")).first()
        if member is None:
            raise Refused(ClubRefusal.INVITATION_GONE())
        if self.data["do"] == "decline-club":
            return joining.decline(member.club_id, self.player)
        return _opened(self, joining.join(member.club_id, self.player))


class SitOutForm(ActionForm[Club]):
    def save(self) -> str:
        return members.sit_out(self.about, self.player).title


class SitInForm(ActionForm[Club]):
    def save(self) -> Message:
        return members.sit_in(self.about, self.player)


class ClubPartnerForm(ActionForm[Club]):
    partner = NumberField(required=False)

    def save(self) -> Message:
        number = self.cleaned_data["partner"]
        other = _other_member(self, number) if number else None
        return members.stay_with(self.about, self.player, other)


class LeaveClubForm(ActionForm[Club]):
    def save(self) -> HttpResponse:
        if not self.cleaned_data["confirmed"]:
            reason = _("A game that is running goes on. To come back, you need the join code.")
            return self.ask(
                _("Leave %(club)s?") % {"club": self.about}, [reason], _("Leave the club")
            )
        return redirect_with(self.request, "/", members.leave(self.about, self.player).title)


def _other_member(form: ActionForm[Club], number: int | None, *, or_guest: bool = False) -> Member:
    states = [Member.State.JOINED, *([Member.State.INVITED] if or_guest else [])]
    others = form.about.members.filter(state__in=states).exclude(player=form.player)
    if (member := others.filter(pk=number or 0).first()) is None:
        raise Refused(ClubRefusal.OVERTAKEN())
    return member


class OrganiserForm(ActionForm[Club]):
    def save(self) -> Message | str | HttpResponse:
        return self.organise(organising.lock_for(self.about, self.player))

    def organise(self, club: Club) -> Message | str | HttpResponse:
        raise NotImplementedError


class StartRoundForm(OrganiserForm):
    after = NumberField(required=False)  # the latest round when the page was shown

    def organise(self, club: Club) -> Message:
        latest = club.latest_round()
        if self.cleaned_data["after"] != (latest.number if latest else 0):
            raise Refused(ClubRefusal.OVERTAKEN())
        self.count_mailing()
        news = rounds.start(club)
        return news._replace(lines=news.lines[:1]) if news.alert else news


class PauseClubForm(OrganiserForm):
    def organise(self, club: Club) -> str:
        return organising.pause(club).title


class NewCodeForm(OrganiserForm):
    def organise(self, club: Club) -> Message:
        return organising.renew_code(club)


class InviteMembersForm(OrganiserForm):
    guests = TextField(
        forms.Textarea, rows=3, autocapitalize="none", spellcheck="false", required=True
    )

    def organise(self, club: Club) -> Message:
        if not requests.may_start(self.player.email):
            raise Refused(Refusal.NOT_A_STARTER())
        typed = self.cleaned_data["guests"]
        if len(typed) > _LONGEST_PASTE:
            raise Refused(ClubRefusal.FULL(most=joining.MOST_MEMBERS))
        return joining.invite(club, ADDRESS.findall(typed))


class RemoveMemberForm(OrganiserForm):
    member = NumberField(required=False)

    def organise(self, club: Club) -> Message | HttpResponse:
        member = _other_member(self, self.cleaned_data["member"], or_guest=True)
        if self.cleaned_data["confirmed"] or member.state == Member.State.INVITED:
            return Message(organising.remove(club, member).title)
        question = _("Remove %(name)s from the club?") % {"name": players.known_as(member.player)}
        return self.ask(
            question,
            [_("They are told, and the join code does not let them back in.")],
            _("Remove"),
        )


class HandOverForm(OrganiserForm):
    member = NumberField(required=False)

    def organise(self, club: Club) -> HttpResponse:
        member = _other_member(self, self.cleaned_data["member"])
        if self.cleaned_data["confirmed"]:
            url = reverse("club", args=[club.code])
            return redirect_with(self.request, url, organising.hand_over(club, member))
        question = _("Hand the club over to %(name)s?") % {"name": players.known_as(member.player)}
        return self.ask(
            question, [_("You stay a member, and only they can hand it back.")], _("Hand over")
        )


class ClubTermsForm(OrganiserForm):
    """It changes only the fields that differ from what its page showed."""

    round_length = forms.TypedChoiceField(coerce=int)
    season_length = forms.IntegerField(min_value=1, max_value=organising.LONGEST_SEASON)
    turns = forms.IntegerField(min_value=1, max_value=25)
    mistakes = forms.IntegerField(min_value=0, max_value=25)
    pack = forms.ChoiceField(
        choices=list((PACKS | {OWN: gettext_lazy("The club's own list")}).items())
    )
    language = forms.ChoiceField(choices=lambda: settings.LANGUAGES, widget=LanguageSelect)
    house_rules = forms.MultipleChoiceField(required=False, choices=list(HOUSE_RULES.items()))

    _NAMES = ("season_length", "turns", "mistakes", "pack", "language", "house_rules")

    def prepare(self) -> None:
        club = self.about
        lengths = sorted({*_ROUND_LENGTHS, club.round_length})
        choices = [(int(one.total_seconds()), in_words(one)) for one in lengths]
        cast(forms.ChoiceField, self.fields["round_length"]).choices = choices
        self.initial = {name: getattr(club, name) for name in self._NAMES}
        self.initial["round_length"] = int(club.round_length.total_seconds())
        for name in self.initial:
            self.fields[name].show_hidden_initial = True

    def organise(self, club: Club) -> Message:
        for name in self.changed_data:
            if name == "round_length":
                club.round_length = timedelta(seconds=self.cleaned_data[name])
            elif name in self._NAMES:
                setattr(club, name, self.cleaned_data[name])
        return organising.save_terms(club)


class ClubWordsForm(OrganiserForm):
    words = TextField(forms.Textarea, rows=4, required=True)

    def organise(self, club: Club) -> Message | HttpResponse:
        try:
            draft = lists.draft(self.cleaned_data["words"])
        except BadList as problem:
            raise Refused(problem.phrase) from None
        if draft.parsed.problem:
            raise Refused(draft.parsed.problem)
        words = draft.parsed.words
        if self.cleaned_data["confirmed"]:
            return organising.save_words(club, words)
        shown = ", ".join(words[:_WORDS_SHOWN]) + " …" * bool(words[_WORDS_SHOWN:])
        question = _("Save these %(count)s words?") % {"count": len(words)}
        return self.ask(question, [shown, *draft.notes(), *draft.warnings()], _("Save the list"))


HOME_FORMS: dict[str, type[ActionForm[None]]] = {
    "found-club": FoundClubForm,
    **dict.fromkeys(("accept-club", "decline-club"), ClubInvitationForm),
}
CLUB_FORMS: dict[str, type[ActionForm[Club]]] = {
    "sit-out": SitOutForm,
    "sit-in": SitInForm,
    "partner": ClubPartnerForm,
    "leave": LeaveClubForm,
    "start-round": StartRoundForm,
    "pause": PauseClubForm,
}
ORGANISER_FORMS: dict[str, type[ActionForm[Club]]] = {
    "new-code": NewCodeForm,
    "invite": InviteMembersForm,
    "remove": RemoveMemberForm,
    "hand-over": HandOverForm,
    "terms": ClubTermsForm,
    "words": ClubWordsForm,
}
