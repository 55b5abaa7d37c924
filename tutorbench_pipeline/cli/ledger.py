"""`ledger backup` and `ledger copy`."""

from pathlib import Path

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import InputError, counted, display_path
from tutorbench_pipeline.ledger.backup import back_up
from tutorbench_pipeline.ledger.copy import copy_ledger
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV, Ledger, ledger_url, open_postgres_ledger
from tutorbench_pipeline.ledger.rescue import Rescue
from tutorbench_pipeline.ledger.sqlite import SqliteDatabase
from tutorbench_pipeline.workspace import Workspace


@click.group("ledger")
def ledger_command() -> None:
    """Work on the ledger of model calls."""


@ledger_command.command("backup")
@click.argument("path")
@workspace_option
def backup_command(workspace: Workspace, path: str) -> None:
    """Write a whole copy of the ledger to PATH, a file or a folder. It is safe during a run.

    To restore it, put it in the place of warehouse/ledger.sqlite, and delete any -wal and -shm file there.
    """
    if path.endswith("/"):
        Path(path).mkdir(parents=True, exist_ok=True)
    target, n_calls = back_up(workspace, Path(path))
    say(f"Backed up {counted(n_calls, 'call')} to {display_path(target)}.")
    if n_waiting := Rescue(workspace.rescue_dir).count():
        say(
            f"It lacks {counted(n_waiting, 'reply', 'replies')} in {display_path(workspace.rescue_dir)}. "
            "Run `tutorbench report` to move them into the ledger, and back up again.",
            "yellow",
        )


@ledger_command.command("copy")
@workspace_option
def copy_command(workspace: Workspace) -> None:
    """Copy this workspace's SQLite ledger into the Postgres that TUTORBENCH_LEDGER_URL names.

    It adds what Postgres lacks and removes nothing, so it is safe to run again.
    """
    path, url = workspace.ledger_file, ledger_url()
    if not url:
        raise InputError.at(f"Set {LEDGER_URL_ENV} to the database, such as postgresql://user@host/database.")
    if not path.exists():
        raise InputError.at("there is no ledger to copy. Runs will start a new one in Postgres.", path)
    with Ledger(SqliteDatabase(path), writable=False) as source, open_postgres_ledger(url) as target:
        added = copy_ledger(source, target)
        n_calls = added.pop("calls", 0)
        say(f"Copied {n_calls:,} calls and {sum(added.values()):,} other records from {display_path(path)}.")
        say(f"Postgres holds {target.calls.count():,} calls, and is used while {LEDGER_URL_ENV} is set.")
