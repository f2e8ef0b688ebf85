from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ..accounts.access import signed_in
from ..api.inputs import valid
from ..matches.api import MatchSerializer
from ..matches.models import Match
from .challenging import MOST_PAIRS, USUAL_PAIRS, challenge, challenges_of


class ChallengeSerializer(serializers.Serializer[Any]):
    a = serializers.CharField(help_text="A bot, or two as A+B. A bare name is one of yours.")
    b = serializers.CharField(help_text="The other team.")
    pairs = serializers.IntegerField(min_value=1, max_value=MOST_PAIRS, default=USUAL_PAIRS)
    ladder = serializers.CharField(default="", allow_blank=True, help_text="By default `open`.")


class ChallengeList(generics.ListAPIView[Match]):
    """The matches that the caller has asked for, the newest first."""

    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Match]:
        return challenges_of(signed_in(self.request.user))

    @extend_schema(request=ChallengeSerializer, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Ask for an unrated match under a ladder's rules. Follow it at matches/{id}/."""
        match = challenge(signed_in(request.user), **valid(ChallengeSerializer, request.data))
        return Response(self.get_serializer(match).data, status=201)
