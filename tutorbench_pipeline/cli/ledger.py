"""`ledger copy`."""

import os

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import InputError, display_path
from tutorbench_pipeline.ledger.copy import copy_ledger
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV, Ledger, open_postgres_ledger
from tutorbench_pipeline.ledger.sqlite import SqliteDatabase
from tutorbench_pipeline.workspace import Workspace


@click.group("ledger")
def ledger_command() -> None:
    """Work on the ledger of model calls."""


@ledger_command.command("copy")
@workspace_option
def copy_command(workspace: Workspace) -> None:
    """Copy this workspace's SQLite ledger into the Postgres that TUTORBENCH_LEDGER_URL names.

    It adds what Postgres lacks and removes nothing, so it is safe to run again.
    """
    path, url = workspace.ledger_file, os.environ.get(LEDGER_URL_ENV, "").strip()
    if not url:
        raise InputError.at(f"Set {LEDGER_URL_ENV} to the database, such as postgresql://user@host/database.")
    if not path.exists():
        raise InputError.at("there is no ledger to copy. Runs will start a new one in Postgres.", path)
    with Ledger(SqliteDatabase(path)) as source, open_postgres_ledger(url) as target:
        added = copy_ledger(source, target)
        n_calls = added.pop("calls")
        say(f"Copied {n_calls:,} calls and {sum(added.values()):,} other records from {display_path(path)}.")
        say(f"Postgres holds {target.calls.count():,} calls, and is used while {LEDGER_URL_ENV} is set.")
