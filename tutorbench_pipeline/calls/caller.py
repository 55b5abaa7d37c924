"""Settles calls: asks until a reply is usable, with one retry loop, and claims each try in the ledger."""

import asyncio

from tutorbench_pipeline.calls.breaker import Breaker
from tutorbench_pipeline.calls.call import Attempt, Call, Outcome
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.calls.pacing import TICK_S, Pacer, pause, retry_delay
from tutorbench_pipeline.calls.sender import Sender
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.ledger import CallLog, Claim, ClaimState
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.registry import capabilities, missing_setup

_FIRST_POLL_S = 0.01


class Caller:
    """Lives inside one event loop."""

    def __init__(self, config: Config, log: CallLog, limits: RunLimits, stats: RunStats) -> None:
        self._config = config
        self._log = log
        self._limits = limits
        self._stats = stats
        self.sender = Sender(config, log, stats)
        self._breaker = Breaker(stats.stopped)
        self._pacers = {name: Pacer(settings) for name, settings in config.providers.items()}
        self._setup_problems: dict[str, str | None] = {}
        self._settled: set[str] = set()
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
            answer = await self._ask(call, outcome)
            if answer is ClaimState.OVER_BUDGET:
                self._stats.n_over_budget += 1
                self._stats.reached_cap = self._limits.budget
            if answer in (ClaimState.OVER_BUDGET, ClaimState.WAIT, ClaimState.OUT):
                return outcome, n_made
            if isinstance(answer, Attempt):
                n_made += 1
                outcome = call.outcome([*outcome.attempts, answer])
            else:
                outcome = self._recorded(call)
            last = outcome.attempts[-1].reply
            if not call.is_open(outcome) or last is None or last.is_blocked:
                break
        self.note_settled(call, outcome)
        return outcome, n_made

    def outcome_if_closed(self, call: Call) -> Outcome | None:
        """What the ledger holds, if that leaves this run nothing to ask."""
        outcome = self._recorded(call)
        return None if call.is_open(outcome, self._limits.retry_absent) else outcome

    def has_given_up(self, call: Call) -> bool:
        return call.key in self._given_up

    def forget_failures(self) -> None:
        """A run gives up on a dead provider, but training outlasts an outage."""
        self._breaker.reset()
        self._given_up.clear()

    async def close(self) -> None:
        await self.sender.close()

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

    def note_settled(self, call: Call, outcome: Outcome) -> None:
        if outcome.state != "ok":
            self._given_up.add(call.key)
        if call.is_open(outcome) or (outcome.state != "ok" and outcome.attempts[-1].error):
            problem = outcome.attempts[-1].error or f"Its answer could not be used: {outcome.problem}"
            self._stats.failures[f"{call.provider}/{call.request.model}", problem] += 1
        self._stats.settled[call.role] += call.key not in self._settled
        self._settled.add(call.key)

    async def _ask(self, call: Call, outcome: Outcome) -> Attempt | ClaimState:
        """The one retry loop. It gives a reply, or the reason why not.

        ANSWERED means that the ledger has the answer, which may be an error; WAIT, that the run is stopping.
        """
        pacer, breaker, request = self._pacers[call.provider], self._breaker, call.request_after(outcome)
        reserved_usd = self.sender.prices.most_it_may_cost(call.provider, request)
        tries = 0
        while True:
            tries += 1
            async with pacer.slot():
                claim = await self._claim(call, len(outcome.attempts), reserved_usd)
                if not isinstance(claim, Claim):
                    reason = None if self.is_stopping else breaker.reason(call)
                    return self._fail(call, outcome, reason) if reason else claim
                try:
                    with breaker.sending(call):
                        attempt = await self.sender.send(claim, request)
                except ProviderError as error:
                    failure = error
                else:
                    pacer.speed_up()
                    breaker.note_reply(call)
                    return attempt
                if failure.is_rate_limit or failure.is_overload:
                    pacer.slow_down()
            if not breaker.note_error(
                call, failure, tries, self._config.providers[call.provider].max_retries
            ):
                return self._fail(call, outcome, str(failure))
            await pause(retry_delay(failure, tries), lambda: self._is_stopped(call))

    async def _claim(self, call: Call, attempts_seen: int, reserved_usd: float | None) -> Claim | ClaimState:
        """Waits for the right to send, or says why not. WAIT means that the run or the model stopped."""
        if reserved_usd is None and self._limits.budget:
            # With no price, nothing holds the call to the cap.
            return ClaimState.OVER_BUDGET
        settings, poll_s = self._config.providers[call.provider], _FIRST_POLL_S
        is_one_model = capabilities(settings).one_model_at_a_time
        await pause(self._pacers[call.provider].delay_before_start(), lambda: self._is_stopped(call))
        while not self._is_stopped(call):
            budget = self._limits.budget
            claim = Claim(call, attempts_seen, settings.concurrency, is_one_model, budget, reserved_usd)
            state = ClaimState.WAIT if self._breaker.is_deciding(call) else self._log.claim(claim)
            if state is not ClaimState.WAIT:
                return claim if state is ClaimState.GRANTED else state
            await asyncio.sleep(poll_s)
            poll_s = min(poll_s * 2, TICK_S)
        return ClaimState.WAIT

    def _fail(self, call: Call, outcome: Outcome, error: str) -> ClaimState:
        attempt, recorded = Attempt(None, error), self._recorded(call).attempts
        # The same error again is no news, and a dead provider would add a row a case on every run.
        if len(recorded) == len(outcome.attempts) and list(recorded[-1:]) != [attempt]:
            self._log.record(call, attempt)
        return ClaimState.ANSWERED

    def _is_stopped(self, call: Call) -> bool:
        return self.is_stopping or bool(self._breaker.reason(call))
