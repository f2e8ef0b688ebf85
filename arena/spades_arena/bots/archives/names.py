"""The name that a bot has on a server."""

import re
import unicodedata
from typing import Final

from spades_arena.errors import UsageError

from .manifest import MANIFEST

_RULE: Final = "A name has up to 40 letters (A to Z), digits, hyphens and underscores."
_NAME: Final = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


def without_copy_mark(name: str) -> str:
    """A browser or a file manager adds one to a second file of the same name."""
    return re.sub(r"(?i)( ?\(\d+\)|( -)? copy( \d+)?){1,5}$", "", name) or name


def name_from(label: str) -> str:
    """A folder's name as a server accepts it, less its accents and punctuation.

    Anything more that was dropped could be all that tells two bots apart, and the second would
    then replace the first.
    """
    stem = without_copy_mark(label.partition("@")[0].rpartition("/")[2])
    plain = unicodedata.normalize("NFKD", stem)
    lost = any(not each.isascii() and unicodedata.category(each)[0] in "LNS" for each in plain)
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", plain.encode("ascii", "ignore").decode()).strip("-_")
    if lost or not _NAME.fullmatch(name):
        raise UsageError(
            f"The bot needs a name, and {label!r} cannot be one. {_RULE} "
            f'Pass --name, or put name = "mybot" in {MANIFEST}.'
        )
    return name


def name_warnings(name: str | None) -> tuple[str, ...]:
    if name is None or _NAME.fullmatch(name):
        return ()
    return (f"{MANIFEST}: a server will refuse the name {name[:60]!r}. {_RULE}",)
