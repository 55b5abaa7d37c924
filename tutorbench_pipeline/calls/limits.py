"""What one run may spend, and what it has done so far."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from tutorbench_pipeline.calls.call import Call
from tutorbench_pipeline.calls.pacing import Breaker
from tutorbench_pipeline.ledger import Budget


@dataclass
class Tally:
    budget: Budget | None = None
    retry_absent: bool = False
    on_settled: Callable[[Call], None] = lambda _: None
    on_notice: Callable[[str], None] = lambda _: None

    breaker: Breaker = field(default_factory=Breaker)
    made: Counter[str] = field(default_factory=Counter)
    """Replies received, by role."""
    failures: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Calls that a rerun could mend, by `provider/model` and cause."""
    cost_usd: float = 0.0
    n_unpriced: int = 0
    n_over_budget: int = 0
    is_interrupted: bool = False

    @property
    def is_complete(self) -> bool:
        return not (self.failures or self.n_over_budget or self.is_interrupted)

    def messages(self) -> list[str]:
        """One line for each model that had trouble, and one for the budget."""
        lines = []
        for name in dict.fromkeys(name for name, _ in self.failures):
            causes = Counter(
                {cause: count for (model, cause), count in self.failures.items() if model == name}
            )
            provider, _, model = name.partition("/")
            cause = self.breaker.reason(provider, model) or causes.most_common(1)[0][0]
            lines.append(f"{name}: {causes.total():,} of its calls failed. {cause}")
        if self.budget and self.n_over_budget:
            lines.append(
                f"Stopped before the budget cap of ${self.budget.cap_usd:g}, with {self.n_over_budget:,} "
                "calls not made. A call starts only if its longest reply, max_tokens, would fit."
            )
        return lines
