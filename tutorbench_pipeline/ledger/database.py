"""What the ledger needs of a database. Its SQL is the part that SQLite and Postgres share."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Any, Protocol


class Database(Protocol):
    """Statements take `?` for parameters. Failures surface as StorageError."""

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]: ...

    def execute_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None: ...

    def has_table(self, name: str) -> bool: ...

    def transaction(self) -> AbstractContextManager[None]:
        """Excludes every other writer until it ends."""

    def owner(self) -> str:
        """A name for this connection's claims, which `is_alive` reports on until it closes or dies."""

    def is_alive(self, owner: str) -> bool: ...

    def compact(self) -> None:
        """Gives up the space of deleted and replaced rows, where their text would linger."""

    def close(self) -> None: ...


def select_in(database: Database, sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Runs a query whose `{}` stands for a list, in pieces that any database accepts."""
    rows = []
    for start in range(0, len(values), 500):
        piece = values[start : start + 500]
        rows += database.query(sql.format(",".join("?" * len(piece))), piece)
    return rows


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
