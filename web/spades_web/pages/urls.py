"""Every page's address."""

from django.urls import include, path

from ..models.ladders import Ladder
from ..models.tournaments import Tournament
from . import bots, challenges, groups, ladders, matches, spectators, submissions, tournaments
from .costs import costs_page
from .home import home
from .manual import views as manual
from .monitoring import health, metrics
from .positions import position_page

_BOT = "bots/<str:owner>/<str:name>/"
_MATCH = "matches/<int:id>/"
_TOURNAMENT = "tournaments/<str:slug>/"

urlpatterns = [
    path("", home, name="home"),
    path("ladders/", ladders.ladder_list, name="ladders"),
    path("ladders/<str:slug>/", ladders.standings_page, name="standings"),
    path("ladders/<str:slug>/rules/", ladders.rules_page, name="ladder-rules"),
    path("ladders/<str:slug>/seasons/<int:number>/", ladders.season_page, name="season"),
    path(_BOT, bots.bot_page, name="bot"),
    path(f"{_BOT}costs/", costs_page, name="costs"),
    path(f"{_BOT}activate/", bots.activate_bot, name="activate"),
    path(f"{_BOT}pause/", bots.pause_bot, name="pause"),
    path(f"{_BOT}retire/", bots.retire_bot, name="retire"),
    path("matches/", matches.match_list, name="matches"),
    path(_MATCH, matches.match_page, name="match"),
    path(f"{_MATCH}logs/", matches.logs_page, name="logs"),
    path(f"{_MATCH}analyse/", matches.analyse_match, name="analyse"),
    path(f"{_MATCH}view/", matches.viewer_page, name="viewer"),
    path(f"{_MATCH}view/overview/", matches.viewer_overview),
    path(f"{_MATCH}view/pairs/<int:pair>/", matches.viewer_pair),
    path("positions/", position_page, name="positions"),
    path("submit/", submissions.submit_page, name="submit"),
    path("submissions/<int:id>/", submissions.submission_page, name="submission"),
    path("challenges/", challenges.challenge_page, name="challenges"),
    path("tournaments/", tournaments.tournament_list, name="tournaments"),
    path(_TOURNAMENT, tournaments.tournament_page, name="tournament"),
    path(f"{_TOURNAMENT}enter/", tournaments.enter_bot, name="enter"),
    path(f"{_TOURNAMENT}withdraw/", tournaments.withdraw_bot, name="withdraw"),
    path("ladders/<str:slug>/groups/", groups.groups_page, {"model": Ladder}, "ladder-groups"),
    path(f"{_TOURNAMENT}groups/", groups.groups_page, {"model": Tournament}, "tournament-groups"),
    path("join-group/<str:invitation>/", groups.join_page, name="join-group"),
    path("groups/<str:name>/leave/<str:member>/", groups.leave, name="leave-group"),
    path("", include("spades_web.pages.accounts.urls")),
    path("watch/<str:key>/", spectators.watch_page, name="watch"),
    path("watch/<str:key>/games/<int:number>/", spectators.watched_game),
    path("", include("spades_web.pages.live_tables")),
    path("start/", manual.start_page, name="start"),
    path("downloads/<str:name>", manual.download, name="download"),
    path("docs/images/<slug:name>.png", manual.image),
    path("docs/<slug:name>/", manual.doc_page, name="docs"),
    path("api/", manual.ApiReference.as_view(), name="api"),
    path("admin/", include("spades_web.pages.staff.urls")),
    path("health/", health),
    path("metrics", metrics),
]
