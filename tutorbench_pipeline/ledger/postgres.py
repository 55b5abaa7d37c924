"""The ledger in Postgres, shared by the processes of several machines."""

import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg2
from psycopg2.extensions import parse_dsn
from psycopg2.extras import execute_batch

from tutorbench_pipeline.errors import InputError, StorageError

SCHEMA = "tutorbench_ledger"
"""Dagster may keep its state in the same database, and also has a table named `snapshots`."""

_WRITER_LOCK = 0x7475746F72  # "tutor"
_CLIENT_SETTINGS: dict[str, Any] = {
    "connect_timeout": "10",
    "application_name": "tutorbench",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "4",
}
# A machine that vanishes closes no connection. These have the server drop its locks within half a minute.
_SESSION_SETTINGS = (
    f"SET search_path = {SCHEMA}; SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; "
    "SET tcp_keepalives_count = 4; SET tcp_user_timeout = 30000; SET client_encoding = 'UTF8'"
)


class PostgresDatabase:
    def __init__(self, url: str, setting: str, *, create: bool = True) -> None:
        """`setting` names where the address came from, since the address itself is never shown."""
        given = _parse(url, setting)
        self._setting = setting
        self._password = given.get("password")
        self._mutex = threading.RLock()
        self._owner: str | None = None
        with self._translated():
            self._connection = psycopg2.connect(**(_CLIENT_SETTINGS | given))
        self._connection.autocommit = True
        try:
            self.query(_SESSION_SETTINGS)
            if create:
                self._create_schema()
        except BaseException:
            self.close()
            raise

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self._mutex, self._translated(), self._connection.cursor() as cursor:
            cursor.execute(_with_placeholders(sql), _storable(parameters))
            return cursor.fetchall() if cursor.description else []

    def execute_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._mutex, self._translated(), self._connection.cursor() as cursor:
            execute_batch(cursor, _with_placeholders(sql), map(_storable, rows))

    def has_table(self, name: str) -> bool:
        return bool(
            self.query("SELECT 1 FROM pg_tables WHERE schemaname = ? AND tablename = ?", [SCHEMA, name])
        )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._mutex:
            try:
                self.query(
                    f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
                )
                yield
                # After a failed statement, a bare COMMIT would roll back and report success.
                self.query("SELECT 1; COMMIT")
            except BaseException:
                with suppress(StorageError):
                    self.query("ROLLBACK")
                raise

    def owner(self) -> str:
        with self._mutex:
            if self._owner is None:
                # The server drops a session's lock the moment its connection ends, which no lease can match.
                name = f"{secrets.randbits(63):016x}"
                self.query("SELECT pg_advisory_lock(?)", [int(name, 16)])
                self._owner = name
            return self._owner

    def is_alive(self, owner: str) -> bool:
        # Looking, where trying the lock would make it seem held to another process that looks meanwhile.
        held = self.query(
            "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 1 "
            "AND lpad(to_hex(classid::bigint), 8, '0') || lpad(to_hex(objid::bigint), 8, '0') = ?",
            [owner],
        )
        return bool(held)

    def compact(self) -> None:
        for (table,) in self.query("SELECT tablename FROM pg_tables WHERE schemaname = ?", [SCHEMA]):
            # The planner's statistics hold samples of the rows.
            self.query(f"VACUUM (FULL, ANALYZE) {table}")

    def close(self) -> None:
        if self._owner:
            # The server notices a closed connection a moment later.
            with suppress(StorageError):
                self.query("SELECT pg_advisory_unlock_all()")
        self._connection.close()
        self._owner = None

    def _create_schema(self) -> None:
        # Asked first, so that a user who may only use the schema needs no right to create one.
        if not self.query("SELECT 1 FROM pg_namespace WHERE nspname = ?", [SCHEMA]):
            with self.transaction():
                self.query(f"CREATE SCHEMA IF NOT EXISTS {SCHEMA}")

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except psycopg2.Error as error:
            cause = " ".join(str(error).strip().splitlines()[:1]).rstrip(".")
            if self._password:
                cause = cause.replace(self._password, "[redacted]")
            raise StorageError(
                f"Could not use the Postgres ledger: {cause}. "
                f"Check {self._setting} and the server, then run again."
            ) from None


def _parse(url: str, setting: str) -> dict[str, Any]:
    scheme, _, rest = url.partition("://")
    # With a bare @ or / in the password, part of it would be taken for the host, and quoted in errors.
    is_ambiguous = rest.count("@") > 1 or "/" in rest.rpartition("@")[0]
    if scheme.partition("+")[0] in ("postgres", "postgresql") and not is_ambiguous:
        with suppress(psycopg2.Error):
            return dict(parse_dsn(f"postgresql://{rest}"))
    raise InputError.at(
        f"{setting} should look like postgresql://user:password@host:5432/database, "
        "with any @, / or % in the password written as %40, %2F or %25."
    )


def _with_placeholders(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


def _storable(values: Sequence[Any]) -> list[Any]:
    """Postgres text cannot hold NUL. Replies are JSON, which escapes it, but an error may have one."""
    return [
        value.replace("\0", "\N{REPLACEMENT CHARACTER}") if isinstance(value, str) else value
        for value in values
    ]
