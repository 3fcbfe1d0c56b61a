"""The language of a page. A view may activate another, which lasts until it has answered."""

from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from games import languages
from games.models import Player
from games.web.middleware import Handler

_FOR_THE_OPERATOR = ("admin", "webhooks", "healthz")
_REMEMBERED_FOR = 365 * 24 * 3600


def in_the_readers_language(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.removeprefix("/").partition("/")[0] in _FOR_THE_OPERATOR:
            with translation.override(languages.ENGLISH):
                return respond(request)
        with translation.override(_of_reader(request)):
            response = respond(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        if (chosen := request.GET.get("language", "")) in languages.codes():
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                chosen,
                _REMEMBERED_FOR,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _of_reader(request: HttpRequest) -> str:
    with suppress(DatabaseError):  # the error page needs a language too
        if isinstance(request.user, Player):
            return request.user.effective_language
    return of_visitor(request)


def of_visitor(request: HttpRequest) -> str:
    """Their choice, or their browser's. Django's own search would end in English."""
    chosen = request.GET.get("language"), request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    for code in (*filter(None, chosen), *(code for code, weight in accepted if weight)):
        with suppress(LookupError):
            return translation.get_supported_language_variant(code)
    return str(settings.DUET_LANGUAGE)


class LanguageSelect(forms.Select):
    """A screen reader says each language's name in that language."""

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        if option["value"]:
            option["attrs"]["lang"] = option["value"]
        return option
