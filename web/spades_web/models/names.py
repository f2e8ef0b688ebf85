"""The one form of a person's name and a bot's."""

import re
from typing import Final

from django.core.validators import RegexValidator

MAX_NAME: Final = 40
NAME_PATTERN: Final = "[A-Za-z0-9][A-Za-z0-9_-]{0,39}"
NAME_RULE: Final = (
    "A name has 1 to 40 letters (A to Z), digits, hyphens or underscores, "
    "and starts with a letter or a digit."
)

validate_name: Final = RegexValidator(rf"\A{NAME_PATTERN}\Z", NAME_RULE)


def is_slug(text: str) -> bool:
    """Checked before a lookup, since PostgreSQL refuses to compare text that holds a NUL."""
    return re.fullmatch("[A-Za-z0-9_-]{1,40}", text) is not None
