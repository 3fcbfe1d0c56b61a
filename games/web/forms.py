"""Each form is one action. It posts to the page that it is on, and is named by the field `do`."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar, cast

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.models import Player, Team
from games.outbound import limits
from games.text import Phrase
from games.wording import Message, Refusal, Refused, for_a_page

About = TypeVar("About")

_DEADLOCK = "40P01"  # PostgreSQL has undone one of two changes that each waited for the other


class TextField(forms.CharField):
    """Text as it was typed. The functions that mail calls too will check it and tidy it."""

    def __init__(self, widget: type[forms.Widget] = forms.TextInput, **attributes: object) -> None:
        attrs = {name.replace("_", "-"): value for name, value in attributes.items()}
        super().__init__(required=False, strip=False, widget=widget(attrs))
        self.validators.clear()


class NumberField(forms.IntegerField):
    """Anything but a whole number counts as blank."""

    def to_python(self, value: str | None) -> int | None:
        return number_in(value)


class ActionForm(forms.Form, Generic[About]):
    """`about` is what its page shows: a game, a team or a player."""

    confirmed = TextField(forms.HiddenInput)  # set by the page that `ask` shows

    def __init__(self, request: HttpRequest, about: About, bound: bool = False) -> None:
        data, files = (request.POST, request.FILES) if bound else (None, None)
        super().__init__(data, files, auto_id=False)
        self.request, self.about = request, about
        self.prepare()

    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)

    def prepare(self) -> None:
        """Sets the choices and the initial values that depend on `about`."""

    def save(self) -> Message | str | HttpResponse:
        """Does the action, or raises Refused. Text is shown on the same page, after a redirect."""
        raise NotImplementedError

    def ask(
        self,
        question: str,
        reasons: Iterable[str],
        button: str,
        *,
        confirmed: str = "yes",
        instead: tuple[str, str] | None = None,
        editable: bool = False,
        changed: Mapping[str, str] | None = None,
    ) -> HttpResponse:
        """A page that posts this form again, with `confirmed` set and any fields `changed`.

        `instead` is the way out. If the form is `editable`, that posts it with `back` set, for its
        page to show it filled in. A link would put what was typed into logs and the browser's
        history.
        """
        renewed = ("csrfmiddlewaretoken", "once", "confirmed")
        kept = (name for name in self.data if name not in renewed)
        fields = [(name, value) for name in kept for value in self.request.POST.getlist(name)]
        fields = [(name, (changed or {}).get(name, value)) for name, value in fields]
        context = {
            "question": question,
            "reasons": reasons,
            "button": button,
            "fields": fields,
            "confirmed": confirmed,
            "editable": editable,
            "instead": instead or (_("No, go back"), self.request.path),
        }
        return render(self.request, "web/confirm.html", context)

    def count_mailing(self) -> None:
        """For actions that write to other people, and that no other limit holds."""
        if not limits.SITE_MAILINGS.take(self.player.email):
            raise Refused(Refusal.SITE_LIMIT(most=limits.SITE_MAILINGS.most))


class PageForms(Generic[About]):
    """The forms of one page, by name. The one that was posted is bound."""

    def __init__(
        self, request: HttpRequest, classes: Mapping[str, type[ActionForm[About]]], about: About
    ) -> None:
        self._request, self._classes, self._about = request, classes, about
        self._posted = request.POST.get("do", "")
        self._forms: dict[str, ActionForm[About]] = {}

    def __getitem__(self, name: str) -> ActionForm[About]:
        if name not in self._forms:
            self._forms[name] = self._classes[name](
                self._request, self._about, name == self._posted
            )
        return self._forms[name]

    def submit(self) -> HttpResponse | None:
        """Saves the posted form in one transaction. None if there is none, or it was refused."""
        request = self._request
        if request.method != "POST":
            return None
        if self._posted not in self._classes:
            raise BadRequest("The form names no action of this page")
        form = self[self._posted]
        if not form.is_valid():
            messages.error(request, str(next(iter(form.errors.values()))[0]))
            return None
        try:
            with transaction.atomic():
                done = form.save()
        except Refused as refusal:
            messages.error(request, str(for_a_page(refusal.phrase)))
            return None
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", "") != _DEADLOCK:
                raise
            messages.error(request, str(Refusal.CLASH()))
            return None
        except Team.DoesNotExist:  # it has just joined another, whose page is now at this address
            messages.error(request, str(Refusal.CLASH()))
            return HttpResponseRedirect(request.path)
        return (
            done if isinstance(done, HttpResponse) else redirect_with(request, request.path, done)
        )

    def render(self, template: str, context: Mapping[str, Any]) -> HttpResponse:
        status = 422 if self._request.method == "POST" else 200
        return render(self._request, template, {**context, "forms": self}, status=status)


def redirect_with(request: HttpRequest, url: str, news: Message | str) -> HttpResponse:
    if isinstance(news, str):
        news = Message.saying(Phrase(news))
    if text := " ".join(map(for_a_page, news.lines)) or news.title:
        messages.add_message(request, messages.ERROR if news.alert else messages.SUCCESS, str(text))
    return HttpResponseRedirect(url)


def number_in(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 16 else None
