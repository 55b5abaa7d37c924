"""The jobs that are timed, and their workspaces."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from benchmarks.server import Server, running_server

SUITE = "job"
_SHIPPED = Path(__file__).parents[1] / "data_sources" / "suites" / "coral_reef"
_MESSAGE = "student_message: >-\n  "


@dataclass(frozen=True)
class Job:
    cases: int
    tutors: int
    trials: int
    latency_s: float
    judges: int = 1
    providers: int = 1
    """The tutors are on the first, and each judge is on the next in turn."""
    in_flight: int = 64
    """For each provider."""
    tls: bool = False

    @property
    def calls(self) -> int:
        return self.cases * self.tutors * self.trials * (1 + self.judges)

    @property
    def floor_s(self) -> float:
        """The time that one provider takes over its share of the calls."""
        return self.calls / self.providers * self.latency_s / self.in_flight


@contextmanager
def servers_for(job: Job) -> Iterator[list[Server]]:
    with ExitStack() as stack:
        yield [stack.enter_context(running_server(job.latency_s, tls=job.tls)) for _ in range(job.providers)]


@contextmanager
def expecting(calls: int, servers: Sequence[Server]) -> Iterator[None]:
    """Stops the benchmark if what ran inside did more or less than its work."""
    before = sum(server.calls_served() for server in servers)
    yield
    if (served := sum(server.calls_served() for server in servers) - before) != calls:
        sys.exit(f"The servers got {served:,} calls where {calls:,} were expected.")


def write_suite(workspace: Path, job: Job) -> None:
    """Coral Reef's prompt, rubric and questions, which are numbered and repeated to make enough."""
    suite = workspace / "data_sources" / "suites" / SUITE
    shutil.copytree(_SHIPPED, suite, ignore=shutil.ignore_patterns("questions"), dirs_exist_ok=True)
    originals = sorted((_SHIPPED / "questions").iterdir())
    for number in range(1, job.cases + 1):
        original = originals[(number - 1) % len(originals)]
        shutil.copytree(original, suite / "questions" / f"EX{number}", dirs_exist_ok=True)
        edit_question(workspace, number, f"Question {number}.")


def edit_question(workspace: Path, number: int, opening: str) -> None:
    """Puts words before the student's message."""
    file = workspace / "data_sources" / "suites" / SUITE / "questions" / f"EX{number}" / "question.yaml"
    text = file.read_text(encoding="utf-8")
    assert _MESSAGE in text, f"{file} has no folded student_message"
    file.write_text(text.replace(_MESSAGE, f"{_MESSAGE}{opening} "), encoding="utf-8")


def write_models(workspace: Path, job: Job, servers: Sequence[Server]) -> None:
    models = {
        "trials": job.trials,
        "providers": {
            f"lab{number}": {"api": "openai", "base_url": server.url, "concurrency": job.in_flight}
            for number, server in enumerate(servers)
        },
        "tutors": [{"name": f"tutor{it}", "model": f"lab0/tutor{it}"} for it in range(job.tutors)],
        "judges": [
            {"name": f"judge{it}", "model": f"lab{(it + 1) % job.providers}/judge{it}"}
            for it in range(job.judges)
        ],
    }
    (workspace / "data_sources" / "models.yaml").write_text(yaml.safe_dump(models), encoding="utf-8")
