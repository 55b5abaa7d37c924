"""Putting values in cells. Text only ever goes through `write_string`, so none can become a formula."""

import math
from typing import Any

# Excel's limit is 32,767 UTF-16 units, and one character can take two.
_MAX_UNITS = 32_000
_CUT = "\n[Cut short to fit a cell. The whole text is in index.html and the warehouse.]"

# Control characters are shown by their symbols, such as ␛. Readers disagree on XML's escapes for them.
_VISIBLE = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"} | {ord("\r"): None}
_CONTROLS = [chr(code) for code in _VISIBLE]


def put(sheet: Any, row: int, column: int, value: str | float | None, style: Any) -> None:
    if isinstance(value, str) and value:
        sheet.write_string(row, column, fit(value), style)
    elif isinstance(value, int | float) and math.isfinite(value):
        sheet.write_number(row, column, value, style)
    else:
        sheet.write_blank(row, column, None, style)


def fit(text: str) -> str:
    if not text.isprintable() and any(map(text.__contains__, _CONTROLS)):
        text = text.translate(_VISIBLE)
    if len(text) > _MAX_UNITS // 2 and len(units := text.encode("utf-16-le")) > 2 * _MAX_UNITS:
        return units[: 2 * _MAX_UNITS].decode("utf-16-le", errors="ignore") + _CUT
    return text


def line_count(text: str, width: float) -> int:
    """About how many lines the text takes when wrapped in a column of this width."""
    return sum(max(1, math.ceil(len(line) / width)) for line in text.split("\n"))


def new_sheet(book: Any, title: str) -> Any:
    sheet = book.add_worksheet(title)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_footer("&L&F&C&A&R&P of &N")
    return sheet
