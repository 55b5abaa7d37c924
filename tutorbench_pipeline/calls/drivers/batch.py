"""Runs scripts wave by wave: the calls that they all wait for go out in batches, and then they go on."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tutorbench_pipeline.calls.batching import Batcher
from tutorbench_pipeline.calls.call import Call, CallRole, Outcome
from tutorbench_pipeline.calls.caller import Caller
from tutorbench_pipeline.calls.drivers.interrupts import supervise
from tutorbench_pipeline.calls.drivers.live import Scheduler, WorkItem
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.calls.pacing import pause
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.ledger import CallLog
from tutorbench_pipeline.ledger.batches import Batch
from tutorbench_pipeline.providers.base import Mode, ProviderError
from tutorbench_pipeline.providers.batches.base import UndecidedError

POLL_S = (0.5, 60.0)
"""The first wait for a batch, and the longest."""
_MOST_LIVE_TRIES = 3
_MOST_FRUITLESS_BATCHES = 3

Kind = tuple[str, str, CallRole, Mode]
"""Provider, model, role and mode: calls that share a batch, and one live call that vouches for them."""


async def perform_in_batches(
    items: Iterable[WorkItem[Any]],
    config: Config,
    log: CallLog,
    limits: RunLimits,
    stats: RunStats,
    on_progress: Callable[[RunStats], None],
    providers: Collection[str],
    run: str,
) -> None:
    """Calls to other providers are made live. `run` is kept with each batch, for whoever carries on."""
    caller = Caller(config, log, limits, stats)
    try:
        waves = _Waves(config, log, limits, stats, caller, providers, run)
        await supervise(asyncio.create_task(waves.run(items)), stats, on_progress)
    finally:
        stats.n_out = len(log.batches.out_keys())
        await caller.close()


class _Waves:
    def __init__(
        self,
        config: Config,
        log: CallLog,
        limits: RunLimits,
        stats: RunStats,
        caller: Caller,
        providers: Collection[str],
        run: str,
    ) -> None:
        self._config = config
        self._log = log
        self._limits = limits
        self._stats = stats
        self._caller = caller
        self._providers = providers
        self._run = run
        self._batcher = Batcher(log, caller.sender, stats)
        self._vouched_for: set[Kind] = set()
        # A run that carries on starts from what its earlier parts met, or each would try it all again.
        self._noted = {it.id for it in log.batches.all() if it.ending and not self._is_own(it)}
        if limits.is_carrying_on:
            self._batcher.answered |= log.keys_since(limits.started_at)
        self._fruitless: Counter[tuple[str, str]] = Counter()
        self._given_up: dict[tuple[str, str], str] = {}
        """Why no more batches are sent to a provider's model."""
        self._stalled: dict[tuple[str, str], str] = {}
        """Models whose queue has no room for one call, in the provider's words."""
        self._unreachable: set[str] = set()
        self._awaited: set[str] = set()

    async def run(self, items: Iterable[WorkItem[Any]]) -> None:
        await self._collect()
        if not self._limits.is_carrying_on:
            # Whoever starts a run after cancelling a batch means its calls to be made.
            self._given_up.clear()
            self._fruitless.clear()
        self._stalled.clear()
        while not self._caller.is_stopping:
            held = await Scheduler(self._config, self._caller, self._providers).run(items)
            items, n_over, has_moved = await self._send(held)
            if not items:
                return
            if not has_moved and not await self._wait():
                self._stats.n_over_budget += n_over
                self._stats.reached_cap = self._limits.budget if n_over else self._stats.reached_cap
                return

    async def _send(self, held: list[WorkItem[Any]]) -> tuple[list[WorkItem[Any]], int, bool]:
        """Returns the work that is not given up, how much the cap held, and whether any can go on now."""
        out, by_kind = self._log.batches.out_keys(), dict[Kind, dict[str, tuple[Call, Outcome]]]()
        attempts = self._log.attempts([item.call.key for item in held if item.call])
        kept, has_moved = [], False
        self._give_up_on_full_queues()
        for item in held:
            call = item.call
            assert call is not None
            outcome = call.outcome(attempts.get(call.key, []))
            if call.key in out:
                self._awaited.add(out[call.key])
            elif self._is_settled(call, outcome):
                if not self._caller.has_given_up(call):
                    self._caller.note_settled(call, outcome)
                item.outcome, has_moved = outcome, True
                item.n_made += bool(outcome.replies)
            elif why := self._given_up.get((call.provider, call.request.model)):
                self._stats.failures[f"{call.provider}/{call.request.model}", why] += 1
                continue
            elif (call.provider, call.request.model) not in self._stalled:
                kind = (call.provider, call.request.model, call.role, call.request.mode)
                by_kind.setdefault(kind, {})[call.key] = call, outcome
            kept.append(item)
        n_over = 0
        # Scripts that can go on do so first, so that their next calls join these batches.
        for kind, calls in by_kind.items() if not has_moved else ():
            if kind not in self._vouched_for:
                has_moved |= await self._try_live(kind, _least_tried(calls.values()))
        for kind, calls in by_kind.items() if not has_moved else ():
            if kind in self._vouched_for and not self._caller.is_stopping:
                n_over += await self._batcher.submit(list(calls.values()), self._limits, self._run)
            elif not self._caller.is_stopping:
                n_over += len(calls)
        return kept, n_over, has_moved or self._note_endings()

    def _is_settled(self, call: Call, outcome: Outcome) -> bool:
        """Asks are counted over the ledger, since a call's batches may be collected by different runs."""
        if self._caller.has_given_up(call) or not call.is_open(outcome, self._limits.retry_absent):
            return True
        if call.key not in self._batcher.answered:
            return False
        last = outcome.attempts[-1].reply
        return (
            last is None
            or last.is_blocked
            or not call.is_open(outcome)
            or len(outcome.replies) % call.max_asks == 0
        )

    async def _try_live(self, kind: Kind, calls: list[Call]) -> bool:
        """So that a bad setting costs a moment and not a day. It also finds the form that the model takes."""
        provider, model = kind[:2]
        # A missing key fails the live call too, which says so.
        with suppress(ProviderError):
            self._caller.sender.batch_client(provider)
        for call in calls:
            before = self._stats.n_over_budget, self._stats.reached_cap
            outcome, n_made = await self._caller.settle(call)
            # A batch that comes back under its reservation may yet make room.
            self._stats.n_over_budget, self._stats.reached_cap = before
            if n_made:
                self._vouched_for.add(kind)
                return True
            if not self._caller.has_given_up(call):
                # Someone else has answered it, or the cap has no room even for this one.
                return not call.is_open(outcome, self._limits.retry_absent)
        self._given_up[provider, model] = (
            f"No batch was sent, since a live call failed. {outcome.attempts[-1].error}"
        )
        return True

    async def _wait(self) -> bool:
        """Until a batch ends. False if there is none to wait for, or the run is not to wait."""
        wait_s = POLL_S[0]
        while not await self._collect():
            if self._caller.is_stopping or not (self._limits.wait and self._to_collect()):
                return False
            await pause(wait_s, lambda: self._caller.is_stopping)
            wait_s = min(wait_s * 1.5, POLL_S[1])
        return True

    async def _collect(self) -> bool:
        """Takes in every batch that has ended, and says whether one has, here or in another process."""
        self._stats.n_out = len(self._log.batches.out_keys())
        for batch in self._to_collect():
            self._stats.batch_notes.pop(batch.id, None)
            try:
                await self._batcher.collect(batch)
            except UndecidedError as doubt:
                self._note(batch, f"Sending it was cut short, and {doubt}.")
            except ProviderError as error:
                self._note(
                    batch, f"It could not be collected: {error} `tutorbench batches drop` gives it up."
                )
                if error.kind != "transient":
                    self._unreachable.add(batch.id)
        return self._note_endings()

    def _to_collect(self) -> list[Batch]:
        batches = self._log.batches.open()
        return [it for it in batches if it.id not in self._unreachable and not self._is_left(it)]

    def _is_left(self, batch: Batch) -> bool:
        """For the run that sent it, which the sensor carries on only if it finds the batch uncollected."""
        if self._is_own(batch) or self._limits.is_carrying_on:
            return not self._is_own(batch)
        # Only work for a batched provider is held, and so shows which batches it waits for.
        may_be_needed = batch.id in self._awaited or batch.provider not in self._providers
        return not (self._limits.collects_all or may_be_needed)

    def _is_own(self, batch: Batch) -> bool:
        return batch.run_name == self._limits.budget_name

    def _give_up_on_full_queues(self) -> None:
        """Unless one of our own batches, for another model, will make room when it ends."""
        busy = {it.provider for it in self._to_collect()}
        for model, detail in self._stalled.items():
            if model[0] not in busy:
                self._given_up[model] = f"Its batch queue has no room, so run again later: {detail}"

    def _note(self, batch: Batch, text: str) -> None:
        self._stats.batch_notes[batch.id] = f"Batch {batch.id} is not sent again. {text}"

    def _note_endings(self) -> bool:
        ended = [it for it in self._log.batches.all() if it.ending and it.id not in self._noted]
        for batch in ended:
            self._noted.add(batch.id)
            model = (batch.provider, batch.model)
            if batch.ending != "queue_full":
                self._stalled.clear()
                self._fruitless[model] = 0 if batch.n_answered else self._fruitless[model] + 1
            elif batch.n_queued == 1:
                # A full queue is met by halving, until there is nothing left to halve.
                self._stalled[model] = batch.detail
            if batch.ending == "cancelled":
                self._given_up[model] = "Its batch was cancelled."
            elif self._fruitless[model] >= _MOST_FRUITLESS_BATCHES:
                self._given_up[model] = (
                    f"{_MOST_FRUITLESS_BATCHES} batches in a row gave nothing: {batch.detail}"
                )
        return bool(ended)


def _least_tried(calls: Iterable[tuple[Call, Outcome]]) -> list[Call]:
    """For the live tries. A few calls that always fail must not speak for the rest in every run."""
    chosen = sorted(calls, key=lambda it: len(it[1].attempts))[:_MOST_LIVE_TRIES]
    # One that batches have asked already gets only the asks that it has left.
    return [replace(it, max_asks=it.max_asks - len(so_far.replies) % it.max_asks) for it, so_far in chosen]
