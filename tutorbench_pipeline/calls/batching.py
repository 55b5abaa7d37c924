"""Sends calls out in batches, and brings their results into the ledger."""

import asyncio
import gc
import json
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from tutorbench_pipeline.calls.call import Attempt, Call, Outcome
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.calls.pacing import pause
from tutorbench_pipeline.calls.prices import BATCH_SHARE, Cost
from tutorbench_pipeline.calls.sender import Sender
from tutorbench_pipeline.ledger import Budget, CallLog
from tutorbench_pipeline.ledger.batches import Batch, OutCall, Returned
from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.batches.base import BatchClient, BatchStatus, Line, Result

SETTLING_S = 5.0
"""How long a provider is given to list a batch that it has just received, with more for a large one."""
_CALLS_SETTLED_PER_S = 500
_SAVED_AT_ONCE = 200
_QUEUE_LIMIT_LASTS = timedelta(days=1)
_LONGEST_PAUSE_S = 60
_UNREADABLE = ProviderError("Its line in the batch's results was missing or damaged.", "request")


@dataclass(frozen=True, slots=True)
class _Prepared:
    call: OutCall
    n_seen: int
    url: str
    body: dict[str, Any]


class Batcher:
    def __init__(self, log: CallLog, sender: Sender, stats: RunStats) -> None:
        self._batches = log.batches
        self._claims = log.claims
        self._sender = sender
        self.answered: set[str] = set()
        """The calls for which this run has recorded an attempt."""
        self._stats = stats

    async def submit(self, calls: Sequence[tuple[Call, Outcome]], limits: RunLimits, run: str) -> int:
        """Sends one model's calls, as far as its queue and the cap allow. Returns how many the cap held."""
        provider, model = calls[0][0].provider, calls[0][0].request.model
        client, budget, n_over = self._sender.batch_client(provider), limits.budget, 0
        for chunk in self._chunks(client, calls[: self._room(provider, model)], budget):
            batch = Batch(
                f"tb-{uuid.uuid4().hex[:20]}",
                provider,
                model,
                self._batches.owner(),
                run,
                limits.budget_name,
                n_ahead=self._n_out(provider, model),
                budget=budget.name if budget else None,
            )
            rows = [(it.call, it.n_seen, {"url": it.url, "body": it.body}) for it in chunk]
            keys, left_out = self._batches.begin(batch, rows, budget)
            n_over += left_out
            lines = [Line(it.call.key, it.body) for it in chunk if it.call.key in keys]
            if lines and not await self._create(client, batch, chunk[0].url, lines):
                break
            # The SDKs leave the body that they sent in a cycle, and a run seldom collects those.
            gc.collect(1)
        return n_over

    async def status(self, batch: Batch) -> BatchStatus:
        """It first looks for a batch whose sending was cut short. Raises ProviderError or UndecidedError."""
        client = self._sender.batch_client(batch.provider)
        if batch.remote_id is None and self._batches.is_being_sent(batch):
            return BatchStatus("running", "being sent")
        if (remote_id := batch.remote_id or await self._find(client, batch)) is None:
            return BatchStatus("cut_short", "never received")
        return await client.guarded(partial(client.status, remote_id))

    async def collect(self, batch: Batch) -> bool:
        """Records the results of a batch that has ended, and says whether it has."""
        status = await self.status(batch)
        if status.state == "running":
            return False
        client, waiting = self._sender.batch_client(batch.provider), self._batches.calls(batch)
        asked = {key: _as_asked(batch, call) for key, call in waiting.items()}
        detail = status.detail

        async def download() -> None:
            nonlocal detail
            found = []
            async for result in client.results(status, asked):
                if isinstance(result.answer, ProviderError) and result.answer.kind == "transient":
                    detail = f"{status.detail}: {result.answer}"
                if call := waiting.pop(result.key, None):
                    found.append(self._priced(batch, call, asked[result.key][0], result))
                if len(found) == _SAVED_AT_ONCE:
                    self._record(batch, found)
                    found = []
            self._record(batch, found)

        await client.guarded(download)
        if status.state == "complete":
            if len(waiting) == batch.n_calls > 1:
                # More likely a proxy's page than the results, which are paid for and still at the provider.
                raise ProviderError(f"{batch.provider}: none of its results could be read.", "request")
            lost = (
                self._priced(batch, it, asked[key][0], Result(key, _UNREADABLE))
                for key, it in waiting.items()
            )
            self._record(batch, list(lost))
        self._batches.end(batch, status.state, detail)
        return True

    async def cancel(self, batch: Batch) -> None:
        client = self._sender.batch_client(batch.provider)
        if remote_id := batch.remote_id or await self._find(client, batch):
            await client.guarded(partial(client.cancel, remote_id))

    def _room(self, provider: str, model: str) -> int | None:
        """After a full queue, half as many calls as it could not hold may be out at once."""
        since = (datetime.now(UTC) - _QUEUE_LIMIT_LASTS).isoformat()
        refused = [
            it.n_queued
            for it in self._batches.all()
            if (it.provider, it.model, it.ending) == (provider, model, "queue_full") and it.created_at > since
        ]
        # A queue with no room for one call is full of other work, which says nothing of its size.
        if not refused or refused[-1] == 1:
            return None
        return max(refused[-1] // 2 - self._n_out(provider, model), 0)

    def _n_out(self, provider: str, model: str) -> int:
        return sum(it.n_calls for it in self._batches.open() if (it.provider, it.model) == (provider, model))

    def _chunks(
        self, client: BatchClient, calls: Sequence[tuple[Call, Outcome]], budget: Budget | None
    ) -> Iterator[list[_Prepared]]:
        chunk: list[_Prepared] = []
        size, overrun = 0, budget and calls and self._claims.overrun(budget, calls[0][0])
        for call, outcome in calls:
            request = call.request_after(outcome)
            most = self._sender.prices.most_it_may_cost(call.provider, request)
            most = overrun.raised(most) if overrun and most else most
            request = self._sender.with_length_limit(call.provider, request) if budget and most else request
            url, body, adjustments = client.line_for(request)
            length = len(json.dumps(body))
            if chunk and (len(chunk) == client.most_calls or size + length > client.most_bytes):
                yield chunk
                chunk, size = [], 0
            reading = {
                "params": request.params,
                "mode": request.mode,
                "stop": request.stop,
                "adjustments": adjustments,
                "origin": call.origin,
            }
            out = OutCall(call.key, call.role, most and most * BATCH_SHARE, reading)
            chunk.append(_Prepared(out, len(outcome.attempts), url, body))
            size += length
        if chunk:
            yield chunk

    async def _create(self, client: BatchClient, batch: Batch, url: str, lines: Sequence[Line]) -> bool:
        try:
            remote_id = await client.guarded(partial(client.create, batch.id, batch.model, url, lines))
        except ProviderError as error:
            # No provider takes an idempotency key, so unless it plainly refused, the batch is looked for.
            # A gateway may say "overloaded" or "timed out" of a request that went through.
            if not (error.may_have_billed or error.status in (408, 409) or (error.status or 0) >= 500):
                self._batches.end(batch, "queue_full" if error.is_rate_limit else "refused", str(error))
            await pause(min(error.retry_after_s or 0, _LONGEST_PAUSE_S), lambda: self._stats.is_interrupted)
            return False
        self._batches.confirm(batch.id, remote_id)
        return True

    async def _find(self, client: BatchClient, batch: Batch) -> str | None:
        since, keys = datetime.fromisoformat(batch.created_at), self._batches.calls(batch)
        known = {it.remote_id for it in self._batches.all() if it.remote_id}
        look = partial(client.find, batch.id, keys, since, known)
        if (remote_id := await client.guarded(look)) is None:
            await asyncio.sleep(SETTLING_S + batch.n_calls / _CALLS_SETTLED_PER_S)
            remote_id = await client.guarded(look)
        if remote_id:
            self._batches.confirm(batch.id, remote_id)
        return remote_id

    def _priced(self, batch: Batch, call: OutCall, request: Request, result: Result) -> Returned:
        answer = result.answer
        usage = answer.usage if isinstance(answer, ProviderError) else answer
        if answer is None or (
            isinstance(answer, ProviderError) and answer.kind == "transient" and not answer.may_have_billed
        ):
            return Returned(call, None)
        if usage and usage.input_tokens and usage.output_tokens is not None:
            cost = self._sender.prices.cost_in_batch(batch.provider, request, usage)
        elif isinstance(answer, Reply) or answer.may_have_billed:
            cost = Cost(call.reserved_usd, is_estimate=call.reserved_usd != 0)
        else:
            cost = Cost(0.0)
        if isinstance(answer, Reply):
            return Returned(call, Attempt(replace(answer, service_tier="batch"), None, None, *cost), answer)
        return Returned(call, Attempt(None, str(answer), None, *cost), usage)

    def _record(self, batch: Batch, returned: Sequence[Returned]) -> None:
        for it in self._batches.take_back(batch, returned):
            if it.attempt:
                self.answered.add(it.call.key)
            if it.attempt and it.attempt.reply:
                self._stats.made[it.call.role] += 1
            if it.attempt and (it.attempt.reply or it.attempt.cost_usd != 0):
                self._stats.count_cost(it.attempt)


def _as_asked(batch: Batch, call: OutCall) -> tuple[Request, tuple[str, ...]]:
    it = call.reading
    return Request(batch.model, (), it["params"], mode=it["mode"], stop=tuple(it["stop"])), tuple(
        it["adjustments"]
    )
