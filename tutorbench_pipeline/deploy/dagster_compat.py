"""Keeps Dagster's SQLite event log open while a command runs.

Left alone, Dagster builds an engine, compiles its SQL and flushes the disk for each of a run's several
hundred statements, which takes longer than a small run's own work.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg
import sqlalchemy as sa
from dagster._core.storage.event_log.sqlite.sqlite_event_log import SqliteEventLogStorage

_BUSY_TIMEOUT_S = 60


@contextmanager
def event_log_kept_open(instance: dg.DagsterInstance) -> Iterator[None]:
    storage = instance.event_log_storage
    if type(storage) is not SqliteEventLogStorage:
        yield
        return
    engines: dict[str, sa.Engine] = {}
    mutex = threading.Lock()

    @contextmanager
    def connect(shard: str) -> Iterator[sa.Connection]:
        with mutex:
            if shard not in engines:
                engines[shard] = _engine(storage.conn_string_for_shard(shard))
                if shard not in storage._initialized_dbs:
                    storage._initdb(engines[shard])
                    storage._initialized_dbs.add(shard)
            with engines[shard].begin() as connection:
                yield connection

    vars(storage)["_connect"] = connect
    try:
        yield
    finally:
        del vars(storage)["_connect"]
        for engine in engines.values():
            engine.dispose()


def _engine(address: str) -> sa.Engine:
    engine = sa.create_engine(address, connect_args={"timeout": _BUSY_TIMEOUT_S})

    # As in the ledger: a commit survives any crash of the process, without a flush of its own.
    @sa.event.listens_for(engine, "connect")
    def flush_less(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous = NORMAL")

    return engine
