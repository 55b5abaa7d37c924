"""The cells of a workbook or a CSV file, for readers that find their own header."""

import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.tables import csv_records, without_hint
from tutorbench_pipeline.files.text import read_text

_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".ods", ".fods", ".xls", ".xlsb", ".numbers")
SUFFIXES = (*_WORKBOOKS, *_OTHER_WORKBOOKS, ".csv", ".tsv")


@dataclass(frozen=True, slots=True)
class GridRow:
    tab: str | None
    number: int
    """As a spreadsheet numbers it."""
    cells: Sequence[str]
    line: int | None = None
    """In a text file, where it starts."""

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
    """Every tab's rows. A text file is split at whichever delimiter reveals a header."""
    if path.suffix.lower() in _OTHER_WORKBOOKS:
        raise InputError.at(f"{path.suffix} files can't be read. Save it as .xlsx or as CSV.", path)
    if path.suffix.lower() in _WORKBOOKS:
        return _workbook_rows(path)
    text, delimiters = without_hint(read_text(path, MAX_DATA_BYTES))
    for delimiter in delimiters:
        rows, problems = [], Problems()
        with problems.collect():
            for number, (line, cells) in enumerate(csv_records(text, delimiter, path), start=1):
                rows.append(GridRow(None, number, cells, line))
        if any(map(is_header, rows)):
            problems.raise_any()
            return rows
    return []


def as_heading(text: str) -> str:
    """A column's title without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _workbook_rows(path: Path) -> list[GridRow]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_DATA_BYTES:
                raise InputError.at(f"unpacked, it is over the limit of {MAX_DATA_BYTES // 2**20} MB.", path)
        values, formulas = _cells(path, data_only=True), _cells(path, data_only=False)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError.at("no such file. Correct the name.", path) from None
    except Exception:  # openpyxl passes on whatever the zip and XML readers raise.
        message = "this is not a readable workbook. Save it again as .xlsx, without a password."
        raise InputError.at(message, path) from None
    # A formula that was never calculated has no value, and must not pass for a blank.
    return [
        GridRow(tab, number, [_text(value, formula) for value, formula in zip(row, raw, strict=True)])
        for (tab, number, row), (_, _, raw) in zip(values, formulas, strict=True)
    ]


def _cells(path: Path, *, data_only: bool) -> list[tuple[str, int, Sequence[object]]]:
    import openpyxl

    rows: list[tuple[str, int, Sequence[object]]] = []
    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        for tab in openpyxl.load_workbook(file, read_only=True, data_only=data_only).worksheets:
            # Some programs write a wrong size, which would hide rows.
            tab.reset_dimensions()
            rows += [(tab.title, n, row) for n, row in enumerate(tab.iter_rows(values_only=True), start=1)]
    return rows


def _text(value: object, formula: object) -> str:
    from openpyxl.utils.escape import unescape

    shown = formula if value is None else value
    return "" if shown is None else unescape(str(shown)).replace("\r\n", "\n")
