"""Finds the filled-in cells of a sheet, however it has been rearranged."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.exchange.sheets.content import COMMENT, CRITERION, QUESTION, REPLY, ROW_ID, SCORE
from tutorbench_pipeline.exchange.sheets.row_id import Kind, RowId, parse_row_id, score_key
from tutorbench_pipeline.files.grid import SUFFIXES, GridRow, as_heading, read_grid
from tutorbench_pipeline.files.text import tidy
from tutorbench_pipeline.suites.rubric import Criterion

_HEADINGS = {as_heading(heading): heading for heading in (QUESTION, REPLY, CRITERION, SCORE, COMMENT, ROW_ID)}
_CASE_ID = re.compile(r"\d+ of \d+: (\S+) \(")
# Not `1,000` or `1.000`, which is a thousand somewhere.
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,6})(?:[.,](?:0{0,2}|0{4,}))?(?:[eE]\+?0+)?")


@dataclass(frozen=True)
class Entry:
    row_id: RowId
    score: str
    comment: str
    reply: str
    label: str
    """The criterion that the grader saw in this row."""
    case_id: str | None
    """The question that this row shows, if it shows one."""
    path: Path
    address: str
    """Of the score's cell."""
    line: int | None

    def problem(self, message: str) -> InputError:
        return InputError.at(f"cell {self.address}: {message}", self.path, self.line)

    def points(self, criterion: Criterion) -> int | None:
        """None for "not applicable"."""
        text = unicodedata.normalize("NFKC", self.score).strip("' ")
        if criterion.allow_not_applicable and as_heading(text) in ("na", "notapplicable"):
            return None
        number = _WHOLE_NUMBER.fullmatch(text)
        if number and int(number[1]) in (criterion.anchors or {}):
            return int(number[1])
        choices = [*map(str, criterion.anchors or {}), *(["N/A"] if criterion.allow_not_applicable else [])]
        raise self.problem(
            f'"{self.score[:40]}" is off the scale of {criterion.id}. '
            f"Use {', '.join(choices[:-1])} or {choices[-1]}, or leave it blank."
        )


def read_entries(path: Path, problems: Problems) -> list[Entry]:
    """One for each row that has an ID, scored or not."""
    entries = []
    for row, columns in _rows_under_headers(path):
        row_id, score = parse_row_id(row.cell(columns[ROW_ID])), row.cell(columns[SCORE])
        if row_id:
            comment, reply = tidy(row.cell(columns.get(COMMENT))), tidy(row.cell(columns.get(REPLY)))
            label = next(iter(row.cell(columns.get(CRITERION)).split()), "")
            address = row.address(columns[SCORE])
            question = _CASE_ID.match(row.cell(columns.get(QUESTION)))
            case_id = question[1] if question else None
            entries.append(Entry(row_id, score, comment, reply, label, case_id, path, address, row.line))
        elif _is_damaged(row, columns):
            message = (
                f"cell {row.address(columns[ROW_ID])}: this row's ID is missing, edited or out of its "
                "column. Copy it back from the sheet as it was exported."
            )
            problems.add(message, path, row.line)
    if not entries:
        problems.raise_any()
        raise InputError.at(
            f'there are no rows under the headings "{SCORE}" and "{ROW_ID}". Give a sheet from '
            "`tutorbench export sheet` or `export corrections`, and keep those two columns.",
            path,
        )
    return entries


def is_sheet(path: Path) -> bool:
    is_table = path.is_file() and path.suffix.lower() in SUFFIXES
    return is_table and any(map(_is_header, read_grid(path, _is_header)))


def has_work(path: Path) -> bool:
    """Whether replacing this file would lose something that a grader typed."""
    try:
        entries = read_entries(path, Problems())
    except InputError:
        return False
    return any(
        entry.comment
        or score_key(entry.score or None) != entry.row_id.shown
        or (entry.reply and entry.row_id.kind == Kind.BLANK)
        for entry in entries
    )


def _is_damaged(row: GridRow, columns: dict[str, int]) -> bool:
    """A row with no ID and no criterion is the grader's own, such as a total or a footnote."""
    was_ours = row.cell(columns[ROW_ID]) or row.cell(columns.get(CRITERION)) or CRITERION not in columns
    is_shifted = any(parse_row_id(cell.strip()) for cell in row.cells)
    return is_shifted or bool(was_ours and row.cell(columns[SCORE]))


def _rows_under_headers(path: Path) -> Iterator[tuple[GridRow, dict[str, int]]]:
    tab, columns = None, None
    for row in read_grid(path, _is_header):
        if _is_header(row):
            tab, columns = row.tab, _columns(row, path)
        elif columns and row.tab == tab:
            yield row, columns
        elif any(parse_row_id(cell.strip()) for cell in row.cells):
            message = (
                f'row {row.number} has an ID but no headings "{SCORE}" and "{ROW_ID}" above it. '
                "Put the header row back at the top."
            )
            raise InputError.at(f"{row.tab}: {message}" if row.tab else message, path, row.line)


def _headings(row: GridRow) -> list[str | None]:
    return [_HEADINGS.get(as_heading(cell)) if len(cell) < 40 else None for cell in row.cells]


def _is_header(row: GridRow) -> bool:
    return {SCORE, ROW_ID} <= set(_headings(row))


def _columns(header: GridRow, path: Path) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, heading in enumerate(_headings(header)):
        if heading and columns.setdefault(heading, column) != column:
            message = f'cell {header.address(column)}: a second column is headed "{heading}". Rename one.'
            raise InputError.at(message, path, header.line)
    return columns
