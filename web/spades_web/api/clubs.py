"""Joining a club, and a class's roster."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.clubs import join
from ..actions.mail import mail_invitations
from ..actions.roster_files import MOST_BYTES, roster_text
from ..actions.rosters import class_list_for, import_roster
from ..config.links import absolute
from ..inputs import valid
from ..models.clubs import Club, Student
from ..queries.access import require_staff, signed_in
from ..queries.clubs import find_club, roster_of
from .contests import SPREADSHEETS, ExportChoiceSerializer, spreadsheet
from .pagination import InOrder
from .serializers import RowSerializer


class InvitationSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(help_text="The link, or its last part.")

    def validate_invitation(self, link: str) -> str:
        return link.rstrip("/").rpartition("/")[2]


class ClubSerializer(serializers.Serializer[Club]):
    club = serializers.CharField(source="slug")


class StudentSerializer(RowSerializer):
    member = serializers.CharField(source="user", allow_null=True, help_text="Once they join.")
    invitation = serializers.SerializerMethodField(help_text="Their own link. Null in a dry run.")

    class Meta:
        model = Student
        fields = "name student_id email member invitation group".split()

    def get_invitation(self, student: Student) -> str | None:
        return absolute(self.context["request"], student.invitation_path) if student.pk else None


class RosterFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="CSV or .xlsx, with a heading for each column.")
    column = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="PART=COLUMN, to say what holds the name, first, last, id, email or group.",
    )
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would change.")


class ChangedStudentSerializer(StudentSerializer):
    was = serializers.DictField(help_text="The old values.")

    class Meta(StudentSerializer.Meta):
        fields = [*StudentSerializer.Meta.fields, "was"]


class RosterImportSerializer(serializers.Serializer[Any]):
    columns = serializers.ListField(
        child=serializers.DictField(), help_text="Each `heading`, and the `part` it was read as."
    )
    skipped = serializers.ListField(child=serializers.CharField(), help_text="Rows of no student.")
    added = StudentSerializer(many=True)
    changed = ChangedStudentSerializer(many=True)
    unchanged = StudentSerializer(many=True)
    missing = StudentSerializer(many=True, help_text="Not in the file. They stay on the roster.")


class MailingSerializer(serializers.Serializer[Any]):
    mailed = serializers.IntegerField()
    without_email = serializers.IntegerField()


class Join(APIView):
    @extend_schema(request=InvitationSerializer, responses=ClubSerializer)
    def post(self, request: Request) -> Response:
        """Join a club, and so see its ladders and tournaments."""
        invitation = valid(InvitationSerializer, request.data)["invitation"]
        club = join(invitation, signed_in(request.user))
        return Response(ClubSerializer(club).data)


def _club(view: APIView) -> Club:
    require_staff(view.request.user)
    return find_club(view.kwargs["slug"])


class Roster(generics.ListAPIView[Student]):
    """A class's students, each with a personal invitation. For staff."""

    serializer_class = StudentSerializer
    pagination_class = InOrder
    permission_classes = [permissions.IsAuthenticated]
    parser_classes = [parsers.MultiPartParser]

    def get_queryset(self) -> QuerySet[Student]:
        return roster_of(_club(self))

    @extend_schema(request=RosterFileSerializer, responses=RosterImportSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Import a class list. Doing it twice changes nothing. For staff."""
        club, given = _club(self), valid(RosterFileSerializer, request.data)
        text = roster_text(given["file"].read(MOST_BYTES + 1), given["file"].name)
        read = class_list_for(club, text, given["column"])
        done = import_roster(club, read.students(), dry_run=given["dry_run"])
        told = done.groups() | read.report()
        return Response(RosterImportSerializer(told, context={"request": request}).data)


class Invitations(APIView):
    """The roster as a spreadsheet, for a mail merge. For staff."""

    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(parameters=[ExportChoiceSerializer], responses=SPREADSHEETS)
    def get(self, request: Request, slug: str) -> HttpResponse:
        club, columns = _club(self), StudentSerializer.Meta.fields
        rows = StudentSerializer(roster_of(club), many=True, context={"request": request}).data
        lines = [columns, *([row[column] for column in columns] for row in rows)]
        return spreadsheet(request, f"{club}-invitations", lines)

    @extend_schema(request=None, responses={202: MailingSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Mail each student who has not joined their own link. For staff."""
        return Response(mail_invitations(_club(self)), status=202)
