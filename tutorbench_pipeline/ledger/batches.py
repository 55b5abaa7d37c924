"""Calls that are out in a provider's batch. Unlike a claim, the record of one outlives its process."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from typing import Any, Literal, NamedTuple

from tutorbench_pipeline.calls.call import Attempt
from tutorbench_pipeline.ledger.claims import Budget, Claims
from tutorbench_pipeline.ledger.database import Database, now, select_in
from tutorbench_pipeline.ledger.requests import Requests
from tutorbench_pipeline.providers.base import Reply

Ending = Literal["complete", "cut_short", "cancelled", "queue_full", "refused", "dropped"]


@dataclass(frozen=True)
class Batch:
    id: str
    """Ours. It is the batch's label, where the provider takes one."""
    provider: str
    model: str
    owner: str
    run: str
    """What the run that sent it was asked for, as JSON, so that another can carry on."""
    run_name: str
    """The same for that run and for each that carries on with it."""
    n_ahead: int = 0
    """How many of the model's calls were out already when it was sent."""
    n_calls: int = 0
    n_answered: int = 0
    """Calls that came back with a reply, or with an error of their own."""
    remote_id: str | None = None
    """None until the provider is known to have it."""
    ending: Ending | None = None
    """None while its calls are out."""
    detail: str = ""
    budget: str | None = None
    reserved_usd: float = 0.0
    created_at: str = ""

    @property
    def n_queued(self) -> int:
        """How many calls the model's queue had to hold in order to take it."""
        return self.n_ahead + self.n_calls


_COLUMNS = ", ".join(field.name for field in fields(Batch))


class OutCall(NamedTuple):
    key: str
    role: str
    reserved_usd: float | None
    reading: Mapping[str, Any]
    """What reading its reply takes from its request."""


class Returned(NamedTuple):
    call: OutCall
    attempt: Attempt | None
    """None if it was never run, and so is free."""
    usage: Reply | None = None


class Batches:
    def __init__(
        self,
        database: Database,
        claims: Claims,
        requests: Requests,
        save: Callable[[Batch, Returned, str], None],
    ) -> None:
        self._database = database
        self._claims = claims
        self._requests = requests
        self._save = save

    def all(self) -> list[Batch]:
        return self._select("")

    def open(self) -> list[Batch]:
        return self._select("WHERE ending IS NULL")

    def out_keys(self) -> dict[str, str]:
        """Each call that is out, with the id of its batch."""
        return dict(self._database.query("SELECT key, batch FROM batch_calls"))

    def calls(self, batch: Batch) -> dict[str, OutCall]:
        sql = "SELECT key, role, reserved_usd, reading FROM batch_calls WHERE batch = ?"
        rows = self._database.query(sql, [batch.id])
        return {key: OutCall(key, role, usd, json.loads(reading)) for key, role, usd, reading in rows}

    def begin(
        self,
        batch: Batch,
        calls: Sequence[tuple[OutCall, int, Mapping[str, Any]]],
        budget: Budget | None,
    ) -> tuple[set[str], int]:
        """Records a batch before it is sent, given each call with the attempts seen and its request as sent.

        Returns the keys that it may hold, and how many the cap left out. One that is claimed, out or newly
        answered is left out too. The cap is charged each reservation now, and the rest refunded later.
        """
        database, keys = self._database, [call.key for call, _, _ in calls]
        self._claims.end_dead()
        with database.transaction():
            taken = {
                key
                for table in ("claims", "batch_calls")
                for (key,) in select_in(database, f"SELECT key FROM {table} WHERE key IN ({{}})", keys)
            }
            counts = dict(
                select_in(database, "SELECT key, count(*) FROM calls WHERE key IN ({}) GROUP BY key", keys)
            )
            left = self._claims.left_usd(budget) - self._claims.held_usd(budget) if budget else None
            rows, reserved, n_over = [], 0.0, 0
            for call, n_seen, sent in calls:
                if call.key in taken or counts.get(call.key, 0) > n_seen:
                    continue
                if left is not None and (
                    call.reserved_usd is None or (call.reserved_usd and reserved + call.reserved_usd > left)
                ):
                    n_over += 1
                    continue
                reserved += call.reserved_usd or 0.0
                rows.append(
                    (
                        call.key,
                        batch.id,
                        call.role,
                        call.reserved_usd,
                        json.dumps(call.reading),
                        self._requests.save(sent),
                    )
                )
            if rows:
                database.execute_many("INSERT INTO batch_calls VALUES (?, ?, ?, ?, ?, ?)", rows)
                row = astuple(replace(batch, n_calls=len(rows), reserved_usd=reserved, created_at=now()))
                database.query(f"INSERT INTO batches ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)
                if budget:
                    self._claims.charge(budget.name, reserved)
        return {row[0] for row in rows}, n_over

    def confirm(self, batch_id: str, remote_id: str) -> None:
        with self._database.transaction():
            self._database.query("UPDATE batches SET remote_id = ? WHERE id = ?", [remote_id, batch_id])

    def take_back(self, batch: Batch, returned: Iterable[Returned]) -> list[Returned]:
        """Records each once, however many processes collect the batch. Gives those that this one recorded."""
        database, new = self._database, []
        with database.transaction():
            for it in returned:
                sql = "DELETE FROM batch_calls WHERE key = ? AND batch = ? RETURNING request"
                for (request,) in database.query(sql, [it.call.key, batch.id]):
                    new.append(it)
                    if it.attempt:
                        self._save(batch, it, request)
            reserved = sum(it.call.reserved_usd or 0.0 for it in new)
            database.query(
                "UPDATE batches SET reserved_usd = reserved_usd - ?, n_answered = n_answered + ? "
                "WHERE id = ?",
                [reserved, sum(it.attempt is not None for it in new), batch.id],
            )
            if batch.budget:
                self._claims.charge(batch.budget, sum(map(_charge, new)) - reserved)
        return new

    def end(self, batch: Batch, ending: Ending, detail: str = "") -> None:
        """Whatever is still out was never run."""
        self.take_back(batch, [Returned(call, None) for call in self.calls(batch).values()])
        with self._database.transaction():
            sql = "UPDATE batches SET ending = ?, detail = ? WHERE id = ? AND ending IS NULL"
            self._database.query(sql, [ending, detail, batch.id])

    def is_being_sent(self, batch: Batch) -> bool:
        """By another process, which will soon know what became of it."""
        return batch.owner != self._database.owner() and self._database.is_alive(batch.owner)

    def owner(self) -> str:
        return self._database.owner()

    def _select(self, where: str) -> list[Batch]:
        return [
            Batch(*row)
            for row in self._database.query(f"SELECT {_COLUMNS} FROM batches {where} ORDER BY created_at")
        ]


def _charge(returned: Returned) -> float:
    if (attempt := returned.attempt) is None:
        return 0.0
    return max(attempt.cost_usd or 0.0, (returned.call.reserved_usd or 0.0) if attempt.is_estimate else 0.0)
