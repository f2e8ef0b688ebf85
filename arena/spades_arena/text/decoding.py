"""Reading a text file that a person saved."""

import re

import webencodings

from spades_arena.errors import ArenaError


def decoded(name: str, data: bytes, refusal: type[ArenaError] = ArenaError) -> str:
    """UTF-8, or the UTF-16 that a byte-order mark declares, as after PowerShell's `>`.

    Every line ends in a line feed alone.
    """
    try:
        text, _ = webencodings.decode(data, "utf-8", "strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"this is not {error.encoding.upper()}"
        raise refusal(f"{name}, line {line}: {cause}. Save it as UTF-8.") from None
    if "\0" in text:  # Such as UTF-16 with no mark, whose bytes may also be valid UTF-8.
        line = text.count("\n", 0, text.index("\0")) + 1
        raise refusal(f"{name}, line {line}: a zero byte is not text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text)
