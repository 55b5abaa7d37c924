"""Takes text out of the ledger. An erased call keeps its day, tokens and cost, so spending stays true."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger.database import Database, select_in
from tutorbench_pipeline.ledger.ledger import Ledger

_TRIES = ("calls", "failed_tries")
_ERASED_KEY = "erased:"
_WORDS_OF_A_REPLY = ("text", "thinking", "tool_calls")
_PAGE = 500


class TryText(NamedTuple):
    key: str
    role: str | None
    origin: str | None
    pieces: list[str]
    """The hashes of what was sent."""
    answer: str
    """Its reply's words, or its error."""


@dataclass
class LedgerErasure:
    calls: set[str] = field(default_factory=set)
    requests: set[str] = field(default_factory=set)
    """The keys of calls that keep their reply, and lose only the copy of what was sent."""
    evaluations: set[str] = field(default_factory=set)
    snapshots: set[str] = field(default_factory=set)
    batches: set[str] = field(default_factory=set)
    """Those whose provider's last word on them quotes a request."""


def tries(ledger: Ledger) -> Iterator[TryText]:
    added = "origin, request" if ledger.is_current_format else "NULL, NULL"
    for table, reply in zip(_TRIES, ("reply", "NULL"), strict=True):
        rows = ledger.database.query(f"SELECT key, role, {added}, {reply}, error FROM {table}")
        for key, role, origin, request, stored, error in rows:
            if not key.startswith(_ERASED_KEY):
                said = map(json.loads(stored).get, _WORDS_OF_A_REPLY) if stored else [error]
                answer = "\n".join(map(str, filter(None, said)))
                yield TryText(key, role, origin, (request or "").split(), answer)


def pieces(ledger: Ledger) -> Iterator[tuple[str, str]]:
    return _paged(ledger.database, "hash", "content", "request_pieces")


def evaluations(ledger: Ledger) -> Iterator[tuple[str, Any]]:
    return ((name, json.loads(it)) for name, it in _paged(ledger.database, "id", "content", "evaluations"))


def snapshots(ledger: Ledger) -> dict[str, tuple[str, Any]]:
    """Each one's kind and content, by hash."""
    rows = _paged(ledger.database, "hash", "kind, content", "snapshots")
    return {name: (kind, json.loads(content)) for name, kind, content in rows}


def apply(ledger: Ledger, erasure: LedgerErasure) -> None:
    """All of it or none, and then the space that it took is given up."""
    database = ledger.database
    with database.transaction():
        for table in _TRIES:
            sql = f"UPDATE {table} SET request = NULL WHERE key IN ({{}})"
            select_in(database, sql, sorted(erasure.requests))
            _blank(database, table, sorted(erasure.calls))
        sent = (database.query(f"SELECT request FROM {table} WHERE request IS NOT NULL") for table in _TRIES)
        in_use = {piece for rows in sent for (request,) in rows for piece in request.split()}
        unused = [it for (it,) in database.query("SELECT hash FROM request_pieces") if it not in in_use]
        select_in(database, "DELETE FROM request_pieces WHERE hash IN ({})", unused)
        select_in(database, "DELETE FROM evaluations WHERE id IN ({})", sorted(erasure.evaluations))
        select_in(database, "DELETE FROM snapshots WHERE hash IN ({})", sorted(erasure.snapshots))
        select_in(database, "UPDATE batches SET detail = 'Erased.' WHERE id IN ({})", sorted(erasure.batches))
    database.compact()


def _blank(database: Database, table: str, keys: list[str]) -> None:
    """The key goes too, or a question that is written again would be answered with the blank."""
    sql = f"SELECT key, min(created_at) FROM {table} WHERE key IN ({{}}) GROUP BY key"
    renamed = [(_ERASED_KEY + short_hash(row), row[0]) for row in select_in(database, sql, keys)]
    reply = """reply = CASE WHEN reply IS NOT NULL THEN '{"text": ""}' END, """ if table == "calls" else ""
    database.execute_many(
        f"UPDATE {table} SET key = ?, {reply}error = CASE WHEN error IS NOT NULL THEN 'Erased.' END, "
        "request = NULL, origin = NULL WHERE key = ?",
        renamed,
    )


def _paged(database: Database, key: str, columns: str, table: str) -> Iterator[Any]:
    sql, last = f"SELECT {key}, {columns} FROM {table} WHERE {key} > ? ORDER BY 1 LIMIT {_PAGE}", ""
    while rows := database.query(sql, [last]):
        yield from rows
        last = rows[-1][0]
