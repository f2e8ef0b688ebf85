"""Ladders, their standings and their seasons."""

from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import generics, parsers, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from spades_arena.stats.pairings.fixtures import Partners

from ..actions.ladders import change_ladder
from ..actions.seasons import close_season
from ..inputs import valid
from ..models.contests import LARGEST_GROUP, JudgeUse
from ..models.entries import Entry, EntryState
from ..models.ladders import Ladder, Season
from ..queries.access import require_staff
from ..queries.exports import Export, check_may_export, ladder_export
from ..queries.standings import find_season, is_settled, standings
from ..queries.visibility import contests_for
from .contests import (
    SPREADSHEETS,
    ZIP,
    ContestSerializer,
    ExportChoiceSerializer,
    contest_in,
    spreadsheet,
    uploads_response,
)
from .pagination import InOrder
from .serializers import ONCE, RowSerializer


class LadderSerializer(ContestSerializer):
    rules = serializers.DictField(source="rated_rules.as_dict")
    settled = serializers.SerializerMethodField(
        help_text="No bot needs games, and no upload is waiting or due."
    )

    class Meta:
        model = Ladder
        fields = [*ContestSerializer.Meta.fields, "season", "paused", "settled", "partners"]

    def get_settled(self, ladder: Ladder) -> bool:
        return is_settled(ladder)


class LadderChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, max_length=80)
    description = serializers.CharField(required=False, allow_blank=True, max_length=5000)
    partners = serializers.ChoiceField([each.value for each in Partners], required=False)
    rules = serializers.DictField(
        source="rule_options", required=False, help_text="The options that differ from standard."
    )
    paused = serializers.BooleanField(required=False)
    group_size = serializers.IntegerField(
        required=False, allow_null=True, min_value=2, max_value=LARGEST_GROUP
    )
    judge = serializers.ChoiceField(JudgeUse.choices, required=False)


class NewLadderSerializer(LadderChangeSerializer):
    slug = serializers.SlugField(max_length=40)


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


@extend_schema_serializer(component_name="SeasonChoice")
class NextSeasonSerializer(SeasonChoiceSerializer):
    deadline = serializers.CharField(
        default="", allow_blank=True, max_length=80, help_text="The next season's. By default none."
    )
    time_zone = serializers.CharField(default="", allow_blank=True, max_length=80)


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
    plays_like = serializers.CharField(
        source="version.plays_like", help_text="A house bot, `the judge`, or blank."
    )


class LadderList(generics.ListAPIView[Ladder]):
    """Every ladder, with its rules and its clock."""

    serializer_class = LadderSerializer
    pagination_class = InOrder
    parser_classes = [parsers.JSONParser]

    def get_queryset(self) -> QuerySet[Ladder]:
        return contests_for(Ladder, self.request.user).select_related("club")

    @extend_schema(
        request=NewLadderSerializer, parameters=[ONCE], responses={201: LadderSerializer}
    )
    def post(self, request: Request) -> Response:
        """Make a public ladder. For staff."""
        require_staff(request.user)
        given, ladder = valid(NewLadderSerializer, request.data), Ladder()
        once = request.headers.get(ONCE.name, "")
        change_ladder(ladder, {"name": given["slug"], **given}, once=once)
        return Response(self.get_serializer(ladder).data, status=201)


class LadderDetail(generics.RetrieveAPIView[Ladder]):
    """One ladder."""

    serializer_class = LadderSerializer
    parser_classes = [parsers.JSONParser]

    def get_object(self) -> Ladder:
        return contest_in(self, Ladder)

    @extend_schema(request=LadderChangeSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change some of its keys. For staff."""
        ladder = contest_in(self, Ladder, for_staff=True)
        change_ladder(ladder, valid(LadderChangeSerializer, request.data))
        return Response(self.get_serializer(ladder).data)


@extend_schema(parameters=[SearchSerializer])
class LadderStandings(generics.ListAPIView[Entry]):
    """The standings. A provisional bot has no rank, and is above those it is surely ahead of."""

    serializer_class = StandingSerializer
    pagination_class = InOrder

    def get_queryset(self) -> QuerySet[Entry]:
        return standings(
            contest_in(self, Ladder), valid(SearchSerializer, self.request.query_params)["search"]
        )


def _export(view: APIView, *, for_staff: bool = False) -> Export:
    ladder = contest_in(view, Ladder, for_staff=for_staff)
    check_may_export(ladder, view.request.user)
    season = valid(SeasonChoiceSerializer, view.request.query_params).get("season")
    return ladder_export(ladder, season)


class LadderExport(APIView):
    """The standings, with each bot's record against each house bot. A club's is for staff."""

    @extend_schema(
        parameters=[SeasonChoiceSerializer, ExportChoiceSerializer], responses=SPREADSHEETS
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        export = _export(self)
        return spreadsheet(request, export.name, export.lines(request.user))


class LadderUploads(APIView):
    """The upload of each bot in the standings, unpacked, a folder each. For staff."""

    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(parameters=[SeasonChoiceSerializer], responses=ZIP)
    def get(self, request: Request, slug: str) -> FileResponse:
        return uploads_response(_export(self, for_staff=True))


class SeasonList(generics.ListAPIView[Season]):
    """The closed seasons, the latest first."""

    serializer_class = SeasonSerializer
    parser_classes = [parsers.JSONParser]

    def get_queryset(self) -> QuerySet[Season]:
        return contest_in(self, Ladder).seasons.defer("table")

    @extend_schema(request=NextSeasonSerializer, responses={201: SeasonTableSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Close the current season and open the next. For staff."""
        ladder = contest_in(self, Ladder, for_staff=True)
        given = valid(NextSeasonSerializer, request.data)
        season = close_season(ladder, given.pop("season", None), **given)
        return Response(SeasonTableSerializer(season).data, status=201)


class SeasonDetail(generics.RetrieveAPIView[Season]):
    """A closed season's final standings."""

    serializer_class = SeasonTableSerializer

    def get_object(self) -> Season:
        return find_season(contest_in(self, Ladder), self.kwargs["number"])
