"""One case a row, from a workbook, CSV or JSON. `columns` says which column fills each field."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from tutorbench_pipeline.errors import counted, unknown
from tutorbench_pipeline.files.grid import Number, embedded_pictures
from tutorbench_pipeline.files.numbers import decimal_mark
from tutorbench_pipeline.files.tables import Row, read_rows
from tutorbench_pipeline.suites.case import Case, Cell
from tutorbench_pipeline.suites.datasets import Dataset, SettingsError
from tutorbench_pipeline.suites.formats.attached import FILE_FIELDS, CellAttachments
from tutorbench_pipeline.suites.formats.fields import EXPECTED, FIELDS, PREFIXES, case_of
from tutorbench_pipeline.suites.formats.rows import cases_from_rows
from tutorbench_pipeline.suites.gold import last_line
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import DatasetSettings


def load(files: Sequence[Path], settings: DatasetSettings, rubric: RubricFile) -> Dataset:
    columns = settings.columns
    _check_columns(columns)
    given_mark = settings.options.get("decimal")
    is_skipping = settings.options.get("skip_empty", False)
    is_known = given_mark in (None, ".", ",") and isinstance(is_skipping, bool)
    if settings.options.keys() - {"decimal", "skip_empty"} or not is_known:
        message = (
            '`format: table` takes the options `decimal: ","` or `decimal: "."`, and `skip_empty: true`.'
        )
        raise SettingsError(message, "options")
    tables = {path: read_rows(path, columns.values()) for path in files}
    # A misspelt column would otherwise be reported as a fault of every row.
    _require_columns(columns, {name for rows in tables.values() for row in rows for name in row.values})
    answers = columns.get("answer") or columns.get(f"{EXPECTED}answer")
    marks = {
        path: str(given_mark) if given_mark else _decimal_mark(rows, answers)
        for path, rows in tables.items()
        if answers and rows
    }

    attachments = CellAttachments(settings.suite_folder)
    for path in files:
        _note_embedded_pictures(path)

    def cases(row: Row, row_id: str) -> list[Case]:
        fields = {field: row.values.get(name) for field, name in columns.items()}
        if is_skipping and not (fields.get("student_message") or fields.get("conversation")):
            return []
        cell = None
        if answers:
            cell = Cell(
                row.place(answers), "." if isinstance(row.values.get(answers), Number) else marks[row.path]
            )
        attached = [
            it
            for field in FILE_FIELDS
            if field in columns
            for it in attachments.read(field, row, columns[field])
        ]
        return [case_of(fields, rubric, row_id, cell, attached)]

    return Dataset(cases_from_rows(tables, cases))


@cache
def _note_embedded_pictures(path: Path) -> None:
    if pictures := embedded_pictures(path):
        print(
            f"Note: {path.name} has {counted(len(pictures), 'embedded picture')}, which no tutor or judge "
            "will see. Only a file that is named in the `images` column is shown.",
            file=sys.stderr,
        )


def _decimal_mark(rows: Sequence[Row], answers: str) -> str | None:
    """What the file's own answers show, or else what its kind of file usually has."""
    cells = (row.values.get(answers) for row in rows)
    written = (last_line(it) for it in cells if isinstance(it, str) and not isinstance(it, Number))
    return decimal_mark(written, rows[0].usual_decimal_mark)


def _check_columns(columns: Mapping[str, str]) -> None:
    for field in columns:
        if field not in FIELDS and not field.startswith(PREFIXES):
            message = unknown("field", field, [*FIELDS, *(f"{prefix}NAME" for prefix in PREFIXES)])
            raise SettingsError(message, "columns", field)
    if "conversation" in columns and columns.keys() & {"student_message", "history"}:
        raise SettingsError("conversation replaces student_message and history. Keep one way.", "columns")
    if not columns.keys() & {"student_message", "conversation"}:
        raise SettingsError(
            "say which column the tutor answers, such as `columns: {student_message: question}`.", "columns"
        )


def _require_columns(columns: Mapping[str, str], present: set[str]) -> None:
    for field, column in columns.items():
        if present and column not in present:
            raise SettingsError(unknown("column", column, present), "columns", field)
