"""Tournaments, their standings and their entrants."""

from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_serializer
from rest_framework import generics, parsers, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.entrants import enter_tournament, withdraw
from ..actions.finals import reveal
from ..actions.plans import TournamentPlan
from ..actions.tournaments import create_tournament, edit_tournament
from ..config.links import absolute
from ..inputs import valid
from ..models.tournaments import Entrant, Fixture, Tournament, TournamentStatus
from ..queries.access import is_staff, require_staff, signed_in
from ..queries.estimates import Estimate
from ..queries.exports import check_may_export
from ..queries.tournaments import StandingsRow, TournamentReport
from ..queries.visibility import contests_for, own_choice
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


class EstimateSerializer(serializers.Serializer[Estimate]):
    entrants = serializers.IntegerField()
    rounds = serializers.IntegerField()
    matches = serializers.IntegerField()
    games = serializers.IntegerField()
    workers = serializers.IntegerField()
    seconds = serializers.IntegerField()
    bytes = serializers.IntegerField()


class EntrantSerializer(RowSerializer):
    bot = serializers.CharField()
    version = serializers.IntegerField(source="version.number", allow_null=True)
    withdrawn = serializers.BooleanField(source="is_out")

    class Meta:
        model = Entrant
        fields = "bot version seed withdrawn".split()


class TournamentSerializer(ContestSerializer):
    class Meta:
        model = Tournament
        fields = [
            *ContestSerializer.Meta.fields,
            *"id status format admission pairs extra_pairs house_pairs tie_breaks".split(),
            *"remark finished_at revealed_rounds".split(),
        ]


class TournamentDetailSerializer(TournamentSerializer):
    entrants = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()
    estimates = serializers.SerializerMethodField(help_text="Until it starts.")
    invitation = serializers.SerializerMethodField(help_text="Its club's link. Only for staff.")

    class Meta(TournamentSerializer.Meta):
        fields = [
            *TournamentSerializer.Meta.fields,
            *"entrants progress estimates invitation".split(),
        ]

    def to_representation(self, tournament: Tournament) -> dict[str, Any]:
        self._report = TournamentReport.seen_by(self.context["request"].user, tournament)
        return super().to_representation(tournament)

    @extend_schema_field(EntrantSerializer(many=True))
    def get_entrants(self, tournament: Tournament) -> Any:
        return EntrantSerializer(self._report.entrants, many=True).data

    def get_progress(self, tournament: Tournament) -> dict[str, int]:
        return self._report.progress

    @extend_schema_field(EstimateSerializer(many=True))
    def get_estimates(self, tournament: Tournament) -> Any:
        return [EstimateSerializer(each).data for each in self._report.estimates]

    def get_invitation(self, tournament: Tournament) -> str | None:
        request = self.context["request"]
        if tournament.club is None or not is_staff(request.user):
            return None
        return absolute(request, tournament.club.invitation_path)


class DryRunSerializer(serializers.Serializer[Any]):
    estimates = EstimateSerializer(many=True)


class DryRunChoiceSerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(default=False, help_text="Only check it and estimate.")


class RoundSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(min_value=0, max_value=10_000)


class BotChoiceSerializer(serializers.Serializer[Any]):
    bot = serializers.CharField(help_text="One of yours. NAME@3 fixes the version.")


@extend_schema_serializer(component_name="Place")
class TableRowSerializer(serializers.Serializer[StandingsRow]):
    rank = serializers.IntegerField(source="score.rank")
    bot = serializers.CharField(source="entrant.bot")
    version = serializers.IntegerField(source="entrant.version.number")
    seed = serializers.IntegerField(source="score.seed")
    points = serializers.FloatField(source="score.points")
    tie_break = serializers.FloatField(source="score.tie_break")
    wins = serializers.IntegerField(source="score.wins")
    draws = serializers.IntegerField(source="score.draws")
    losses = serializers.IntegerField(source="score.losses")
    out_in_round = serializers.IntegerField(source="score.out_in_round", allow_null=True)
    withdrawn = serializers.BooleanField(source="entrant.is_out")
    disqualified = serializers.BooleanField(source="entrant.bot.disqualified")


@extend_schema_serializer(component_name="Tie")
class FixtureSerializer(RowSerializer):
    first = serializers.IntegerField(help_text="The higher seed, for whom the games are counted.")
    second = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")
    absent = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Fixture
        fields = "round first second decided wins draws losses absent matches".split()


class TournamentFilter(filters.FilterSet):
    status = filters.ChoiceFilter(choices=TournamentStatus.choices)


class TournamentList(generics.ListAPIView[Tournament]):
    """Tournaments, the newest first."""

    queryset = Tournament.objects.none()
    serializer_class = TournamentSerializer
    filter_backends = [filters.DjangoFilterBackend]
    filterset_class = TournamentFilter
    parser_classes = [parsers.JSONParser]

    def get_queryset(self) -> QuerySet[Tournament]:
        return contests_for(Tournament, self.request.user).select_related("club")

    @extend_schema(
        request=TournamentPlan,
        parameters=[DryRunChoiceSerializer, ONCE],
        responses={200: DryRunSerializer, 201: TournamentDetailSerializer},
    )
    def post(self, request: Request) -> Response:
        """Make a tournament. For staff."""
        require_staff(request.user)
        dry_run = valid(DryRunChoiceSerializer, request.query_params)["dry_run"]
        tournament, estimates = create_tournament(
            signed_in(request.user),
            request.data,
            dry_run=dry_run,
            once=request.headers.get(ONCE.name, ""),
        )
        if dry_run:
            return Response(DryRunSerializer({"estimates": estimates}).data)
        made = TournamentDetailSerializer(tournament, context={"request": request})
        return Response(made.data, status=201)


class TournamentDetail(generics.RetrieveAPIView[Tournament]):
    """One tournament, with its entrants and its progress."""

    serializer_class = TournamentDetailSerializer
    parser_classes = [parsers.JSONParser]

    def get_object(self) -> Tournament:
        return contest_in(self, Tournament)

    @extend_schema(request=TournamentPlan)
    def patch(self, request: Request, slug: str) -> Response:
        """Change some of its keys, until it starts. For staff."""
        tournament = contest_in(self, Tournament, for_staff=True)
        changed, _ = edit_tournament(
            signed_in(request.user), tournament, request.data, dry_run=False
        )
        return Response(self.get_serializer(changed).data)


class TournamentStandings(generics.ListAPIView[Any]):
    """The standings so far, which are empty before the start."""

    serializer_class = TableRowSerializer
    pagination_class = InOrder

    def get_queryset(self) -> Any:
        return TournamentReport.seen_by(self.request.user, contest_in(self, Tournament)).standings


class FixtureList(TournamentStandings):
    """Every fixture so far, by round. Bots are given by their seeds."""

    serializer_class: Any = FixtureSerializer

    def get_queryset(self) -> Any:
        return TournamentReport.seen_by(self.request.user, contest_in(self, Tournament)).fixtures


class TournamentExport(APIView):
    """The standings, with ratings and records against each house bot. A club's is for staff."""

    @extend_schema(parameters=[ExportChoiceSerializer], responses=SPREADSHEETS)
    def get(self, request: Request, slug: str) -> HttpResponse:
        check_may_export(tournament := contest_in(self, Tournament), request.user)
        export = TournamentReport(tournament).export()
        return spreadsheet(request, export.name, export.lines(request.user))


class TournamentUploads(APIView):
    """The upload of each bot in the standings, unpacked, a folder each. For staff."""

    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(responses=ZIP)
    def get(self, request: Request, slug: str) -> FileResponse:
        tournament = contest_in(self, Tournament, for_staff=True)
        return uploads_response(TournamentReport(tournament).export())


class Reveal(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(request=RoundSerializer, responses=TournamentDetailSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Reveal the results up to a round. With 0, hide them all. For staff."""
        tournament = contest_in(self, Tournament, for_staff=True)
        reveal(tournament, valid(RoundSerializer, request.data)["round"])
        return Response(TournamentDetailSerializer(tournament, context={"request": request}).data)


class Enter(APIView):
    @extend_schema(request=BotChoiceSerializer, responses=EntrantSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Enter a bot that the server already has. An upload can name the tournament instead."""
        tournament = contest_in(self, Tournament)
        label = valid(BotChoiceSerializer, request.data)["bot"]
        entrant = enter_tournament(
            tournament, *own_choice(label, request.user, tournament), request.user
        )
        return Response(EntrantSerializer(entrant).data)


class Withdraw(APIView):
    @extend_schema(request=BotChoiceSerializer, responses=EntrantSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Take a bot out. Once play has begun, it loses the fixtures that it has left."""
        tournament = contest_in(self, Tournament)
        label = valid(BotChoiceSerializer, request.data)["bot"]
        entrant = withdraw(tournament, own_choice(label, request.user, tournament)[0], request.user)
        return Response(EntrantSerializer(entrant).data)
