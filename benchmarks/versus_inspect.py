"""Runs tutorbench and Inspect AI against one loopback server, and prints the ratios.

    python -m benchmarks.versus_inspect [small] [large] [slow] [tenfold] [--repeats N]

Inspect is installed into an environment of its own under .tools on first use.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.jobs import (
    IN_FLIGHT,
    LARGE,
    SLOW,
    SMALL,
    SUITE,
    TENFOLD,
    Job,
    write_inspect_inputs,
    write_workspace,
)
from benchmarks.measure import Measured, measure, tutorbench
from benchmarks.server import calls_served, running_server

INSPECT = "inspect-ai==0.3.298"
TOOLS = Path(os.environ.get("TUTORBENCH_TOOLS") or Path(__file__).parents[1] / ".tools")


def run_ours(job: Job) -> list[Measured]:
    """From a new workspace to a written workbook, and then again with nothing changed."""
    with running_server(job.latency_s) as url, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_workspace(folder, job, url)
        runs = [measure(tutorbench("run"), folder) for _ in range(2)]
        _expect_calls(url, job)
        if not (folder / "reports" / f"{SUITE}.xlsx").exists():
            sys.exit("tutorbench wrote no workbook.")
    return runs


def run_inspect(job: Job) -> list[Measured]:
    share = str(math.ceil(IN_FLIGHT / job.tutors))
    command = [_inspect_program(), "eval", "inspect_task.py", "--epochs", str(job.trials)]
    command += ["--model", ",".join(f"openai-api/lab/tutor{number}" for number in range(job.tutors))]
    command += ["--max-tasks", str(job.tutors), "--max-samples", share, "--max-connections", share]
    command += ["--display", "none", "--no-log-realtime", "--no-score-display", "--log-buffer", "1000"]
    command += ["--no-log-model-api", "--ctl-server", "false"]
    with running_server(job.latency_s) as url, tempfile.TemporaryDirectory() as scratch:
        write_workspace(Path(scratch), job, url)
        write_inspect_inputs(Path(scratch) / "inspect", Path(scratch))
        run = measure(command, Path(scratch) / "inspect", {"LAB_BASE_URL": url, "LAB_API_KEY": "unused"})
        _expect_calls(url, job)
    return [run]


def median_of(repeats: int, label: str, run: Callable[[Job], list[Measured]], job: Job) -> list[Measured]:
    medians = []
    for position, runs in enumerate(zip(*(run(job) for _ in range(repeats)), strict=True)):
        walls = sorted(measured.wall_s for measured in runs)
        median = next(measured for measured in runs if measured.wall_s == statistics.median_high(walls))
        spread = f"; {repeats} runs from {walls[0]:.1f} to {walls[-1]:.1f} s" if repeats > 1 else ""
        print(f"  {label}{' again' if position else ''}: {median}{spread}", flush=True)
        medians.append(median)
    return medians


def report(name: str, value: float, target: float) -> None:
    print(
        f"  => {name}: {value:.3g} (target: at most {target:g}{'' if value <= target else '; MISSED'})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "jobs", nargs="*", metavar="JOB", help="small, large, slow or tenfold; by default all"
    )
    parser.add_argument("--repeats", type=int, default=1, help="report the median of this many runs")
    options = parser.parse_args()
    jobs, repeats = options.jobs or ["small", "large", "slow", "tenfold"], options.repeats
    # One run that isn't timed fills the bytecode and file caches.
    run_ours(Job(cases=1, tutors=1, trials=1, latency_s=0))
    if "small" in jobs:
        print(f"Small: {SMALL.calls:,} calls")
        first, _ = median_of(repeats, "tutorbench", run_ours, SMALL)
        [theirs] = median_of(repeats, "Inspect", run_inspect, SMALL)
        report("share of Inspect's time", first.wall_s / theirs.wall_s, 0.40)
    if {"large", "tenfold"} & set(jobs):
        print(f"Large: {LARGE.calls:,} calls")
        large, again = median_of(repeats, "tutorbench", run_ours, LARGE)
    if "large" in jobs:
        [theirs] = median_of(repeats, "Inspect", run_inspect, LARGE)
        report("share of Inspect's time", large.wall_s / theirs.wall_s, 0.20)
        report("peak MB", large.peak_mb, 350)
        report("again, share of Inspect's first run", again.wall_s / theirs.wall_s, 0.05)
    if "slow" in jobs:
        print(f"Slow: {SLOW.calls:,} calls of 1 s, {IN_FLIGHT} in flight")
        first, _ = median_of(1, "tutorbench", run_ours, SLOW)
        report(f"times the floor of {SLOW.floor_s:g} s", first.wall_s / SLOW.floor_s, 1.15)
    if "tenfold" in jobs:
        print(f"Tenfold: {TENFOLD.calls:,} calls")
        first, _ = median_of(1, "tutorbench", run_ours, TENFOLD)
        report("times the large job's time", first.wall_s / large.wall_s, 11)
        report("times its memory", first.peak_mb / large.peak_mb, 3)


def _expect_calls(url: str, job: Job) -> None:
    if (served := calls_served(url)) != job.calls:
        sys.exit(f"The server got {served:,} calls where the job has {job.calls:,}.")


def _inspect_program() -> str:
    program = TOOLS / "inspect" / "bin" / "inspect"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", TOOLS / "inspect"], check=True)
        subprocess.run([program.with_name("pip"), "install", "-q", INSPECT, "openai"], check=True)
    return str(program)


if __name__ == "__main__":
    main()
