"""Calls and the claims on them."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from enum import Enum, auto
from pathlib import Path
from typing import Any

from tutorbench_pipeline.calls.call import Attempt, Call
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.ledger.database import Database, now, select_in
from tutorbench_pipeline.ledger.rescue import Rescue
from tutorbench_pipeline.providers.base import Reply, ToolCall

_REPLY_DEFAULTS = {field.name: field.default for field in fields(Reply)}


@dataclass(frozen=True)
class Budget:
    """A cap that every process which gives the same name shares."""

    name: str
    cap_usd: float


@dataclass(frozen=True, slots=True)
class Claim:
    call: Call
    attempts_seen: int
    concurrency: int
    is_one_model_at_a_time: bool = False
    budget: Budget | None = None
    reserved_usd: float = 0.0


class ClaimState(Enum):
    GRANTED = auto()
    ANSWERED = auto()
    """Someone recorded an attempt since the claimant looked."""
    WAIT = auto()
    OVER_BUDGET = auto()


class CallLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._rescue: Rescue | None = None

    def attempts(self, keys: Sequence[str]) -> dict[str, list[Attempt]]:
        sql = "SELECT key, reply, error, latency_ms, cost_usd FROM calls WHERE key IN ({}) ORDER BY attempt"
        found: dict[str, list[Attempt]] = {}
        for key, reply, *rest in select_in(self._database, sql, list(dict.fromkeys(keys))):
            found.setdefault(key, []).append(Attempt(_reply_from(reply) if reply else None, *rest))
        return found

    def claim(self, claim: Claim) -> ClaimState:
        """Takes the right to make a call, unless that would repeat it or pass a limit."""
        if self._rescue:
            self._rescue.reserve()
        database, call, owner = self._database, claim.call, self._database.owner()
        with database.transaction():
            state = self._claim_state(claim)
            if state is ClaimState.WAIT and self._drop_dead_claims(owner):
                state = self._claim_state(claim)
            if state is ClaimState.GRANTED:
                budget = claim.budget and claim.budget.name
                row = [call.key, owner, call.provider, call.request.model, budget, claim.reserved_usd]
                database.query("INSERT INTO claims VALUES (?, ?, ?, ?, ?, ?)", row)
        return state

    def record(self, call: Call, attempt: Attempt, budget: Budget | None = None) -> None:
        """Saves an attempt and ends this process's claim on the call, as one step."""
        database, reply = self._database, attempt.reply
        tokens = (reply.input_tokens, reply.output_tokens) if reply else (None, None)
        row: list[Any] = [
            call.key,
            call.role,
            call.provider,
            call.request.model,
            reply and _reply_json(reply),
        ]
        row += [attempt.error, attempt.latency_ms, *tokens, attempt.cost_usd, now()]
        try:
            with database.transaction():
                self._insert(row)
                self.release(call)
                if budget and attempt.cost_usd:
                    self._charge(budget.name, attempt.cost_usd)
        except StorageError:
            if self._rescue and reply:
                self._rescue.save(row)
            raise

    def keep_unsaved_in(self, folder: Path) -> None:
        """Replies that the database refuses wait in this folder. Any that are waiting go in now."""
        self._rescue = Rescue(folder)
        self._rescue.restore(self._insert_once)

    def release(self, call: Call) -> None:
        self._database.query(
            "DELETE FROM claims WHERE key = ? AND owner = ?", [call.key, self._database.owner()]
        )

    def spent_usd(self, budget_name: str) -> float:
        rows = self._database.query("SELECT spent_usd FROM budgets WHERE name = ?", [budget_name])
        return float(rows[0][0]) if rows else 0.0

    def count(self) -> int:
        """Attempts are never removed, so this changes whenever any result may have."""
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
        """By day, provider, model and role: replies, errors, tokens in and out, dollars, unpriced replies."""
        return self._database.query(
            "SELECT substr(created_at, 1, 10), provider, model, role, count(reply), count(error), "
            "CAST(sum(input_tokens) AS BIGINT), CAST(sum(output_tokens) AS BIGINT), sum(cost_usd), "
            "count(reply) - count(cost_usd) FROM calls GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4"
        )

    def _insert(self, row: Sequence[Any]) -> None:
        attempt = "(SELECT count(*) + 1 FROM calls WHERE key = ?)"
        self._database.query(f"INSERT INTO calls VALUES (?, {attempt}{', ?' * 10})", [row[0], *row])

    def _insert_once(self, row: Sequence[Any]) -> None:
        with self._database.transaction():
            if not self._database.query(
                "SELECT 1 FROM calls WHERE key = ? AND created_at = ?", [row[0], row[-1]]
            ):
                self._insert(row)

    def _claim_state(self, claim: Claim) -> ClaimState:
        call = claim.call
        [(attempts, holders, in_flight, other_models)] = self._database.query(
            "SELECT (SELECT count(*) FROM calls WHERE key = ?), (SELECT count(*) FROM claims WHERE key = ?), "
            "count(*), count(nullif(model, ?)) FROM claims WHERE provider = ?",
            [call.key, call.key, call.request.model, call.provider],
        )
        if attempts > claim.attempts_seen:
            return ClaimState.ANSWERED
        if holders or in_flight >= claim.concurrency or (claim.is_one_model_at_a_time and other_models):
            return ClaimState.WAIT
        if claim.budget and claim.reserved_usd:
            left = claim.budget.cap_usd - self.spent_usd(claim.budget.name)
            [(reserved,)] = self._database.query(
                "SELECT coalesce(sum(reserved_usd), 0) FROM claims WHERE budget = ?", [claim.budget.name]
            )
            if claim.reserved_usd > left:
                return ClaimState.OVER_BUDGET
            # Calls in flight usually cost less than they reserved, which will make room.
            if claim.reserved_usd > left - reserved:
                return ClaimState.WAIT
        return ClaimState.GRANTED

    def _drop_dead_claims(self, own_name: str) -> bool:
        owners = self._database.query("SELECT DISTINCT owner FROM claims WHERE owner <> ?", [own_name])
        dead = [owner for (owner,) in owners if not self._database.is_alive(owner)]
        for owner in dead:
            self._database.query("DELETE FROM claims WHERE owner = ?", [owner])
        return bool(dead)

    def _charge(self, budget_name: str, cost_usd: float) -> None:
        self._database.query(
            "INSERT INTO budgets VALUES (?, ?) "
            "ON CONFLICT (name) DO UPDATE SET spent_usd = budgets.spent_usd + excluded.spent_usd",
            [budget_name, cost_usd],
        )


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
