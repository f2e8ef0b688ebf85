"""A ladder's goals, the caller's progress towards them, and the gradebook."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.goals import set_goals
from ..actions.gradebooks import Gradebook, fill_gradebook
from ..actions.roster_files import MOST_BYTES, roster_text
from ..inputs import valid
from ..models.ladders import Ladder
from ..queries.exports import people_in
from ..queries.marks import GoalState, Mark, own_mark
from .contests import contest_in
from .ladders import SeasonChoiceSerializer


class GoalSerializer(serializers.Serializer[GoalState]):
    goal = serializers.CharField(source="goal.task")
    marks = serializers.IntegerField(source="goal.marks")
    met = serializers.BooleanField(source="is_met", allow_null=True, help_text="Once decided.")
    on_course = serializers.BooleanField(source="is_on_course", help_text="Until the deadline.")
    share = serializers.FloatField(allow_null=True, help_text="Of games, estimated or played.")
    progress = serializers.CharField(source="words", allow_blank=True)


class MarkSerializer(serializers.Serializer[Mark]):
    version = serializers.CharField(source="entry.version", allow_null=True)
    games = serializers.IntegerField(
        source="entry.rating.games", allow_null=True, help_text="Rated ones."
    )
    goals = GoalSerializer(source="states", many=True)
    next = GoalSerializer(allow_null=True, help_text="The first that it is not on course for.")
    mark = serializers.IntegerField(source="total", allow_null=True)
    out_of = serializers.IntegerField()


class NewGoalsSerializer(serializers.Serializer[Any]):
    goals = serializers.ListField(
        child=serializers.CharField(max_length=200),
        help_text="Like `beat house/novice in 60% of games: 40 marks` or `top 3: 10 marks`.",
    )


class Goals(APIView):
    parser_classes = [parsers.JSONParser]

    @extend_schema(responses=MarkSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The goals, with the caller's progress or mark."""
        return Response(MarkSerializer(own_mark(contest_in(self, Ladder), request.user)).data)

    @extend_schema(request=NewGoalsSerializer, responses=MarkSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Replace the goals. For staff."""
        ladder = contest_in(self, Ladder, for_staff=True)
        set_goals(ladder, valid(NewGoalsSerializer, request.data)["goals"])
        return self.get(request, slug)


class GradebookFileSerializer(SeasonChoiceSerializer):
    file = serializers.FileField(help_text="As Canvas or Moodle exported it.")
    column = serializers.CharField(help_text="The assignment's name there.")


class GradebookSerializer(serializers.Serializer[Gradebook]):
    column = serializers.CharField()
    filled = serializers.IntegerField()
    warnings = serializers.ListField(child=serializers.CharField())
    csv = serializers.CharField(help_text="The file to import.")


class FillGradebook(APIView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=GradebookFileSerializer, responses=GradebookSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Fill the marks into a gradebook. Nothing is stored. For staff."""
        ladder = contest_in(self, Ladder, for_staff=True)
        given = valid(GradebookFileSerializer, request.data)
        text = roster_text(given["file"].read(MOST_BYTES + 1), given["file"].name)
        done = fill_gradebook(text, given["column"], people_in(ladder, given.get("season")))
        return Response(GradebookSerializer(done).data)
