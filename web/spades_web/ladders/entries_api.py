"""The routes under bots/{owner}/{name}/ that concern a bot's place on a ladder."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from ..accounts.access import acts_for
from ..api.paging import InOrder
from ..bots.api import bot_or_404
from ..bots.models import Bot
from . import entries
from .api import ladder_or_404
from .models import LISTED, Entry, Ladder, RatingPoint
from .serializers import (
    ChosenEntrySerializer,
    EntrySerializer,
    HeadToHeadSerializer,
    OnLadderSerializer,
    RatingPointSerializer,
)
from .standings import head_to_head


class _Change(generics.GenericAPIView[Entry]):
    serializer_class: type[OnLadderSerializer] = OnLadderSerializer

    def change(self, ladder: Ladder, bot: Bot, version: int | None) -> Entry:
        raise NotImplementedError

    @extend_schema(responses=EntrySerializer)
    def post(self, request: Request, owner: str, name: str) -> Response:
        bot = bot_or_404(owner, name)
        if not acts_for(request.user, bot.owner_id):
            raise PermissionDenied(f"Only its owner can change {bot}.")
        given = self.get_serializer(data=request.data)
        given.is_valid(raise_exception=True)
        ladder = ladder_or_404(given.validated_data["ladder"])
        entry = self.change(ladder, bot, given.validated_data.get("version"))
        return Response(EntrySerializer(entry, context={"request": request}).data)


class Activate(_Change):
    """Put a paused or retired bot back in play, or go back to an earlier version."""

    serializer_class = ChosenEntrySerializer

    def change(self, ladder: Ladder, bot: Bot, version: int | None) -> Entry:
        return entries.activate(ladder, bot, version)


class Pause(_Change):
    """Keep a bot listed, with no rank and no new matches."""

    def change(self, ladder: Ladder, bot: Bot, version: int | None) -> Entry:
        return entries.pause(ladder, bot)


class Retire(_Change):
    """Take a bot off a ladder."""

    def change(self, ladder: Ladder, bot: Bot, version: int | None) -> Entry:
        return entries.retire(ladder, bot)


class _OfEntries(generics.ListAPIView[Any]):
    queryset = Entry.objects.none()
    pagination_class = InOrder

    def chosen_entries(self) -> QuerySet[Entry]:
        given = ChosenEntrySerializer(data=self.request.query_params)
        given.is_valid(raise_exception=True)
        found = ladder_or_404(given.validated_data["ladder"]).entries.filter(
            bot=bot_or_404(**self.kwargs)
        )
        version = given.validated_data.get("version")
        return found.filter(version__number=version) if version else found


@extend_schema(parameters=[ChosenEntrySerializer])
class History(_OfEntries):
    """The ratings of a bot's versions over time, the oldest first."""

    serializer_class = RatingPointSerializer

    def get_queryset(self) -> QuerySet[RatingPoint]:
        points = RatingPoint.objects.filter(entry__in=self.chosen_entries())
        return points.select_related("entry__version").order_by("pk")


@extend_schema(parameters=[ChosenEntrySerializer])
class HeadToHead(_OfEntries):
    """A version's record and chance against each opponent. By default the listed version's."""

    serializer_class = HeadToHeadSerializer

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        newest_first = self.chosen_entries().order_by("-version__number")
        entry = newest_first.filter(state__in=LISTED).first() or newest_first.first()
        if entry is None:
            raise NotFound("That version is not on that ladder.")
        page = self.paginate_queryset(head_to_head(entry))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
