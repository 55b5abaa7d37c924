"""Sheets with a row for every reply.

XlsxWriter sets them up, with their header, widths and formats. Their rows are streamed into the finished
file from here, because going through it cell by cell took longer than everything else in the reports.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter.utility import xl_col_to_name

from tutorbench_pipeline.reports.workbook.cells import fit, new_sheet, put, row_height
from tutorbench_pipeline.reports.workbook.styles import Styles

_MAX_ROWS = 1_048_575
_OVERFLOW = "A sheet holds no more rows. The rest are in the warehouse."
_COLUMN_STYLE = re.compile(r'<col min="(\d+)" max="(\d+)"[^>]* style="(\d+)"')


class SheetColumn(NamedTuple):
    title: str
    style: str
    width: int
    sql: str


@dataclass(frozen=True)
class LongSheet:
    title: str
    columns: Sequence[SheetColumn]
    n_rows: int
    rows: Iterable[Sequence[Any]]
    n_frozen: int
    """Columns that stay in view."""


def set_up(book: Any, styles: Styles, long: LongSheet) -> str:
    """Adds the sheet without its rows, and returns the name of its part in the file."""
    sheet = new_sheet(book, long.title)
    for index, column in enumerate(long.columns):
        sheet.set_column(index, index, column.width, styles[column.style])
        put(sheet, 0, index, column.title, styles.header(column.style))
    # The filter buttons take the foot of the header.
    sheet.set_row(0, row_height(((column.title, column.width) for column in long.columns), padding=18))
    sheet.autofilter(0, 0, min(long.n_rows, _MAX_ROWS), len(long.columns) - 1)
    sheet.freeze_panes(1, long.n_frozen)
    sheet.repeat_rows(0)
    return f"xl/worksheets/sheet{len(book.worksheets())}.xml"


def save_with_rows(book: IO[bytes], by_part: dict[str, LongSheet], path: Path) -> None:
    with ZipFile(book) as source, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=2) as target:
        for part in source.namelist():
            with target.open(part, "w") as file:
                if part in by_part:
                    for text in _filled(source.read(part).decode(), by_part[part]):
                        file.write(text.encode())
                else:
                    file.write(source.read(part))


def _filled(sheet_xml: str, long: LongSheet) -> Iterator[str]:
    head, end_of_rows, tail = sheet_xml.partition("</sheetData>")
    corner = f"{xl_col_to_name(len(long.columns) - 1)}{min(long.n_rows, _MAX_ROWS) + 1}"
    yield re.sub(r'<dimension ref="[^"]*"', f'<dimension ref="A1:{corner}"', head, count=1)
    openings = [
        (f'<c s="{style}" r="{xl_col_to_name(index)}')
        for first, last, style in _COLUMN_STYLE.findall(head)
        for index in range(int(first) - 1, int(last))
    ]
    widths = [column.width for column in long.columns]
    is_too_long = long.n_rows > _MAX_ROWS
    for number, values in enumerate(islice(long.rows, _MAX_ROWS - is_too_long), start=2):
        yield _row(str(number), values, openings, widths)
    if is_too_long:
        yield _row(str(_MAX_ROWS + 1), [_OVERFLOW], openings[:1], widths[:1])
    yield end_of_rows + tail


def _row(number: str, values: Sequence[Any], openings: Sequence[str], widths: Sequence[int]) -> str:
    parts = [f'<row r="{number}" ht="{row_height(zip(values, widths, strict=True))}" customHeight="1">']
    for opening, value in zip(openings, values, strict=True):
        if isinstance(value, str):
            parts.append(
                f'{opening}{number}" t="inlineStr"><is><t xml:space="preserve">{_escaped(value)}</t></is></c>'
            )
        elif value is not None:
            parts.append(f'{opening}{number}"><v>{value}</v></c>')
    parts.append("</row>")
    return "".join(parts)


def _escaped(text: str) -> str:
    text = fit(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # Excel reads _x0041_ as the letter A, unless the underscore is itself escaped.
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text) if "_x" in text else text
