"""How fast one provider is called, and when to give up on it."""

import asyncio
import random
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import ProviderError

FIRST_DELAY_S = 0.25
LONGEST_DELAY_S = 30
LONGEST_RETRY_AFTER_S = 300
UNREACHABLE_FOR_S = 3
FAILURES_IN_A_ROW = 12


def retry_delay(error: ProviderError, tries: int) -> float:
    if error.retry_after_s is not None:
        return error.retry_after_s + random.uniform(0, FIRST_DELAY_S)
    # A rate limit lasts for seconds, where a server error is often over at once.
    first = 4 * FIRST_DELAY_S if error.is_rate_limit else FIRST_DELAY_S
    delay = min(first * 2.0 ** (tries - 1), 1 if error.is_unreachable else LONGEST_DELAY_S)
    return random.uniform(delay / 2, delay * 1.5)


class Pacer:
    """Limits calls in flight and a minute. A 429 halves the first limit, and each reply raises it by one."""

    def __init__(self, settings: ProviderSettings) -> None:
        self._settings = settings
        self._limit = settings.concurrency
        self._in_flight = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._next_start = 0.0
        self._slowed_at = float("-inf")

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        while self._in_flight >= self._limit:
            self._waiting.append(turn := asyncio.get_running_loop().create_future())
            await turn
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1
            self._wake()

    def delay_before_start(self) -> float:
        """Books the next start that the requests-per-minute limit allows."""
        if not self._settings.requests_per_minute:
            return 0.0
        now = time.monotonic()
        start = max(now, self._next_start)
        self._next_start = start + 60 / self._settings.requests_per_minute
        return start - now

    def slow_down(self) -> None:
        # Calls in flight together are refused together, and that is one signal.
        if time.monotonic() - self._slowed_at > 1:
            self._slowed_at = time.monotonic()
            self._limit = max(1, self._limit // 2)

    def speed_up(self) -> None:
        self._limit = min(self._settings.concurrency, self._limit + 1)

    def _wake(self) -> None:
        free = self._limit - self._in_flight
        while free > 0 and self._waiting:
            turn = self._waiting.popleft()
            if not turn.done():
                turn.set_result(None)
                free -= 1


class Breaker:
    """Remembers which providers and models are not worth calling for the rest of a run."""

    def __init__(self, stopped: dict[str, str]) -> None:
        self.stopped = stopped
        """The reason, by `provider` or `provider/model`."""
        self._unreachable_since: dict[str, float] = {}
        self._failures: Counter[str] = Counter()

    def reason(self, provider: str, model: str) -> str | None:
        return self.stopped.get(provider) or self.stopped.get(f"{provider}/{model}")

    def note_reply(self, provider: str, model: str) -> None:
        self._unreachable_since.pop(provider, None)
        self._failures.pop(f"{provider}/{model}", None)

    def note_error(self, provider: str, model: str, error: ProviderError, *, is_last_try: bool) -> None:
        name = f"{provider}/{model}"
        if error.is_unreachable:
            since = self._unreachable_since.setdefault(provider, time.monotonic())
            if time.monotonic() - since > UNREACHABLE_FOR_S:
                self.stopped.setdefault(provider, str(error))
        else:
            self._unreachable_since.pop(provider, None)
        if error.kind in ("provider", "model"):
            self.stopped.setdefault(provider if error.kind == "provider" else name, str(error))
        elif (error.retry_after_s or 0) > LONGEST_RETRY_AFTER_S:
            self.stopped.setdefault(name, f"{error} It asks for a wait of {error.retry_after_s:.0f} s.")
        elif is_last_try and error.kind == "transient":
            self._failures[name] += 1
            if self._failures[name] >= FAILURES_IN_A_ROW:
                self.stopped.setdefault(name, f"{FAILURES_IN_A_ROW} calls in a row failed. The last: {error}")
