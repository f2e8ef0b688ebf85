"""Ladders, their standings and their seasons."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.ladders import close_season
from ..inputs import valid
from ..models.entries import Entry, EntryState
from ..models.ladders import Ladder, Season
from ..queries.access import Visitor, require_staff
from ..queries.exports import ladder_export
from ..queries.standings import find_season, standings, with_settled
from ..queries.visibility import contests_for, find_contest
from .contests import ContestSerializer, csv_response
from .pagination import InOrder
from .serializers import RowSerializer


class LadderSerializer(ContestSerializer):
    rules = serializers.DictField(source="rated_rules.as_dict")
    settled = serializers.BooleanField(help_text="No bot needs games, and no upload is waiting.")

    class Meta:
        model = Ladder
        fields = [*ContestSerializer.Meta.fields, "season", "paused", "settled"]


class SeasonSerializer(RowSerializer):
    season = serializers.IntegerField(source="number")
    rules = serializers.DictField(source="rule_options")

    class Meta:
        model = Season
        fields = "season closed_at rules".split()


class SeasonTableSerializer(SeasonSerializer):
    standings = serializers.ListField(child=serializers.DictField(), source="listed")

    class Meta(SeasonSerializer.Meta):
        fields = [*SeasonSerializer.Meta.fields, "standings"]


class SeasonChoiceSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, help_text="By default the current one."
    )


class SearchSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(default="", allow_blank=True, help_text="Part of OWNER/NAME.")


class StandingSerializer(serializers.Serializer[Entry]):
    rank = serializers.IntegerField(source="rating.rank", allow_null=True)
    bot = serializers.CharField(source="version.bot")
    version = serializers.IntegerField(source="version.number")
    elo = serializers.FloatField(source="rating.elo")
    low = serializers.FloatField(source="rating.low")
    high = serializers.FloatField(source="rating.high")
    games = serializers.IntegerField(source="rating.games")
    wins = serializers.IntegerField(source="rating.wins")
    draws = serializers.IntegerField(source="rating.draws")
    losses = serializers.IntegerField(source="rating.losses")
    fault_rate = serializers.FloatField(source="rating.fault_rate")
    best_rank = serializers.IntegerField(source="rating.best_rank", allow_null=True)
    worst_rank = serializers.IntegerField(source="rating.worst_rank", allow_null=True)
    provisional = serializers.BooleanField(source="rating.provisional")
    anchor = serializers.BooleanField(source="version.is_anchor")
    state = serializers.ChoiceField(EntryState.choices)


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
class LadderStandings(generics.ListAPIView[Entry]):
    """The ranked bots in order, and then the provisional and paused ones."""

    queryset = Entry.objects.none()
    serializer_class = StandingSerializer
    pagination_class = InOrder

    def get_queryset(self) -> QuerySet[Entry]:
        return standings(
            _ladder(self), valid(SearchSerializer, self.request.query_params)["search"]
        )


class LadderExport(APIView):
    """The table as CSV, with each bot's record against each house bot."""

    @extend_schema(
        parameters=[SeasonChoiceSerializer], responses={(200, "text/csv"): OpenApiTypes.STR}
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        season = valid(SeasonChoiceSerializer, request.query_params).get("season")
        return csv_response(ladder_export(_ladder(self), season))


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
