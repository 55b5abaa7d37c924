"""The part of a ledger that some results rest on, as plain rows. It holds no request, and so no address."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from tutorbench_pipeline.calls.call import Attempt
from tutorbench_pipeline.ledger.call_log import CallLog
from tutorbench_pipeline.ledger.database import Database, select_in
from tutorbench_pipeline.ledger.ledger import Ledger

Row = Mapping[str, Any]

_TRY = "key role provider model error latency_ms input_tokens output_tokens cost_usd is_estimate origin"
COLUMNS = {
    table: [*names.split(), "created_at"]
    for table, names in {
        "calls": f"{_TRY} attempt reply",
        "failed_tries": f"{_TRY} id",
        "enrolments": "suite role name entry trials is_standing",
        "digests": "provider model position digest",
        "snapshots": "hash kind content",
    }.items()
}
_SHOWN_SNAPSHOTS = ("leaderboard", "probes", "rubric_version")
"""The kinds that the warehouse is made from. Each names its suite."""


def rows_of(ledger: Ledger, table: str, where: str = "") -> list[Row]:
    found = ledger.database.query(f"SELECT {', '.join(COLUMNS[table])} FROM {table} {where}")
    return [dict(zip(COLUMNS[table], row, strict=True)) for row in found]


def add_rows(database: Database, table: str, rows: Iterable[Row]) -> None:
    columns = COLUMNS[table]
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    with database.transaction():
        database.execute_many(
            f"{sql} ON CONFLICT DO NOTHING", ([it[name] for name in columns] for it in rows)
        )


def copy_records(source: Ledger, target: Ledger, suites: Collection[str]) -> None:
    """Who was added to these suites, and their history."""
    enrolments = rows_of(source, "enrolments")
    add_rows(target.database, "enrolments", (it for it in enrolments if it["suite"] in suites))
    snapshots = rows_of(source, "snapshots", f"WHERE kind IN {_SHOWN_SNAPSHOTS}")
    own = (it for it in snapshots if json.loads(it["content"])["suite"] in suites)
    add_rows(target.database, "snapshots", own)


class CopyingCallLog(CallLog):
    """Copies each call from another ledger when it is first read, and so ends with just what was needed."""

    def __init__(self, database: Database, source: Database, redact: Callable[[str], str]) -> None:
        """`redact` is for errors, which are in no key."""
        super().__init__(database)
        self._source = source
        self._redact = redact
        self._copied: set[str] = set()

    def attempts(self, keys: Sequence[str]) -> dict[str, list[Attempt]]:
        new = [key for key in dict.fromkeys(keys) if key not in self._copied]
        self._copied.update(new)
        for table in ("calls", "failed_tries") if new else ():
            sql = (
                f"SELECT {', '.join(COLUMNS[table])} FROM {table} "
                "WHERE key IN ({}) AND key NOT IN (SELECT key FROM batch_calls)"
            )
            rows = [dict(zip(COLUMNS[table], it, strict=True)) for it in select_in(self._source, sql, new)]
            redacted = (it | {"error": it["error"] and self._redact(it["error"])} for it in rows)
            add_rows(self._database, table, redacted)
        return super().attempts(keys)
