from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..accounts.access import require_staff, signed_in
from ..api.inputs import valid
from ..api.paging import InOrder
from ..contests.visibility import contests_for, find_contest
from . import entering
from .founding import Plan, found
from .models import Stage, Tie, Tournament
from .reading import Reading
from .serializers import (
    BotChoiceSerializer,
    DryRunChoiceSerializer,
    DryRunSerializer,
    EntrantSerializer,
    PlaceSerializer,
    TieSerializer,
    TournamentDetailSerializer,
    TournamentSerializer,
)


def _tournament(view: APIView) -> Tournament:
    return find_contest(Tournament, view.kwargs["slug"], view.request.user)


class TournamentFilter(filters.FilterSet):
    status = filters.ChoiceFilter("stage", choices=Stage.choices)


class TournamentList(generics.ListAPIView[Tournament]):
    """Tournaments, the newest first."""

    queryset = Tournament.objects.none()
    serializer_class = TournamentSerializer
    filterset_class = TournamentFilter
    parser_classes = [parsers.JSONParser]

    def get_queryset(self) -> QuerySet[Tournament]:
        return contests_for(Tournament, self.request.user).select_related("club")

    @extend_schema(
        request=Plan,
        parameters=[DryRunChoiceSerializer],
        responses={200: DryRunSerializer, 201: TournamentDetailSerializer},
    )
    def post(self, request: Request) -> Response:
        """Make a tournament. For staff."""
        require_staff(request.user)
        dry_run = valid(DryRunChoiceSerializer, request.query_params)["dry_run"]
        tournament, estimates = found(signed_in(request.user), request.data, dry_run=dry_run)
        if dry_run:
            return Response(DryRunSerializer({"estimates": estimates}).data)
        made = TournamentDetailSerializer(tournament, context={"request": request})
        return Response(made.data, status=201)


class TournamentDetail(generics.RetrieveAPIView[Tournament]):
    """One tournament, with its entrants and its progress."""

    serializer_class = TournamentDetailSerializer

    def get_object(self) -> Tournament:
        return _tournament(self)


class Standings(generics.ListAPIView[Any]):
    """The table so far, which is empty before the start."""

    queryset = Tie.objects.none()
    serializer_class = PlaceSerializer
    pagination_class = InOrder

    def get_queryset(self) -> Any:
        return Reading(_tournament(self)).table


class Ties(Standings):
    """Every meeting so far, by round. Bots are given by their seeds."""

    serializer_class: Any = TieSerializer

    def get_queryset(self) -> Any:
        return Reading(_tournament(self)).ties


class Results(APIView):
    """The table as CSV, with each bot's rating and its record against each house bot."""

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, slug: str) -> HttpResponse:
        return Reading(_tournament(self)).results_csv()


class Enter(APIView):
    @extend_schema(request=BotChoiceSerializer, responses=EntrantSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Enter a bot that the server already has. An upload can name the tournament instead."""
        tournament, label = _tournament(self), valid(BotChoiceSerializer, request.data)["bot"]
        entrant = entering.enter(tournament, *entering.own_choice(label, request.user))
        return Response(EntrantSerializer(entrant).data)


class Withdraw(APIView):
    @extend_schema(request=BotChoiceSerializer, responses=EntrantSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Take a bot out. Once play has begun, it loses the ties that it has left."""
        tournament, label = _tournament(self), valid(BotChoiceSerializer, request.data)["bot"]
        entrant = entering.withdraw(tournament, entering.own_choice(label, request.user)[0])
        return Response(EntrantSerializer(entrant).data)
