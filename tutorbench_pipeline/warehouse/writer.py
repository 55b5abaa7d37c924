"""Changes a copy of the DuckDB file and swaps it in.

DuckDB lets nobody write a file that another process has open, so the published file is never written to.
"""

import ctypes
import json
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

import duckdb
from pydantic_core import PydanticSerializationError, to_json

from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.cache import file_hash
from tutorbench_pipeline.warehouse.reader import connect
from tutorbench_pipeline.warehouse.schema import literal, tables

Row = Mapping[str, Any]

Subject = Literal["case", "image", "response", "evaluation", "superseded"]
"""What a row of a long table is about. The rows about one of these are replaced together."""

KEY_SEPARATOR = "\x1f"
_KEYS: dict[Subject, str] = {
    "case": "concat_ws(chr(31), suite, case_id)",
    "image": "concat_ws(chr(31), suite, hash)",
    "response": "concat_ws(chr(31), suite, tutor, trial, case_id)",
    "evaluation": "concat_ws(chr(31), suite, tutor, trial, case_id, judge)",
    "superseded": "evaluation_id",
}
_LONG_TABLES: list[tuple[str, Subject, str]] = [
    ("cases", "case", "true"),
    ("images", "image", "true"),
    ("responses", "response", "true"),
    ("scores", "evaluation", "true"),
    ("case_scores", "evaluation", "true"),
    ("case_metrics", "evaluation", "true"),
    ("score_history", "evaluation", "is_current"),
    ("score_history", "superseded", "NOT is_current"),
]
"""Table, subject, and which of its rows. Every other table is short, and is replaced whole."""

NEW_EVALUATIONS = "new_evaluations"
"""Takes a `key` and a `scored_at` for each evaluation that is added, so that it enters `score_history`."""

_CURRENT_HISTORY = f"""
INSERT INTO score_history BY NAME
SELECT suite, tutor, trial, case_id, judge, s.rubric_version, s.rubric_hash, s.criterion, s.status, s.points,
    s.max_points, s.source, s.explanation, c.reply_hash, c.percent, c.evaluation_id, c.scored_at,
    s.min_points, true AS is_current
FROM scores s JOIN (
    FROM (SELECT *, {_KEYS["evaluation"]} AS key FROM case_scores)
    JOIN {{new}} USING (key)
    JOIN (SELECT suite, tutor, trial, case_id, reply_hash FROM responses) USING (suite, tutor, trial, case_id)
) c USING (suite, tutor, trial, case_id, judge)
"""


class Draft:
    """The next warehouse. Rows go in as JSON Lines, which DuckDB reads far faster than Python values."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.file = folder / "new.duckdb"

    def start_from(self, published: Path, expected_hash: str) -> bool:
        """Takes over the rows of the published file, if it is byte for byte the expected one."""
        with suppress(OSError):
            shutil.copyfile(published, self.file)
        if file_hash(self.file) != expected_hash:
            self.file.unlink(missing_ok=True)
        return self.file.exists()

    def add(self, table: str, rows: Iterable[Row]) -> None:
        with self._rows_file(table).open("ab") as file:
            file.writelines(as_json(row) + b"\n" for row in rows)

    def remove(self, subject: Subject, keys: Iterable[str]) -> None:
        """Applies to the rows that were taken over, and not to those that are added."""
        self.add(f"removed_{subject}", ({"key": key} for key in keys))

    def write(self) -> None:
        # Each insert commits alone, since one transaction would hold every table's rows in memory.
        statements = ["BEGIN", *(self._removals() if self.file.exists() else _definitions()), "COMMIT"]
        for table in tables().values():
            if rows := self._source(table.name, {column.name: column.type for column in table.columns}):
                statements.append(f"INSERT INTO {table.name} FROM {rows}")
        if new := self._source(NEW_EVALUATIONS, {"key": "VARCHAR", "scored_at": "TIMESTAMP"}):
            statements.append(_CURRENT_HISTORY.format(new=new))
        _release_freed_memory()
        with connect(threads=1) as connection:
            connection.execute(f"{attach_as_new(self.file)}; USE new")
            connection.execute(";\n".join(statements))
            # Unlike the checkpoint on closing, this one says if the disk is full.
            connection.execute("CHECKPOINT new; USE memory; DETACH new")

    def _removals(self) -> Iterator[str]:
        long = {table for table, _, _ in _LONG_TABLES}
        yield from (f"DELETE FROM {table}" for table in tables() if table not in long)
        for table, subject, condition in _LONG_TABLES:
            if keys := self._source(f"removed_{subject}", {"key": "VARCHAR"}):
                yield f"DELETE FROM {table} WHERE {condition} AND {_KEYS[subject]} IN (FROM {keys})"

    def _source(self, name: str, types: Mapping[str, str]) -> str | None:
        path = self._rows_file(name)
        if not (path.exists() and path.stat().st_size):
            return None
        columns = ", ".join(f"{literal(column)}: '{kind}'" for column, kind in types.items())
        return f"read_json({_exact(path)}, format = 'newline_delimited', columns = {{{columns}}})"

    def _rows_file(self, name: str) -> Path:
        return self._folder / f"{name}.jsonl"


@contextmanager
def next_warehouse(path: Path) -> Iterator[Draft]:
    with replacing(path) as finished, tempfile.TemporaryDirectory(prefix=".rows-", dir=path.parent) as folder:
        draft = Draft(Path(folder))
        yield draft
        try:
            draft.write()
        except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
            raise OSError(str(error)) from error
        draft.file.replace(finished)
        # The log of a client that wrote to the old file and died would make the new one unopenable.
        path.with_name(f"{path.name}.wal").unlink(missing_ok=True)


def attach_as_new(path: Path) -> str:
    """DuckDB 1.x cannot open the default format of 2.0."""
    return f"ATTACH {literal(path)} AS new (STORAGE_VERSION 'v1.0.0')"


def as_json(value: object) -> bytes:
    try:
        return to_json(value)
    except PydanticSerializationError:
        # Imported text may hold half a surrogate pair, which only the slower encoder can replace.
        return json.dumps(value, ensure_ascii=False, default=repr).encode(errors="replace")


def _release_freed_memory() -> None:
    """glibc keeps what a run's calls have freed, in pieces too small for DuckDB's 100 MB of buffers."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _definitions() -> Iterator[str]:
    return (statement for table in tables().values() for statement in table.statements())


def _exact(path: Path) -> str:
    """DuckDB reads a path as a pattern."""
    return literal("".join(f"[{character}]" if character in "[*?" else character for character in str(path)))
