from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.views import APIView

from ..links import absolute
from ..work.models import Status
from .filters import MatchFilter, listed_matches
from .models import Match
from .replays import replay_response, why_no_replay


def match_or_404(number: int) -> Match:
    match = Match.objects.filter(pk=number).first()
    if match is None:
        raise NotFound(f"There is no match {number}. `arena matches` lists the latest.")
    return match


class MatchSerializer(serializers.Serializer[Match]):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Status.choices)
    ladder = serializers.CharField()
    teams = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    rated = serializers.BooleanField()
    pairs = serializers.IntegerField()
    wins = serializers.SerializerMethodField()
    draws = serializers.IntegerField()
    faults = serializers.SerializerMethodField()
    has_replay = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)
    url = serializers.SerializerMethodField()

    def get_wins(self, match: Match) -> dict[str, int]:
        return {"a": match.wins, "b": match.losses}

    def get_faults(self, match: Match) -> dict[str, int]:
        return {"a": match.faults_a, "b": match.faults_b}

    def get_has_replay(self, match: Match) -> bool:
        return bool(match.replay)

    def get_url(self, match: Match) -> str:
        return absolute(self.context["request"], match.get_absolute_url())


class MatchDetailSerializer(MatchSerializer):
    rules = serializers.DictField(source="rule_options")
    clock = serializers.SerializerMethodField()
    isolation = serializers.DictField()
    games = serializers.ListField(child=serializers.DictField())

    def get_clock(self, match: Match) -> dict[str, int]:
        return asdict(match.clock)


class MatchList(generics.ListAPIView[Match]):
    """Matches, the newest first."""

    serializer_class = MatchSerializer
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        return listed_matches()


class MatchDetail(generics.RetrieveAPIView[Match]):
    """One match, with the outcome of each game."""

    serializer_class = MatchDetailSerializer

    def get_object(self) -> Match:
        return match_or_404(self.kwargs["id"])


class MatchReplay(APIView):
    """The replay. It has the notes and logs of the caller's own bots only."""

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, **route: Any) -> StreamingHttpResponse:
        match = match_or_404(route["id"])
        if reason := why_no_replay(match):
            raise NotFound(reason)
        return replay_response(request, match)
