"""Two ways through a script: replay it from the ledger, or perform its open calls."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from tutorbench_pipeline.calls.call import Steps
from tutorbench_pipeline.calls.caller import Caller
from tutorbench_pipeline.calls.interrupts import stopping_gently
from tutorbench_pipeline.calls.limits import Tally
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.roles import ModelChoice
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.ledger import CallLog
from tutorbench_pipeline.providers.registry import capabilities

T = TypeVar("T")


@dataclass(slots=True)
class WorkItem(Generic[T]):
    model: ModelChoice
    """The model that it mostly calls, which decides its place in line."""
    script: Steps[T]
    result: T | None = None
    """None if the run stopped before this job ended."""
    n_made: int = 0


async def perform(jobs: Sequence[WorkItem[T]], config: Config, log: CallLog, tally: Tally) -> None:
    """Makes the jobs' open calls, all providers at once, each within its limits."""
    caller = Caller(config, log, tally)
    storage_errors: list[StorageError] = []

    async def work(queue: Iterator[WorkItem[T]]) -> None:
        try:
            while not caller.is_stopping and (job := next(queue, None)):
                await _perform_job(job, caller)
        except StorageError as error:
            # Replies still in flight are paid for, so the other workers get their chance to save them.
            caller.is_halted = True
            storage_errors.append(error)

    async def serve(batches: list[list[WorkItem[T]]]) -> None:
        for batch in batches:
            queue = iter(batch)
            workers = min(len(batch), config.providers[batch[0].model.provider].concurrency)
            await asyncio.gather(*(work(queue) for _ in range(workers)))

    try:
        await stopping_gently(asyncio.gather(*map(serve, _lanes(jobs, config))), tally)
    finally:
        await caller.close()
    if storage_errors:
        raise storage_errors[0]


async def _perform_job(job: WorkItem[T], caller: Caller) -> None:
    try:
        call = next(job.script)
        while True:
            outcome, n_made = await caller.settle(call)
            job.n_made += n_made
            call = job.script.send(outcome)
    except StopIteration as finished:
        job.result = finished.value


def _lanes(jobs: Sequence[WorkItem[T]], config: Config) -> list[list[list[WorkItem[T]]]]:
    """Lanes run side by side, and a lane's batches in turn. An Ollama server gets a batch for each model."""
    lanes: dict[object, dict[object, list[WorkItem[T]]]] = {}
    for job in jobs:
        settings = config.providers[job.model.provider]
        if capabilities(settings).one_model_at_a_time:
            lane, batch = (settings.api, settings.base_url), (job.model.provider, job.model.id)
            lanes.setdefault(lane, {}).setdefault(batch, []).append(job)
        else:
            lanes.setdefault(job.model.provider, {}).setdefault(None, []).append(job)
    return [list(batches.values()) for batches in lanes.values()]
