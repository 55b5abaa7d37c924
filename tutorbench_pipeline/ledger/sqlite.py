"""The ledger in one SQLite file, shared by the processes of one machine."""

import sqlite3
import threading
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from tutorbench_pipeline.errors import StorageError, display_path

_BUSY_TIMEOUT_S = 60


class SqliteDatabase:
    def __init__(self, path: Path | None) -> None:
        """Without a path the ledger is empty and lives in memory, for commands that only look."""
        self._path = path
        self._mutex = threading.RLock()
        self._is_set_up = False
        self._owner: tuple[str, FileLock] | None = None
        with self._translated():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path or ":memory:", timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
            )

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self._mutex:
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError as error:
                raise self._storage_error(error) from error

    def execute_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._mutex, self._translated():
            self._connection.executemany(sql, rows)

    def has_table(self, name: str) -> bool:
        return bool(self.query("SELECT 1 FROM sqlite_master WHERE name = ?", [name]))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._mutex:
            # Not before the first write, so that a ledger which is refused stays untouched.
            if not self._is_set_up:
                with self._translated():
                    self._use_write_ahead_log()
                self._is_set_up = True
            self.query("BEGIN IMMEDIATE")
            try:
                yield
                self.query("COMMIT")
            except BaseException:
                self._connection.rollback()
                raise

    def owner(self) -> str:
        if self._owner is None:
            name = uuid.uuid4().hex
            # The system drops a file lock the moment its process dies, which no lease can match.
            lock = FileLock(self._lock_file(name), thread_local=False)
            with self._translated():
                lock.acquire()
            self._owner = (name, lock)
        return self._owner[0]

    def is_alive(self, owner: str) -> bool:
        path = self._lock_file(owner)
        if not path.exists():
            return False
        try:
            with FileLock(path, blocking=False):
                pass
        except Timeout:
            return True
        path.unlink(missing_ok=True)
        return False

    def compact(self) -> None:
        self.query("VACUUM")
        [(is_busy, *_)] = self.query("PRAGMA wal_checkpoint(TRUNCATE)")
        if is_busy:
            raise StorageError("Another program is reading the ledger. Close it, then erase again.")

    def close(self) -> None:
        self._connection.close()
        if self._owner:
            name, lock = self._owner
            lock.release()
            with suppress(OSError):
                self._lock_file(name).unlink()
            self._owner = None

    def _lock_file(self, owner: str) -> Path:
        assert self._path, "a ledger in memory takes no claims"
        return self._path.parent / "locks" / f"{owner}.lock"

    def _use_write_ahead_log(self) -> None:
        # Changing the journal mode ignores the busy timeout, and runs that start together all try it.
        deadline = time.monotonic() + _BUSY_TIMEOUT_S
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        # A commit then survives any crash of the process, without a disk flush for every call.
        self._connection.execute("PRAGMA synchronous = NORMAL")

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise self._storage_error(error) from error

    def _storage_error(self, error: Exception) -> StorageError:
        where = display_path(self._path) if self._path else "in memory"
        return StorageError(
            f"Could not use the ledger {where}: {error}. "
            "Free some disk space, check the folder's permissions or restore a backup, then run again."
        )
