"""Looks in on the batches that are out, for the `batches` command and the sensor. It collects nothing."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeVar

from tutorbench_pipeline.calls.batching import Batcher
from tutorbench_pipeline.calls.call import Attempt
from tutorbench_pipeline.calls.limits import RunStats
from tutorbench_pipeline.calls.sender import Sender
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.ledger.batches import Batch, Returned
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.batches.base import UndecidedError
from tutorbench_pipeline.study.study import Study

T = TypeVar("T")


def current_states(study: Study) -> dict[str, tuple[bool, str]]:
    """For each batch that is out, whether it has ended, and its state in words."""

    async def look(batcher: Batcher, batch: Batch) -> tuple[bool, str]:
        try:
            status = await batcher.status(batch)
        except (ProviderError, UndecidedError) as error:
            return False, f"unknown: {error}"
        return status.state != "running", status.detail

    batches = study.ledger.calls.batches.open()
    return dict(zip([it.id for it in batches], _for_each(study, batches, look), strict=True))


def ended_by_run(study: Study, states: Mapping[str, tuple[bool, str]]) -> list[list[str]]:
    """The batches that have ended and are not collected, for each run that has any."""
    by_run: dict[str, list[str]] = {}
    for batch in study.ledger.calls.batches.open():
        if batch.id in states and states[batch.id][0]:
            by_run.setdefault(batch.run_name, []).append(batch.id)
    return list(by_run.values())


def cancel(study: Study, batches: Sequence[Batch]) -> list[str]:
    async def stop(batcher: Batcher, batch: Batch) -> str:
        try:
            await batcher.cancel(batch)
        except (ProviderError, UndecidedError) as error:
            raise InputError.at(f"{batch.id} could not be cancelled: {error}") from None
        return f"Cancelling {batch.id}. The next run keeps what had finished."

    return _for_each(study, batches, stop)


def drop(study: Study, batch: Batch) -> None:
    batches = study.ledger.calls.batches
    lost = [
        Returned(it, Attempt(None, "Its batch was dropped.", None, it.reserved_usd, True))
        for it in batches.calls(batch).values()
    ]
    batches.take_back(batch, lost)
    batches.end(batch, "dropped", "dropped")


def find_open(study: Study, name: str) -> Batch:
    batches = study.ledger.calls.batches.open()
    for batch in batches:
        if name in (batch.id, batch.remote_id):
            return batch
    raise InputError.at(unknown("open batch", name, [it.id for it in batches], cutoff=0.9))


def _for_each(
    study: Study, batches: Sequence[Batch], act: Callable[[Batcher, Batch], Awaitable[T]]
) -> list[T]:
    async def run() -> list[T]:
        sender = Sender(study.config, study.ledger.calls, stats := RunStats())
        try:
            return [await act(Batcher(study.ledger.calls, sender, stats), batch) for batch in batches]
        finally:
            await sender.close()

    return asyncio.run(run()) if batches else []
