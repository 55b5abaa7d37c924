"""Append-only JSON Lines files under data_sources: a header line, then one row a line."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.files.json_file import json_lines, read_json_lines, validate
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.model import FORMAT_VERSION, FileModel
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.workspace import Workspace

Header = TypeVar("Header", bound=FileModel)
Row = TypeVar("Row", bound=FileModel)


def import_lock(workspace: Workspace) -> FileLock:
    """Held from reading a file to replacing it, since two writers would each drop the other's rows."""
    return FileLock(workspace.warehouse_dir / "locks" / "import.lock", is_singleton=True)


def read_stored(path: Path, header_model: type[Header], row_model: type[Row]) -> tuple[Header, list[Row]]:
    lines = read_json_lines(path)
    number, first = next(lines, (1, None))
    if not isinstance(first, dict) or "format_version" not in first:
        raise InputError.at('the first line must be a header, such as {"format_version": 1}.', path, number)
    header = validate(header_model, first, path, number)
    problems = Problems()
    rows = []
    for number, data in lines:
        with problems.collect():
            rows.append(validate(row_model, data, path, number))
    problems.raise_any()
    return header, rows


def append_stored(path: Path, header: FileModel, rows: Sequence[FileModel]) -> None:
    """Adds rows, and the header if the file is new. Existing lines stay as they are."""
    start = read_text(path, MAX_DATA_BYTES).rstrip() + "\n" if path.exists() else _header_line(header)
    write_text(path, start + json_lines(row.model_dump(mode="json", exclude_defaults=True) for row in rows))


def replace_header(path: Path, header: FileModel) -> None:
    """Rewrites the first line, as when a note changes. The rows stay as they are."""
    _, _, rows = read_text(path, MAX_DATA_BYTES).lstrip().partition("\n")
    write_text(path, _header_line(header) + rows)


def _header_line(header: FileModel) -> str:
    fields = header.model_dump(mode="json", exclude_defaults=True)
    return json_lines([{"format_version": FORMAT_VERSION} | fields])
