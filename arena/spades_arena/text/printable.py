"""Making other people's text safe to show."""

import re
from typing import Final

# Control characters but tab and newline, the marks that reorder text, and what XML cannot hold.
_UNSAFE: Final = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text with anything that a terminal would obey written out, as `\\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """For names, which must not be able to forge a line of their own."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")
