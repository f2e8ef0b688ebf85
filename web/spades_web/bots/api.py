from django.db.models import Prefetch, QuerySet
from django.http import FileResponse
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from ..accounts.access import Visitor
from ..contests.visibility import bots_for, entries_for, find_bot, versions_for
from ..ladders.serializers import EntrySerializer
from ..ladders.standings import with_ratings
from ..links import absolute
from .archives import archive_response
from .models import Bot, Version


class VersionSerializer(serializers.Serializer[Version]):
    version = serializers.IntegerField(source="number")
    size = serializers.IntegerField()
    sha256 = serializers.CharField()
    uploaded_at = serializers.DateTimeField()


class BotSerializer(serializers.Serializer[Bot]):
    bot = serializers.CharField(source="__str__")
    owner = serializers.CharField(source="owner.username")
    name = serializers.CharField()
    disqualified = serializers.BooleanField()
    url = serializers.SerializerMethodField()
    versions = VersionSerializer(many=True)
    entries = EntrySerializer(many=True)

    def get_url(self, bot: Bot) -> str:
        return absolute(self.context["request"], bot.get_absolute_url())


class BotFilter(filters.FilterSet):
    owner = filters.CharFilter("owner__username", "iexact")
    search = filters.CharFilter("name", "icontains", label="Part of the name.")


def _bots(visitor: Visitor) -> QuerySet[Bot]:
    entries = with_ratings(entries_for(visitor).select_related("ladder"))
    return bots_for(visitor).prefetch_related(
        Prefetch("versions", versions_for(visitor)),
        Prefetch("entries", entries.order_by("ladder", "-version__number")),
    )


class BotList(generics.ListAPIView[Bot]):
    """Every bot, the newest first, with its versions and its places on ladders."""

    queryset = Bot.objects.none()
    serializer_class = BotSerializer
    filterset_class = BotFilter

    def get_queryset(self) -> QuerySet[Bot]:
        return _bots(self.request.user)


class BotDetail(generics.RetrieveAPIView[Bot]):
    """One bot."""

    serializer_class = BotSerializer

    def get_object(self) -> Bot:
        visitor = self.request.user
        return _bots(visitor).get(pk=find_bot(visitor=visitor, **self.kwargs).pk)


class Archive(APIView):
    """A version as it was uploaded. Only for its owner and staff."""

    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, owner: str, name: str, number: int) -> FileResponse:
        return archive_response(find_bot(owner, name, request.user), number, request.user)
