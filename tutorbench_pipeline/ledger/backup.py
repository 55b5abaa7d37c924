"""A whole copy of a SQLite ledger, in one file. Its own file lacks what is in its write-ahead log."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV, Ledger, ledger_url, open_ledger
from tutorbench_pipeline.ledger.loss import require_ledger
from tutorbench_pipeline.ledger.sqlite import SqliteDatabase
from tutorbench_pipeline.workspace import Workspace


def back_up(workspace: Workspace, target: Path) -> tuple[Path, int]:
    """Returns the copy's path and its number of calls. In a folder, the copy is named by the time."""
    if ledger_url():
        raise InputError.at(
            "The ledger is in Postgres. Back it up with `pg_dump --schema tutorbench_ledger "
            f'--format custom --file FILE "${LEDGER_URL_ENV}"`, which is whole even during a run.'
        )
    require_ledger(workspace)
    if not workspace.ledger_file.exists():
        raise InputError.at("there is no ledger to back up yet.", workspace.ledger_file)
    if target.is_dir():
        target /= f"ledger-{datetime.now(UTC):%Y%m%dT%H%M%S}.sqlite"
    if target.resolve() in [Path(f"{workspace.ledger_file.resolve()}{end}") for end in ("", "-wal", "-shm")]:
        raise InputError.at("that is the ledger itself. Name another file.", target)
    with open_ledger(workspace, create=False) as ledger:
        if target.exists() and target.stat().st_size and not _is_earlier_backup(target, ledger):
            raise InputError.at(
                "this file is not an earlier backup of this ledger, so it was kept. Name another.", target
            )
        with replacing(target) as draft:
            # Made first, so that a folder which cannot be written is not blamed on the ledger.
            draft.touch()
            ledger.database.query("VACUUM INTO ?", [str(draft)])
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
    with Ledger(SqliteDatabase(target), writable=False) as copy:
        return target, copy.calls.count()


def _is_earlier_backup(path: Path, ledger: Ledger) -> bool:
    with suppress(StorageError, InputError), Ledger(SqliteDatabase(path), writable=False) as earlier:
        position = earlier.calls.position()
        return (
            earlier.database.has_table("ledger_format")
            and ledger.calls.position(until=position[1]) == position
        )
    return False
