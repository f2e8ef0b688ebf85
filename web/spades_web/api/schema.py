"""The OpenAPI schema, with the errors that any route may give."""

from typing import Any, Final

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema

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
                parameter["schema"]["enum"] = [*choices, ""]
        return operation


class _Token(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "spades_web.accounts.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        description = "The word Token, a space, and a token from the account page."
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": description,
        }
