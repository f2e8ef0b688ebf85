from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..accounts.access import Visitor, require_staff
from ..api.inputs import valid
from ..api.paging import InOrder
from ..contests.visibility import contests_for, find_contest
from .models import Entry, Ladder, Season
from .seasons import close_season, find_season, results_csv
from .serializers import (
    LadderSerializer,
    SearchSerializer,
    SeasonChoiceSerializer,
    SeasonSerializer,
    SeasonTableSerializer,
    StandingSerializer,
)
from .standings import standings, with_settled


def _ladders(visitor: Visitor) -> QuerySet[Ladder]:
    return with_settled(contests_for(Ladder, visitor).select_related("club"))


def _ladder(view: APIView) -> Ladder:
    return find_contest(Ladder, view.kwargs["slug"], view.request.user)


class LadderList(generics.ListAPIView[Ladder]):
    """Every ladder, with its rules and its clock."""

    queryset = Ladder.objects.none()
    serializer_class = LadderSerializer
    pagination_class = InOrder

    def get_queryset(self) -> QuerySet[Ladder]:
        return _ladders(self.request.user)


class LadderDetail(generics.RetrieveAPIView[Ladder]):
    """One ladder."""

    serializer_class = LadderSerializer

    def get_object(self) -> Ladder:
        return _ladders(self.request.user).get(pk=_ladder(self).pk)


@extend_schema(parameters=[SearchSerializer])
class Standings(generics.ListAPIView[Entry]):
    """The ranked bots in order, and then the provisional and paused ones."""

    queryset = Entry.objects.none()
    serializer_class = StandingSerializer
    pagination_class = InOrder

    def get_queryset(self) -> QuerySet[Entry]:
        return standings(
            _ladder(self), valid(SearchSerializer, self.request.query_params)["search"]
        )


class Results(APIView):
    """The table as CSV, with each bot's record against each house bot."""

    @extend_schema(
        parameters=[SeasonChoiceSerializer], responses={(200, "text/csv"): OpenApiTypes.STR}
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        season = valid(SeasonChoiceSerializer, request.query_params).get("season")
        return results_csv(_ladder(self), season)


class SeasonList(generics.ListAPIView[Season]):
    """The closed seasons, the latest first."""

    queryset = Season.objects.none()
    serializer_class = SeasonSerializer
    parser_classes = [parsers.JSONParser]

    def get_queryset(self) -> QuerySet[Season]:
        return _ladder(self).seasons.defer("table")

    @extend_schema(request=SeasonChoiceSerializer, responses={201: SeasonTableSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Close the current season and open the next. For staff."""
        ladder = _ladder(self)
        require_staff(request.user)
        season = close_season(ladder, valid(SeasonChoiceSerializer, request.data).get("season"))
        return Response(SeasonTableSerializer(season).data, status=201)


class SeasonDetail(generics.RetrieveAPIView[Season]):
    """A closed season's final table."""

    serializer_class = SeasonTableSerializer

    def get_object(self) -> Season:
        return find_season(_ladder(self), self.kwargs["number"])
