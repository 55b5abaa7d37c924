"""The right to make one try of a call, and the caps that tries are charged to."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tutorbench_pipeline.calls.call import Call
from tutorbench_pipeline.ledger.database import Database, now

_PROCESS_DIED = "Its process ended while the request was out."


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
    reserved_usd: float | None = 0.0
    """None if the price is unknown."""


class ClaimState(Enum):
    GRANTED = auto()
    ANSWERED = auto()
    """Someone recorded an attempt since the claimant looked."""
    WAIT = auto()
    OUT = auto()
    """It is in a batch that the provider has not finished."""
    OVER_BUDGET = auto()


class Overrun(NamedTuple):
    """By how much a model's reservations fall short. Either may grow with a request's size, or not."""

    factor: float = 1.0
    extra_usd: float = 0.0

    def raised(self, reserved_usd: float) -> float:
        return max(reserved_usd * self.factor, reserved_usd + self.extra_usd)


class Claims:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, claim: Claim) -> ClaimState:
        """Grants it, unless that would repeat the call or pass a limit."""
        database, call, budget, owner = self._database, claim.call, claim.budget, self._database.owner()
        with database.transaction():
            overrun = self.overrun(budget, call) if budget else Overrun()
            reserved = (overrun or Overrun()).raised(claim.reserved_usd or 0.0)
            state = self._state(claim, reserved, is_untried=overrun is None)
            if state is ClaimState.WAIT and self._end_dead(owner):
                state = self._state(claim, reserved, is_untried=overrun is None)
            if state is ClaimState.GRANTED:
                row = [call.key, owner, call.provider, call.request.model, budget and budget.name, reserved]
                database.query(
                    "INSERT INTO claims (key, owner, provider, model, budget, reserved_usd, role, is_priced) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    [*row, call.role, int(claim.reserved_usd is not None)],
                )
        return state

    def release(self, call: Call) -> None:
        """Ends this process's claim at no charge, for a request that reached no server."""
        self._delete(call.key, self._database.owner())

    def end(
        self, key: str, owner: str, cost_usd: float | None, is_estimate: bool, overrun: Overrun | None = None
    ) -> None:
        """Charges the claim's cap; for an estimate, at least the reservation. Use in a transaction."""
        sql = "SELECT budget, provider, model, reserved_usd FROM claims WHERE key = ? AND owner = ?"
        for budget, provider, model, reserved in self._database.query(sql, [key, owner]):
            self._delete(key, owner)
            if budget:
                self.charge(budget, max(cost_usd or 0.0, reserved if is_estimate else 0.0))
            if budget and overrun:
                self._learn(budget, provider, model, overrun)

    def end_dead(self) -> None:
        """Records the tries of processes that were killed."""
        if self._database.query("SELECT 1 FROM claims LIMIT 1"):
            with self._database.transaction():
                self._end_dead(self._database.owner())

    def spent_usd(self, budget_name: str) -> float:
        rows = self._database.query("SELECT spent_usd FROM budgets WHERE name = ?", [budget_name])
        return float(rows[0][0]) if rows else 0.0

    def left_usd(self, budget: Budget) -> float:
        """What other runs have out in batches counts against every cap, until its cost is known."""
        sql = "SELECT coalesce(sum(reserved_usd), 0) FROM batches "
        sql += "WHERE ending IS NULL AND coalesce(budget, '') <> ?"
        return (
            budget.cap_usd
            - self.spent_usd(budget.name)
            - float(self._database.query(sql, [budget.name])[0][0])
        )

    def held_usd(self, budget: Budget) -> float:
        sql = "SELECT coalesce(sum(reserved_usd), 0) FROM claims WHERE budget = ?"
        return float(self._database.query(sql, [budget.name])[0][0])

    def overrun(self, budget: Budget, call: Call) -> Overrun | None:
        """The worst so far. None until the model has answered under this cap."""
        rows = self._database.query(
            "SELECT factor, extra_usd FROM overruns WHERE budget = ? AND provider = ? AND model = ?",
            [budget.name, call.provider, call.request.model],
        )
        return Overrun(*rows[0]) if rows else None

    def _state(self, claim: Claim, reserved_usd: float, *, is_untried: bool) -> ClaimState:
        call = claim.call
        [(is_out, attempts, holders, in_flight, other_models)] = self._database.query(
            "SELECT (SELECT count(*) FROM batch_calls WHERE key = ?), "
            "(SELECT count(*) FROM calls WHERE key = ?), (SELECT count(*) FROM claims WHERE key = ?), "
            "count(*), count(nullif(model, ?)) FROM claims WHERE provider = ?",
            [call.key, call.key, call.key, call.request.model, call.provider],
        )
        if is_out:
            return ClaimState.OUT
        if attempts > claim.attempts_seen:
            return ClaimState.ANSWERED
        if holders or in_flight >= claim.concurrency or (claim.is_one_model_at_a_time and other_models):
            return ClaimState.WAIT
        if not (claim.budget and reserved_usd):
            return ClaimState.GRANTED
        left = self.left_usd(claim.budget)
        if reserved_usd > left:
            return ClaimState.OVER_BUDGET
        [(held_usd, same_model)] = self._database.query(
            "SELECT coalesce(sum(reserved_usd), 0), count(CASE WHEN provider = ? AND model = ? THEN 1 END) "
            "FROM claims WHERE budget = ?",
            [call.provider, call.request.model, claim.budget.name],
        )
        # A model's first call goes alone, so that a server which bills beyond its reservation does so once.
        # And calls in flight usually cost less than they reserved, which will make room.
        if (is_untried and same_model) or reserved_usd > left - held_usd:
            return ClaimState.WAIT
        return ClaimState.GRANTED

    def _end_dead(self, own_name: str) -> bool:
        database = self._database
        owners = database.query("SELECT DISTINCT owner FROM claims WHERE owner <> ?", [own_name])
        dead = [owner for (owner,) in owners if not database.is_alive(owner)]
        for owner in dead:
            database.query(
                "INSERT INTO failed_tries (id, key, role, provider, model, error, cost_usd, is_estimate, "
                "created_at) SELECT owner || key, key, role, provider, model, ?, "
                "CASE WHEN is_priced = 1 OR reserved_usd > 0 THEN reserved_usd END, 1, ? "
                "FROM claims WHERE owner = ? ON CONFLICT DO NOTHING",
                [_PROCESS_DIED, now(), owner],
            )
            for (key,) in database.query("SELECT key FROM claims WHERE owner = ?", [owner]):
                self.end(key, owner, None, is_estimate=True)
        return bool(dead)

    def _delete(self, key: str, owner: str) -> None:
        self._database.query("DELETE FROM claims WHERE key = ? AND owner = ?", [key, owner])

    def charge(self, budget_name: str, cost_usd: float) -> None:
        self._database.query(
            "INSERT INTO budgets VALUES (?, ?) "
            "ON CONFLICT (name) DO UPDATE SET spent_usd = budgets.spent_usd + excluded.spent_usd",
            [budget_name, cost_usd],
        )

    def _learn(self, budget_name: str, provider: str, model: str, overrun: Overrun) -> None:
        larger = "{0} = CASE WHEN excluded.{0} > overruns.{0} THEN excluded.{0} ELSE overruns.{0} END"
        self._database.query(
            "INSERT INTO overruns VALUES (?, ?, ?, ?, ?) ON CONFLICT (budget, provider, model) "
            f"DO UPDATE SET {larger.format('factor')}, {larger.format('extra_usd')}",
            [budget_name, provider, model, *overrun],
        )
