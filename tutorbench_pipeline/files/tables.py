"""Tables as people save them: a workbook, CSV in its dialects, JSON Lines or a JSON array."""

import csv
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError, Problem
from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.grid import GridRow, Number, as_heading, read_grid
from tutorbench_pipeline.files.json_file import parse_json, read_json_lines
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.text import read_text, tidy, trim_value

MOST_TITLE_ROWS = 50
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


@dataclass(frozen=True, slots=True)
class Row:
    values: dict[str, Any]
    """By column. A sheet's cells are text."""
    path: Path
    number: int
    line: int | None
    sheet_row: GridRow | None = None
    positions: Mapping[str, int] | None = None

    @property
    def usual_decimal_mark(self) -> str | None:
        """Where the comma is the decimal mark, spreadsheets choose another delimiter."""
        return "." if self.sheet_row is None or self.sheet_row.delimiter == "," else None

    def verbatim(self, column: str) -> Any:
        """With the blanks that `values` drops."""
        if self.sheet_row and self.positions and self.values.get(column):
            return self.sheet_row.cells[self.positions[column]]
        return self.values.get(column)

    def place(self, column: str) -> str:
        if self.sheet_row and self.positions and column in self.positions:
            return f"cell {self.sheet_row.address(self.positions[column])} of {self.path.name}"
        return f'"{column}" of row {self.number} of {self.path.name}'

    def problem(self, message: str) -> Problem:
        return Problem(message if self.line else f"row {self.number}: {message}", self.path, self.line)


def read_rows(path: Path, columns: Collection[str] = ()) -> list[Row]:
    """A sheet's header is the first row that names the `columns`, which are found in any case or spacing."""
    is_json = path.suffix.lower() in JSON_SUFFIXES
    return list(_json_rows(path, columns) if is_json else _sheet_rows(path, columns))


def _json_rows(path: Path, columns: Collection[str]) -> Iterator[Row]:
    text = read_text(path, MAX_DATA_BYTES)
    is_array = text.lstrip().startswith("[")
    for number, row in enumerate(parse_json(text, path), start=1) if is_array else read_json_lines(path):
        line = None if is_array else number
        if not isinstance(row, dict):
            raise InputError.at(f'row {number} should be an object, such as {{"id": "1"}}.', path, line)
        keys = list(row)
        found = {name: row[keys[at[0]]] for name in columns if len(at := _positions(name, keys)) == 1}
        yield Row(row | found, path, number, line)


def _sheet_rows(path: Path, columns: Collection[str]) -> Iterator[Row]:
    def n_named(row: GridRow) -> int:
        names = [tidy(cell) for cell in row.cells] if row.number <= MOST_TITLE_ROWS else []
        return sum(bool(_positions(name, names)) for name in set(columns))

    # Failing a whole header, the likeliest one lets the caller name the column that it lacks.
    grid = read_grid(path, lambda row: n_named(row) == len(set(columns))) or read_grid(path, lambda _: True)
    if not grid:
        return
    header = max(grid, key=n_named)
    if n_named(header) and (
        other := next((it for it in grid if it.tab != header.tab and n_named(it) == n_named(header)), None)
    ):
        raise InputError.at(
            f'the tabs "{header.tab}" and "{other.tab}" both have its columns. Keep one.', path
        )
    positions = _header_positions(header, columns, path)
    for row in grid:
        if row.tab != header.tab or row.number <= header.number or row.cells == header.cells:
            continue
        if row.delimiter and any(map(str.strip, row.cells[len(header.cells) :])):
            message = (
                f"this row has {len(row.cells)} cells and the header has {len(header.cells)}. Start the "
                f"file with its header, and put quotes around text that holds {row.delimiter!r}."
            )
            raise InputError.at(message, path, row.line)
        yield Row(
            {name: _value(row, at) for name, at in positions.items()},
            path,
            row.number,
            row.line,
            row,
            positions,
        )


def _header_positions(header: GridRow, columns: Collection[str], path: Path) -> dict[str, int]:
    names = [tidy(cell) for cell in header.cells]
    positions = {}
    for name in filter(None, [*names, *columns]):
        found = _positions(name, names)
        if len(found) > 1:
            raise InputError.at(
                f'the column "{name}" appears twice. Rename or remove one.', path, header.line
            )
        if found:
            positions[name] = found[0]
    return positions


def _positions(column: str, names: Sequence[str]) -> list[int]:
    if column in names:
        return [at for at, name in enumerate(names) if name == column]
    heading = as_heading(column)
    return [
        at for at, name in enumerate(names) if heading and len(name) < 200 and as_heading(name) == heading
    ]


def _value(row: GridRow, column: int) -> str:
    cell = row.cells[column] if column < len(row.cells) else ""
    return cell if isinstance(cell, Number) else tidy(trim_value(cell), keep_indent=True)


def write_csv(path: Path, rows: Iterable[Sequence[object]], *, for_spreadsheets: bool = True) -> None:
    """For spreadsheets, it has a byte-order mark, and an apostrophe before what would run as a formula."""
    encoding = "utf-8-sig" if for_spreadsheets else "utf-8"
    with replacing(path) as draft, draft.open("w", encoding=encoding, errors="replace", newline="") as file:
        csv.writer(file).writerows(map(_as_text, row) if for_spreadsheets else row for row in rows)


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
