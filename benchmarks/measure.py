"""Times one whole command, with the processes that it starts."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_SAMPLE_EVERY_S = 0.1


@dataclass(frozen=True)
class Measured:
    wall_s: float
    cpu_s: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.wall_s:.1f} s ({self.cpu_s:.1f} s of CPU), {self.peak_mb:.0f} MB"


def measure(command: Sequence[str | Path], folder: Path, env: Mapping[str, str] | None = None) -> Measured:
    """Stops the benchmark, with the command's output, if it fails."""
    # Installed programs run from cached bytecode.
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=inherited | dict(env or {}), stdout=output, stderr=output
        )
        tree = _ProcessTree(process.pid)
        tree.start()
        _, status, usage = os.wait4(process.pid, 0)
        wall_s = time.perf_counter() - started
        tree.has_ended.set()
        tree.join()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{output.read()}")
    # The system's figures are exact, but cover only the largest process and the children waited for.
    peak_bytes = max(tree.peak_bytes, usage.ru_maxrss * (1 if sys.platform == "darwin" else 2**10))
    cpu_s = max(sum(tree.cpu_s.values()), usage.ru_utime + usage.ru_stime)
    return Measured(wall_s, cpu_s, peak_bytes / 2**20)


class _ProcessTree(threading.Thread):
    """Samples the resident memory and CPU time of a process and its descendants."""

    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self._process = psutil.Process(pid)
        self.has_ended = threading.Event()
        self.peak_bytes = 0
        self.cpu_s: dict[int, float] = {}

    def run(self) -> None:
        while not self.has_ended.wait(_SAMPLE_EVERY_S):
            with suppress(psutil.NoSuchProcess):
                members = [self._process, *self._process.children(recursive=True)]
                self.peak_bytes = max(self.peak_bytes, sum(it.memory_info().rss for it in members))
                self.cpu_s |= {it.pid: sum(it.cpu_times()[:2]) for it in members}
