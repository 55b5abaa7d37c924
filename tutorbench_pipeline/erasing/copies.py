"""What runs and exports have written from the cases."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from tutorbench_pipeline.erasing.phrases import Phrases
from tutorbench_pipeline.erasing.pictures import Pictures
from tutorbench_pipeline.erasing.sources import remove
from tutorbench_pipeline.erasing.subject import Step, Subject
from tutorbench_pipeline.errors import StorageError, display_path
from tutorbench_pipeline.files.atomic import DRAFT_NAMES, replacing
from tutorbench_pipeline.suites.erased import ERASED
from tutorbench_pipeline.warehouse.reader import connect
from tutorbench_pipeline.warehouse.schema import literal
from tutorbench_pipeline.warehouse.writer import attach_as_new
from tutorbench_pipeline.workspace import Workspace

_QUOTING_LABELS = ("sample reply", "sample explanation", "why absent", "why the judge failed")
"""Of the metadata of a partition, which does not say which case it quotes."""


def copy_steps(
    workspace: Workspace, subject: Subject, student: Phrases, phrases: Phrases, pictures: Pictures
) -> Iterator[Step]:
    """`phrases` has the student's words and all that was said about them."""
    reports = [workspace.html_report, *map(workspace.workbook_file, subject.suite_names)]
    for folder in (workspace.root / "exports", workspace.reports_dir):
        for path in files_below(folder):
            if path not in reports and (phrases.are_in_file(path) or pictures.are_in_file(path)):
                yield Step(f"{display_path(path)}: the whole file", partial(remove, path))
    for path in sorted(workspace.warehouse_dir.glob("before-*.duckdb")):
        yield Step(f"{display_path(path)}: their rows", partial(_rewrite_warehouse, path, subject, student))
    if workspace.dagster_home.exists():
        description = f"{display_path(workspace.dagster_home)}: the suite's sample replies and explanations"
        yield Step(description, partial(_clean_run_history, workspace.dagster_home, subject, phrases))
    outputs = [*reports, workspace.duckdb_file, workspace.cache_dir]
    outputs += [workspace.benchmark_file(name).parent for name in subject.suite_names]
    yield Step(
        "The warehouse, reports, benchmark.jsonl and caches, which are built again without them",
        partial(_remove_outputs, workspace, outputs),
    )


def files_below(folder: Path) -> Iterator[Path]:
    """Not in hidden folders, such as `.git`, nor in a virtual environment."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            it for it in folders if it[0] != "." and not Path(parent, it, "pyvenv.cfg").exists()
        )
        yield from (path for name in sorted(names) if (path := Path(parent, name)).is_file())


def _remove_outputs(workspace: Workspace, outputs: list[Path]) -> None:
    """With the drafts that killed processes left."""
    folders = (
        workspace.data_sources,
        workspace.warehouse_dir,
        workspace.reports_dir,
        workspace.root / "exports",
    )
    drafts = [path for folder in folders for path in folder.rglob(DRAFT_NAMES)]
    for path in [*drafts, *workspace.warehouse_dir.glob(".rows-*"), *outputs]:
        remove(path)


def _rewrite_warehouse(path: Path, subject: Subject, student: Phrases) -> None:
    """Into a new file, since deleted rows linger in the old. It has the only copy of the other replies."""
    with replacing(path) as draft, connect() as connection:
        # Named as a draft, so that it is cleared with the others.
        scratch = shutil.copyfile(path, draft.with_suffix(".old"))
        connection.execute(f"ATTACH {literal(scratch)} AS old; {attach_as_new(draft)}")
        tables = connection.execute(
            "SELECT table_name, list(column_name) FROM duckdb_columns() JOIN duckdb_tables() "
            "USING (database_name, table_name) WHERE database_name = 'old' GROUP BY ALL"
        ).fetchall()
        suites = list(subject.suite_names)
        for table, columns in tables:
            where = f'DELETE FROM old."{table}" WHERE list_contains(?, suite)'
            if table in ("notices", "prompts", "tag_summary"):
                connection.execute(where, [suites])
            elif "case_id" in columns:
                connection.execute(f"{where} AND list_contains(?, case_id)", [suites, sorted(subject.ids)])
            # Another case's judge may quote an example.
            for column in {"explanation", "evidence"}.intersection(columns):
                texts = connection.execute(f'SELECT DISTINCT {column} FROM old."{table}"').fetchall()
                if quoting := [text for (text,) in texts if text and student.are_in(text)]:
                    sql = f'UPDATE old."{table}" SET {column} = ? WHERE list_contains(?, {column})'
                    connection.execute(sql, [ERASED, quoting])
        if "images" in dict(tables):
            used = "SELECT 1 FROM old.cases WHERE contains(CAST(cases.images AS TEXT), images.hash)"
            connection.execute(f"DELETE FROM old.images WHERE NOT EXISTS ({used})")
        connection.execute("COPY FROM DATABASE old TO new")


def _clean_run_history(home: Path, subject: Subject, phrases: Phrases) -> None:
    for path in list(files_below(home)):
        if path.suffix == ".db":
            try:
                _clean_database(path, subject, phrases)
            except sqlite3.Error as error:
                raise StorageError(
                    f"Could not erase in {display_path(path)}: {error}. Delete {display_path(home)}, "
                    "which loses the run history and no result, and erase again."
                ) from error
        elif path.suffix == ".log" and phrases.are_in_file(path):
            path.unlink()


def _clean_database(path: Path, subject: Subject, phrases: Phrases) -> None:
    """By its cells, so that it holds for any version's tables."""

    def cleaned(value: Any, is_ours: bool) -> Any:
        if isinstance(value, dict):
            if is_ours and value.get("label") in _QUOTING_LABELS:
                return value | {"entry_data": {"__class__": "TextMetadataEntryData", "text": ERASED}}
            return {name: cleaned(it, is_ours) for name, it in value.items()}
        if isinstance(value, list):
            return [cleaned(it, is_ours) for it in value]
        return ERASED if isinstance(value, str) and " " in value and phrases.are_in(value) else value

    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for (column,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall():
                sql = f"""SELECT rowid, "{column}" FROM "{table}" WHERE "{column}" LIKE '{{"%}}'"""
                for row, text in connection.execute(sql).fetchall():
                    before = json.loads(text)
                    after = cleaned(before, any(f'"{name}"' in text for name in subject.suite_names))
                    if after != before:
                        sql = f'UPDATE "{table}" SET "{column}" = ? WHERE rowid = ?'
                        connection.execute(sql, [json.dumps(after), row])
        connection.execute("VACUUM")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
