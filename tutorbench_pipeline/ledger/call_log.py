"""What each try of a call gave and cost."""

import json
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, cast

from tutorbench_pipeline.calls.call import Attempt, Call, CallRole
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.ledger.batches import Batch, Batches, Returned
from tutorbench_pipeline.ledger.claims import Claim, Claims, ClaimState, Overrun
from tutorbench_pipeline.ledger.database import Database, now, select_in
from tutorbench_pipeline.ledger.requests import Requests
from tutorbench_pipeline.ledger.rescue import Entry, Rescue
from tutorbench_pipeline.providers.base import Reply, Request, ToolCall

_REPLY_DEFAULTS = {field.name: field.default for field in fields(Reply)}
_COLUMNS_OF_A_TRY = ["key", "role", "provider", "model", "error", "latency_ms", "input_tokens"]
_COLUMNS_OF_A_TRY += ["output_tokens", "cost_usd", "is_estimate", "created_at", "origin"]
_INTO, _VALUES = ", ".join(_COLUMNS_OF_A_TRY), ", ".join("?" * len(_COLUMNS_OF_A_TRY))
_INSERT_ATTEMPT = (
    f"INSERT INTO calls ({_INTO}, request, reply, attempt) "
    f"VALUES ({_VALUES}, ?, ?, (SELECT count(*) + 1 FROM calls WHERE key = ?))"
)
_INSERT_FAILED_TRY = f"INSERT INTO failed_tries ({_INTO}, request, id) VALUES ({_VALUES}, ?, ?)"


@dataclass(frozen=True)
class StoredTry:
    attempt: Attempt
    created_at: str
    sent: dict[str, Any] | None
    """Its `url` and `body`. None if it was stored by format 1, or its process was killed."""


class CallLog:
    """`calls` holds the attempts that results are made from. `failed_tries` holds what else was sent."""

    def __init__(self, database: Database, *, is_current_format: bool = True) -> None:
        self._database = database
        self._requests = Requests(database)
        self._rescue: Rescue | None = None
        self._is_current_format = is_current_format
        self.claims = Claims(database)
        self.batches = Batches(database, self.claims, self._requests, self._save_returned)

    def attempts(self, keys: Sequence[str]) -> dict[str, list[Attempt]]:
        """A call that is out in a batch has none for now, so that it is pending and not failed."""
        sql = (
            "SELECT key, reply, error, latency_ms, cost_usd FROM calls WHERE key IN ({}) "
            "AND NOT EXISTS (SELECT 1 FROM batch_calls WHERE batch_calls.key = calls.key) ORDER BY attempt"
        )
        found: dict[str, list[Attempt]] = {}
        for key, reply, *rest in select_in(self._database, sql, list(dict.fromkeys(keys))):
            found.setdefault(key, []).append(Attempt(_reply_from(reply) if reply else None, *rest))
        return found

    def tries(self, key: str) -> list[StoredTry]:
        """Every try of one call that reached a server, oldest first."""
        added = "is_estimate, request" if self._is_current_format else "0, CAST(NULL AS TEXT)"
        rows = self._database.query(
            f"SELECT created_at, attempt, reply, error, latency_ms, cost_usd, {added} FROM calls "
            "WHERE key = ? AND reply IS NOT NULL UNION ALL "
            "SELECT created_at, 0, NULL, error, latency_ms, cost_usd, is_estimate, request FROM failed_tries "
            "WHERE key = ? ORDER BY 1, 2",
            [key, key],
        )
        return [
            StoredTry(
                Attempt(reply and _reply_from(reply), error, latency_ms, cost_usd, bool(is_estimate)),
                created_at,
                request and self._requests.read(request),
            )
            for created_at, _, reply, error, latency_ms, cost_usd, is_estimate, request in rows
        ]

    def keys_since(self, moment: str) -> set[str]:
        """The calls that have had an attempt."""
        return {
            key for (key,) in self._database.query("SELECT key FROM calls WHERE created_at >= ?", [moment])
        }

    def claim(self, claim: Claim) -> ClaimState:
        if self._rescue:
            self._rescue.reserve()
        return self.claims.take(claim)

    def record(
        self,
        call: Call,
        attempt: Attempt,
        sent: Mapping[str, Any] | None = None,
        overrun: Overrun | None = None,
    ) -> None:
        """Saves an attempt, ends this process's claim on the call and charges its cap, as one step."""
        reply = attempt.reply and _reply_json(attempt.reply)
        self._save_or_rescue(self._entry(call, attempt, attempt.reply, sent, overrun) | {"reply": reply})

    def record_failed_try(
        self,
        call: Call,
        attempt: Attempt,
        usage: Reply | None = None,
        sent: Mapping[str, Any] | None = None,
        overrun: Overrun | None = None,
    ) -> None:
        """The same for a try that reached a server and gave no reply. It changes no result."""
        self._save_or_rescue(self._entry(call, attempt, usage, sent, overrun) | {"id": uuid.uuid4().hex})

    def recover(self, rescue_folder: Path) -> None:
        """Takes in what earlier processes left: replies that the database refused, and tries cut short."""
        self._rescue = Rescue(rescue_folder)
        self._rescue.restore(self._save_once)
        self.claims.end_dead()

    def spent_usd(self, budget_name: str) -> float:
        return self.claims.spent_usd(budget_name)

    def has_replies(self) -> bool:
        return bool(self._database.query("SELECT 1 FROM calls WHERE reply IS NOT NULL LIMIT 1"))

    def count_failed_tries(self) -> int:
        return int(self._database.query("SELECT count(*) FROM failed_tries")[0][0])

    def count(self) -> int:
        """Attempts are never removed, even by `erase`, so this changes whenever any result may have."""
        return int(self._database.query("SELECT count(*) FROM calls")[0][0])

    def position(self, until: str = "9999") -> tuple[int, str]:
        """How many attempts there are, or were by a moment, and when the last of them came.

        A ledger that gives the same for that moment later on is this one, and has lost nothing.
        """
        sql = "SELECT count(*), coalesce(max(created_at), '') FROM calls WHERE created_at <= ?"
        [(count, moment)] = self._database.query(sql, [until])
        return int(count), moment

    def mean_output_tokens(self) -> dict[tuple[str, str, str], float]:
        """By role, provider and model."""
        rows = self._database.query(
            "SELECT role, provider, model, avg(output_tokens) FROM calls "
            "WHERE output_tokens IS NOT NULL GROUP BY 1, 2, 3"
        )
        return {(role, provider, model): float(mean) for role, provider, model, mean in rows}

    def spending(self) -> list[tuple[Any, ...]]:
        """The rows of the warehouse's relation of that name."""
        shared = "created_at, provider, model, role, input_tokens, output_tokens, cost_usd, is_estimate"
        return self._database.query(
            "SELECT substr(created_at, 1, 10), provider, model, role, sum(is_reply), sum(is_error), "
            "CAST(sum(input_tokens) AS BIGINT), CAST(sum(output_tokens) AS BIGINT), sum(cost_usd), "
            "count(CASE WHEN is_reply = 1 AND cost_usd IS NULL THEN 1 END), sum(is_failed_try), "
            "sum(cost_usd * is_failed_try), sum(cost_usd * is_estimate) "
            f"FROM (SELECT {shared}, CASE WHEN reply IS NULL THEN 0 ELSE 1 END AS is_reply, "
            "CASE WHEN error IS NULL THEN 0 ELSE 1 END AS is_error, 0 AS is_failed_try FROM calls "
            f"UNION ALL SELECT {shared}, 0, 0, 1 FROM failed_tries) AS tries "
            "GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4"
        )

    def _entry(
        self,
        call: Call,
        attempt: Attempt,
        usage: Reply | None,
        sent: Mapping[str, Any] | None,
        overrun: Overrun | None,
    ) -> Entry:
        return {
            "key": call.key,
            "role": call.role,
            "provider": call.provider,
            "model": call.request.model,
            "error": attempt.error,
            "latency_ms": attempt.latency_ms,
            "input_tokens": usage and usage.input_tokens,
            "output_tokens": usage and usage.output_tokens,
            "cost_usd": attempt.cost_usd,
            "is_estimate": int(attempt.is_estimate),
            "created_at": now(),
            "origin": call.origin,
            "sent": sent,
            "owner": self._database.owner(),
            "overrun": overrun,
        }

    def _save_returned(self, batch: Batch, returned: Returned, request: str) -> None:
        out, attempt = returned.call, returned.attempt
        assert attempt is not None
        call = Call(
            out.key,
            cast(CallRole, out.role),
            batch.provider,
            Request(batch.model, ()),
            str,
            origin=out.reading["origin"],
        )
        entry = self._entry(call, attempt, returned.usage, None, None) | {"request": request}
        if attempt.reply is None:
            # As for a live call: the try holds the cost, and the attempt holds the error.
            self._save(entry | {"id": uuid.uuid4().hex})
            entry = self._entry(call, Attempt(None, attempt.error), None, None, None)
        self._save(entry | {"reply": attempt.reply and _reply_json(attempt.reply)})

    def _save_or_rescue(self, entry: Entry) -> None:
        try:
            with self._database.transaction():
                self._save(entry)
        except StorageError:
            if self._rescue and entry.get("reply"):
                self._rescue.save(entry)
            raise

    def _save_once(self, entry: Entry) -> None:
        sql = "SELECT 1 FROM calls WHERE key = ? AND created_at = ?"
        with self._database.transaction():
            if not self._database.query(sql, [entry["key"], entry["created_at"]]):
                self._save(entry)

    def _save(self, entry: Entry) -> None:
        row = [entry[name] for name in _COLUMNS_OF_A_TRY]
        row.append(self._requests.save(entry["sent"]) if entry["sent"] else entry.get("request"))
        if "id" in entry:
            self._database.query(_INSERT_FAILED_TRY, [*row, entry["id"]])
        else:
            self._database.query(_INSERT_ATTEMPT, [*row, entry["reply"], entry["key"]])
        overrun = entry["overrun"] and Overrun(*entry["overrun"])
        self.claims.end(entry["key"], entry["owner"], entry["cost_usd"], entry["is_estimate"], overrun)


def _reply_json(reply: Reply) -> str:
    given = {
        name: value for name, blank in _REPLY_DEFAULTS.items() if (value := getattr(reply, name)) != blank
    }
    return json.dumps(given, default=asdict)


def _reply_from(text: str) -> Reply:
    given = json.loads(text)
    if "tool_calls" in given:
        given["tool_calls"] = tuple(ToolCall(**call) for call in given["tool_calls"])
    if "adjustments" in given:
        given["adjustments"] = tuple(given["adjustments"])
    return Reply(**given)
