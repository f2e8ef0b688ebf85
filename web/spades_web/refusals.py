"""How an operation says no. Pages, the API and commands each show the message as it is."""

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import Model

from spades_arena.errors import ArenaError


class RefusedError(ArenaError):
    """The message names the cause and the fix."""

    status = 400


class ForbiddenError(RefusedError):
    status = 403


class MissingError(RefusedError):
    """Also for what the visitor may not know of, in the very same words."""

    status = 404


class TooOftenError(RefusedError):
    status = 429


def check(row: Model) -> None:
    """Refuse a row that its model finds fault with."""
    try:
        row.full_clean()
    except ValidationError as error:
        raise RefusedError(
            " ".join(
                message if field == NON_FIELD_ERRORS else f"{field}: {message}"
                for field, messages in error.message_dict.items()
                for message in messages
            )
        ) from None
