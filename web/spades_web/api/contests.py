"""What the routes of ladders and of tournaments share: exports, uploads, copies and extensions."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import IO, Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.extensions import end_extension, extend
from ..inputs import valid
from ..models.extensions import Extension
from ..queries.access import require_staff
from ..queries.accounts import find_owner
from ..queries.exports import Export
from ..queries.similarity import AlikePair, Similarity
from ..queries.spreadsheets import as_csv, as_workbook
from ..queries.uploads import write_uploads
from ..queries.visibility import C, extensions_for, find_contest
from .pagination import InOrder
from .serializers import RowSerializer


class ContestSerializer(RowSerializer):
    rules = serializers.DictField(source="rules.as_dict")
    clock = serializers.SerializerMethodField()
    club = serializers.CharField(allow_null=True, help_text="If set, it is for members only.")

    class Meta:
        fields = """
            slug name description rules clock club max_entries deadline time_zone url judge
            group_size
        """.split()

    def get_clock(self, contest: Any) -> dict[str, int]:
        return asdict(contest.clock)


def contest_in(view: APIView, model: type[C], *, for_staff: bool = False) -> C:
    """It is looked for first, so that a refusal gives no hidden contest away."""
    contest = find_contest(model, view.kwargs["slug"], view.request.user)
    if for_staff:
        require_staff(view.request.user)
    return contest


class ExportChoiceSerializer(serializers.Serializer[Any]):
    file = serializers.ChoiceField(
        ["csv", "xlsx"], default="csv", allow_blank=True, help_text="xlsx is for Excel."
    )


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SPREADSHEETS = {(200, "text/csv"): OpenApiTypes.STR, (200, _XLSX): OpenApiTypes.BINARY}
ZIP = {(200, "application/zip"): OpenApiTypes.BINARY}


def spreadsheet(request: Request, name: str, lines: Iterable[Sequence[object]]) -> HttpResponse:
    """`name` is made of slugs."""
    kind = valid(ExportChoiceSerializer, request.query_params)["file"] or "csv"
    if kind == "xlsx":
        response = HttpResponse(as_workbook(lines), content_type=_XLSX)
    else:
        response = HttpResponse(as_csv(lines), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.{kind}"'
    response["Cache-Control"] = "private"
    return response


def zip_response(name: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    file = tempfile.TemporaryFile(dir=settings.ARENA_DATA)  # noqa: SIM115 - The response closes it.
    write(file)
    file.seek(0)
    private = {"Cache-Control": "private"}
    return FileResponse(file, as_attachment=True, filename=f"{name}.zip", headers=private)


def uploads_response(export: Export) -> FileResponse:
    return zip_response(f"{export.name}-uploads", partial(write_uploads, export))


class AlikePairSerializer(serializers.Serializer[AlikePair]):
    bot = serializers.CharField(source="bot.name")
    other = serializers.CharField(
        source="other.name",
        help_text="The earlier upload, a house bot, `the judge` or `the starter`.",
    )
    agreement = serializers.FloatField(help_text="The share of equal moves, from 0 to 1.")
    version = serializers.IntegerField(source="bot.version.number")
    other_version = serializers.IntegerField(source="other.version.number", allow_null=True)
    untouched_starters = serializers.BooleanField(source="are_starters")
    same_archive = serializers.BooleanField(source="is_same_archive")
    identical_files = serializers.ListField(child=serializers.CharField())


class SimilarList(generics.ListAPIView[Any]):
    """The bots that play most alike, with up to three pairs for each bot. For staff."""

    model: Any = None
    serializer_class = AlikePairSerializer
    pagination_class = InOrder
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> Any:
        return Similarity(contest_in(self, self.model, for_staff=True)).pairs()


class ExtensionSerializer(RowSerializer):
    member = serializers.CharField(source="user.username")

    class Meta:
        model = Extension
        fields = ["member", "deadline"]


class NewExtensionSerializer(serializers.Serializer[Any]):
    member = serializers.CharField(help_text="An account's name, or a group's.")
    deadline = serializers.CharField(max_length=80, help_text="Like 2030-05-31 17:00.")
    time_zone = serializers.CharField(
        default="", allow_blank=True, max_length=80, help_text="By default the contest's."
    )


class ExtensionList(generics.ListAPIView[Extension]):
    """Who has a later deadline. Staff see everyone's, and anyone else their own."""

    model: Any = None
    serializer_class = ExtensionSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Extension]:
        return extensions_for(contest_in(self, self.model), self.request.user)

    @extend_schema(request=NewExtensionSerializer, responses={201: ExtensionSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Give a person, or their group, a later deadline, in place of any before. For staff."""
        contest = contest_in(self, self.model, for_staff=True)
        given = valid(NewExtensionSerializer, request.data)
        extension = extend(contest, find_owner(given.pop("member")), **given)
        return Response(ExtensionSerializer(extension).data, status=201)


class ExtensionDetail(APIView):
    model: Any = None

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, member: str) -> Response:
        """Take an extension back. For staff."""
        end_extension(contest_in(self, self.model, for_staff=True), find_owner(member))
        return Response(status=204)
