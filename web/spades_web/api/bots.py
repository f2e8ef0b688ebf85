"""Bots, their versions and their archives."""

from functools import cached_property

from django.db.models import Prefetch, QuerySet
from django.http import FileResponse
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.erasure import delete_bot
from ..models.bots import Bot, Version
from ..queries.access import Visitor, is_staff, own_ids, require_owner, signed_in
from ..queries.standings import with_ratings
from ..queries.versions import ending_of, open_archive
from ..queries.visibility import bots_for, entries_for, find_bot, versions_for
from ..refusals import MissingError
from .entries import EntrySerializer
from .serializers import RowSerializer


class VersionSerializer(RowSerializer):
    version = serializers.IntegerField(source="number")
    renews = serializers.IntegerField(
        source="renews.number", allow_null=True, help_text="The same upload, with an older judge."
    )

    uploaded_by = serializers.SerializerMethodField(help_text="Only for the owner and staff.")
    deleted = serializers.BooleanField(source="is_erased")

    class Meta:
        model = Version
        fields = "version size sha256 uploaded_at renews uploaded_by deleted".split()

    @cached_property
    def _own(self) -> list[int]:
        return own_ids(self.context["request"].user)

    def get_uploaded_by(self, version: Version) -> str | None:
        is_shown = is_staff(self.context["request"].user) or version.bot.owner_id in self._own
        return str(version.uploaded_by) if is_shown and version.uploaded_by else None


class BotSerializer(RowSerializer):
    bot = serializers.CharField(source="__str__")
    owner = serializers.CharField(source="owner.username")
    versions = VersionSerializer(many=True)
    entries = EntrySerializer(many=True)

    class Meta:
        model = Bot
        fields = "bot owner name disqualified url versions entries".split()


class BotFilter(filters.FilterSet):
    owner = filters.CharFilter("owner__username", "iexact")
    search = filters.CharFilter(method="by_label", label="Part of the name, or OWNER/NAME.")

    mine = filters.ChoiceFilter(
        method="by_caller", choices=[("true", "yes")], label="The caller's own, and their groups'."
    )

    def by_caller(self, bots: QuerySet[Bot], _: str, wanted: str) -> QuerySet[Bot]:
        assert self.request is not None
        return bots.filter(owner__in=own_ids(self.request.user), is_erased=False)

    def by_label(self, bots: QuerySet[Bot], _: str, text: str) -> QuerySet[Bot]:
        owner, _, name = text.partition("@")[0].rpartition("/")
        return bots.filter(owner__username__iendswith=owner, name__icontains=name)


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
    filter_backends = [filters.DjangoFilterBackend]
    filterset_class = BotFilter

    def get_queryset(self) -> QuerySet[Bot]:
        return _bots(self.request.user)


class BotDetail(generics.RetrieveAPIView[Bot]):
    """One bot."""

    serializer_class = BotSerializer

    def get_object(self) -> Bot:
        visitor = self.request.user
        return _bots(visitor).get(pk=find_bot(visitor=visitor, **self.kwargs).pk)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, owner: str, name: str) -> Response:
        """Delete its name, code, notes and logs for good. Its games stay in others' results."""
        delete_bot(find_bot(owner, name, request.user), signed_in(request.user))
        return Response(status=204)


class VersionDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, owner: str, name: str, number: int) -> Response:
        """Delete one version's code, notes and logs for good."""
        delete_bot(find_bot(owner, name, request.user), signed_in(request.user), number)
        return Response(status=204)


class Archive(APIView):
    """A version as it was uploaded. Only for its owner and staff."""

    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, owner: str, name: str, number: int) -> FileResponse:
        bot = find_bot(owner, name, request.user)
        require_owner(request.user, bot.owner_id, bot)
        version = bot.versions.filter(number=number).first()
        if version is None:
            raise MissingError(f"{bot} has no version {number}.")
        stored = open_archive(version)
        return FileResponse(
            stored,
            as_attachment=True,
            filename=f"{bot.name}-{number}.{ending_of(stored)}",
            content_type="application/octet-stream",
            headers={"Cache-Control": "private"},
        )
