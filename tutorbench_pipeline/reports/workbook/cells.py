"""Text that is safe in a cell, and rows that are tall enough for it."""

import math
from collections.abc import Iterable
from typing import Any

# Excel's limit is 32,767 UTF-16 units, and one character can take two.
_MAX_UNITS = 32_000
_CUT = "\n[Cut short to fit a cell. The whole text is in the warehouse.]"

# XML can't hold control characters, and readers disagree on Excel's escapes, so their symbols stand in: ␛.
_VISIBLE: dict[int, int | None] = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"}
_VISIBLE |= {ord("\r"): None, 0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}
_FORBIDDEN = [chr(code) for code in _VISIBLE]

_LINE_POINTS = 15
_MAX_ROW_POINTS = 409
# Widths count digits. Letters are narrower, which a little more than makes up for ragged line ends.
_LINE_FILL = 1.03


def put(sheet: Any, row: int, column: int, value: str | float | None, style: Any) -> None:
    """Text only ever goes through `write_string`, so none can become a formula or a link."""
    if isinstance(value, str) and value:
        sheet.write_string(row, column, fit(value), style)
    elif isinstance(value, int | float) and math.isfinite(value):
        sheet.write_number(row, column, value, style)
    else:
        sheet.write_blank(row, column, None, style)


def fit(text: str) -> str:
    if (len(text) > 200 or not text.isprintable()) and any(map(text.__contains__, _FORBIDDEN)):
        text = text.translate(_VISIBLE)
    if len(text) > _MAX_UNITS // 2 and len(units := text.encode("utf-16-le")) > 2 * _MAX_UNITS:
        return units[: 2 * _MAX_UNITS].decode("utf-16-le", errors="ignore") + _CUT
    return text


def row_height(cells: Iterable[tuple[object, float]], padding: int = 4) -> int:
    """For values and their columns' widths. LibreOffice doesn't fit rows to their text on opening."""
    lines = [line_count(value, width) for value, width in cells if isinstance(value, str)]
    return height_of(max(lines, default=1), padding)


def height_of(n_lines: int, padding: int = 4) -> int:
    return min(n_lines * _LINE_POINTS + padding, _MAX_ROW_POINTS)


def line_count(text: str, width: float) -> int:
    if 2 * len(text) <= width and "\n" not in text:
        return 1
    # A Chinese character is about two letters wide, and takes three bytes.
    stretch = 1 if text.isascii() else (1 + len(text.encode()) / len(text)) / 2
    room = width * _LINE_FILL / stretch
    return sum([1 + int(len(line) / room) for line in text.split("\n")])


def new_sheet(book: Any, title: str) -> Any:
    sheet = book.add_worksheet(title)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_footer("&L&F&C&A&R&P of &N")
    return sheet
