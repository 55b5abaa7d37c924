"""Ctrl-C keeps what has arrived, and gives calls in flight a moment to arrive too."""

import asyncio
import signal
import threading
from typing import Any

from tutorbench_pipeline.calls.limits import Tally

GRACE_S = 8


async def stopping_gently(work: "asyncio.Future[Any]", tally: Tally) -> None:
    """Awaits the work. After a signal it returns early, with `tally.is_interrupted` set."""
    loop = asyncio.get_running_loop()

    def stop() -> None:
        if tally.is_interrupted:
            work.cancel()
            return
        tally.is_interrupted = True
        tally.on_notice(f"Stopping. Calls in flight have {GRACE_S} s to finish; Ctrl-C again abandons them.")
        loop.call_later(GRACE_S, work.cancel)

    # The usual handlers raise at any line, which could be between a reply and its record.
    is_main = threading.current_thread() is threading.main_thread()
    signals = (signal.SIGINT, signal.SIGTERM) if is_main else ()
    earlier = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop)) for number in signals
    }
    try:
        await work
    except asyncio.CancelledError:
        if not tally.is_interrupted:
            raise
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
