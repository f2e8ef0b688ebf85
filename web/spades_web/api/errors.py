"""Every error is {"detail": "a sentence for a person"}."""

from typing import Any

from django.core.exceptions import SuspiciousOperation
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from spades_arena.text.printable import printable

from ..refusals import RefusedError


def describe_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """A message may quote the request, and JSON can hold text that UTF-8 cannot."""
    if isinstance(error, RefusedError):
        return Response({"detail": printable(str(error))}, status=error.status)
    if isinstance(error, SuspiciousOperation | RecursionError):
        return Response({"detail": "The request is too large or too deeply nested."}, status=400)
    response = exception_handler(error, context)
    if response is not None and isinstance(error, ValidationError):
        response.data = {"detail": printable(sentences(error.detail))}
    return response


def sentences(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{field}: {sentences(problems)}" for field, problems in detail.items())
    return " ".join(map(sentences, detail)) if isinstance(detail, list) else str(detail)
