"""Reading the published file. This imports neither Dagster nor an SDK."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

import duckdb

from tutorbench_pipeline.errors import InputError, StorageError, display_path
from tutorbench_pipeline.warehouse.schema import literal
from tutorbench_pipeline.workspace import Workspace


class Reader:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def rows(self, sql: str, *values: str | int | float) -> list[dict[str, Any]]:
        """Rows as dicts. Each `{}` in the SQL stands for one of the values."""
        names, rows = self.table(sql, *values)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def table(self, sql: str, *values: str | int | float) -> tuple[list[str], Sequence[tuple[Any, ...]]]:
        # Bound parameters make DuckDB import pandas, which takes longer than most commands.
        quoted = [literal(value) if isinstance(value, str) else repr(value) for value in values]
        result = self.connection.execute(sql.format(*quoted) if values else sql)
        return [column[0] for column in result.description or ()], result.fetchall()


@contextmanager
def connect(threads: int | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection with no file, which downloads nothing and prints nothing."""
    settings: dict[str, Any] = {"autoinstall_known_extensions": False} | (
        {"threads": threads} if threads else {}
    )
    try:
        with duckdb.connect(config=settings) as connection, _stopped_by_signals(connection):
            # A notebook without ipywidgets has no progress bar, and refuses even to turn it off.
            with suppress(duckdb.InvalidInputException):
                connection.execute("SET enable_progress_bar = false")
            yield connection
    except RuntimeError as error:
        # DuckDB puts this in place of whatever a signal's handler raises during a query.
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise


@contextmanager
def _stopped_by_signals(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """When a signal's handler raises, DuckDB waits for its other threads, but does not tell them to stop."""

    def handle(earlier: Callable[..., object], *arguments: object) -> None:
        try:
            earlier(*arguments)
        except BaseException:
            connection.interrupt()
            raise

    is_main = threading.current_thread() is threading.main_thread()
    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            if is_main and callable(earlier := signal.getsignal(number)):
                stack.callback(signal.signal, number, earlier)
                signal.signal(number, partial(handle, earlier))
        yield


@contextmanager
def read_warehouse(workspace: Workspace, threads: int | None = None) -> Iterator[Reader]:
    path = workspace.duckdb_file
    if not path.exists():
        raise InputError.at("there are no results yet. Run `tutorbench run` first.", path)
    # Attached to a connection of its own, since `connect(path)` would reuse a file that has been replaced.
    with connect(threads) as connection:
        try:
            connection.execute(f"ATTACH {literal(path)} AS tutorbench (READ_ONLY); USE tutorbench")
        except duckdb.Error as error:
            raise StorageError(
                f"Could not open {display_path(path)}: {str(error).splitlines()[0]}\n"
                "Close any program that has it open for writing, or rebuild it with `tutorbench report`."
            ) from None
        yield Reader(connection)
