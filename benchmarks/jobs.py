"""The jobs that both harnesses run, and their inputs."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import yaml

from tutorbench_pipeline.config.roles import ModelChoice, Tutor
from tutorbench_pipeline.scoring.judge_prompt import case_text, instructions, judged_criteria, verdict_schema
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.tutoring.requests import tutor_request
from tutorbench_pipeline.workspace import Workspace, starter_folder

IN_FLIGHT = 64
SUITE = "job"


@dataclass(frozen=True)
class Job:
    cases: int
    tutors: int
    trials: int
    latency_s: float

    @property
    def calls(self) -> int:
        """One tutor call and one judge call for each response."""
        return 2 * self.cases * self.tutors * self.trials

    @property
    def floor_s(self) -> float:
        return self.calls * self.latency_s / IN_FLIGHT


SMALL = Job(cases=17, tutors=11, trials=2, latency_s=0.2)
LARGE = Job(cases=1_000, tutors=2, trials=1, latency_s=0.05)
SLOW = Job(cases=1_000, tutors=2, trials=1, latency_s=1.0)
TENFOLD = Job(cases=10_000, tutors=2, trials=1, latency_s=0.05)


def write_workspace(folder: Path, job: Job, url: str) -> None:
    """Coral Reef's prompt, rubric and questions, which are numbered and repeated to make enough."""
    shipped = starter_folder() / "data_sources" / "suites" / "coral_reef"
    suite = folder / "data_sources" / "suites" / SUITE
    shutil.copytree(shipped, suite, ignore=shutil.ignore_patterns("questions"))
    originals = sorted((shipped / "questions").iterdir())
    for number in range(job.cases):
        question = suite / "questions" / f"EX{number + 1}"
        shutil.copytree(originals[number % len(originals)], question)
        text = (question / "question.yaml").read_text(encoding="utf-8")
        numbered = text.replace("student_message: >-\n  ", f"student_message: >-\n  Question {number}. ")
        (question / "question.yaml").write_text(numbered, encoding="utf-8")
    models = {
        "trials": job.trials,
        "providers": {"lab": {"api": "openai", "base_url": url, "concurrency": IN_FLIGHT}},
        "tutors": [{"name": f"tutor{number}", "model": f"lab/tutor{number}"} for number in range(job.tutors)],
        "judges": [{"name": "judge", "model": "lab/judge"}],
    }
    (folder / "data_sources" / "models.yaml").write_text(yaml.safe_dump(models), encoding="utf-8")


def write_inspect_inputs(folder: Path, workspace: Path) -> None:
    """The same prompts, rendered in advance, so that Inspect has no YAML or XML to read."""
    suite = load_suite(Workspace(workspace), SUITE)
    tutor = Tutor("any", ModelChoice("lab", "any"))
    samples, judging, system = [], {}, ""
    for case in suite.cases:
        system, user = (
            it.content
            for it in tutor_request(suite.tutor_setup, case.tutor_view, tutor, "openai", 1).messages
        )
        samples.append({"id": case.id, "input": user, "type": case.type, "context": case_text(case, [])})
        judging[case.type] = [instructions(suite.settings, case), verdict_schema(judged_criteria(case))]
    folder.mkdir()
    inputs = {"system": system, "samples": samples, "judging": judging}
    (folder / "inputs.json").write_text(json.dumps(inputs), encoding="utf-8")
    shutil.copy(Path(__file__).with_name("inspect_task.py"), folder)
