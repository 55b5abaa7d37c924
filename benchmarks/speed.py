"""Times tutorbench and its peers against loopback servers, and prints each ratio beside its target."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path

from benchmarks.jobs import Job
from benchmarks.measure import Measured
from benchmarks.ours import run_new, run_stored
from benchmarks.peers import PEERS, VERSIONS

SMALL = Job(cases=17, tutors=11, trials=2, latency_s=0.2)
LARGE = Job(cases=1_000, tutors=2, trials=1, latency_s=0.05)
TLS = replace(LARGE, tls=True)
SLOW = replace(LARGE, latency_s=1.0)
TENFOLD = replace(LARGE, cases=10_000)
PROVIDERS = Job(cases=17, tutors=1, trials=4, latency_s=0.5, judges=3, providers=4, in_flight=4)


@dataclass(frozen=True)
class Line:
    """One of our runs, and what it is held against."""

    ours: Measured
    against: str
    value: float
    target: float | None = None

    def cells(self) -> list[str]:
        is_missed = self.target is not None and self.value > self.target
        target = "" if self.target is None else f"{self.target:g}{', MISSED' if is_missed else ''}"
        return [str(self.ours), self.against, f"{self.value:.3g}", target]


@dataclass
class Timings:
    """Times each job once for all the rows that use it. A result is the median of each of the job's runs."""

    repeats: int
    peers: Sequence[str]
    kept_in: Path
    is_tiny: bool
    _medians: dict[tuple[str, Job], list[Measured]] = field(default_factory=dict)

    def sized(self, job: Job) -> Job:
        return replace(job, cases=2 + job.cases // 1_000) if self.is_tiny else job

    def new(self, job: Job) -> list[Measured]:
        return self._timed("tutorbench", job, lambda job: [run_new(job) for _ in range(self.repeats)])

    def stored(self, job: Job) -> list[Measured]:
        return self._timed("tutorbench, stored", job, lambda job: run_stored(job, self.kept_in, self.repeats))

    def peer(self, name: str, job: Job) -> list[Measured]:
        return self._timed(name, job, lambda job: self._saved_or_run(name, job))

    def _saved_or_run(self, peer: str, job: Job) -> list[list[Measured]]:
        file, key = self.kept_in / "peers.json", f"{peer} {VERSIONS[peer]} {job}"
        saved = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
        repeats = saved.setdefault(key, [])
        while len(repeats) < self.repeats:
            repeats.append([astuple(run) for run in PEERS[peer](job)])
            file.write_text(json.dumps(saved, indent=1), encoding="utf-8")
        return [[Measured(*run) for run in runs] for runs in repeats]

    def _timed(self, who: str, job: Job, time: Callable[[Job], list[list[Measured]]]) -> list[Measured]:
        job = self.sized(job)
        if (who, job) not in self._medians:
            print(f"{who}: {job}", file=sys.stderr, flush=True)
            steps = [sorted(runs, key=lambda run: run.wall_s) for runs in zip(*time(job), strict=True)]
            for runs in steps:
                print(f"  {'; '.join(map(str, runs))}", file=sys.stderr, flush=True)
            self._medians[who, job] = [runs[len(runs) // 2] for runs in steps]
        return self._medians[who, job]


def _versus_peers(timings: Timings, job: Job, run: int = 0, **targets: float | None) -> Iterator[Line]:
    ours = timings.new(job)[run]
    peers = [peer for peer in targets if peer in timings.peers]
    for peer in peers:
        theirs = timings.peer(peer, job)[run]
        yield Line(ours, f"{peer}: {theirs}", ours.wall_s / theirs.wall_s, targets[peer])
    if not peers:
        yield Line(ours, "nothing: seconds", ours.wall_s)


def _versus_floor(timings: Timings, job: Job, target: float) -> Iterator[Line]:
    ours, floor_s = timings.new(job)[0], timings.sized(job).floor_s
    yield Line(ours, f"one provider's floor: {floor_s:.3g} s", ours.wall_s / floor_s, target)


def _versus_a_tenth(timings: Timings, run: int, target: float) -> Iterator[Line]:
    tenth, ours = timings.stored(LARGE)[run], timings.stored(TENFOLD)[run]
    yield Line(ours, f"a tenth as many stored: {tenth}", ours.wall_s / tenth.wall_s, target)


def _large(timings: Timings) -> Iterator[Line]:
    yield from _versus_peers(timings, LARGE, promptfoo=0.30, inspect=0.20)
    ours = timings.new(LARGE)[0]
    yield Line(ours, "peak MB", ours.peak_mb, 350)


def _tls(timings: Timings) -> Iterator[Line]:
    plain, ours = timings.new(LARGE)[0], timings.new(TLS)[0]
    yield Line(ours, f"without TLS: {plain}", ours.wall_s / plain.wall_s)
    if "promptfoo" in timings.peers:
        yield from _versus_peers(timings, TLS, promptfoo=None)


def _tenfold(timings: Timings) -> Iterator[Line]:
    large, ours = timings.new(LARGE)[0], timings.new(TENFOLD)[0]
    yield Line(ours, "the large job's time", ours.wall_s / large.wall_s, 11)
    yield Line(ours, "the large job's memory", ours.peak_mb / large.peak_mb, 3)


ROWS: dict[str, Callable[[Timings], Iterator[Line]]] = {
    "small": lambda timings: _versus_peers(timings, SMALL, promptfoo=0.65, inspect=0.40),
    "large": _large,
    "again": lambda timings: _versus_peers(timings, LARGE, run=1, promptfoo=0.05),
    "tls": _tls,
    "slow": lambda timings: _versus_floor(timings, SLOW, 1.08),
    "providers": lambda timings: _versus_floor(timings, PROVIDERS, 1.7),
    "unchanged": lambda timings: _versus_a_tenth(timings, run=0, target=2),
    "edited": lambda timings: _versus_a_tenth(timings, run=1, target=2.5),
    "tenfold": _tenfold,
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; by default all but tenfold")
    add("--repeats", type=int, default=1, metavar="N", help="report the median of this many runs")
    add("--peers", choices=["all", "none", *PEERS], default="all", help="whom to compare with")
    add(
        "--keep", type=Path, metavar="DIR", help="save the peers' times and stored workspaces, and reuse them"
    )
    add("--tiny", action="store_true", help="a few cases a job, to try the benchmark itself")
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f'there is no row "{unknown[0]}". Choose from {", ".join(ROWS)}')
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    return options


def main() -> None:
    options = _options()
    rows = options.rows or [row for row in ROWS if row != "tenfold"]
    peers = [peer for peer in PEERS if options.peers in ("all", peer)]
    # One run that isn't timed fills the bytecode and file caches.
    run_new(Job(cases=1, tutors=1, trials=1, latency_s=0))
    with tempfile.TemporaryDirectory() as scratch:
        kept_in = (options.keep or Path(scratch)).resolve()
        kept_in.mkdir(parents=True, exist_ok=True)
        timings = Timings(options.repeats, peers, kept_in, options.tiny)
        table = [[row, *line.cells()] for row in rows for line in ROWS[row](timings)]
    table = [["Row", "tutorbench", "Against", "Result", "Target"], ["---"] * 5, *table]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        print(f"| {' | '.join(map(str.ljust, cells, widths))} |")


if __name__ == "__main__":
    main()
