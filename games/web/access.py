"""Who may see a page. To anyone else, it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from games.models import Game, Player, Team
from games.text.servers import is_loopback
from games.web import health
from games.web.repeats import once

PageView = Callable[..., HttpResponse]

# A proxy or a tunnel connects from loopback on somebody else's behalf.
_RELAYED = ("forwarded", "x-forwarded-", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")


def get_or_post(view: PageView) -> PageView:
    """For a page with forms."""
    return require_http_methods(["GET", "HEAD", "POST"])(once(view))


def signed_in(view: PageView) -> PageView:
    """Passes the player to `view`. A visitor is sent to sign in, whether or not the page exists."""

    @wraps(view)
    @get_or_post
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not isinstance(request.user, Player):
            if "HX-Request" in request.headers:
                return HttpResponse(status=204, headers={"HX-Refresh": "true"})
            return HttpResponseRedirect(reverse("sign-in", query={"next": request.path}))
        with timezone.override(request.user.zone):
            return view(request, request.user, **route)

    return guarded


def team_of(player: Player, code: str) -> Team:
    return get_object_or_404(player.teams, Team.known_by(code))


def game_of(player: Player, code: str) -> Game:
    """A team's game is open to the whole team, and a club's table to those who have sat at it."""
    theirs = Q(team__in=player.teams.all()) | Q(pk__in=player.seats.values("game"))
    return get_object_or_404(Game.objects.select_related("team", "deal"), theirs, code=code)


def practice_allowed(request: HttpRequest) -> bool:
    return (
        bool(settings.DUET_PRACTICE)
        and is_loopback(request.META.get("REMOTE_ADDR", ""))
        and not any(name.lower().startswith(_RELAYED) for name in request.headers)
    )


def local_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not practice_allowed(request):
            raise Http404
        return view(request, **route)

    return guarded


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "practice": practice_allowed(request),
        "public_address": settings.DUET_ADDRESS,
        "trouble": health.banner,
        "languages": settings.LANGUAGES,
    }
