"""What each decision of a match cost."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.analyses import GAMES_AT_ONCE, request_analysis
from ..inputs import valid
from ..queries.access import signed_in
from ..queries.analyses import analysis_progress, stored_analysis
from ..queries.visibility import find_match


class GameChoiceSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


class AnalysisProgressSerializer(serializers.Serializer[Any]):
    analysed = serializers.ListField(child=serializers.IntegerField(), help_text="Games' numbers.")
    waiting = serializers.ListField(child=serializers.IntegerField())
    failed = serializers.ListField(child=serializers.IntegerField())


class AnalysisSerializer(AnalysisProgressSerializer):
    analysis = serializers.DictField(
        allow_null=True, help_text="As from `arena replay analyse --json`."
    )


class MatchAnalysis(APIView):
    parser_classes = [parsers.JSONParser]

    @extend_schema(parameters=[GameChoiceSerializer], responses=AnalysisSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The analysis of one game, or of all that are analysed."""
        match = find_match(id, request.user)
        game = valid(GameChoiceSerializer, request.query_params).get("game")
        analysis = stored_analysis(match, [game] if game else None)
        return Response(analysis_progress(match) | {"analysis": analysis})

    @extend_schema(
        request=GameChoiceSerializer,
        responses={202: AnalysisProgressSerializer},
        description=f"Queue the analysis of one game, or of the first {GAMES_AT_ONCE}.",
    )
    def post(self, request: Request, id: int) -> Response:
        match = find_match(id, request.user)
        request_analysis(
            match, signed_in(request.user), **valid(GameChoiceSerializer, request.data)
        )
        return Response(analysis_progress(match), status=202)
