"""Copies a SQLite ledger into another. It only adds, so it can be run again, or from several ledgers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.ledger.database import Database, select_in
from tutorbench_pipeline.ledger.ledger import Ledger

Rows = Sequence[tuple[Any, ...]]

_BATCH = 1000
_REPLY, _CREATED_AT = 5, 11
"""Places in a row of `calls`, in every format."""
_NOT_COPIED = ("claims", "ledger_format")
_ON_CONFLICT = {
    "budgets": "(name) DO UPDATE SET spent_usd = excluded.spent_usd "
    "WHERE excluded.spent_usd > budgets.spent_usd"
}


def copy_ledger(source: Ledger, target: Ledger) -> dict[str, int]:
    """Returns the number of rows added to each table. A batch at a time, so runs on the target go on."""
    _require_same_first_weights(source, target)
    tables = source.database.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    # Newest tables first, so that a copy which is cut short has no call without the pieces of its request.
    added = {name: 0 for (name,) in reversed(tables) if name not in _NOT_COPIED}
    database = target.database
    for table in added:
        # By name, since the source may be in an older format.
        columns = [
            name for (name,) in source.database.query("SELECT name FROM pragma_table_info(?)", [table])
        ]
        for batch in _batches(source.database, table):
            with database.transaction():
                rows = _new_attempts(database, batch) if table == "calls" else batch
                added[table] += _insert(database, table, columns, rows)
    return added


def _batches(database: Database, table: str) -> Iterator[Rows]:
    last = 0
    while rows := database.query(
        f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY 1 LIMIT ?", [last, _BATCH]
    ):
        last = rows[-1][0]
        yield [row[1:] for row in rows]


def _new_attempts(target: Database, rows: Rows) -> Rows:
    """Both ledgers may have made the same call. Each was paid for, so the copy becomes a later attempt."""
    keys = list({row[0] for row in rows})
    held = select_in(target, "SELECT key, created_at, reply FROM calls WHERE key IN ({})", keys)
    counts, seen = Counter(key for key, *_ in held), set(held)
    new = []
    for row in rows:
        key = row[0]
        if (key, row[_CREATED_AT], row[_REPLY]) not in seen:
            counts[key] += 1
            new.append((key, counts[key], *row[2:]))
    return new


def _insert(target: Database, table: str, columns: Sequence[str], rows: Rows) -> int:
    if not rows:
        return 0
    values = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))
    on_conflict = _ON_CONFLICT.get(table, "DO NOTHING")
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES {values} ON CONFLICT {on_conflict} RETURNING 1"
    return len(target.query(sql, [value for row in rows for value in row]))


def _require_same_first_weights(source: Ledger, target: Ledger) -> None:
    """A tag's first weights carry no revision, so such ledgers file different models under the same keys."""
    known = target.records.digests()
    for (provider, model), digests in source.records.digests().items():
        if known.get((provider, model), digests)[0] != digests[0]:
            raise InputError.at(
                f"The two ledgers first saw different weights for {provider}/{model}, so its replies would "
                "be mixed up. Copy into a database of its own. Nothing was copied."
            )
