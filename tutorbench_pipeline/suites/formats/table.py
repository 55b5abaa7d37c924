"""One case a row, from JSON Lines, JSON or CSV. `columns` says which column fills each field."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.datasets import Dataset, SettingsError
from tutorbench_pipeline.suites.formats.fields import EXPECTED, FIELDS, VARIABLE, case_of
from tutorbench_pipeline.suites.formats.rows import cases_from_rows
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import DatasetSettings


def load(files: Sequence[Path], settings: DatasetSettings, rubric: RubricFile) -> Dataset:
    columns = settings.columns
    _check_columns(columns)
    if settings.options:
        raise SettingsError("`format: table` takes no options. Remove them.", "options")
    present: set[str] = set()

    def cases(row: dict[str, Any], row_id: str) -> list[Case]:
        present.update(row)
        return [case_of({field: row.get(column) for field, column in columns.items()}, rubric, row_id)]

    try:
        found = cases_from_rows(files, cases)
    except InputError:
        # A misspelt column would otherwise be reported as a fault of every row.
        _require_columns(columns, present)
        raise
    _require_columns(columns, present)
    return Dataset(found)


def _check_columns(columns: Mapping[str, str]) -> None:
    for field in columns:
        if field not in FIELDS and not field.startswith((VARIABLE, EXPECTED)):
            message = unknown("field", field, [*FIELDS, f"{VARIABLE}NAME", f"{EXPECTED}NAME"])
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
            raise SettingsError(unknown("column", column, present), "columns", field) from None
