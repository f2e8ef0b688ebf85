"""Rows of cells as a file that a spreadsheet opens, with everyone's text kept as text."""

import csv
import io
from collections.abc import Iterable, Sequence

from spades_arena.text.printable import printable


def as_csv(lines: Iterable[Sequence[object]]) -> bytes:
    """Excel reads accents rightly only after a byte-order mark, which plain text can do without."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_no_formula, line) for line in lines)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _no_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


def as_workbook(lines: Iterable[Sequence[object]]) -> bytes:
    """Unlike CSV, it keeps an ID's leading zeros, and opens alike in every country."""
    from openpyxl import Workbook  # It is slow to load, and seldom wanted.

    book = Workbook()
    sheet = book.worksheets[0]
    for line in lines:
        sheet.append([printable(cell) if isinstance(cell, str) else cell for cell in line])
    for column in sheet.columns:
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
        width = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(width + 2, 40)  # type: ignore[union-attr]
    sheet.freeze_panes = "A2"
    book.save(saved := io.BytesIO())
    return saved.getvalue()
