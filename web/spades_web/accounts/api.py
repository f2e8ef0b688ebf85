from rest_framework import generics, permissions, serializers

from .models import User


class MeSerializer(serializers.Serializer[User]):
    name = serializers.CharField(source="username")
    staff = serializers.BooleanField(source="is_staff")


class Me(generics.RetrieveAPIView[User]):
    """Who the token belongs to."""

    serializer_class = MeSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_object(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user
