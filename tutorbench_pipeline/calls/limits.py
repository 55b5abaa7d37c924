"""What one run may spend, and what it has done so far."""

import math
import uuid
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tutorbench_pipeline.calls.call import Attempt
from tutorbench_pipeline.errors import InputError, counted
from tutorbench_pipeline.ledger import Budget
from tutorbench_pipeline.ledger.database import now


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def checked_cap(cap_usd: float | None) -> float | None:
    """No cost is greater than NaN, so that would be no cap at all."""
    is_number = isinstance(cap_usd, int | float) and not isinstance(cap_usd, bool)
    if cap_usd is not None and not (is_number and 0 <= cap_usd < math.inf):
        raise InputError.at(f"A cost cap is a number of dollars, 0 or more, not {cap_usd!r}.")
    return cap_usd


@dataclass(frozen=True)
class RunLimits:
    max_cost_usd: float | None = None
    daily_cap_usd: float | None = None
    """Shared by all automated runs of one UTC day. It applies to a run with no cap of its own."""
    retry_absent: bool = False
    batch: bool = False
    """Send batches to every provider that has them, and not only to those with `batch: true`."""
    wait: bool = False
    """Wait for batches to end."""
    collects_all: bool = True
    """If not, it leaves the sensor those batches of other runs that hold none of its own calls."""
    is_carrying_on: bool = False
    """It goes on with an earlier run whose batch has ended, under that run's cap."""
    budget_name: str = field(default_factory=lambda: f"run:{uuid.uuid4().hex}", repr=False)
    """It names the run too. A run that carries on keeps this and `started_at`."""
    started_at: str = field(default_factory=now, repr=False)

    def __post_init__(self) -> None:
        checked_cap(self.max_cost_usd)

    @property
    def budget(self) -> Budget | None:
        """Read for each call, or a run that passes midnight would spend yesterday's cap on top of today's."""
        if self.max_cost_usd is not None:
            return Budget(self.budget_name, self.max_cost_usd)
        return None if self.daily_cap_usd is None else Budget(f"day:{today()}", self.daily_cap_usd)


@dataclass
class RunStats:
    made: Counter[str] = field(default_factory=Counter)
    """Replies received, by role."""
    settled: Counter[str] = field(default_factory=Counter)
    """Distinct calls that this run is done with, well or badly, by role."""
    failures: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Calls that a rerun could mend, by `provider/model` and cause."""
    stopped: dict[str, str] = field(default_factory=dict)
    """Why the run gave up on a `provider` or a `provider/model`."""
    rule_failures: list[str] = field(default_factory=list)
    """Scores that are absent until a rule is mended, in words."""
    cost_usd: float = 0.0
    estimated_usd: float = 0.0
    """The part of `cost_usd` that does not rest on a server's own figures."""
    n_estimated: int = 0
    n_priced: int = 0
    n_unpriced: int = 0
    n_lost: int = 0
    """Tries that gave no reply, and were or may have been billed."""
    n_over_budget: int = 0
    reached_cap: Budget | None = None
    n_out: int = 0
    """Calls in batches that have not come back."""
    batch_notes: dict[str, str] = field(default_factory=dict)
    """By batch, why nothing certain is known of it."""
    is_interrupted: bool = False
    """Set it to stop the run: calls in flight are finished and recorded, and no more begin."""

    @property
    def is_complete(self) -> bool:
        return not (self.has_failed or self.n_out)

    @property
    def has_failed(self) -> bool:
        """Calls that are out are pending, which is no failure."""
        return bool(self.failures or self.rule_failures or self.n_over_budget or self.is_interrupted)

    def count_cost(self, attempt: Attempt) -> None:
        """Adds a try that was or may have been billed."""
        self.n_lost += attempt.reply is None
        if attempt.cost_usd is None:
            self.n_unpriced += 1
            return
        self.n_priced += 1
        self.cost_usd += attempt.cost_usd
        if attempt.is_estimate:
            self.n_estimated += 1
            self.estimated_usd += attempt.cost_usd

    def messages(self) -> list[str]:
        """One line for each model that had trouble, for the budget, and for each rule that failed."""
        lines = []
        for name in dict.fromkeys(name for name, _ in self.failures):
            causes = Counter({cause: n for (model, cause), n in self.failures.items() if model == name})
            cause = self.stopped.get(name.partition("/")[0]) or self.stopped.get(name)
            lines.append(
                f"{name}: {causes.total():,} of its calls failed. {cause or causes.most_common(1)[0][0]}"
            )
        if self.reached_cap:
            unsure = (
                f" {counted(self.n_estimated, 'try', 'tries')} with no reply or no believable usage "
                "counted as that long."
            )
            lines.append(
                f"Stopped before the budget cap of ${self.reached_cap.cap_usd:g}, with "
                f"{self.n_over_budget:,} calls not made. A call starts only if its longest reply, "
                f"max_tokens, would fit.{unsure if self.n_estimated else ''}"
            )
        if self.n_out:
            lines.append(
                f"{counted(self.n_out, 'call is', 'calls are')} out in batches, and pending. The next "
                "run collects what has ended, as does `tutorbench ui`. `tutorbench batches` lists them."
            )
        return [*lines, *self.rule_failures, *self.batch_notes.values()]
