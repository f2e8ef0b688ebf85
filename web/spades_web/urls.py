from django.urls import include, path

from .accounts import pages as accounts
from .bots import pages as bots
from .challenges import pages as challenges
from .clubs import pages as clubs
from .ladders import pages as ladders
from .manual import pages as manual
from .matches import pages as matches
from .site.home import home
from .submissions import pages as submissions
from .tournaments import pages as tournaments
from .upkeep.health import health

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
    path(f"{_BOT}activate/", bots.activate, name="activate"),
    path(f"{_BOT}pause/", bots.pause, name="pause"),
    path(f"{_BOT}retire/", bots.retire, name="retire"),
    path("matches/", matches.match_list, name="matches"),
    path(_MATCH, matches.match_page, name="match"),
    path(f"{_MATCH}logs/", matches.logs_page, name="logs"),
    path(f"{_MATCH}view/", matches.viewer_page, name="viewer"),
    path(f"{_MATCH}view/overview/", matches.viewer_overview),
    path(f"{_MATCH}view/pairs/<int:pair>/", matches.viewer_pair),
    path("submit/", submissions.submit_page, name="submit"),
    path("submissions/<int:id>/", submissions.submission_page, name="submission"),
    path("challenges/", challenges.challenge_page, name="challenges"),
    path("tournaments/", tournaments.tournament_list, name="tournaments"),
    path(_TOURNAMENT, tournaments.tournament_page, name="tournament"),
    path(f"{_TOURNAMENT}enter/", tournaments.enter, name="enter"),
    path(f"{_TOURNAMENT}withdraw/", tournaments.withdraw, name="withdraw"),
    path("join/<str:invitation>/", clubs.join_page, name="join"),
    path("signup/", accounts.sign_up, name="signup"),
    path("login/", accounts.sign_in, name="login"),
    path("logout/", accounts.sign_out, name="logout"),
    path("first-admin/<str:key>/", accounts.first_admin, name="first-admin"),
    path("password/", accounts.forgotten_password, name="forgotten-password"),
    path("password/<uidb64>/<token>/", accounts.SetPassword.as_view(), name="set-password"),
    path("account/", accounts.account_page, name="account"),
    path("account/password/", accounts.change_password, name="change-password"),
    path("account/tokens/", accounts.new_token, name="new-token"),
    path("account/tokens/<int:id>/revoke/", accounts.revoke, name="revoke-token"),
    path("start/", manual.start_page, name="start"),
    path("downloads/<str:name>", manual.download, name="download"),
    path("docs/images/<slug:name>.png", manual.image),
    path("docs/<slug:name>/", manual.doc_page, name="docs"),
    path("api/", manual.api_page, name="api"),
    path("api/v1/", include("spades_web.api.urls")),
    path("admin/", include("spades_web.staff.urls")),
    path("health/", health),
]

handler404 = "spades_web.site.errors.not_found"
handler500 = "spades_web.site.errors.server_error"
