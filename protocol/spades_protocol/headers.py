"""Reading a block of HTTP/2 headers, as RFC 7541 lays it out.

The SDK allows the referee no dynamic table, and needs none of the static table's headers. So a
header that is given by its number is skipped, and a name that is so given is left empty.
"""

from functools import cache
from io import BytesIO
from typing import Final

_CODE_LENGTHS: Final = dict(
    zip(
        (0, *range(32, 127)),
        b"ngkkmngilkkiligggfffggggggghipgmknghhhhhhhhhhhhhhhhhhhhhhihintno"
        b"gpfgfgfgggfhhgggfghgffghhhhhplon",
        strict=True,
    )
)
"""The bits in the Huffman code of NUL and of each character that a trailer may hold; a is 0."""


def read_headers(block: bytes) -> dict[str, str]:
    """Raises `ValueError` for a block that is cut short or malformed."""
    headers, data = {}, BytesIO(block)
    try:
        while first := data.read(1):
            if first[0] & 0x80:
                _number(first[0], 7, data)
            elif first[0] & 0xE0 == 0x20:  # A new size for the dynamic table.
                _number(first[0], 5, data)
            else:
                is_numbered = _number(first[0], 6 if first[0] & 0x40 else 4, data)
                name = "" if is_numbered else _text(data)
                headers[name] = _text(data)
    except IndexError:
        raise ValueError("the headers are cut short") from None
    return headers


def _number(first: int, bits: int, data: BytesIO) -> int:
    """It starts in the low bits of one byte. If those are all set, it goes on in sevens."""
    number, shift = first & (1 << bits) - 1, 0
    goes_on = number == (1 << bits) - 1
    while goes_on:
        byte = data.read(1)[0]
        number, shift, goes_on = number + ((byte & 0x7F) << shift), shift + 7, byte > 0x7F
    return number


def _text(data: BytesIO) -> str:
    first = data.read(1)[0]
    size = _number(first, 7, data)
    if len(raw := data.read(size)) < size:
        raise IndexError
    if not first & 0x80:
        return raw.decode(errors="replace")
    text = code = ""
    for bit in "".join(f"{byte:08b}" for byte in raw):
        if (code := code + bit) in _codes():
            text, code = text + _codes()[code], ""
    return text


@cache
def _codes() -> dict[str, str]:
    """The code is canonical: each follows the one before, in order of length and of character."""
    codes, place = {}, 0
    for bits, character in sorted((n - ord("a"), c) for c, n in _CODE_LENGTHS.items()):
        codes[f"{place:030b}"[:bits]] = chr(character)
        place += 1 << 30 - bits
    return codes
