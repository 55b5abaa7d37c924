"""The cells of a workbook or a CSV file, for readers that find their own header."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.limits import MAX_COLUMNS, MAX_DATA_BYTES
from tutorbench_pipeline.files.text import read_text

_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".ods", ".fods", ".xls", ".xlsb", ".numbers")
SUFFIXES = (*_WORKBOOKS, *_OTHER_WORKBOOKS, ".csv", ".tsv")

_DELIMITERS = ",;\t"
_DELIMITER_HINT = re.compile(r'\A"?sep=(.)"?[,;\t]*(?=\n)')
_OPENING_FENCE = re.compile(r"(\s*+)```\w*[ \t]*(?=\n)")


class Number(str):
    """A cell that a workbook stores as a number. Its decimal mark is a point, however it is displayed."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class GridRow:
    tab: str | None
    number: int
    """As a spreadsheet numbers it."""
    cells: Sequence[str]
    line: int | None = None
    """In a text file, where it starts."""
    delimiter: str | None = None

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    def address(self, column: int) -> str:
        """Such as `Grades!F12`."""
        letters, rest = "", column + 1
        while rest:
            rest, last = divmod(rest - 1, 26)
            letters = chr(ord("A") + last) + letters
        return f"{self.tab}!{letters}{self.number}" if self.tab else f"{letters}{self.number}"


def read_grid(path: Path, is_header: Callable[[GridRow], bool]) -> list[GridRow]:
    """Every tab's rows but the blank ones. A text file is split at whichever delimiter reveals a header."""
    if path.suffix.lower() in _OTHER_WORKBOOKS:
        raise InputError.at(f"{path.suffix} files can't be read. Save it as .xlsx or as CSV.", path)
    if path.suffix.lower() in _WORKBOOKS:
        return _workbook_rows(path)
    text, delimiters = _delimiters(_unfenced(read_text(path, MAX_DATA_BYTES)))
    for delimiter in delimiters:
        rows, problems = [], Problems()
        with problems.collect():
            for row in _csv_rows(text, delimiter, path):
                rows.append(row)
        if any(map(is_header, rows)):
            problems.raise_any()
            return rows
    return []


def embedded_pictures(path: Path) -> list[str]:
    """The members of a workbook's archive that are pictures, whether they float or lie in cells."""
    if path.suffix.lower() not in _WORKBOOKS:
        return []
    with zipfile.ZipFile(path) as archive:
        return [name for name in archive.namelist() if re.fullmatch(r"xl/media/[\w.-]+\.\w+", name)]


def as_heading(text: str) -> str:
    """A column's title without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _unfenced(text: str) -> str:
    """A table that is pasted from a chat comes between two lines of ```. The rest keep their numbers."""
    if opening := _OPENING_FENCE.match(text):
        return opening[1] + text[opening.end() :].rstrip().removesuffix("```")
    return text


def _delimiters(text: str) -> tuple[str, list[str]]:
    """The text with any `sep=;` line of Excel's blanked, and the delimiters it may use, likeliest first."""
    if hint := _DELIMITER_HINT.match(text):
        return text[hint.end() :], [hint[1]]
    first = next((line for line in io.StringIO(text) if line.strip(_DELIMITERS + ' \n"')), "")
    return text, sorted(_DELIMITERS, key=re.sub(r'"[^"]*"', "", first).count, reverse=True)


def _csv_rows(text: str, delimiter: str, path: Path) -> Iterator[GridRow]:
    csv.field_size_limit(MAX_DATA_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    line = 1
    try:
        for number, cells in enumerate(reader, start=1):
            if any(map(str.strip, cells)):
                yield GridRow(None, number, cells, line, delimiter)
            line = reader.line_num + 1
    except csv.Error:
        message = 'a quotation mark is out of place. Put the cell in quotes, and write "" for each inside it.'
        raise InputError.at(message, path, line) from None


def _workbook_rows(path: Path) -> list[GridRow]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_DATA_BYTES:
                raise InputError.at(f"unpacked, it is over the limit of {MAX_DATA_BYTES // 2**20} MB.", path)
        values, formulas = _texts(path, data_only=True), _texts(path, data_only=False)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError.at("no such file. Correct the name.", path) from None
    except Exception:  # openpyxl passes on whatever the zip and XML readers raise.
        message = "this is not a readable workbook. Save it again as .xlsx, without a password."
        raise InputError.at(message, path) from None
    rows = []
    for place, written in formulas.items():
        shown = values.get(place, {})
        # A formula that was never calculated has no value, and must not pass for a blank.
        cells = [shown.get(column, written.get(column, "")) for column in range(max(written) + 1)]
        if any(map(str.strip, cells)):
            rows.append(GridRow(*place, cells))
    return rows


def _texts(path: Path, *, data_only: bool) -> dict[tuple[str, int], dict[int, str]]:
    """The cells that hold something, by tab and row and then by column."""
    import openpyxl

    rows = {}
    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        for tab in openpyxl.load_workbook(file, read_only=True, data_only=data_only).worksheets:
            # Some programs write a wrong size, which would hide rows.
            tab.reset_dimensions()
            blank = None
            for number, row in enumerate(tab.iter_rows(max_col=MAX_COLUMNS), start=1):
                # Formatting can reach a million rows down, and one tuple stands for all the rows between.
                if row is blank:
                    continue
                if texts := {at: _text(cell) for at, cell in enumerate(row) if _is_filled(cell)}:
                    rows[tab.title, number] = texts
                else:
                    blank = row
    return rows


def _is_filled(cell: Any) -> bool:
    # A formula whose result is "" has no value, and the type of text.
    return cell.value is not None or cell.data_type == "str"


def _text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool):
        is_percent = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format)
        return Number(f"{value * 100:.15g}%" if is_percent else f"{value:.15g}")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None else unescape(str(value)).replace("\r\n", "\n")
