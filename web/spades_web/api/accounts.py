"""The caller: who they are, their tokens, and their data."""

from functools import partial

from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.accounts import issue_token, revoke_token
from ..actions.erasure import erase_person
from ..actions.names import rename
from ..inputs import valid
from ..models.accounts import Token, User
from ..models.names import MAX_NAME
from ..queries.access import require_staff, signed_in
from ..queries.accounts import find_user
from ..queries.personal_data import write_personal_data
from .contests import ZIP, zip_response


class MeSerializer(serializers.ModelSerializer[User]):
    name = serializers.CharField(source="username")
    staff = serializers.BooleanField(source="is_staff")
    groups = serializers.ListField(
        source="own_groups.all",
        child=serializers.CharField(),
        help_text="The other owners that the caller acts for: groups and pseudonyms.",
    )

    class Meta:
        model = User
        fields = "name staff groups".split()


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = "id name hint created_at".split()
        read_only_fields = ["hint"]


class NewNameSerializer(serializers.Serializer[dict[str, str]]):
    name = serializers.CharField(max_length=MAX_NAME)


class SecretSerializer(serializers.Serializer[dict[str, str]]):
    token = serializers.CharField(help_text="It cannot be shown again.")


class Me(generics.RetrieveAPIView[User]):
    """Who the token belongs to."""

    serializer_class = MeSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_object(self) -> User:
        return signed_in(self.request.user)

    @extend_schema(request=NewNameSerializer)
    def patch(self, request: Request) -> Response:
        """Rename the account, in every match and table too."""
        rename(self.get_object(), valid(NewNameSerializer, request.data)["name"])
        return self.get(request)


class PersonalData(APIView):
    """All that is held about the caller."""

    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(responses=ZIP)
    def get(self, request: Request) -> FileResponse:
        person = signed_in(request.user)
        return zip_response(f"{person}-data", partial(write_personal_data, person))


class Person(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Erase the caller's own account for good. Staff may erase anyone's."""
        by = signed_in(request.user)
        if name.lower() != by.username.lower():
            require_staff(by)
        erase_person(find_user(name))
        return Response(status=204)


class TokenList(generics.ListAPIView[Token]):
    """The caller's tokens, the newest first."""

    serializer_class = TokenSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Token]:
        return signed_in(self.request.user).tokens.all()

    @extend_schema(responses={201: SecretSerializer})
    def post(self, request: Request) -> Response:
        """Make a token."""
        secret = issue_token(signed_in(request.user), valid(TokenSerializer, request.data)["name"])
        return Response({"token": secret}, status=201)


class TokenDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke a token."""
        revoke_token(signed_in(request.user), id)
        return Response(status=204)
