"""Writes one of the warehouse's relations as CSV or Parquet."""

from pathlib import Path

import duckdb

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.tables import write_csv
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.warehouse.schema import literal
from tutorbench_pipeline.workspace import Workspace

FORMS = ("csv", "parquet")


def export_relation(workspace: Workspace, relation: str, path: Path, form: str, *, is_raw: bool) -> int:
    """Says how many rows it wrote."""
    with read_warehouse(workspace) as reader:
        known = [row["name"] for row in reader.rows("SHOW TABLES")]
        if relation not in known:
            raise InputError.at(unknown("relation", relation, known))
        if form == "csv":
            names, rows = reader.table(f'FROM "{relation}"')
            write_csv(path, [names, *rows], for_spreadsheets=not is_raw)
            return len(rows)
        with replacing(path) as draft:
            try:
                _, [(count,)] = reader.table(f'COPY "{relation}" TO {literal(draft)} (FORMAT parquet)')
            except duckdb.IOException as error:
                raise OSError(str(error)) from None
        return int(count)
