from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from ..contests.visibility import find_match
from ..links import absolute
from ..work.models import Status
from .filters import MatchFilter, listed_matches
from .models import Kind, Match
from .replays import replay_response


class MatchSerializer(serializers.Serializer[Match]):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Status.choices)
    kind = serializers.ChoiceField(Kind.choices)
    ladder = serializers.CharField(allow_null=True)
    season = serializers.IntegerField(allow_null=True)
    tournament = serializers.CharField(allow_null=True)
    teams = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    rated = serializers.BooleanField()
    pairs = serializers.IntegerField()
    games_played = serializers.IntegerField()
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
    swings = serializers.ListField(
        child=serializers.DictField(), help_text="The deals whose two tables differed most."
    )

    def get_clock(self, match: Match) -> dict[str, int]:
        return asdict(match.clock)


class MatchList(generics.ListAPIView[Match]):
    """Matches, the newest first."""

    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        return listed_matches(self.request.user)


class MatchDetail(generics.RetrieveAPIView[Match]):
    """One match, with the outcome of each game."""

    serializer_class = MatchDetailSerializer

    def get_object(self) -> Match:
        return find_match(self.kwargs["id"], self.request.user)


class MatchReplay(APIView):
    """The replay. It has the notes and logs of the caller's own bots only."""

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, **route: Any) -> StreamingHttpResponse:
        return replay_response(request, find_match(route["id"], request.user))
