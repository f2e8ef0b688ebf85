"""How an operation says no. Pages, the API and commands each show the message as it is."""

from typing import Final

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import Model

from spades_arena.errors import ArenaError

NO_ROOM: Final = "The server has no room for this, and kept none of it. Tell its host."

NO_PASSWORDS: Final = "This arena has no passwords. Sign in through its provider."
LABELS: Final = {
    "slug": "Short name",
    "username": "Name",
    "max_entries": "Entry limit",
    "group_size": "Group size",
    "decision_ms": "Decision (ms)",
    "reserve_ms": "Reserve (ms)",
    "startup_ms": "Start-up (ms)",
    "house_pairs": "Pairs against the house",
    "top": "Top of the ladder",
}
"""What people see a field called, where that is not simply its name."""


def label_of(field: str) -> str:
    return LABELS.get(field) or field.replace("_", " ").capitalize()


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


def check(row: Model, *ignored: str) -> None:
    """Refuse a row that its model finds fault with. The models check unique names themselves."""
    try:
        row.full_clean(ignored, validate_unique=False)
    except ValidationError as error:
        problems = error.message_dict
        raise RefusedError(
            " ".join(
                message if field == NON_FIELD_ERRORS else f"{label_of(field)}: {message}"
                for field, messages in problems.items()
                for message in messages
            )
        ) from None
