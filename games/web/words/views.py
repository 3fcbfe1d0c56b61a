"""A team's words."""

from django.http import HttpRequest, HttpResponse

from games.models import Player, WordList
from games.web.access import signed_in, team_of
from games.web.forms import PageForms
from games.web.start_forms import PACKS
from games.web.words.forms import WORDS_FORMS
from games.words.packs import OWN


@signed_in
def words(request: HttpRequest, player: Player, team: str) -> HttpResponse:
    ours = team_of(player, team)
    page = PageForms(request, WORDS_FORMS, ours)
    if done := page.submit():
        return done
    own = WordList.objects.filter(team=ours).values_list("words", flat=True).first()
    offered = {name: text for name, text in PACKS.items() if own or name != OWN}
    context = {"team": ours, "packs": offered, "own": own}
    return page.render("web/teams/words.html", context)
