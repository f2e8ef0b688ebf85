"""The caller: who they are, and their tokens."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.accounts import issue_token, revoke_token
from ..inputs import valid
from ..models.accounts import Token, User
from ..queries.access import signed_in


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


class SecretSerializer(serializers.Serializer[dict[str, str]]):
    token = serializers.CharField(help_text="It cannot be shown again.")


class Me(generics.RetrieveAPIView[User]):
    """Who the token belongs to."""

    serializer_class = MeSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_object(self) -> User:
        return signed_in(self.request.user)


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
