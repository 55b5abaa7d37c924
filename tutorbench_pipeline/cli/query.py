"""`query`."""

import csv
import json
import math
import sys

import click
import duckdb

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import print_table
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace


@click.command("query")
@click.argument("sql")
@click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)
@workspace_option
def query_command(workspace: Workspace, sql: str, form: str) -> None:
    """Run SQL on the warehouse, read-only. Try "SHOW TABLES", or "FROM leaderboard"."""
    with read_warehouse(workspace) as reader:
        try:
            if not reader.connection.extract_statements(sql):
                raise InputError.at('the query is empty. Try "FROM leaderboard".')
            names, rows = reader.table(sql)
        except duckdb.Error as error:
            raise InputError.at(str(error)) from None
    if form == "json":
        keys = _distinct(names)
        records = [dict(zip(keys, map(_for_json, row), strict=True)) for row in rows]
        click.echo(json.dumps(records, default=str, indent=2))
    elif form == "csv":
        csv.writer(sys.stdout, lineterminator="\n").writerows([names, *rows])
    else:
        print_table(
            names, ([round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows)
        )


def _distinct(names: list[str]) -> list[str]:
    """A join may give two columns one name, and an object would keep only the last."""
    keys: list[str] = []
    for name in names:
        key, number = name, 0
        while key in keys or (number and key in names):
            number += 1
            key = f"{name}_{number}"
        keys.append(key)
    return keys


def _for_json(cell: object) -> object:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell
