"""Uploads, and how their validation went."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ..actions.submissions import submit
from ..config.links import absolute
from ..inputs import arrived_at, valid
from ..models.submissions import Submission, SubmissionStatus
from ..queries.access import signed_in
from ..queries.contenders import seconds_until_ranked
from ..queries.visibility import find_submission, submissions_for
from ..queries.workers import describe_progress, queue_position
from .serializers import ONCE, RowSerializer


class UploadSerializer(serializers.Serializer[Any]):
    archive = serializers.FileField(allow_empty_file=True, help_text="A zip, tar.gz or .py file.")
    name = serializers.CharField(default="", allow_blank=True, help_text="By default bot.toml's.")
    ladder = serializers.CharField(
        default="", allow_blank=True, help_text="By default the caller's class, or else `open`."
    )
    tournament = serializers.CharField(default="", allow_blank=True, help_text="Or a tournament.")
    source = serializers.BooleanField(  # type: ignore[assignment]
        default=None,
        allow_null=True,
        help_text="Whether to run its `build`. By default, only if it cannot run as it is.",
    )


class SubmissionSerializer(RowSerializer):
    status = serializers.ChoiceField(SubmissionStatus.choices, source="outcome")
    bot = serializers.CharField(source="version.bot")
    version = serializers.IntegerField(source="version.number")
    uploaded_by = serializers.CharField(source="version.uploaded_by", allow_null=True)
    ladder = serializers.CharField(allow_null=True)
    tournament = serializers.CharField(allow_null=True)
    queue_position = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()
    seconds_to_rank = serializers.SerializerMethodField(
        help_text="An estimate, while the accepted version is provisional. Null in a list."
    )
    warnings = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Submission
        fields = [
            *"id status reason bot version ladder tournament queue_position progress".split(),
            *"failed_step build_log output pace warnings created_at url uploaded_by".split(),
            "seconds_to_rank",
        ]

    def get_queue_position(self, submission: Submission) -> int | None:
        return queue_position(submission)

    def get_progress(self, submission: Submission) -> str:
        return describe_progress(submission)

    def get_seconds_to_rank(self, submission: Submission) -> int | None:
        is_wanted = submission.outcome == SubmissionStatus.ACCEPTED and self.parent is None
        ladder = submission.ladder if is_wanted else None
        return seconds_until_ranked(ladder, submission.version_id) if ladder else None

    def get_url(self, submission: Submission) -> str:
        """The bot's page once it is accepted, and until then this submission's."""
        page = (
            submission.version.bot
            if submission.outcome == SubmissionStatus.ACCEPTED
            else submission
        )
        return absolute(self.context["request"], page.get_absolute_url())


class SubmissionList(generics.ListAPIView[Submission]):
    """The caller's uploads and their groups', the newest first."""

    serializer_class = SubmissionSerializer
    permission_classes = [permissions.IsAuthenticated]
    parser_classes = [parsers.MultiPartParser]

    def get_queryset(self) -> QuerySet[Submission]:
        return submissions_for(self.request.user)

    @extend_schema(
        request=UploadSerializer, parameters=[ONCE], responses={201: SubmissionSerializer}
    )
    def post(self, request: Request) -> Response:
        """Upload a bot's next version. Follow the submission for its outcome."""
        submission = submit(
            signed_in(request.user),
            **valid(UploadSerializer, request.data),
            arrived_at=arrived_at(request.META),
            once=request.headers.get(ONCE.name, ""),
        )
        return Response(self.get_serializer(submission).data, status=201)


class SubmissionDetail(generics.RetrieveAPIView[Submission]):
    """One of the caller's uploads."""

    serializer_class = SubmissionSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_object(self) -> Submission:
        return find_submission(self.kwargs["id"], self.request.user)
