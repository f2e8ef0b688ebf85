"""What both ends of the stream agree on, beyond the messages themselves."""

from typing import Final

PROTOCOL_VERSION: Final = 1
ADDRESS_VARIABLE: Final = "ARENA_ADDRESS"
PLAY_METHOD: Final = b"/spades.v1.Referee/Play"
MAX_DECISIONS: Final = 256
MAX_NOTE_BYTES: Final = 1024
MAX_ERROR_BYTES: Final = 8192
MAX_REPLY_BYTES: Final = 4 * 1024 * 1024


def clip(text: str, limit: int) -> str:
    """The start of a text, in at most `limit` bytes of valid UTF-8."""
    return text[:limit].encode(errors="replace")[:limit].decode(errors="ignore")
