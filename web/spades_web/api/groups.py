"""A contest's groups, and who is in them."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.groups import form_group, join_group, leave_group, move
from ..config.links import absolute
from ..inputs import valid
from ..models.clubs import Group
from ..models.names import MAX_NAME
from ..queries.access import signed_in
from ..queries.accounts import find_user
from ..queries.groups import find_group, groups_in
from .clubs import InvitationSerializer
from .contests import contest_in
from .pagination import InOrder


class GroupSerializer(serializers.Serializer[Group]):
    name = serializers.CharField(source="owner.username", help_text="The owner of its bots.")
    title = serializers.CharField(help_text="What the roster calls it, if anything.")
    members = serializers.ListField(child=serializers.CharField(), source="members.all")
    invitation = serializers.SerializerMethodField(help_text="Null if staff choose its members.")

    def get_invitation(self, group: Group) -> str | None:
        return group.invitation and absolute(self.context["request"], group.invitation_path)


class NewGroupSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME)
    member = serializers.CharField(
        required=False, help_text="For staff: move this person to the group, which may be new."
    )


class GroupList(generics.ListAPIView[Group]):
    """Staff see every group of the contest, and anyone else their own."""

    model: Any = None
    serializer_class = GroupSerializer
    pagination_class = InOrder
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Group]:
        return groups_in(contest_in(self, self.model), signed_in(self.request.user))

    @extend_schema(request=NewGroupSerializer, responses={201: GroupSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Form a group, with the caller as its first member."""
        given = valid(NewGroupSerializer, request.data)
        contest = contest_in(self, self.model, for_staff="member" in given)
        if "member" in given:
            group = move(contest, find_user(given["member"]), given["name"])
        else:
            group = form_group(contest, signed_in(request.user), given["name"])
        return Response(self.get_serializer(group).data, status=201)


class JoinGroup(APIView):
    @extend_schema(request=InvitationSerializer, responses=GroupSerializer)
    def post(self, request: Request) -> Response:
        """Join a group by its link."""
        invitation = valid(InvitationSerializer, request.data)["invitation"]
        group = join_group(invitation, signed_in(request.user))
        return Response(GroupSerializer(group, context={"request": request}).data)


class GroupMember(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str, member: str) -> Response:
        """Leave a group. Staff may take anyone out."""
        group = find_group(name, by := signed_in(request.user))
        leave_group(group, find_user(member), by)
        return Response(status=204)
