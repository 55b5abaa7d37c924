"""Opening a workspace's ledger."""

import os
from contextlib import ExitStack
from typing import Self

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.ledger.call_log import CallLog
from tutorbench_pipeline.ledger.database import Database
from tutorbench_pipeline.ledger.migrations import migrate, stand_in_for_migrations
from tutorbench_pipeline.ledger.records import Records
from tutorbench_pipeline.ledger.sqlite import SqliteDatabase
from tutorbench_pipeline.workspace import Workspace

LEDGER_URL_ENV = "TUTORBENCH_LEDGER_URL"
"""Chooses Postgres. It holds a password, so it is no field of a file and is never printed."""


class Ledger:
    def __init__(self, database: Database, *, writable: bool = True) -> None:
        """Only a `writable` ledger is brought to the current format."""
        try:
            if writable:
                migrate(database)
            is_current_format = writable or stand_in_for_migrations(database)
        except BaseException:
            database.close()
            raise
        self.database = database
        self.is_current_format = is_current_format
        self.calls = CallLog(database, is_current_format=is_current_format)
        self.records = Records(database)
        self.held = ExitStack()
        """What is let go when it closes."""

    def close(self) -> None:
        with self.held:
            self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_ledger(workspace: Workspace, *, create: bool = True) -> Ledger:
    """With `create` off, nothing is written: a ledger that is missing or in an older format stays so."""
    if url := ledger_url():
        return open_postgres_ledger(url, create=create)
    path = workspace.ledger_file
    if create or path.exists():
        return Ledger(SqliteDatabase(path), writable=create)
    return Ledger(SqliteDatabase(None))


def ledger_url() -> str:
    return os.environ.get(LEDGER_URL_ENV, "").strip()


def open_postgres_ledger(url: str, *, create: bool = True) -> Ledger:
    try:
        from tutorbench_pipeline.ledger.postgres import PostgresDatabase
    except ImportError:
        raise InputError.at(
            f'{LEDGER_URL_ENV} needs psycopg2. Run `pip install ".[cluster]"` in the checkout.'
        ) from None
    return Ledger(PostgresDatabase(url, LEDGER_URL_ENV, create=create), writable=create)
