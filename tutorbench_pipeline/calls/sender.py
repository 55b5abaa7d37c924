"""One try of a call: it is sent, priced and recorded, however it ends."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from tutorbench_pipeline.calls.call import Attempt, Call
from tutorbench_pipeline.calls.limits import RunStats
from tutorbench_pipeline.calls.prices import Cost, PriceList, length_limit
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.ledger import CallLog, Claim, Overrun
from tutorbench_pipeline.providers.base import Model, ProviderError, Reply, Request
from tutorbench_pipeline.providers.client import DEFAULT_MAX_TOKENS
from tutorbench_pipeline.providers.registry import capabilities, has_batches, missing_setup, open_model
from tutorbench_pipeline.providers.secrets import redact

if TYPE_CHECKING:
    from tutorbench_pipeline.providers.batches.base import BatchClient

_ABANDONED = ProviderError("The run was stopped while the request was out.", "request")
_LIMITED = f"max_tokens was set to {DEFAULT_MAX_TOKENS:,} to hold the cost cap"
_MARGIN = 2
"""A model that has once cost more than it reserved may do so again, by more."""


class Sender:
    def __init__(self, config: Config, log: CallLog, stats: RunStats) -> None:
        self._config = config
        self._log = log
        self._stats = stats
        self._models: dict[str, Model] = {}
        self._batch_clients: dict[str, BatchClient] = {}
        self.prices = PriceList(config)

    async def send(self, claim: Claim, request: Request) -> Attempt:
        """Ends the claim. A failure is recorded, and then raised as a ProviderError."""
        call, started = claim.call, time.perf_counter()
        sent = (
            self.with_length_limit(call.provider, request) if claim.budget and claim.reserved_usd else request
        )
        try:
            try:
                reply = await self._reply(call.provider, sent)
            except ProviderError as error:
                if sent is request or error.may_have_billed or error.status not in (400, 422):
                    raise
                # A model that refuses so high a limit cannot write that much.
                sent = request
                reply = await self._reply(call.provider, sent)
        except ProviderError as error:
            self._record_failure(claim, sent, error, started)
            raise
        except BaseException:
            with suppress(StorageError):
                self._record_failure(claim, sent, _ABANDONED, started)
            raise
        if sent is not request and reply.is_truncated:
            reply = replace(reply, adjustments=(*reply.adjustments, _LIMITED))
        cost = self.prices.cost_of_reply(call.provider, sent, reply)
        attempt = Attempt(reply, None, _milliseconds_since(started), *cost)
        self._log.record(call, attempt, self._wire(call, sent), self._overrun(claim, sent, reply, cost))
        self._stats.made[call.role] += 1
        self._stats.count_cost(attempt)
        return attempt

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()

    def with_length_limit(self, provider: str, request: Request) -> Request:
        """Under a cap, a server that would write without limit is given the one that was reserved."""
        if request.mode != "chat" or length_limit(request.params):
            return request
        if not capabilities(self._config.providers[provider]).writes_without_limit:
            return request
        return replace(request, params={**request.params, "max_tokens": DEFAULT_MAX_TOKENS})

    def batch_client(self, provider: str) -> "BatchClient":
        """It makes the provider's live calls too, so that a batch has the form that those needed."""
        settings = self._config.providers.get(provider)
        if settings is None or not has_batches(settings):
            message = f'models.yaml no longer has a provider "{provider}" that takes batches. Put it back.'
            raise ProviderError(message, "provider", may_have_billed=False)
        if problem := missing_setup(provider, settings):
            raise ProviderError(problem, "provider", may_have_billed=False)
        if provider not in self._batch_clients:
            client = resolve_name(capabilities(settings).batch_client or "")(provider, settings)
            self._models[provider] = self._batch_clients[provider] = client
        return self._batch_clients[provider]

    async def _reply(self, provider: str, request: Request) -> Reply:
        settings = self._config.providers[provider]
        try:
            if provider not in self._models:
                self._models[provider] = open_model(provider, settings)
            # A client's own timeout is per read, which a server that trickles bytes never trips.
            async with asyncio.timeout(settings.timeout_s):
                return await self._models[provider].reply(request)
        except ProviderError:
            raise
        except TimeoutError:
            message = f"No reply within {settings.timeout_s:g} s. Raise timeout_s if {provider} is just slow."
            raise ProviderError(message, "transient") from None
        except Exception as error:  # One odd reply must not take down the calls in flight beside it.
            message = redact(f"Unexpected {type(error).__name__}: {error}")
            raise ProviderError(message, "request", may_have_billed=provider in self._models) from None

    def _record_failure(self, claim: Claim, request: Request, error: ProviderError, started: float) -> None:
        call, usage = claim.call, error.usage
        if error.status is None and not error.may_have_billed:
            self._log.claims.release(call)
            return
        cost, overrun = Cost(0.0), None
        if usage and (usage.output_tokens or usage.cost_usd):
            cost = self.prices.cost_of_reply(call.provider, request, usage)
            overrun = self._overrun(claim, request, usage, cost)
        elif error.may_have_billed:
            cost = Cost(claim.reserved_usd, is_estimate=claim.reserved_usd != 0)
        attempt = Attempt(None, str(error), _milliseconds_since(started), *cost)
        self._log.record_failed_try(call, attempt, usage, self._wire(call, request), overrun)
        if cost.usd != 0:
            self._stats.count_cost(attempt)

    def _overrun(self, claim: Claim, request: Request, reply: Reply, cost: Cost) -> Overrun | None:
        """How much more this model's later calls under the cap should reserve."""
        if not claim.budget:
            return None
        needed = reserved = claim.reserved_usd or 0.0
        if reply.service_tier or reply.speed:
            needed = self.prices.most_it_may_cost(claim.call.provider, request, reply) or 0.0
        if cost.usd and cost.usd > needed * (1 + 1e-9):
            needed = _MARGIN * cost.usd
        if needed <= reserved:
            return Overrun()
        return Overrun(needed / reserved if reserved else 1.0, needed - reserved)

    def _wire(self, call: Call, request: Request) -> Mapping[str, Any] | None:
        """Asked for once the try is over, so that it has whatever changes the model needed."""
        # A request that cannot be laid out has failed with a message of its own.
        with suppress(Exception):
            return self._models[call.provider].wire_request(request)
        return None


def _milliseconds_since(started: float) -> float:
    return round((time.perf_counter() - started) * 1000, 1)
