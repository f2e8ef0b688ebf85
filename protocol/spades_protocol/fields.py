"""The two kinds of protobuf field that the protocol uses: whole numbers, and runs of bytes.

The SDK reads and writes its few messages with these. So a bot need not wait for the protobuf
library to load, and may carry any version of that for a purpose of its own.
"""

from typing import Final

_NUMBER: Final = 0
_BYTES: Final = 2
_FIXED_SIZES: Final = {1: 8, 5: 4}
_WORD: Final = 2**64


class Fields:
    """One message's fields by their numbers. One that was not sent has protobuf's default."""

    __slots__ = ("_numbers", "_runs")

    def __init__(self, data: bytes) -> None:
        self._numbers: dict[int, int] = {}
        self._runs: dict[int, list[bytes]] = {}
        at = 0
        while at < len(data):
            tag, at = (data[at], at + 1) if data[at] < 128 else _read_varint(data, at)
            if (kind := tag & 7) == _NUMBER:
                self._numbers[tag >> 3], at = _read_varint(data, at)
            elif kind == _BYTES:
                size, at = _read_varint(data, at)
                self._runs.setdefault(tag >> 3, []).append(data[at : at + size])
                at += size
            else:
                at += _FIXED_SIZES[kind]  # Only a later version could send one.

    def __contains__(self, field: int) -> bool:
        return field in self._numbers or field in self._runs

    def number(self, field: int) -> int:
        return self._numbers.get(field, 0)

    def run(self, field: int) -> bytes:
        return b"".join(self._runs.get(field, ()))

    def messages(self, field: int) -> list["Fields"]:
        return [Fields(run) for run in self._runs[field]] if field in self._runs else []

    def numbers(self, field: int) -> tuple[int, ...]:
        """A packed list."""
        data, at, numbers = self.run(field), 0, []
        while at < len(data):
            number, at = _read_varint(data, at)
            numbers.append(number)
        return tuple(numbers)

    def signed_numbers(self, field: int) -> tuple[int, ...]:
        return tuple(map(signed, self.numbers(field)))


def signed(number: int) -> int:
    """What a `sint32` stands for."""
    return -(number + 1 >> 1) if number & 1 else number >> 1


def number_field(field: int, number: int) -> bytes:
    return _varint(field << 3 | _NUMBER) + _varint(number % _WORD)


def bytes_field(field: int, data: bytes) -> bytes:
    return _varint(field << 3 | _BYTES) + _varint(len(data)) + data


def _varint(number: int) -> bytes:
    data = b""
    while number > 127:
        data += (number & 127 | 128).to_bytes()
        number >>= 7
    return data + number.to_bytes()


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    number = shift = 0
    while (byte := data[at]) > 127:
        number |= (byte & 127) << shift
        at += 1
        shift += 7
    return number | byte << shift, at + 1
