"""Counts and prices open calls, by replaying scripts with stand-ins for the replies not yet made."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TypeVar

from tutorbench_pipeline.calls.call import Attempt, Call, Outcome, Steps
from tutorbench_pipeline.calls.drivers.replay import replay
from tutorbench_pipeline.calls.prices import (
    BATCH_SHARE,
    CHARACTERS_PER_TOKEN,
    PriceList,
    Tier,
    estimate_input_tokens,
)
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.ledger import CallLog
from tutorbench_pipeline.providers.base import Reply, ToolCall
from tutorbench_pipeline.providers.registry import has_batches, missing_setup

T = TypeVar("T")

_USUAL_OUTPUT_TOKENS = {"tutor": 250, "student": 60}
# A stand-in that read as a number would hide the calls that follow an answer that can't be read.
_NO_DIGITS = str.maketrans("0123456789", "ghijklmnop")


@dataclass
class Demand:
    """The open calls of one role to one model."""

    role: str
    provider: str
    model: str
    example: Call
    """One with images, if any has them."""
    calls: int = 0
    images: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    batch_cost_usd: float | None = None
    """None if its provider has no batches, or its price is unknown."""


@dataclass
class CallEstimate:
    config: Config
    log: CallLog
    retry_absent: bool
    demands: dict[tuple[str, str, str], Demand] = field(default_factory=dict)
    waiting: dict[str, int] = field(default_factory=dict)
    """Calls that an optional extra would make, by the message that says how to install it."""
    n_calls: int = 0
    """Distinct open calls so far. Two scripts that make the same request share one."""
    n_open: int = 0
    n_retries: int = 0

    def __post_init__(self) -> None:
        self._seen: set[str] = set()
        self.out = self.log.batches.out_keys()
        """Calls in batches, which are open and already paid for."""
        self._usual_output = self.log.mean_output_tokens()
        self._missing_setup = cache(lambda name: missing_setup(name, self.config.providers[name]))

    def run(self, scripts: Iterable[Steps[T]], times: int = 1) -> list[T]:
        """Each open call counts as `times` calls like it."""
        return replay(scripts, self.log, partial(self._intercept, times))

    def priced(self) -> list[Demand]:
        prices = PriceList(self.config)
        for demand in self.demands.values():
            # Priced as so many average calls, since some prices step up with the length of one request.
            tokens = (round(demand.input_tokens / demand.calls), round(demand.output_tokens / demand.calls))
            each = prices.cost(demand.provider, demand.model, *tokens, Tier.of(demand.example.request))
            demand.cost_usd = None if each is None else each * demand.calls
            if demand.cost_usd is not None and has_batches(self.config.providers[demand.provider]):
                demand.batch_cost_usd = demand.cost_usd * BATCH_SHARE
        return list(self.demands.values())

    def _intercept(self, times: int, call: Call, outcome: Outcome) -> Outcome:
        if not call.is_open(outcome, self.retry_absent):
            return outcome
        is_new = call.key not in self._seen
        self._seen.add(call.key)
        if call.may_wait and (problem := self._missing_setup(call.provider)):
            self.waiting[problem] = self.waiting.get(problem, 0) + is_new * times
            return outcome
        self.n_open += 1
        self.n_retries += outcome.state != "missing"
        output_tokens = self._output_tokens(call)
        if is_new and call.key not in self.out:
            self._count(call, output_tokens, times)
        return _stand_in(call, output_tokens) if call.role in ("tutor", "student") else Outcome("missing")

    def _count(self, call: Call, output_tokens: int, times: int) -> None:
        key = (call.role, call.provider, call.request.model)
        demand = self.demands.get(key) or self.demands.setdefault(key, Demand(*key, call))
        if images := call.request.images:
            if not demand.images or call.request.mode == "completion":
                demand.example = call
            demand.images += len(images) * times
        demand.calls += times
        demand.input_tokens += estimate_input_tokens(call.request) * times
        demand.output_tokens += output_tokens * times
        self.n_calls += times

    def _output_tokens(self, call: Call) -> int:
        request = call.request
        guess = call.usual_output_tokens
        if guess is None:
            guess = _USUAL_OUTPUT_TOKENS[call.role]
        usual = round(self._usual_output.get((call.role, call.provider, request.model), guess))
        return int(min(usual, request.params.get("max_tokens") or usual))


def _stand_in(call: Call, output_tokens: int) -> Outcome:
    """A reply unlike any other, of the usual length, that uses a tool if it can: the most that may follow."""
    text = (
        call.key[:16].translate(_NO_DIGITS).ljust(min(round(output_tokens * CHARACTERS_PER_TOKEN), 2000), "x")
    )
    tool_calls = tuple(ToolCall("", tool.name, {}) for tool in call.request.tools[:1])
    return call.outcome([Attempt(Reply(text, tool_calls=tool_calls))])
