"""What the routes of ladders and of tournaments share."""

import csv
from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from rest_framework import serializers

from ..queries.exports import Export
from .serializers import RowSerializer


class ContestSerializer(RowSerializer):
    rules = serializers.DictField(source="rules.as_dict")
    clock = serializers.SerializerMethodField()
    club = serializers.CharField(allow_null=True, help_text="If set, it is for members only.")

    class Meta:
        fields = "slug name description rules clock club max_entries deadline time_zone url".split()

    def get_clock(self, contest: Any) -> dict[str, int]:
        return asdict(contest.clock)


def csv_response(export: Export) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{export.name}.csv"'
    csv.writer(response).writerows(map(_as_text, line) for line in export.lines())
    return response


def _as_text(cell: object) -> object:
    """No name can start like a formula. This holds even if that rule is ever loosened."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
