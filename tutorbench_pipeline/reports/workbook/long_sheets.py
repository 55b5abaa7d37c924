"""Sheets with a row for every reply.

XlsxWriter sets them up, with their header, widths and formats. Their rows are streamed into the finished
file from here, because going through it cell by cell took longer than everything else in the reports.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter.utility import xl_col_to_name

from tutorbench_pipeline.reports.case_texts import CaseTexts
from tutorbench_pipeline.reports.workbook.cells import fit, height_of, line_count, new_sheet, put, row_height
from tutorbench_pipeline.reports.workbook.styles import Styles

_MAX_ROWS = 1_048_575
_OVERFLOW = "A sheet holds no more rows. The rest are in the warehouse."
_COLUMN_STYLE = re.compile(r'<col min="(\d+)" max="(\d+)"[^>]* style="(\d+)"')
# A cached row can move, so a mark stands for its number. `fit` lets no text hold either of these characters.
_NUMBER, _ROW_END = "\0", "\1"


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
    query: str
    """As `CaseTexts.of` takes it."""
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


def save_with_rows(book: IO[bytes], by_part: dict[str, LongSheet], texts: CaseTexts, path: Path) -> None:
    with ZipFile(book) as source, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for part in source.namelist():
            with target.open(part, "w") as file:
                if part in by_part:
                    for text in _filled(source.read(part).decode(), by_part[part], texts):
                        file.write(text)
                else:
                    file.write(source.read(part))


def _filled(sheet_xml: str, long: LongSheet, texts: CaseTexts) -> Iterator[bytes]:
    head, end_of_rows, tail = sheet_xml.partition("</sheetData>")
    corner = f"{xl_col_to_name(len(long.columns) - 1)}{min(long.n_rows, _MAX_ROWS) + 1}"
    yield re.sub(r'<dimension ref="[^"]*"', f'<dimension ref="A1:{corner}"', head, count=1).encode()
    openings = [
        f'<c s="{style}" r="{xl_col_to_name(index)}{_NUMBER}"'
        for first, last, style in _COLUMN_STYLE.findall(head)
        for index in range(int(first) - 1, int(last))
    ]
    render = partial(_row, list(zip(openings, (column.width for column in long.columns), strict=True)))
    # The numbers of the styles depend on the other sheets.
    cases = texts.of(long.title, long.query, render, layout=openings)
    rows: Iterator[bytes] = (row for case in cases for row in case.split(_ROW_END.encode())[:-1])
    if long.n_rows > _MAX_ROWS:
        rows = chain(islice(rows, _MAX_ROWS - 1), [render([_OVERFLOW])[:-1]])
    mark = _NUMBER.encode()
    yield from (row.replace(mark, b"%d" % number) for number, row in enumerate(rows, start=2))
    yield (end_of_rows + tail).encode()


def _row(columns: Sequence[tuple[str, int]], values: Sequence[Any]) -> bytes:
    """Each column is given as the opening of its cells, and its width."""
    cells, n_lines = [], 1
    for (opening, width), value in zip(columns, values, strict=False):
        if isinstance(value, str):
            cell, its_lines = _text_cell(opening, width, value)
            cells.append(cell)
            n_lines = max(n_lines, its_lines)
        elif value is not None:
            cells.append(f"{opening}><v>{value}</v></c>")
    row = f'<row r="{_NUMBER}" ht="{height_of(n_lines)}" customHeight="1">{"".join(cells)}</row>{_ROW_END}'
    return row.encode()


@lru_cache(maxsize=256)
def _text_cell(opening: str, width: int, text: str) -> tuple[str, int]:
    """A cell and its lines. Most texts recur from row to row: names, statuses and the student's message."""
    cell = f'{opening} t="inlineStr"><is><t xml:space="preserve">{_escaped(text)}</t></is></c>'
    return cell, line_count(text, width)


def _escaped(text: str) -> str:
    text = fit(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\n", "&#10;")
    # Excel reads _x0041_ as the letter A, unless the underscore is itself escaped.
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text) if "_x" in text else text
