"""The routes under bots/{owner}/{name}/ that concern a bot's place on a ladder."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..api.inputs import valid
from ..api.paging import InOrder
from ..bots.coaching import Report, coach_report
from ..contests.visibility import find_bot, find_contest
from ..refusals import MissingError
from .models import Entry, Ladder, RatingPoint
from .owning import Change, change_entry
from .serializers import (
    ChosenEntrySerializer,
    CoachingSerializer,
    EntrySerializer,
    HeadToHeadSerializer,
    OnLadderSerializer,
    RatingPointSerializer,
)
from .standings import head_to_head, leading_entry


class _Change(generics.GenericAPIView[Entry]):
    serializer_class: type[OnLadderSerializer] = OnLadderSerializer
    # Every key is optional, and a mangled form would be read as an empty one.
    parser_classes = [parsers.JSONParser]

    change: Change

    @extend_schema(responses=EntrySerializer)
    def post(self, request: Request, owner: str, name: str) -> Response:
        given = valid(self.serializer_class, request.data)
        entry = change_entry(request.user, self.change, owner, name, **given)
        return Response(EntrySerializer(entry, context={"request": request}).data)


class Activate(_Change):
    """Put a paused or retired bot back in play, or go back to an earlier version."""

    serializer_class = ChosenEntrySerializer
    change = "activate"


class Pause(_Change):
    """Keep a bot listed, with no rank and no new matches."""

    change = "pause"


class Retire(_Change):
    """Take a bot off a ladder."""

    change = "retire"


def _chosen_entries(view: APIView) -> QuerySet[Entry]:
    visitor, given = view.request.user, valid(ChosenEntrySerializer, view.request.query_params)
    ladder = find_contest(Ladder, given["ladder"], visitor)
    found = ladder.entries.filter(bot=find_bot(visitor=visitor, **view.kwargs))
    return found.filter(version__number=given["version"]) if "version" in given else found


def _chosen_entry(view: APIView) -> Entry:
    entry = leading_entry(_chosen_entries(view))
    if entry is None:
        raise MissingError("That version is not on that ladder.")
    return entry


@extend_schema(parameters=[ChosenEntrySerializer])
class History(generics.ListAPIView[RatingPoint]):
    """The ratings of a bot's versions over time, the oldest first."""

    queryset = RatingPoint.objects.none()
    serializer_class = RatingPointSerializer
    pagination_class = InOrder

    def get_queryset(self) -> QuerySet[RatingPoint]:
        points = RatingPoint.objects.filter(entry__in=_chosen_entries(self))
        return points.select_related("entry__version").order_by("pk")


@extend_schema(parameters=[ChosenEntrySerializer])
class HeadToHead(generics.ListAPIView[Any]):
    """A version's record and chance against each opponent. By default the listed version's."""

    queryset = Entry.objects.none()
    serializer_class = HeadToHeadSerializer
    pagination_class = InOrder

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        page = self.paginate_queryset(head_to_head(_chosen_entry(self)))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


@extend_schema(parameters=[ChosenEntrySerializer])
class Coaching(generics.RetrieveAPIView[Any]):
    """The coach's figures and commonest findings, from a sample of a version's latest games."""

    serializer_class = CoachingSerializer

    def get_object(self) -> Report:
        entry = _chosen_entry(self)
        return coach_report(entry.ladder.matches.order_by("-pk"), entry.version)
