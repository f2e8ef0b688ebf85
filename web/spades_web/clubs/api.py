from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..accounts.access import signed_in
from ..api.inputs import valid
from .membership import club_inviting
from .models import Club


class InvitationSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(help_text="The link, or its last part.")


class ClubSerializer(serializers.Serializer[Club]):
    club = serializers.CharField(source="slug")


class Join(APIView):
    @extend_schema(request=InvitationSerializer, responses=ClubSerializer)
    def post(self, request: Request) -> Response:
        """Join a club, and so see its ladders and tournaments."""
        link = valid(InvitationSerializer, request.data)["invitation"]
        club = club_inviting(link.rstrip("/").rpartition("/")[2])
        club.members.add(signed_in(request.user))
        return Response(ClubSerializer(club).data)
