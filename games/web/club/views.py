"""A club's page, its reports, its organiser's page, and the page that joins one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.clubs import joining, members, reports, results, status
from games.clubs.results import RoundResults, TableResult
from games.models import Club, Member, Player
from games.rules import Guessed, Side
from games.web import game_lists
from games.web.access import get_or_post, signed_in
from games.web.club import plot
from games.web.club.forms import CLUB_FORMS, ORGANISER_FORMS, JoinClubForm
from games.web.forms import PageForms
from games.web.game import board, replay
from games.wording import story
from games.wording.clubs import ClubReport, to_share


def clubs_on_the_home_page(player: Player) -> dict[str, object]:
    invited = player.memberships.filter(state=Member.State.INVITED, invite_at=None)
    return {
        "clubs": members.clubs_of(player),
        "club_invitations": [
            (one.club.code, joining.what_joining_means(one.club, player))
            for one in invited.select_related("club__organiser")
        ],
    }


def _club_of(player: Player, code: str) -> Club:
    theirs = Club.objects.filter(pk__in=player.memberships.present().values("club"))
    return get_object_or_404(theirs.select_related("organiser"), code=code)


@get_or_post
def join(request: HttpRequest) -> HttpResponse:
    page = PageForms(request, {"join": JoinClubForm}, None)
    return page.submit() or page.render("web/clubs/join.html", {})


@signed_in
def club_page(request: HttpRequest, player: Player, club: str) -> HttpResponse:
    ours = _club_of(player, club)
    page = PageForms(request, CLUB_FORMS, ours)
    if done := page.submit():
        return done
    present = list(ours.members.present().select_related("player"))
    latest, season = ours.latest_round(), results.season_for(player, ours)
    current = latest if latest and latest.closed_at is None else None
    rows = results.standings(ours, season)
    readable = ours.rounds.readable_by(player).order_by("-number").values("number", "closed_at")
    context = {
        "club": ours,
        "organises": ours.organiser == player,
        "own": next(member for member in present if member.player == player),
        "members": [(member, status.can_play(member)) for member in present],
        "latest": latest.number if latest else 0,
        "current": current,
        "closes": status.closes(current, player) if current else "",
        "next_deal": status.next_deal(ours, player),
        "tables": status.progress(current, player) if current else (),
        "terms": status.terms(ours),
        "standings": [(row, reports.percent(row.mean)) for row in rows],
        "season": reports.season_title(ours, season) if rows else "",
        "plot": plot.of(rows, [one.number for one in season], player) if rows else None,
        "how_ranked": ClubReport.HOW_RANKED(),
        "left_out": reports.left_out(ours, season) if season else "",
        "no_standings": ClubReport.NO_STANDINGS(),
        "reports": game_lists.paged(readable, "rounds", request.GET, size=8),
    }
    return page.render("web/clubs/club.html", context)


@signed_in
def organise(request: HttpRequest, player: Player, club: str) -> HttpResponse:
    ours = _club_of(player, club)
    if ours.organiser != player:
        raise Http404
    page = PageForms(request, ORGANISER_FORMS, ours)
    if done := page.submit():
        return done
    context = {
        "club": ours,
        "to_paste": status.how_to_join(ours)[1],
        "others": ours.members.present().exclude(player=player).select_related("player"),
        "guests": ours.members.filter(state=Member.State.INVITED).order_by("id"),
    }
    return page.render("web/clubs/organise.html", context)


@signed_in
def report(request: HttpRequest, player: Player, club: str, number: int) -> HttpResponse:
    """For the members, and for a substitute from outside."""
    ours = get_object_or_404(Club, code=club)
    closed = get_object_or_404(ours.rounds.readable_by(player), number=number)
    is_member = ours in members.clubs_of(player)
    if not (is_member or player.seats.filter(game__round=closed).exists()):
        raise Http404
    found = RoundResults(closed)
    own = found.table_of(player)
    context = {
        "club": ours,
        "is_member": is_member,
        "number": number,
        "title": ClubReport.TITLE(round=closed.title),
        "headline": found.headline,
        "own_result": reports.own_result(found, own) if own else "",
        "to_share": to_share(closed.title, own.game.duet.position) if own else None,
        "tables": [_table(table, table is own) for table in found.tables],
        "highlights": found.highlights,
        "rows": board.rows(replay.cards(found.tables[0].game.replay([]))),
        "words_in": closed.deal.language,
        "sides": [side.upper() for side in Side],
        "agents": [
            (w, reports.clues_in_brief(clues)) for w, clues in found.finders.items() if clues
        ],
        "how_ranked": ClubReport.HOW_RANKED(),
    }
    return render(request, "web/clubs/report.html", context)


def _table(table: TableResult, is_own: bool) -> dict[str, object]:
    def chips(guesses: tuple[Guessed, ...]) -> list[tuple[str, str, str]]:
        return [(x.word, x.result.name.lower(), str(story.RESULTS[x.result])) for x in guesses]

    game = table.game
    clues = [(one.clue, one.givers, chips(one.guesses)) for one in table.clues]
    clues += [(ClubReport.SUDDEN_DEATH(), [], chips(table.last_chances))] * bool(table.last_chances)
    return {
        "place": table.place or reports.NO_PLACE,
        "names": table.names,
        "result": table.result,
        "percent": reports.NO_PLACE if game.percent is None else reports.percent(game.percent),
        "finished": game.over,
        "own_game": game.code if is_own else "",
        "clues": clues,
    }
