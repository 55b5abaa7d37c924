"""Runs scripts on what the ledger holds. It makes no call."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from tutorbench_pipeline.calls.call import Call, Outcome, Steps
from tutorbench_pipeline.ledger import CallLog

T = TypeVar("T")

_BATCH = 500

Intercept = Callable[[Call, Outcome], Outcome]
"""Sees each call with its recorded outcome, and gives the outcome to go on with."""


def replay(scripts: Iterable[Steps[T]], log: CallLog, intercept: Intercept | None = None) -> list[T]:
    """Each script's result from what the ledger holds, looked up a batch at a time."""
    results: dict[int, T] = {}
    numbered = enumerate(scripts)
    while batch := list(islice(numbered, _BATCH)):
        ready: list[tuple[int, Steps[T], Outcome | None]] = [(index, script, None) for index, script in batch]
        while ready:
            waiting = []
            for index, script, outcome in ready:
                try:
                    waiting.append((index, script, next(script) if outcome is None else script.send(outcome)))
                except StopIteration as finished:
                    results[index] = finished.value
            attempts = log.attempts([call.key for _, _, call in waiting])
            ready = []
            for index, script, call in waiting:
                outcome = call.outcome(attempts.get(call.key, []))
                ready.append((index, script, intercept(call, outcome) if intercept else outcome))
    return [results[index] for index in range(len(results))]
