"""Settles calls: claims each in the ledger, asks with one retry loop, and records what comes back."""

import asyncio
import time
from contextlib import suppress

from tutorbench_pipeline.calls.call import Attempt, Call, Outcome
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.calls.pacing import Breaker, Pacer, retry_delay
from tutorbench_pipeline.calls.prices import PriceList
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.ledger import CallLog, Claim, ClaimState
from tutorbench_pipeline.providers.base import Model, ProviderError, Reply, Request
from tutorbench_pipeline.providers.registry import capabilities, missing_setup, open_model
from tutorbench_pipeline.providers.secrets import redact

_POLL_S = (0.01, 0.25)


class Caller:
    """Lives inside one event loop."""

    def __init__(self, config: Config, log: CallLog, limits: RunLimits, stats: RunStats) -> None:
        self._config = config
        self._log = log
        self._limits = limits
        self._stats = stats
        self._breaker = Breaker(stats.stopped)
        self._settled: set[str] = set()
        self._prices = PriceList(config)
        self._models: dict[str, Model] = {}
        self._pacers = {name: Pacer(settings) for name, settings in config.providers.items()}
        self._setup_problems: dict[str, str | None] = {}
        self._given_up: set[str] = set()
        self.is_halted = False

    @property
    def is_stopping(self) -> bool:
        """Once true, calls in flight are finished and recorded, and no more begin."""
        return self.is_halted or self._stats.is_interrupted

    async def settle(self, call: Call) -> tuple[Outcome, int]:
        """The call's outcome once this run has done what it can, and how many replies that took."""
        outcome = self._recorded(call)
        if not call.is_open(outcome, self._limits.retry_absent) or self._is_left_pending(call):
            return outcome, 0
        if call.key in self._given_up:
            return outcome, 0
        n_made = 0
        for _ in range(call.max_asks):
            async with self._pacers[call.provider].slot():
                state, attempt = await self._ask(call, outcome)
            if state is ClaimState.OVER_BUDGET:
                self._stats.n_over_budget += 1
                self._stats.reached_cap = self._limits.budget
            if state in (ClaimState.OVER_BUDGET, ClaimState.WAIT):
                return outcome, n_made
            n_made += bool(attempt and attempt.reply)
            outcome = call.outcome([*outcome.attempts, attempt]) if attempt else self._recorded(call)
            last = outcome.attempts[-1].reply
            if not call.is_open(outcome) or last is None or last.is_blocked:
                break
        if outcome.state != "ok":
            self._given_up.add(call.key)
        if call.is_open(outcome) or (outcome.state != "ok" and outcome.attempts[-1].error):
            problem = outcome.attempts[-1].error or f"Its answer could not be used: {outcome.problem}"
            self._stats.failures[f"{call.provider}/{call.request.model}", problem] += 1
        self._stats.settled[call.role] += call.key not in self._settled
        self._settled.add(call.key)
        return outcome, n_made

    def outcome_if_closed(self, call: Call) -> Outcome | None:
        """What the ledger holds, if that leaves this run nothing to ask."""
        outcome = self._recorded(call)
        return None if call.is_open(outcome, self._limits.retry_absent) else outcome

    def forget_failures(self) -> None:
        """A run gives up on a dead provider, but training outlasts an outage."""
        self._stats.stopped.clear()
        self._breaker = Breaker(self._stats.stopped)
        self._given_up.clear()

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()

    def _recorded(self, call: Call) -> Outcome:
        return call.outcome(self._log.attempts([call.key]).get(call.key, []))

    def _is_left_pending(self, call: Call) -> bool:
        """Missing set-up is a failure, but for a call that may wait."""
        if call.provider not in self._setup_problems:
            self._setup_problems[call.provider] = missing_setup(
                call.provider, self._config.providers[call.provider]
            )
        problem = self._setup_problems[call.provider]
        if problem and not call.may_wait:
            self._breaker.stopped.setdefault(call.provider, problem)
        return bool(problem) and call.may_wait

    async def _ask(self, call: Call, outcome: Outcome) -> tuple[ClaimState, Attempt | None]:
        """Makes the call unless someone else does. WAIT here means that the run is stopping."""
        request = call.request_after(outcome)
        claim = self._claim_for(call, request, outcome)
        if claim is None:
            return ClaimState.OVER_BUDGET, None
        state, pause = ClaimState.WAIT, _POLL_S[0]
        while not self.is_stopping and (state := self._log.claim(claim)) is ClaimState.WAIT:
            await asyncio.sleep(pause)
            pause = min(pause * 2, _POLL_S[1])
        if state is not ClaimState.GRANTED:
            return state, None
        try:
            attempt = await self._attempt(call.provider, request)
        except BaseException:
            with suppress(StorageError):
                self._log.release(call)
            raise
        if attempt is None or (attempt.error and outcome.attempts[-1:] == [attempt]):
            # The same error again is no news, and a dead provider would add a row a case on every run.
            self._log.release(call)
            return (ClaimState.ANSWERED if attempt else ClaimState.WAIT), None
        self._log.record(call, attempt, self._limits.budget)
        if attempt.reply:
            self._stats.made[call.role] += 1
            self._stats.cost_usd += attempt.cost_usd or 0.0
            self._stats.n_unpriced += attempt.cost_usd is None
        return state, attempt

    def _claim_for(self, call: Call, request: Request, outcome: Outcome) -> Claim | None:
        """None if there is a cap and no price to hold the call to it."""
        settings, budget = self._config.providers[call.provider], self._limits.budget
        reserved = self._prices.most_it_may_cost(call.provider, request) if budget else 0.0
        if reserved is None:
            return None
        return Claim(
            call,
            len(outcome.attempts),
            settings.concurrency,
            capabilities(settings).one_model_at_a_time,
            budget,
            reserved,
        )

    async def _attempt(self, provider: str, request: Request) -> Attempt | None:
        """The one retry loop. None if the run stopped before the next try."""
        pacer, breaker = self._pacers[provider], self._breaker
        tries = 0
        while not (reason := breaker.reason(provider, request.model)):
            if not await self._sleep(pacer.delay_before_start(), provider, request.model):
                return None
            if breaker.reason(provider, request.model):
                continue
            tries += 1
            started = time.perf_counter()
            try:
                reply = await self._try_once(provider, request)
            except ProviderError as error:
                is_last_try = (
                    error.kind != "transient" or tries > self._config.providers[provider].max_retries
                )
                breaker.note_error(provider, request.model, error, is_last_try=is_last_try)
                if error.is_rate_limit:
                    pacer.slow_down()
                if is_last_try:
                    return Attempt(None, str(error))
                if not await self._sleep(retry_delay(error, tries), provider, request.model):
                    return None
            else:
                latency_ms = round((time.perf_counter() - started) * 1000, 1)
                pacer.speed_up()
                breaker.note_reply(provider, request.model)
                return Attempt(reply, None, latency_ms, self._prices.cost_of_reply(provider, request, reply))
        return Attempt(None, reason)

    async def _try_once(self, provider: str, request: Request) -> Reply:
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
            raise ProviderError(redact(f"Unexpected {type(error).__name__}: {error}"), "request") from None

    async def _sleep(self, seconds: float, provider: str, model: str) -> bool:
        """Waits, unless the run or the model is stopped. Says whether to go on."""
        until = time.monotonic() + seconds
        while not self.is_stopping and (left := until - time.monotonic()) > 0:
            if self._breaker.reason(provider, model):
                break
            await asyncio.sleep(min(left, _POLL_S[1]))
        return not self.is_stopping
