"""The game page. Templates get plain values made from the reader's scene, never the game."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.clubs import members
from games.models import Game, Player
from games.outbound.reminders import whereabouts
from games.rules import Phase, Side, read_move
from games.web.access import game_of, practice_allowed, signed_in
from games.web.forms import PageForms, number_in
from games.web.game import board, conversation, onlookers, replay
from games.web.game.board import Sidelines, scene_for
from games.web.game.forms import GAME_FORMS
from games.web.team.cities import next_missions
from games.wording import Scene
from games.wording.clubs import ClubNews


@signed_in
def game_page(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    game = game_of(player, code)
    page = PageForms(request, GAME_FORMS, game)
    going_back = "back" in request.POST  # from a question, to the form as it was filled in
    if not going_back and (done := page.submit()):
        if practice_allowed(request) and done.get("Location") == request.path:
            done["Location"] = onlookers.url_for(code, player.pk)
        return done
    if request.method == "POST":  # it may have been refused because of a newer move
        game = game_of(player, code)
    if request.method != "POST" and (warning := onlookers.warning(request, player, game)):
        return warning
    scene = scene_for(game, player)
    context = _heading(game, scene, player)
    context |= conversation.describe(game, player)
    if scene.view.revealed:
        context |= _finished(request, game, scene)
    else:
        context |= _running(request, player, game, scene)
    template = "replay" if scene.view.revealed else "play"
    response = page.render(f"web/game/{template}.html", context)
    if going_back:
        response.status_code = 200
    return onlookers.forget_inbox(request, response)


@signed_in
def live(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    """The part of the page that changes, or 204 if there is no new move and no new talk."""
    game = game_of(player, code)
    if (reader := onlookers.named(request)) not in (None, player.pk):
        return HttpResponse(status=204, headers={"HX-Redirect": onlookers.url_for(code, reader)})
    heard = number_in(request.GET.get("heard"))
    if number_in(request.GET.get("since")) == game.move_count and (
        heard is None or heard == conversation.stamp(game, player)
    ):
        return HttpResponse(status=204)
    scene = scene_for(game, player)
    if scene.view.revealed:
        headers = {"HX-Redirect": reverse("game", args=[code]), "X-Duet-Over": "yes"}
        return HttpResponse(status=204, headers=headers)
    context = _heading(game, scene, player) | _running(request, player, game, scene)
    # Messages are left for the page that a form is on its way to.
    context |= {"messages": (), "unexpected": True} | conversation.describe(game, player)
    return PageForms(request, GAME_FORMS, game).render("web/game/update.html", context)


def _heading(game: Game, scene: Scene, player: Player) -> dict[str, object]:
    watching = isinstance(scene, Sidelines)
    if watching:
        sides = {"first": game.names(Side.A), "second": scene.partner}
        company = _("%(first)s with %(second)s") % sides
    else:
        company = _("with %(names)s") % {"names": scene.partner}
    return {
        "code": game.code,
        "title": scene.title,
        "company": company,
        "words_in": game.language,
        "bank": f"{game.turns}-{game.mistakes}",
        "for_fun": bool(game.mission and not game.city),
        **_belongs_to(game, player),
        "seated": not watching,
        "with_computer": game.computer is not None,
    }


def _belongs_to(game: Game, player: Player) -> dict[str, object]:
    if game.round:
        club = game.round.club
        is_member = club in members.clubs_of(player)
        return {
            "club": {"code": club.code if is_member else "", "name": club.name},
            "deadline": game.round.deadline_for(player),
        }
    team = game.require_team()
    old = game.map_id != team.current_map().pk
    return {"team": {"code": team.code, "name": team.name}, "on_old_map": old}


def _running(request: HttpRequest, player: Player, game: Game, scene: Scene) -> dict[str, object]:
    others = [s for s in game.seated if s.player_id != player.pk and not s.player.is_computer]
    in_sudden_death = scene.position.phase is Phase.SUDDEN_DEATH
    slow = [*others, game.computer] if game.computer and in_sudden_death else others
    own_side = [] if isinstance(scene, Sidelines) else game.players(scene.view.side)
    pick, seen = request.GET.get("pick", ""), request.GET.get("seen")
    overtaken = seen is not None and number_in(seen) != game.move_count
    return board.describe_running(scene, game.turns, "" if overtaken else pick) | {
        "lapsed_pick": pick if overtaken and pick in scene.position.words else "",
        "unexpected": overtaken or request.method == "POST",
        "seen": game.move_count,
        "heard": conversation.stamp(game, player),
        "whereabouts": whereabouts(seat.player for seat in others),
        "can_nudge": any(seat.side in scene.position.to_move for seat in slow),
        "teammates": [(mate.email, str(mate)) for mate in own_side if mate.pk != player.pk],
    }


def _finished(request: HttpRequest, game: Game, scene: Scene) -> dict[str, object]:
    moves = [(Side(move.side), read_move(move.fields)) for move in game.moves.all()]
    step = number_in(request.GET.get("step"))
    report = game.round if game.round and game.round.closed_at else None
    return replay.describe(scene, game.replay([]), moves, step, game.reasons) | {
        "sides": [game.names(side) for side in Side],
        "missions": next_missions(game) if game.team else (),
        "keep_it_quiet": ClubNews.KEEP_IT_QUIET.phrases()[1:] if game.round and not report else (),
        "report": report and reverse("report", args=[report.club.code, report.number]),
    }
