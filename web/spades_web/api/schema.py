"""The errors that any route may give, and the OpenAPI schema that lists them."""

from typing import Any, Final

from django.core.exceptions import SuspiciousOperation
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from spades_arena.text.printable import printable

from ..inputs import sentences
from ..refusals import RefusedError

_ERRORS: Final = {
    "400": "The request was refused.",
    "401": "The token is missing, unknown or revoked.",
    "403": "This is for the owner, or for staff.",
    "404": "There is no such thing, or it is for members only.",
    "415": "Send the body as JSON, or for an upload as a multipart form.",
    "429": "A rate limit or a quota was reached.",
}
_DETAIL: Final = {
    "type": "object",
    "required": ["detail"],
    "properties": {"detail": {"type": "string"}},
}


class WithErrors(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        for status, meaning in _ERRORS.items():
            content = {"application/json": {"schema": _DETAIL}}
            operation["responses"][status] = {"description": meaning, "content": content}
        for parameter in operation.get("parameters", ()):
            if choices := parameter["schema"].get("enum"):  # A blank filter chooses everything.
                parameter["schema"]["enum"] = list(dict.fromkeys([*choices, ""]))
        return operation


class _Token(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "spades_web.api.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        description = "The word Token, a space, and a token from the account page."
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": description,
        }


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
