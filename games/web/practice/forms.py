"""The practice mailbox's forms. Those of an inbox are about its address."""

from django import forms
from django.contrib import auth
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.accounts import players, subscription
from games.languages import ENGLISH
from games.models import Game, Player
from games.outbound import emails, practice
from games.partner import plays
from games.play import computer
from games.rules import Side
from games.teams import lineups, roster, starting
from games.teams.terms import EASY, Terms
from games.web.forms import ActionForm, NumberField, TextField
from games.web.game import onlookers
from games.web.practice import mailbox, sample_club, sample_team
from games.wording import Refusal, Refused

PAIR = ("alice@example.org", "bob@example.org")


def _inbox_of(address: str) -> HttpResponse:
    return HttpResponseRedirect(reverse("inbox", query={"of": address}))


class PracticeGameForm(ActionForm[None]):
    def save(self) -> HttpResponse:
        alice, bob = pair = mailbox.cast(PAIR)
        for player in pair:
            subscription.resume(player)
        (current,) = roster.current_maps([pair]).values()
        lineup = {Side.A: [alice], Side.B: [bob]}
        lineups.adopt(current.team, lineup, alice)
        starting.start(current.team, lineup, Terms(language=get_language()))
        return _inbox_of(alice.email)


class SoloGameForm(ActionForm[None]):
    def save(self) -> HttpResponse:
        (alice,), partner = mailbox.cast(PAIR[:1]), computer.player()
        subscription.resume(alice)
        (current,) = roster.current_maps([[alice, partner]]).values()
        lineup = {Side.A: [alice], Side.B: [partner]}
        lineups.adopt(current.team, lineup, alice)
        language = get_language() if plays(get_language()) else ENGLISH
        starting.start(current.team, lineup, EASY._replace(language=language))
        return _inbox_of(alice.email)


class SampleTeamForm(ActionForm[None]):
    def save(self) -> HttpResponse:
        team, player = sample_team.team()
        auth.login(self.request, player)
        return redirect("team", team.code)


class SampleClubForm(ActionForm[None]):
    def save(self) -> HttpResponse:
        club, organiser = sample_club.club()
        auth.login(self.request, organiser)
        return redirect("club", club.code)


class WriteForm(ActionForm[None]):
    sender = TextField(forms.EmailInput, required=True)
    subject = TextField(maxlength=200)
    body = TextField(forms.Textarea, rows=2)

    def prepare(self) -> None:
        # Translators: a mail that starts a game. Use the command as players type it.
        body = _("play %(address)s") % {"address": "dave@example.org"}
        self.initial = {"sender": "carol@example.org", "body": body}

    def save(self) -> HttpResponse:
        sender = players.read_address(self.cleaned_data["sender"])
        mailbox.enlist(sender)
        mailbox.write(sender, self.cleaned_data["subject"], self.cleaned_data["body"])
        return _inbox_of(sender)


class ReplyForm(ActionForm[str]):
    mail = NumberField(required=False)
    reply = TextField(
        forms.Textarea, id="reply", rows=2, required=True, autocomplete="off", hx_preserve=True
    )

    def prepare(self) -> None:
        self.initial = {"reply": self.request.GET.get("reply", "")}

    def save(self) -> HttpResponse:
        mail = get_object_or_404(mailbox.mail_to(self.about), pk=self.cleaned_data["mail"])
        mailbox.reply(emails.unpack(mail.copy), self.cleaned_data["reply"])
        return _inbox_of(self.about)


class HurryForm(ActionForm[str]):
    def save(self) -> HttpResponse:
        now = timezone.now()
        mailbox.held_news(self.about).update(due_at=now, wake_at=now)
        return _inbox_of(self.about)


class UseTheSiteForm(ActionForm[str]):
    game = TextField()  # the code of a game to open

    def save(self) -> HttpResponse:
        player = Player.objects.filter(email=self.about, consented=True).first()
        if player is None or not (player.is_active and practice.is_practising(player)):
            raise Refused(Refusal.NO_ACCOUNT(address=self.about))
        auth.login(self.request, player)
        game = Game.objects.filter(code=self.cleaned_data["game"]).first()
        return redirect(onlookers.url_for(game.code, player.pk) if game else "home")


LOBBY_FORMS: dict[str, type[ActionForm[None]]] = {
    "start": PracticeGameForm,
    "solo": SoloGameForm,
    "sample": SampleTeamForm,
    "club": SampleClubForm,
    "write": WriteForm,
}
INBOX_FORMS = {"reply": ReplyForm, "hurry": HurryForm, "sign-in": UseTheSiteForm}
