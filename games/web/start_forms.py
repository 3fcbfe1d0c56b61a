"""The forms that start a game, from the front page and from a mission's page."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import getaddresses
from typing import Any, cast

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games import languages
from games.models import Game, Team
from games.outbound.outbox import Answer
from games.teams import lineups, proposals, requests, starting
from games.teams.terms import EASY, Terms
from games.text import Term, listed
from games.text.addresses import COMPUTER
from games.web.forms import About, ActionForm, NumberField, TextField, redirect_with
from games.web.language import LanguageSelect
from games.wording import Refusal, Refused
from games.wording.instructions import HOUSE_RULES
from games.words.packs import SHIPPED
from missions.catalogue import CITIES
from missions.city import spelling
from missions.progress import open_cities

MISSIONS = {city.slug: Terms.of_city(city) for city in CITIES.values()} | {
    "easy": EASY,
    "easy-10": Terms.custom(10),
}
PACKS = {
    "standard": gettext_lazy("Everyday words, rich in double meanings"),
    "simple": gettext_lazy("Simple words, for children and learners"),
    "own": gettext_lazy("Your team's own list"),
}
JUST_NOW = timedelta(minutes=10)  # before the page was opened
_ADDRESSES: dict[str, Any] = {
    "inputmode": "email", "autocapitalize": "none", "autocomplete": "off", "spellcheck": "false",
}  # fmt: skip


def title_of(terms: Terms) -> str:
    return Term(terms.mission) or _("An easy game")


def _mission_choices() -> list[tuple[str, str]]:
    ranked = sorted(MISSIONS.items(), key=lambda item: (item[1] != Terms(), _order(item[1])))
    return [(slug, f"{title_of(t)} ({t.turns}-{t.mistakes})") for slug, t in ranked]


def _order(terms: Terms) -> str:
    return spelling(Term(terms.mission))


class TermsForm(ActionForm[About]):
    pack = forms.ChoiceField(
        required=False,
        choices=[
            ("", gettext_lazy("The team’s usual words")),
            *((name, PACKS[name]) for name in SHIPPED),
        ],
    )
    language = forms.ChoiceField(required=False, widget=LanguageSelect)
    rules = forms.MultipleChoiceField(required=False, choices=list(HOUSE_RULES.items()))

    def prepare(self) -> None:
        for field in self.fields.values():
            field.error_messages["invalid_choice"] = Refusal.NOT_OFFERED()
        choices = [("", self.usual_language()), *settings.LANGUAGES]
        cast(forms.ChoiceField, self.fields["language"]).choices = choices

    def usual_language(self) -> str:
        return _("Your own, or the team’s usual one")

    def with_options(self, terms: Terms) -> Terms:
        rules = tuple(sorted(set(self.cleaned_data["rules"])))
        pack, language = self.cleaned_data["pack"], self.cleaned_data["language"]
        return terms._replace(house_rules=rules, pack=pack, language=language)

    def ask_about_twin(
        self, team: Team, terms: Terms, opened: int | None = None
    ) -> HttpResponse | None:
        """Asks first if the team has just started a game, or is playing this mission already."""
        now = int(timezone.now().timestamp())
        opened = min(opened or now, now)
        rival = starting.started_since(team, datetime.fromtimestamp(opened, UTC) - JUST_NOW)
        why = _("Your team has just started a game: %(title)s. Both would run side by side.")
        if rival is None and terms.mission:
            same = team.games.filter(state__in=Game.RUNNING, mission=terms.mission)
            rival = same.order_by("id").last()
            why = _("Your team is already playing %(title)s. Both games would run side by side.")
        if rival and self.cleaned_data["confirmed"] != rival.code:
            named = {"title": rival.title}
            return self.ask(
                _("Start another game?"),
                [why % named],
                _("Yes, start another"),
                confirmed=rival.code,
                instead=(_("No, open %(title)s") % named, reverse("game", args=[rival.code])),
            )
        return None

    def show(self, answer: Answer) -> HttpResponse:
        url = reverse("game", args=[answer.game.code]) if answer.game else self.request.path
        return redirect_with(self.request, url, answer.message)


class NewGameForm(TermsForm[None]):
    email = TextField(forms.EmailInput, autocomplete="email", required=True)  # of a visitor
    partners = TextField(**_ADDRESSES, aria_describedby="partners-hint", required=True)
    teammates = TextField(**_ADDRESSES)
    mission = forms.ChoiceField(required=False, choices=_mission_choices)
    solo = TextField()  # set by the button for a game with the computer

    def save(self) -> HttpResponse:
        typed = self.cleaned_data
        terms = self.with_options(MISSIONS.get(typed["mission"], Terms()))
        partners = (COMPUTER,) if typed["solo"] else _addresses(typed["partners"])
        wish = requests.Request(partners, _addresses(typed["teammates"]), terms)
        if not self.request.user.is_authenticated:
            requests.ask_from_the_web(typed["email"], wish, get_language())
            return redirect("game-asked")
        team = starting.solo_team(self.player) if partners == (COMPUTER,) else None
        if team and (question := self.ask_about_twin(team, terms)):
            return question
        self.count_mailing()
        return self.show(proposals.propose(self.player, wish, answered=False))


def _addresses(text: str) -> tuple[str, ...]:
    text = text[:2000].replace(";", ",")
    if "<" in text:
        return tuple(address for _, address in getaddresses([text.replace("(", "")]) if address)
    joints = ("", "and", "&", listed(["", ""]).strip())  # the last is the reader's "and"
    return tuple(word for word in re.split(r"[\s,]+", text) if word not in joints)


def map_signature(team: Team, terms: Terms) -> str:
    """Which map a game would count on, and whether it would count."""
    current = team.current_map()
    return f"{current.number}-{terms.mission in open_cities(current.won()):d}"


class MissionForm(TermsForm[tuple[Team, Terms]]):
    opened = NumberField(required=False, widget=forms.HiddenInput)  # when the page was shown
    lineup = TextField(forms.HiddenInput)  # as the page showed it
    usual_pack = TextField(forms.HiddenInput)  # likewise
    map = TextField(forms.HiddenInput)  # likewise

    def usual_language(self) -> str:
        team, terms = self.about
        code = starting.language_for(team, team.lineup(), terms, self.player)
        # Translators: the language of a game's words, under its own name.
        return _("As usual: %(language)s") % {"language": languages.own_name(code)}

    def save(self) -> HttpResponse:
        team, terms = self.about
        lineup = lineups.for_a_game_of(team, self.player)
        if self.cleaned_data["lineup"] not in ("", lineups.signature(lineup)):
            raise Refused(Refusal.LINEUP_OVERTAKEN())
        if self.cleaned_data["usual_pack"] not in ("", team.pack):
            raise Refused(Refusal.PACK_OVERTAKEN())
        if self.cleaned_data["map"] not in ("", map_signature(team, terms)):
            raise Refused(Refusal.MAP_OVERTAKEN())
        if question := self.ask_about_twin(team, terms, self.cleaned_data["opened"]):
            return question
        self.count_mailing()
        terms = self.with_options(terms)
        return self.show(proposals.start_next(team, self.player, terms, answered=False))
