"""Lists as {"next", "results"}. Nothing is counted, so a large table costs no more."""

from collections.abc import Callable
from typing import Any, Final

from rest_framework import pagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from ..config.links import absolute
from ..inputs import number_in
from ..refusals import RefusedError

PAGE: Final = 100
LARGEST_PAGE: Final = 1000


_RANGES: Final = {"limit": (1, LARGEST_PAGE), "offset": (0, 999_999_999)}


def _check(request: Request) -> None:
    """The framework would pass over a bad value in silence."""
    for name, (least, most) in _RANGES.items():
        for text in request.query_params.getlist(name):
            number = number_in(text)
            if number is None or not least <= number <= most:
                raise RefusedError(f"{name} is a whole number from {least} to {most:,}.")


class _NextAndResults(pagination.BasePagination):
    request: Request | None
    get_next_link: Callable[[], str | None]

    def get_schema_operation_parameters(self, view: Any) -> list[Any]:
        parameters: list[Any] = super().get_schema_operation_parameters(view)
        for parameter in parameters:
            if limits := _RANGES.get(parameter["name"]):
                parameter["schema"] |= {"minimum": limits[0], "maximum": limits[1]}
        return parameters

    def get_paginated_response(self, data: Any) -> Response:
        assert self.request is not None
        query = self.get_next_link()
        link = query and absolute(self.request, f"{self.request.path}?{query.partition('?')[2]}")
        return Response({"next": link, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "nullable": True}
        properties = {"next": link, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}


class NewestFirst(_NextAndResults, pagination.CursorPagination):
    """Rows that arrive meanwhile do not shift the later pages."""

    ordering = "-pk"
    page_size = PAGE
    page_size_query_param = "limit"

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        _check(request)
        cursor = self.decode_cursor(request)
        if cursor and cursor.position is not None and number_in(str(cursor.position)) is None:
            raise RefusedError("This cursor is not one that `next` gave. Start again without it.")
        return super().paginate_queryset(queryset, request, view)


class InOrder(_NextAndResults, pagination.LimitOffsetPagination):
    """For lists with an order of their own."""

    default_limit = PAGE

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        _check(request)
        self.request = request
        size, start = self.get_limit(request) or PAGE, self.get_offset(request)
        rows = list(queryset[start : start + size + 1])
        self._next_start = start + size if len(rows) > size else None
        return rows[:size]

    def get_next_link(self) -> str | None:
        assert self.request is not None
        if self._next_start is None:
            return None
        return replace_query_param(self.request.get_full_path(), "offset", self._next_start)
