"""The front page: what the game is, or a player's games, and a form that starts one."""

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Game, Map, Player, Team
from games.replies.commands.declaration import help_sections
from games.web import game_lists, invitations
from games.web.access import get_or_post
from games.web.club.forms import HOME_FORMS
from games.web.club.views import clubs_on_the_home_page
from games.web.forms import PageForms
from games.web.game.board import Card
from games.web.start_forms import NewGameForm
from games.wording import grid
from games.wording.manual import RulesChapter
from missions.catalogue import CITIES

_TASTER = (
    *(grid.OPEN, grid.AGENT, grid.ASSASSIN),
    *(grid.OPEN, grid.OPEN, grid.AGENT),
    *(grid.AGENT, grid.OPEN, grid.OPEN),
)


@get_or_post
def front(request: HttpRequest) -> HttpResponse:
    player = request.user
    personal = invitations.INVITATION_FORMS | HOME_FORMS
    if not player.is_authenticated and request.POST.get("do") in personal:
        return redirect("sign-in")
    page = PageForms(request, {"start": NewGameForm} | personal, None)
    if done := page.submit():
        return done
    if not isinstance(player, Player):
        return page.render("web/front.html", {"taster": _taster(), "words_in": get_language()})
    games = Game.objects.filter(seats__player=player, seats__left_at=None)
    context = {
        "running": game_lists.running(games, player, request.GET),
        "teams": game_lists.paged(_teams(player), "teams", request.GET),
        "cities": len(CITIES),
        "invitations": invitations.unanswered(player),
        "found_club": page["found-club"],
        **clubs_on_the_home_page(player),
    }
    with timezone.override(player.zone):
        return page.render("web/home.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "rules": [chapter.phrases() for chapter in RulesChapter],
        "commands": [(section.title, *section.lines) for section in help_sections()],
    }
    return render(request, "web/rules.html", context)


def _taster() -> list[Card]:
    # Translators: an example board of nine short words. Choose your own: the 2nd, 6th and 7th
    # are the agents that the clue "salad 3" leads to.
    words = _("PIANO RANCH WHALE STORM MOON CAESAR TOMATO KNIGHT BRIDGE").split()
    return list(map(Card, words, _TASTER))


def _teams(player: Player) -> QuerySet[Team]:
    current = Map.objects.filter(team=OuterRef(OuterRef("pk"))).order_by("-number").values("pk")
    wins = Game.objects.filter(map=Subquery(current[:1]), state="won").exclude(city="")
    cities = wins.values("map").annotate(cities=Count("city", distinct=True)).values("cities")
    return player.teams.annotate(won=Subquery(cities)).order_by("-id")
