from django.urls import path

from games.web import home
from games.web.account import download
from games.web.account import views as account
from games.web.admin import admin_site
from games.web.club import views as club
from games.web.game import views as game
from games.web.practice import views as practice
from games.web.team import views as team
from games.web.words import views as words

urlpatterns = [
    path("", home.front, name="home"),
    path("rules/", home.rules, name="rules"),
    path("check-your-mail/", account.check_your_mail, {"about": "game"}, name="game-asked"),
    path("sign-in/", account.sign_in, name="sign-in"),
    path("sign-in/sent/", account.check_your_mail, {"about": "link"}, name="link-sent"),
    path("sign-in/<slug:secret>/", account.sign_in_link, name="sign-in-link"),
    path("sign-out/", account.sign_out, name="sign-out"),
    path("unsubscribe/<int:number>/<slug:proof>/", account.unsubscribe, name="unsubscribe"),
    path("settings/", account.player_settings, name="settings"),
    path("settings/download/", download.my_data, name="download"),
    path("teams/<slug:team>/", team.dashboard, name="team"),
    path("teams/<slug:team>/maps/<int:number>/", team.old_map, name="old-map"),
    path("teams/<slug:team>/play/<slug:slug>/", team.mission, name="mission"),
    path("teams/<slug:team>/settings/", team.team_settings, name="team-settings"),
    path("teams/<slug:team>/words/", words.words, name="words"),
    path("join/", club.join, name="join"),
    path("join/asked/", account.check_your_mail, {"about": "club"}, name="join-asked"),
    path("clubs/<slug:club>/", club.club_page, name="club"),
    path("clubs/<slug:club>/settings/", club.organise, name="organise"),
    path("clubs/<slug:club>/rounds/<int:number>/", club.report, name="report"),
    path("games/<slug:code>/", game.game_page, name="game"),
    path("games/<slug:code>/live/", game.live, name="game-live"),
    path("practice/", practice.lobby, name="practice"),
    path("practice/inbox/", practice.inbox, name="inbox"),
    path("practice/mail/<int:number>/", practice.letter, name="letter"),
    path("admin/", admin_site.urls),
]
