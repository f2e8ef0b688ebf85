from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from ..accounts import api as accounts
from ..bots import api as bots
from ..ladders import api as ladders
from ..ladders import entries_api as entries
from ..matches import api as matches
from ..submissions import api as submissions
from ..work import api as work

urlpatterns = [
    path("server/", work.Server.as_view()),
    path("me/", accounts.Me.as_view()),
    path("ladders/", ladders.LadderList.as_view()),
    path("ladders/<str:slug>/", ladders.LadderDetail.as_view()),
    path("ladders/<str:slug>/standings/", ladders.Standings.as_view()),
    path("submissions/", submissions.SubmissionList.as_view()),
    path("submissions/<int:id>/", submissions.SubmissionDetail.as_view()),
    path("bots/", bots.BotList.as_view()),
    path("bots/<str:owner>/<str:name>/", bots.BotDetail.as_view()),
    path("bots/<str:owner>/<str:name>/history/", entries.History.as_view()),
    path("bots/<str:owner>/<str:name>/head-to-head/", entries.HeadToHead.as_view()),
    path("bots/<str:owner>/<str:name>/activate/", entries.Activate.as_view()),
    path("bots/<str:owner>/<str:name>/pause/", entries.Pause.as_view()),
    path("bots/<str:owner>/<str:name>/retire/", entries.Retire.as_view()),
    path("matches/", matches.MatchList.as_view()),
    path("matches/<int:id>/", matches.MatchDetail.as_view()),
    path("matches/<int:id>/replay/", matches.MatchReplay.as_view(), name="replay"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
]
