"""Stopping keeps what has arrived, and gives calls in flight a moment to arrive too."""

import asyncio
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tutorbench_pipeline.calls.limits import RunStats

GRACE_S = 8
_TICK_S = 0.25
# Closing the terminal sends SIGHUP.
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


async def supervise(
    work: asyncio.Task[Any], stats: RunStats, on_progress: Callable[[RunStats], None]
) -> None:
    """Awaits the work and reports on it. Once `stats.is_interrupted` is set, it waits for the grace only."""
    loop = asyncio.get_running_loop()

    def stop(number: int) -> None:
        # A closing terminal and its shell each send SIGHUP, and neither means "hurry".
        if stats.is_interrupted and number in (signal.SIGINT, signal.SIGTERM):
            loop.call_soon_threadsafe(work.cancel)
        stats.is_interrupted = True

    deadline = None
    with _handling_signals(stop):
        while not work.done():
            await asyncio.wait([work], timeout=_TICK_S)
            # Nothing that goes wrong in showing progress, such as a closed terminal, may cost a reply.
            with suppress(OSError):
                on_progress(stats)
            if stats.is_interrupted:
                deadline = deadline or time.monotonic() + GRACE_S
                if time.monotonic() > deadline:
                    work.cancel()
    if not work.cancelled():
        work.result()


@contextmanager
def _handling_signals(handle: Callable[[int], None]) -> Iterator[None]:
    """The usual handlers raise at any line, which could be between a reply and its record."""
    is_main = threading.current_thread() is threading.main_thread()
    # A run under nohup is meant to outlive its terminal.
    is_ignored = hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    numbers = _SIGNALS[: 2 if is_ignored else None] if is_main else []
    earlier = {it: signal.signal(it, lambda number, _: handle(number)) for it in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
