"""A team's dashboard, its old maps, its missions and its settings."""

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from games.models import Player
from games.teams import lineups, notes, progress, proposals, statistics
from games.text.addresses import COMPUTER
from games.web import game_lists, invitations
from games.web.access import signed_in, team_of
from games.web.forms import PageForms
from games.web.start_forms import MISSIONS, PACKS, MissionForm, map_signature, title_of
from games.web.team import cities
from games.web.team.cities import CityRow
from games.web.team.forms import DASHBOARD_FORMS, SETTINGS_FORMS
from missions.catalogue import CITIES


@signed_in
def dashboard(request: HttpRequest, player: Player, team: str) -> HttpResponse:
    ours = team_of(player, team)
    page = PageForms(request, DASHBOARD_FORMS, ours)
    if done := page.submit():
        return done
    current = ours.current_map()
    context = cities.describe(current, ours.code) | {
        "team": ours,
        "lineup": lineups.describe(ours.lineup()),
        "map_number": current.number,
        "invited": invitations.to_team(ours),
        "running": game_lists.running(ours.games.all(), player, request.GET),
        "history": game_lists.finished(ours.games.all(), player, request.GET),
        "notes": game_lists.paged(notes.readable(ours, player), "notes", request.GET, size=6),
        "figures": statistics.of(ours),
    }
    return page.render("web/teams/dashboard.html", context)


@signed_in
def old_map(request: HttpRequest, player: Player, team: str, number: int) -> HttpResponse:
    ours = team_of(player, team)
    shown = get_object_or_404(ours.maps, number=number)
    if shown == ours.current_map():
        return redirect("team", team)
    context = cities.describe(shown) | {
        "team": ours,
        "map_number": number,
        "begun": shown.created_at,
        "history": game_lists.finished(shown.games.all(), player, request.GET),
    }
    return render(request, "web/teams/old_map.html", context)


@signed_in
def mission(request: HttpRequest, player: Player, team: str, slug: str) -> HttpResponse:
    ours, terms = team_of(player, team), MISSIONS.get(slug)
    if terms is None:
        raise Http404
    page = PageForms(request, {"start": MissionForm}, (ours, terms))
    if done := page.submit():
        return done
    current = ours.current_map()
    stops = {
        standing.city.name: CityRow(*standing, reverse("mission", args=[team, standing.city.slug]))
        for standing in progress.standings(current)
    }
    games = current.games.filter(mission=terms.mission)
    if not terms.mission:
        games = games.filter(turns=terms.turns, mistakes=terms.mistakes)
    neighbours = CITIES[terms.mission].neighbours if terms.mission else ()
    lineup = ours.lineup()
    context = {
        "team": ours,
        "terms": terms,
        "title": title_of(terms),
        "sides": list(lineup.values()),
        "signature": lineups.signature(lineup),
        "map": map_signature(ours, terms),
        "new_companions": proposals.new_companions(player, lineup),
        "in_lineup": lineups.side_of(lineup, player) is not None,
        "pack": PACKS[ours.pack],
        "stop": stops.get(terms.mission),
        "neighbours": [stops[name] for name in neighbours],
        "tokens": ["mistake"] * terms.mistakes + ["check"] * (terms.turns - terms.mistakes),
        "running": game_lists.running(games, player, request.GET),
        "history": game_lists.finished(games, player, request.GET),
        "opened": int(timezone.now().timestamp()),
    }
    return page.render("web/teams/mission.html", context)


@signed_in
def team_settings(request: HttpRequest, player: Player, team: str) -> HttpResponse:
    ours = team_of(player, team)
    page = PageForms(request, SETTINGS_FORMS, ours)
    if done := page.submit():
        return done
    taken = Count("games__city", filter=Q(games__state="won", games__city__gt=""), distinct=True)
    maps = (
        ours.maps.annotate(taken=taken).order_by("-number").values("number", "created_at", "taken")
    )
    context = {
        "team": ours,
        "pack": PACKS[ours.pack],
        "has_computer": ours.games.filter(seats__player__email=COMPUTER).exists(),
        "invited": invitations.to_team(ours),
        "maps": game_lists.paged(maps, "maps", request.GET),
    }
    return page.render("web/teams/settings.html", context)
