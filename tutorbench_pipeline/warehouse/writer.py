"""Builds a new DuckDB file beside the old one and swaps it in.

DuckDB lets nobody write a file that another process has open, so the published file is never written to.
"""

import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
from pydantic_core import PydanticSerializationError, to_json

from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.warehouse.schema import literal, tables

Row = Mapping[str, Any]

_CURRENT_HISTORY = """
INSERT INTO score_history BY NAME
SELECT suite, tutor, trial, case_id, judge, s.rubric_version, s.rubric_hash, s.criterion, s.status, s.points,
    s.max_points, s.source, s.explanation, r.reply_hash, c.percent, c.evaluation_id, t.scored_at,
    true AS is_current
FROM scores s
JOIN case_scores c USING (suite, tutor, trial, case_id, judge)
JOIN responses r USING (suite, tutor, trial, case_id)
LEFT JOIN read_json({times}, format = 'newline_delimited',
    columns = {{evaluation_id: 'VARCHAR', scored_at: 'TIMESTAMP'}}) t USING (evaluation_id)
"""


class Spool:
    """Rows on their way in. They go through JSON Lines, which DuckDB reads far faster than Python values."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, table: str, rows: Iterable[Row]) -> None:
        with self.path(table).open("ab") as file:
            file.writelines(map(_json_line, rows))

    def path(self, table: str) -> Path:
        return self._folder / f"{table}.jsonl"


@contextmanager
def new_warehouse(path: Path) -> Iterator[Spool]:
    with replacing(path) as draft, tempfile.TemporaryDirectory(prefix=".rows-", dir=path.parent) as folder:
        spool = Spool(Path(folder))
        spool.add("evaluation_times", [])
        yield spool
        built = Path(folder) / "new.duckdb"
        try:
            _load(built, spool)
        except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
            raise OSError(str(error)) from error
        built.replace(draft)
        # The log of a client that wrote to the old file and died would make the new one unopenable.
        path.with_name(f"{path.name}.wal").unlink(missing_ok=True)


def _json_line(row: Row) -> bytes:
    try:
        return to_json(row) + b"\n"
    except PydanticSerializationError:
        # Imported text may hold half a surrogate pair, which only the slower encoder can replace.
        return json.dumps(row, ensure_ascii=False).encode(errors="replace") + b"\n"


def _load(path: Path, spool: Spool) -> None:
    settings: dict[str, Any] = {"autoinstall_known_extensions": False, "threads": 1}
    with duckdb.connect(config=settings) as connection:
        connection.execute("SET enable_progress_bar = false")
        # DuckDB 1.x cannot open the default format of 2.0.
        connection.execute(f"ATTACH {literal(path)} AS new (STORAGE_VERSION 'v1.0.0'); USE new; BEGIN")
        for table in tables().values():
            connection.execute("\n".join(table.statements()))
            rows = spool.path(table.name)
            if rows.exists() and rows.stat().st_size:
                columns = ", ".join(f"{literal(column.name)}: '{column.type}'" for column in table.columns)
                source = f"read_json({_exact(rows)}, format = 'newline_delimited', columns = {{{columns}}})"
                connection.execute(f"INSERT INTO {table.name} SELECT * FROM {source}")
        connection.execute(_CURRENT_HISTORY.format(times=_exact(spool.path("evaluation_times"))))
        connection.execute("COMMIT; USE memory; DETACH new")


def _exact(path: Path) -> str:
    """DuckDB reads a path as a pattern."""
    return literal("".join(f"[{character}]" if character in "[*?" else character for character in str(path)))
