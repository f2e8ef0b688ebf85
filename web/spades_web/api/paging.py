"""Lists as {"next", "results"}. Nothing is counted, so a large table costs no more."""

from typing import Any, Final

from rest_framework import pagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from ..links import absolute

PAGE: Final = 100
LARGEST_PAGE: Final = 1000


class _NextAndResults(pagination.BasePagination):
    request: Request | None

    def next_query(self) -> str | None:
        raise NotImplementedError

    def get_paginated_response(self, data: Any) -> Response:
        assert self.request is not None
        query = self.next_query()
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
    max_page_size = LARGEST_PAGE

    def next_query(self) -> str | None:
        return self.get_next_link()


class InOrder(_NextAndResults, pagination.LimitOffsetPagination):
    """For lists with an order of their own."""

    default_limit = PAGE
    max_limit = LARGEST_PAGE

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.request = request
        size, start = self.get_limit(request) or PAGE, min(self.get_offset(request), 2**31)
        rows = list(queryset[start : start + size + 1])
        self._next_start = start + size if len(rows) > size else None
        return rows[:size]

    def next_query(self) -> str | None:
        assert self.request is not None
        if self._next_start is None:
            return None
        return replace_query_param(self.request.get_full_path(), "offset", self._next_start)
