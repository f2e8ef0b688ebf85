"""Turning an uploaded class list into text, whether it is CSV or an Excel workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from spades_arena.errors import ArenaError
from spades_arena.text.decoding import decoded

from ..refusals import RefusedError

MOST_BYTES: Final = 2 * 1024 * 1024
_MOST_UNPACKED: Final = 20 * MOST_BYTES
_MOST_ROWS, _MOST_COLUMNS = 20_000, 100
_TOO_LARGE: Final = f"A roster may have {MOST_BYTES >> 20} MB. Keep only the columns needed."


def roster_text(content: bytes, name: str = "The roster") -> str:
    if len(content) > MOST_BYTES:
        raise RefusedError(_TOO_LARGE)
    if content.startswith(b"PK\3\4"):
        return _workbook_text(content, name)
    try:
        return decoded(name, content)
    except ArenaError as error:
        raise RefusedError(f'{error} A spreadsheet calls that "CSV UTF-8".') from None


def _workbook_text(content: bytes, name: str) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            for row in _rows_of(content):
                writer.writerow(row)
                if text.tell() > MOST_BYTES:
                    raise RefusedError(_TOO_LARGE)
    except RefusedError:
        raise
    except Exception as error:  # The library raises whatever its parsers do.
        raise RefusedError(
            f'{name} is no Excel workbook that can be read. Save it as .xlsx, or as "CSV UTF-8".'
        ) from error
    return text.getvalue()


def _rows_of(content: bytes) -> Iterator[list[str]]:
    """Of the sheet that was showing when it was saved."""
    from openpyxl import load_workbook  # It is slow to load, and seldom wanted.

    parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    if sum(part.file_size for part in parts) > _MOST_UNPACKED:
        raise RefusedError(_TOO_LARGE)
    sheet: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=True).active
    sheet.reset_dimensions()  # Some programs state them wrongly.
    for row in islice(sheet.iter_rows(), _MOST_ROWS):
        yield list(map(_as_shown, row[:_MOST_COLUMNS]))


def _as_shown(cell: Any) -> str:
    """An ID may be a number that its format pads with zeros."""
    if type(cell.value) in (int, float) and cell.value % 1 == 0 and abs(cell.value) < 1e15:
        zeros = cell.number_format if re.fullmatch("0+", cell.number_format) else ""
        return str(int(cell.value)).zfill(len(zeros))
    return "" if cell.value is None else str(cell.value)
