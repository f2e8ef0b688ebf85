"""Every route of the API."""

from django.http import HttpRequest, JsonResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.renderers import OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView

from ..models.ladders import Ladder
from ..models.tournaments import Tournament
from . import (
    accounts,
    analyses,
    bots,
    clubs,
    contests,
    entries,
    groups,
    ladders,
    live_tables,
    marks,
    matches,
    server,
    submissions,
    tournaments,
)

_BOT = "bots/<str:owner>/<str:name>/"
_TOURNAMENT = "tournaments/<str:slug>/"


@csrf_exempt
def _no_such_route(request: HttpRequest) -> JsonResponse:
    detail = "There is no such route. Each ends in a slash, and /api/ lists them."
    return JsonResponse({"detail": detail}, status=404)


def _of_any_contest(contest: str, model: type) -> list[URLPattern]:
    return [
        path(f"{contest}groups/", groups.GroupList.as_view(model=model)),
        path(f"{contest}similar/", contests.SimilarList.as_view(model=model)),
        path(f"{contest}extensions/", contests.ExtensionList.as_view(model=model)),
        path(f"{contest}extensions/<str:member>/", contests.ExtensionDetail.as_view(model=model)),
    ]


_schema = SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2, OpenApiYamlRenderer])

urlpatterns = [
    path("server/", server.Server.as_view()),
    path("me/", accounts.Me.as_view()),
    path("me/data/", accounts.PersonalData.as_view(), name="personal-data"),
    path("people/<str:name>/", accounts.Person.as_view()),
    path("me/tokens/", accounts.TokenList.as_view()),
    path("me/tokens/<int:id>/", accounts.TokenDetail.as_view()),
    path("ladders/", ladders.LadderList.as_view()),
    path("ladders/<str:slug>/", ladders.LadderDetail.as_view()),
    path("ladders/<str:slug>/standings/", ladders.LadderStandings.as_view()),
    path("ladders/<str:slug>/results/", ladders.LadderExport.as_view(), name="ladder-results"),
    path("ladders/<str:slug>/seasons/", ladders.SeasonList.as_view()),
    path("ladders/<str:slug>/seasons/<int:number>/", ladders.SeasonDetail.as_view()),
    path("ladders/<str:slug>/uploads/", ladders.LadderUploads.as_view(), name="ladder-uploads"),
    path("ladders/<str:slug>/goals/", marks.Goals.as_view()),
    path("ladders/<str:slug>/gradebook/", marks.FillGradebook.as_view()),
    *_of_any_contest("ladders/<str:slug>/", Ladder),
    path("submissions/", submissions.SubmissionList.as_view()),
    path("submissions/<int:id>/", submissions.SubmissionDetail.as_view()),
    path("bots/", bots.BotList.as_view()),
    path(_BOT, bots.BotDetail.as_view()),
    path(f"{_BOT}versions/<int:number>/archive/", bots.Archive.as_view(), name="archive"),
    path(f"{_BOT}versions/<int:number>/", bots.VersionDetail.as_view()),
    path(f"{_BOT}history/", entries.History.as_view()),
    path(f"{_BOT}head-to-head/", entries.HeadToHeadList.as_view()),
    path(f"{_BOT}partners/", entries.PartnerList.as_view()),
    path(f"{_BOT}coach/", entries.CoachReportDetail.as_view()),
    path(f"{_BOT}activate/", entries.Activate.as_view()),
    path(f"{_BOT}pause/", entries.Pause.as_view()),
    path(f"{_BOT}retire/", entries.Retire.as_view()),
    path("matches/", matches.MatchList.as_view()),
    path("matches/<int:id>/", matches.MatchDetail.as_view()),
    path("matches/<int:id>/cancel/", matches.MatchCancel.as_view()),
    path("matches/<int:id>/replay/", matches.MatchReplay.as_view(), name="replay"),
    path("matches/<int:id>/analysis/", analyses.MatchAnalysis.as_view()),
    path("clubs/join/", clubs.Join.as_view()),
    path("clubs/<str:slug>/roster/", clubs.Roster.as_view()),
    path("clubs/<str:slug>/invitations/", clubs.Invitations.as_view(), name="invitations"),
    path("groups/join/", groups.JoinGroup.as_view()),
    path("groups/<str:name>/members/<str:member>/", groups.GroupMember.as_view()),
    path("challenges/", matches.ChallengeList.as_view()),
    path("tables/", live_tables.TableList.as_view()),
    path("tables/<int:id>/view/", live_tables.TableView.as_view()),
    path("tables/<int:id>/moves/", live_tables.Moves.as_view()),
    path("tables/<int:id>/join/", live_tables.Join.as_view()),
    path("tables/<int:id>/start/", live_tables.Start.as_view()),
    path("tables/<int:id>/leave/", live_tables.Leave.as_view()),
    path("ladders/<str:slug>/guests/", live_tables.GuestStandings.as_view()),
    path("tournaments/", tournaments.TournamentList.as_view()),
    path(_TOURNAMENT, tournaments.TournamentDetail.as_view()),
    path(f"{_TOURNAMENT}standings/", tournaments.TournamentStandings.as_view()),
    path(f"{_TOURNAMENT}ties/", tournaments.FixtureList.as_view()),
    path(
        f"{_TOURNAMENT}results/", tournaments.TournamentExport.as_view(), name="tournament-results"
    ),
    path(f"{_TOURNAMENT}reveal/", tournaments.Reveal.as_view()),
    path(f"{_TOURNAMENT}enter/", tournaments.Enter.as_view()),
    path(f"{_TOURNAMENT}withdraw/", tournaments.Withdraw.as_view()),
    path(
        f"{_TOURNAMENT}uploads/", tournaments.TournamentUploads.as_view(), name="tournament-uploads"
    ),
    *_of_any_contest(_TOURNAMENT, Tournament),
    path("schema/", _schema, name="schema"),
    re_path(r"(?:^|/)\Z", _no_such_route),
]
