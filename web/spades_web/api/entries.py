"""The routes under bots/{owner}/{name}/ that concern a bot's entry on a ladder."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import generics, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.entries import activate, pause, retire
from ..inputs import valid
from ..models.entries import Entry
from ..models.ladders import Ladder
from ..models.ratings import RatingPoint
from ..queries.access import acts_for
from ..queries.bots import CoachReport, Habit, coach_report
from ..queries.destinations import usual_ladder
from ..queries.partners import partnerships_of
from ..queries.standings import head_to_head, leading_entry, rating_history
from ..queries.visibility import find_bot, find_contest, find_entries
from ..refusals import MissingError
from .ladders import StandingSerializer
from .pagination import InOrder
from .serializers import RowSerializer


class EntrySerializer(StandingSerializer):
    ladder = serializers.CharField()
    pause_reason = serializers.SerializerMethodField()

    def get_pause_reason(self, entry: Entry) -> str:
        """Only for the owner."""
        reason, visitor = entry.pause_reason, self.context["request"].user
        return reason if reason and acts_for(visitor, entry.version.bot.owner_id) else ""


class _RecordSerializer(serializers.Serializer[Any]):
    bot = serializers.CharField(source="other.version.bot")
    version = serializers.IntegerField(source="other.version.number")
    games = serializers.IntegerField(source="record.games")
    wins = serializers.IntegerField(source="record.wins")
    draws = serializers.IntegerField(source="record.draws")
    losses = serializers.IntegerField(source="record.losses")


class HeadToHeadSerializer(_RecordSerializer):
    win_chance = serializers.FloatField(help_text="Of beating this opponent in one game.")


class PartnershipSerializer(_RecordSerializer):
    expected = serializers.FloatField(help_text="The share of the games that the ratings predict.")


class RatingPointSerializer(RowSerializer):
    version = serializers.IntegerField(source="entry.version.number")

    class Meta:
        model = RatingPoint
        fields = "version season at games elo low high".split()


class HabitSerializer(serializers.Serializer[Habit]):
    kind = serializers.CharField()
    count = serializers.IntegerField()
    match = serializers.IntegerField()
    example = serializers.DictField(help_text="The latest such finding, which is in `match`.")


@extend_schema_serializer(component_name="Coaching")
class CoachReportSerializer(serializers.Serializer[CoachReport]):
    figures = serializers.DictField(source="figures.as_dict")
    mistakes = HabitSerializer(many=True)


class OnLadderSerializer(serializers.Serializer[Any]):
    ladder = serializers.CharField(
        default="", allow_blank=True, help_text="By default the bot's only one, or else `open`."
    )


class ChosenEntrySerializer(OnLadderSerializer):
    version = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


class _Change(generics.GenericAPIView[Entry]):
    serializer_class: type[OnLadderSerializer] = OnLadderSerializer
    # Every key is optional, and a mangled form would be read as an empty one.
    parser_classes = [parsers.JSONParser]
    change: Callable[..., Entry]

    @extend_schema(responses=EntrySerializer)
    def post(self, request: Request, owner: str, name: str) -> Response:
        given = valid(self.serializer_class, request.data)
        bot = find_bot(owner, name, request.user)
        ladder = given.pop("ladder") or usual_ladder(bot, request.user)
        entry = self.change(find_contest(Ladder, ladder, request.user), bot, request.user, **given)
        return Response(EntrySerializer(entry, context={"request": request}).data)


class Activate(_Change):
    """Put a paused or retired bot back in play, or go back to an earlier version."""

    serializer_class = ChosenEntrySerializer
    change = staticmethod(activate)


class Pause(_Change):
    """Keep a bot listed, with no rank and no new matches."""

    change = staticmethod(pause)


class Retire(_Change):
    """Take a bot off a ladder."""

    change = staticmethod(retire)


def _chosen_entries(view: APIView) -> QuerySet[Entry]:
    visitor, given = view.request.user, valid(ChosenEntrySerializer, view.request.query_params)
    ladder = given["ladder"] or usual_ladder(find_bot(visitor=visitor, **view.kwargs), visitor)
    found = find_entries(ladder=ladder, visitor=visitor, **view.kwargs)
    return found.filter(version__number=given["version"]) if "version" in given else found


def _chosen_entry(view: APIView) -> Entry:
    entry = leading_entry(_chosen_entries(view))
    if entry is None:
        raise MissingError("That version is not on that ladder.")
    return entry


@extend_schema(parameters=[ChosenEntrySerializer])
class History(generics.ListAPIView[RatingPoint]):
    """The ratings of a bot's versions over time, the oldest first."""

    serializer_class = RatingPointSerializer
    pagination_class = InOrder

    def get_queryset(self) -> QuerySet[RatingPoint]:
        return rating_history(_chosen_entries(self))


@extend_schema(parameters=[ChosenEntrySerializer])
class HeadToHeadList(generics.ListAPIView[Any]):
    """A version's record and chance against each opponent. By default the listed version's."""

    serializer_class = HeadToHeadSerializer
    pagination_class = InOrder

    def get_queryset(self) -> Any:
        return head_to_head(_chosen_entry(self))


@extend_schema(parameters=[ChosenEntrySerializer])
class PartnerList(generics.ListAPIView[Any]):
    """On a ladder of drawn partners, a version's record with each partner, the best first."""

    serializer_class = PartnershipSerializer
    pagination_class = InOrder

    def get_queryset(self) -> Any:
        return partnerships_of(_chosen_entry(self))


@extend_schema(parameters=[ChosenEntrySerializer])
class CoachReportDetail(generics.RetrieveAPIView[Any]):
    """The coach's figures and commonest findings, from a sample of a version's latest games."""

    serializer_class = CoachReportSerializer

    def get_object(self) -> CoachReport:
        entry = _chosen_entry(self)
        return coach_report(entry.ladder.matches.order_by("-pk"), entry.version)
