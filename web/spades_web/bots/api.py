from django.db.models import Prefetch, QuerySet
from django_filters import rest_framework as filters
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound

from ..ladders.models import Entry
from ..ladders.serializers import EntrySerializer
from ..ladders.standings import with_ratings
from ..links import absolute
from .models import Bot, Version
from .versions import bots_named


def bot_or_404(owner: str, name: str) -> Bot:
    bot = bots_named(owner, name).first()
    if bot is None:
        raise NotFound(f"There is no bot {owner[:40]}/{name[:40]}.")
    return bot


class VersionSerializer(serializers.Serializer[Version]):
    version = serializers.IntegerField(source="number")
    size = serializers.IntegerField()
    sha256 = serializers.CharField()
    uploaded_at = serializers.DateTimeField()


class BotSerializer(serializers.Serializer[Bot]):
    bot = serializers.CharField(source="__str__")
    owner = serializers.CharField(source="owner.username")
    name = serializers.CharField()
    url = serializers.SerializerMethodField()
    versions = VersionSerializer(many=True)
    entries = EntrySerializer(many=True)

    def get_url(self, bot: Bot) -> str:
        return absolute(self.context["request"], bot.get_absolute_url())


class BotFilter(filters.FilterSet):
    owner = filters.CharFilter("owner__username", "iexact")
    search = filters.CharFilter("name", "icontains", label="Part of the name.")


def _bots() -> QuerySet[Bot]:
    entries = with_ratings(Entry.objects.select_related("ladder"))
    return Bot.objects.select_related("owner").prefetch_related(
        Prefetch("versions", Version.objects.order_by("-number")),
        Prefetch("entries", entries.order_by("ladder", "-version__number")),
    )


class BotList(generics.ListAPIView[Bot]):
    """Every bot, the newest first, with its versions and its places on ladders."""

    serializer_class = BotSerializer
    filterset_class = BotFilter

    def get_queryset(self) -> QuerySet[Bot]:
        return _bots()


class BotDetail(generics.RetrieveAPIView[Bot]):
    """One bot."""

    serializer_class = BotSerializer

    def get_object(self) -> Bot:
        return _bots().get(pk=bot_or_404(**self.kwargs).pk)
