"""The forms that start a game, from the front page and from a mission's page."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import getaddresses
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Team
from games.outbound.answer import Answer
from games.teams import lineups, proposals, requests, starting
from games.teams.terms import EASY, Terms
from games.web.forms import About, ActionForm, NumberField, TextField, redirect_with
from games.wording import Refusal, Refused
from games.wording.instructions import HOUSE_RULES
from games.words.packs import SHIPPED
from missions.catalogue import CITIES

MISSIONS = {city.slug: Terms.of_city(city) for city in CITIES.values()} | {
    "easy": EASY,
    "easy-10": Terms.custom(10),
}
PACKS = {
    "standard": "Everyday words, rich in double meanings",
    "simple": "Simple words, for children and learners",
    "own": "Your team's own list",
}
JUST_NOW = timedelta(minutes=10)  # before the page was opened
_ADDRESSES: dict[str, Any] = {
    "inputmode": "email", "autocapitalize": "none", "autocomplete": "off", "spellcheck": "false",
}  # fmt: skip


def _mission_choices() -> list[tuple[str, str]]:
    ranked = sorted(MISSIONS.items(), key=lambda item: (item[1] != Terms(), item[1].mission))
    return [(slug, f"{t.mission or 'An easy game'} ({t.turns}-{t.mistakes})") for slug, t in ranked]


class TermsForm(ActionForm[About]):
    pack = forms.ChoiceField(
        required=False,
        choices=[("", "The team’s usual words"), *((name, PACKS[name]) for name in SHIPPED)],
    )
    rules = forms.MultipleChoiceField(required=False, choices=list(HOUSE_RULES.items()))

    def prepare(self) -> None:
        for field in self.fields.values():
            field.error_messages["invalid_choice"] = Refusal.NOT_OFFERED()

    def with_options(self, terms: Terms) -> Terms:
        rules = tuple(sorted(set(self.cleaned_data["rules"])))
        return terms._replace(house_rules=rules, pack=self.cleaned_data["pack"])

    def show(self, answer: Answer) -> HttpResponse:
        url = reverse("game", args=[answer.game.code]) if answer.game else self.request.path
        return redirect_with(self.request, url, answer.message)


class NewGameForm(TermsForm[None]):
    email = TextField(forms.EmailInput, autocomplete="email", required=True)  # of a visitor
    partners = TextField(**_ADDRESSES, aria_describedby="partners-hint", required=True)
    teammates = TextField(**_ADDRESSES)
    mission = forms.ChoiceField(required=False, choices=_mission_choices)

    def save(self) -> HttpResponse:
        typed = self.cleaned_data
        terms = self.with_options(MISSIONS.get(typed["mission"], Terms()))
        wish = requests.Request(
            _addresses(typed["partners"]), _addresses(typed["teammates"]), terms
        )
        if not self.request.user.is_authenticated:
            requests.ask_from_the_web(typed["email"], wish)
            return redirect("game-asked")
        self.count_mailing()
        return self.show(proposals.propose(self.player, wish, answered=False))


def _addresses(text: str) -> tuple[str, ...]:
    text = text[:2000].replace(";", ",")
    if "<" in text:
        return tuple(address for _, address in getaddresses([text.replace("(", "")]) if address)
    return tuple(word for word in re.split(r"[\s,]+", text) if word not in ("", "and", "&"))


class MissionForm(TermsForm[tuple[Team, Terms]]):
    opened = NumberField(required=False, widget=forms.HiddenInput)  # when the page was shown
    lineup = TextField(forms.HiddenInput)  # as the page showed it
    usual_pack = TextField(forms.HiddenInput)  # likewise

    def save(self) -> HttpResponse:
        team, terms = self.about
        lineup = lineups.for_a_game_of(team, self.player)
        if self.cleaned_data["lineup"] not in ("", lineups.signature(lineup)):
            raise Refused(Refusal.LINEUP_OVERTAKEN())
        if self.cleaned_data["usual_pack"] not in ("", team.pack):
            raise Refused(Refusal.PACK_OVERTAKEN())
        now = int(timezone.now().timestamp())
        opened = min(self.cleaned_data["opened"] or now, now)
        rival = starting.started_since(team, datetime.fromtimestamp(opened, UTC) - JUST_NOW)
        why = "Your team has just started a game: %s. Both would run side by side."
        if rival is None and terms.mission:
            same = team.games.filter(state__in=Game.RUNNING, mission=terms.mission)
            rival = same.order_by("id").last()
            why = _("Your team is already playing %s. Both games would run side by side.")
        if rival and self.cleaned_data["confirmed"] != rival.code:
            return self.ask(
                "Start another game?",
                [why % rival.title],
                "Yes, start another",
                confirmed=rival.code,
                instead=(f"No, open {rival.title}", reverse("game", args=[rival.code])),
            )
        self.count_mailing()
        return self.show(starting.start(team, lineup, self.with_options(terms)))
