"""A run that a command or the Python API starts.

The calls begin at once, in this process. Loading Dagster takes longer than a small run's calls do, so another
process does that meanwhile, opens the run that the UI shows, and writes what this one tells it.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, cast

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.automation.history import History
from tutorbench_pipeline.automation.materialize import RunSpec, materialize
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.deploy.instance import prepare_home
from tutorbench_pipeline.engine.plan import Plan
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.study.study import Study

# The process lives for one run, so collecting garbage would only slow its imports.
_START_LOG = f"import gc; gc.disable(); from {__package__}.command_log import main; main()"


class _Sender:
    """A `History` whose every call is made by `command_log`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.is_cancelled = False
        self.trouble = ""

    def __getattr__(self, method: str) -> Callable[..., None]:
        def send(*arguments: object, **options: object) -> None:
            # Paid work goes on whatever happens to the run's history.
            with suppress(OSError):
                self._connection.send((method, arguments, options))

        return send

    def listen(self, timeout_s: float | None) -> None:
        """With None, until the other end has finished."""
        with suppress(EOFError, OSError):
            while self._connection.poll(timeout_s):
                self.trouble = self._connection.recv()
                self.is_cancelled |= not self.trouble


def materialize_plan(
    study: Study, plan: Plan, limits: RunLimits, stats: RunStats, on_progress: Callable[[RunStats], None]
) -> None:
    """Makes the plan's calls and publishes. After Ctrl-C it publishes what has arrived."""
    prepare_home(study.workspace)
    with _command_log() as connection, _sigterm_as_ctrl_c():
        sender = _Sender(connection)
        sender.start(study.workspace, {names.OWNER_TAG: study.ledger.database.owner()})

        def report(stats: RunStats) -> None:
            sender.listen(0)
            stats.is_interrupted |= sender.is_cancelled
            on_progress(stats)

        try:
            problems = materialize(
                study, RunSpec.of(study, plan), limits, stats, cast(History, sender), report
            )
        except BaseException as error:
            sender.end([str(error) or "Stopped on request."], isinstance(error, KeyboardInterrupt))
            raise
        sender.end(problems, stats.is_interrupted)
        sender.listen(None)
    if sender.trouble:
        raise StorageError(
            f"{sender.trouble}\nThe calls were made and the results are published all the same."
        )


@contextmanager
def _sigterm_as_ctrl_c() -> Iterator[None]:
    """So that stopping a run while it publishes leaves no draft behind, and counts as a cancellation."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
            stack.callback(signal.signal, signal.SIGTERM, earlier)
        yield


@contextmanager
def _command_log() -> Iterator[Connection]:
    ours, theirs = Pipe()
    wait: Callable[[], Any]
    # With Dagster loaded there is nothing to gain from a process, and Windows cannot hand one a pipe.
    if "dagster" in sys.modules or os.name == "nt":
        from tutorbench_pipeline.deploy.command_log import serve

        thread = threading.Thread(target=serve, args=[theirs])
        thread.start()
        wait = thread.join
    else:
        with theirs:
            wait = subprocess.Popen(
                [sys.executable, "-P", "-c", _START_LOG, str(theirs.fileno())],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                # Out of reach of Ctrl-C, so that it can say how the run ended.
                start_new_session=True,
            ).wait
    try:
        yield ours
    finally:
        ours.close()
        wait()
