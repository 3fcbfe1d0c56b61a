"""Two players may share a browser. A page that is meant for one never opens on the other's key."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.models import Game, Player
from games.web.access import practice_allowed
from games.web.forms import number_in

_INBOX = "practice_inbox"  # a cookie: the address whose practice inbox was last on the screen


def url_for(code: str, player_id: int | None) -> str:
    return reverse("game", args=[code], query={"as": player_id})


def named(request: HttpRequest) -> int | None:
    """The id of the player whom the link or the open tab is for."""
    return number_in(request.GET.get("as"))


def note_inbox(response: HttpResponse, address: str) -> HttpResponse:
    response.set_cookie(_INBOX, quote(address, safe=""), httponly=True, samesite="Lax")
    return response


def forget_inbox(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if _INBOX in request.COOKIES:
        response.delete_cookie(_INBOX, samesite="Lax")
    return response


def warning(request: HttpRequest, player: Player, game: Game) -> HttpResponse | None:
    """A page in place of the game, if somebody from the other side may be looking."""
    scene = game.scene_for(player)
    if scene is None or game.over:
        return None
    for onlooker in game.players(scene.view.side.other):
        if _is_looking(request, onlooker):
            context = {
                "code": game.code,
                "onlooker": str(onlooker),
                "address": onlooker.email if practice_allowed(request) else "",
                "own_side": url_for(game.code, player.pk),
            }
            return render(request, "web/game/other_side.html", context)
    return None


def _is_looking(request: HttpRequest, player: Player) -> bool:
    if (player_id := named(request)) is not None:
        return player_id == player.pk
    return practice_allowed(request) and request.COOKIES.get(_INBOX) == quote(player.email, safe="")
