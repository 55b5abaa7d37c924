"""Runs scripts and makes their open calls: all providers at once, each within its limits."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tutorbench_pipeline.calls.call import Call, Outcome, Steps
from tutorbench_pipeline.calls.caller import Caller
from tutorbench_pipeline.calls.drivers.interrupts import supervise
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.ledger import CallLog
from tutorbench_pipeline.providers.registry import capabilities

T = TypeVar("T")
ModelKey = tuple[str, str]
"""A provider, and its id for a model."""


@dataclass(slots=True, eq=False)
class WorkItem(Generic[T]):
    steps: Steps[T]
    on_done: Callable[[T, int], Iterable["WorkItem[Any]"]]
    """Given the result and how many replies this run got for it. Returns the work that was waiting for it."""
    models: Sequence[ModelKey] = ()
    """Those that it, or the work after it, may call. It is not begun until the first of them has room."""
    is_judging: bool = False
    call: Call | None = None
    """What it is waiting for, once begun."""
    outcome: Outcome | None = None
    """Of that call, where a batch has settled it."""
    n_made: int = 0

    @property
    def is_at_judge(self) -> bool:
        """Scoring may begin with the student's attempts."""
        return self.is_judging and self.next_model not in self.models[:-1]

    @property
    def next_model(self) -> ModelKey:
        return (self.call.provider, self.call.request.model) if self.call else self.models[0]


async def perform(
    items: Iterable[WorkItem[Any]],
    config: Config,
    log: CallLog,
    limits: RunLimits,
    stats: RunStats,
    on_progress: Callable[[RunStats], None] = lambda _: None,
) -> None:
    caller = Caller(config, log, limits, stats)
    try:
        await supervise(asyncio.create_task(Scheduler(config, caller).run(items)), stats, on_progress)
    finally:
        await caller.close()


class _Queue:
    """The work that waits for one provider."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.in_flight = 0
        self._fresh: deque[WorkItem[Any]] = deque()
        self._under_way: deque[WorkItem[Any]] = deque()

    def add(self, item: WorkItem[Any]) -> None:
        (self._under_way if item.call or item.is_judging else self._fresh).append(item)

    def take(self) -> WorkItem[Any] | None:
        # Finishing first means that a cap or a stop leaves scored replies. One round is held back, so that
        # the last replies' judges don't have a round to themselves.
        if self._fresh and len(self._under_way) < self.limit:
            return self._fresh.popleft()
        return self._under_way.popleft() if self._under_way else None


class _OneModelQueue(_Queue):
    """For a server that loads one model at a time: each model gets all that is waiting for it, in a wave."""

    def __init__(self, limit: int, is_expected: Callable[[ModelKey], bool]) -> None:
        super().__init__(limit)
        self._is_expected = is_expected
        self._waiting: dict[ModelKey, deque[WorkItem[Any]]] = {}
        self._loaded: ModelKey | None = None

    def add(self, item: WorkItem[Any]) -> None:
        self._waiting.setdefault(item.next_model, deque()).append(item)

    def take(self) -> WorkItem[Any] | None:
        if self._loaded not in self._waiting:
            if not self._waiting or self.in_flight or (self._loaded and self._is_expected(self._loaded)):
                return None
            # The longest wait goes first, but judges last, since every other wave brings them more.
            self._loaded = min(self._waiting, key=lambda model: self._waiting[model][0].is_at_judge)
        wave = self._waiting[self._loaded]
        if len(wave) == 1:
            del self._waiting[self._loaded]
        return wave.popleft()


class Scheduler:
    """Moves each script to the queue of its next call, so that no provider waits for another."""

    def __init__(self, config: Config, caller: Caller, held_for: Collection[str] = ()) -> None:
        """Work whose next call is to a provider in `held_for` is set aside, and returned by `run`."""
        self._config = config
        self._held_for = held_for
        self._held: list[WorkItem[Any]] = []
        self._caller = caller
        self._queues: dict[object, _Queue] = {}
        self._expected: Counter[ModelKey] = Counter()
        """Models that work in the ordinary queues will come to call. Their server waits, and saves a load."""
        self._tasks = asyncio.TaskGroup()
        self._errors: list[Exception] = []

    async def run(self, items: Iterable[WorkItem[Any]]) -> list[WorkItem[Any]]:
        async with self._tasks:
            for item in items:
                self._add(item)
            self._start_what_fits()
        if self._errors:
            raise next((it for it in self._errors if isinstance(it, StorageError)), self._errors[0])
        return self._held

    def _add(self, item: WorkItem[Any]) -> None:
        if item.outcome:
            outcome, item.outcome = item.outcome, None
            return self._advance(item, outcome)
        if not item.call and (not item.models or item.next_model[0] in self._held_for):
            return self._advance(item, None)
        if item.next_model[0] in self._held_for:
            return self._held.append(item)
        queue = self._queue(item.next_model[0])
        queue.add(item)
        if not isinstance(queue, _OneModelQueue):
            self._expected.update(item.models)
        return None

    def _start_what_fits(self) -> None:
        for queue in self._queues.values():
            while not self._caller.is_stopping and queue.in_flight < queue.limit and (item := queue.take()):
                queue.in_flight += 1
                self._tasks.create_task(self._step(queue, item))

    async def _step(self, queue: _Queue, item: WorkItem[Any]) -> None:
        try:
            model = item.next_model
            if item.call or self._resume(item, None):
                if item.next_model == model:
                    assert item.call
                    outcome, n_made = await self._caller.settle(item.call)
                    item.n_made += n_made
                    self._advance(item, outcome)
                else:
                    self._add(item)
        except Exception as error:
            # Replies still in flight are paid for, so they get their chance to be saved.
            self._caller.is_halted = True
            self._errors.append(error)
        queue.in_flight -= 1
        if not isinstance(queue, _OneModelQueue):
            self._expected.subtract(item.models)
        self._start_what_fits()

    def _advance(self, item: WorkItem[Any], outcome: Outcome | None) -> None:
        if self._resume(item, outcome):
            self._add(item)

    def _resume(self, item: WorkItem[Any], outcome: Outcome | None) -> bool:
        """Runs the script up to its next open call, and says whether there is one."""
        try:
            call = next(item.steps) if outcome is None else item.steps.send(outcome)
            while recorded := self._caller.outcome_if_closed(call):
                call = item.steps.send(recorded)
        except StopIteration as finished:
            for later in item.on_done(finished.value, item.n_made):
                self._add(later)
            return False
        item.call = call
        return True

    def _queue(self, provider: str) -> _Queue:
        settings = self._config.providers[provider]
        is_one_model = capabilities(settings).one_model_at_a_time
        # Two providers may name one server.
        name = (settings.api, settings.base_url) if is_one_model else provider
        if name not in self._queues:
            self._queues[name] = (
                _OneModelQueue(settings.concurrency, lambda model: self._expected[model] > 0)
                if is_one_model
                else _Queue(settings.concurrency)
            )
        return self._queues[name]
