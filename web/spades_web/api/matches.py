"""Matches, their replays, and challenges."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse, StreamingHttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.text import compress_sequence
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from spades_arena.replays.writer import with_analyses, with_private

from ..actions.challenges import MOST_PAIRS, USUAL_PAIRS, challenge
from ..actions.reruns import cancel_for
from ..inputs import valid
from ..models.matches import Match
from ..queries.access import signed_in
from ..queries.analyses import analysed_games
from ..queries.matches import MatchFilter, challenges_of, listed_matches
from ..queries.partners import rest_of_the_table
from ..queries.replays import open_stored, private_text_for
from ..queries.visibility import find_match
from ..queries.workers import why_match_waits
from .serializers import ONCE, RowSerializer


class MatchSerializer(RowSerializer):
    ladder = serializers.CharField(allow_null=True)
    tournament = serializers.CharField(allow_null=True)
    teams = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    wins = serializers.SerializerMethodField()
    faults = serializers.SerializerMethodField()
    replaces = serializers.IntegerField(source="replaces_id", allow_null=True)
    rerun = serializers.IntegerField(
        source="rerun_id", allow_null=True, help_text="The match that plays its deals in its place."
    )
    has_replay = serializers.SerializerMethodField()

    class Meta:
        model = Match
        fields = [
            *"id status kind ladder season tournament teams rated pairs games_played".split(),
            *"wins draws faults has_replay created_at finished_at url replaces rerun".split(),
        ]

    def get_wins(self, match: Match) -> dict[str, int]:
        return {"a": match.wins, "b": match.losses}

    def get_faults(self, match: Match) -> dict[str, int]:
        return {"a": match.faults_a, "b": match.faults_b}

    def get_has_replay(self, match: Match) -> bool:
        return bool(match.replay)


class MatchDetailSerializer(MatchSerializer):
    rules = serializers.DictField(source="rule_options")
    clock = serializers.SerializerMethodField()
    isolation = serializers.DictField()
    games = serializers.SerializerMethodField()
    waiting = serializers.SerializerMethodField(
        help_text="Why it is not being played, unless it only waits its turn."
    )
    same_table = serializers.SerializerMethodField(
        help_text="With drawn partners, the matches of the other two partnerships."
    )
    swings = serializers.ListField(
        child=serializers.DictField(), help_text="The deals whose two tables differed most."
    )

    class Meta(MatchSerializer.Meta):
        fields = [*MatchSerializer.Meta.fields, "rules", "clock", "isolation", "games", "swings"]
        fields += ["same_table", "waiting"]

    def get_games(self, match: Match) -> list[dict[str, Any]]:
        return match.games_with_blame

    def get_waiting(self, match: Match) -> str:
        return why_match_waits(match)

    def get_same_table(self, match: Match) -> list[int]:
        return list(rest_of_the_table(match).values_list("pk", flat=True))

    def get_clock(self, match: Match) -> dict[str, int]:
        return asdict(match.clock)


class MatchList(generics.ListAPIView[Match]):
    """Matches, the newest first."""

    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    filter_backends = [filters.DjangoFilterBackend]
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        return listed_matches(self.request.user)


class MatchDetail(generics.RetrieveAPIView[Match]):
    """One match, with the outcome of each game."""

    serializer_class = MatchDetailSerializer

    def get_object(self) -> Match:
        return find_match(self.kwargs["id"], self.request.user)


class MatchCancel(generics.GenericAPIView[Match]):
    """Staff may cancel any match, which takes back its result. Others, their own challenge."""

    serializer_class = MatchSerializer
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        cancel_for(signed_in(request.user), find_match(id, request.user))
        return Response(self.get_serializer(find_match(id, request.user)).data)


class ReplayChoiceSerializer(serializers.Serializer[Any]):
    bare = serializers.BooleanField(
        default=False, help_text="As it is stored: a gzip file with no notes, logs or analysis."
    )


class MatchReplay(APIView):
    """The replay, with any analysis. It has the notes and logs of the caller's own bots only."""

    @extend_schema(parameters=[ReplayChoiceSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> StreamingHttpResponse:
        match = find_match(id, request.user)
        is_bare = valid(ReplayChoiceSerializer, request.query_params)["bare"]
        stored = open_stored(match)
        if is_bare:
            name, private = f"match-{match.pk}.json.gz", {"Cache-Control": "private"}
            return FileResponse(stored, as_attachment=True, filename=name, headers=private)
        text = private_text_for(match, request.user)
        analyses = analysed_games(match)

        def lines() -> Iterator[bytes]:
            with stored:
                yield from with_analyses(with_private(stored, text), analyses)

        zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        response = StreamingHttpResponse(
            compress_sequence(lines()) if zipped else lines(), content_type="application/json"
        )
        if zipped:
            response["Content-Encoding"] = "gzip"
        response["Content-Disposition"] = f'attachment; filename="match-{match.pk}.json"'
        response["Cache-Control"] = "private"
        patch_vary_headers(response, ["Accept-Encoding", "Authorization", "Cookie"])
        return response


class ChallengeSerializer(serializers.Serializer[Any]):
    a = serializers.CharField(help_text="A bot, or two as A+B. A bare name is one of yours.")
    b = serializers.CharField(help_text="The other team.")
    pairs = serializers.IntegerField(min_value=1, max_value=MOST_PAIRS, default=USUAL_PAIRS)
    ladder = serializers.CharField(default="", allow_blank=True, help_text="By default `open`.")


class ChallengeList(generics.ListAPIView[Match]):
    """The matches that the caller has asked for, the newest first."""

    serializer_class = MatchSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Match]:
        return challenges_of(signed_in(self.request.user))

    @extend_schema(request=ChallengeSerializer, parameters=[ONCE], responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Ask for an unrated match under a ladder's rules. Follow it at matches/{id}/."""
        match = challenge(
            signed_in(request.user),
            **valid(ChallengeSerializer, request.data),
            once=request.headers.get(ONCE.name, ""),
        )
        return Response(self.get_serializer(match).data, status=201)
