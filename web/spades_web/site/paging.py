"""A page of a long list. Nothing is counted, so a large table costs no more."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest


@dataclass(frozen=True)
class Page:
    rows: list[Any]
    previous: int | None
    next: int | None


def number_in(text: str | None) -> int | None:
    """From a query or a form. Anything that a database could not hold is no number."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else None


def page_of(request: HttpRequest, rows: Any, size: int) -> Page:
    number = number_in(request.GET.get("page")) or 1
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(found[:size], number - 1 or None, number + 1 if len(found) > size else None)
