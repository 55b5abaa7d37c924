"""How fast one provider is called, and how long to wait before trying again."""

import asyncio
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import ProviderError

FIRST_DELAY_S = 0.25
LONGEST_DELAY_S = 30
LONGEST_OVERLOAD_DELAY_S = 15
TICK_S = 0.25


def retry_delay(error: ProviderError, tries: int) -> float:
    # A rate limit or an overload lasts for a while, where a server error is often over at once.
    first = 4 * FIRST_DELAY_S if error.is_rate_limit or error.is_overload else FIRST_DELAY_S
    longest = (
        1 if error.is_unreachable else LONGEST_OVERLOAD_DELAY_S if error.is_overload else LONGEST_DELAY_S
    )
    delay = min(first * 2.0 ** min(tries - 1, 10), longest) * random.uniform(0.5, 1.5)
    if error.retry_after_s is None:
        return delay
    asked = error.retry_after_s + random.uniform(0, FIRST_DELAY_S)
    # An overload is tried for minutes, which a server that asks for no wait would make a flood.
    return max(asked, delay) if error.is_overload else asked


async def pause(seconds: float, is_over: Callable[[], object]) -> None:
    """Waits, unless there ceases to be a reason to."""
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0 and not is_over():
        await asyncio.sleep(min(left, TICK_S))


class Pacer:
    """Limits calls in flight and a minute. A busy server halves the first limit, and each reply adds one."""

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
