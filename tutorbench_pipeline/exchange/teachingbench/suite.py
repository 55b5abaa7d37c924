"""Writes the tasks as a suite: all of them, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline.errors import InputError, Problem, Problems, display_path
from tutorbench_pipeline.exchange.suite_folder import as_yaml, check_suite_name, content_of, write_suite
from tutorbench_pipeline.exchange.teachingbench.task import META_FILE, Task, read_task, task_files
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.questions import QUESTION_FILE
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.workspace import Workspace

_SETTINGS = {
    "description": "Dialogues in which a tutor teaches one idea. A judge scores the whole transcript.",
    "credit": "The tasks were imported from teachingbench task folders. The default criteria and the "
    "student's and judge's prompts are tutorbench's, so scores are not comparable with teachingbench's own.",
    "total": "mean",
    "pass_threshold": 0.6,
}


@dataclass(frozen=True)
class Imported:
    suite: Suite
    is_new: bool
    warnings: Sequence[Problem]


def import_tasks(workspace: Workspace, folder: Path, name: str) -> Imported:
    check_suite_name(name, "--suite")
    tasks = _read_tasks(folder)
    files, target = _suite_files(tasks), workspace.suites_dir / name
    is_new = not target.exists()
    if is_new:
        write_suite(workspace, name, files)
    elif not all((target / it).is_file() and _holds(target / it, file) for it, file in files.items()):
        raise InputError.at("this suite exists, with other content. Remove it, or change --suite.", target)
    return Imported(load_suite(workspace, name), is_new, [it for task in tasks for it in task.warnings])


def _holds(path: Path, file: str | Path) -> bool:
    return read_text(path) == file if isinstance(file, str) else content_of(path) == content_of(file)


def _read_tasks(folder: Path) -> list[Task]:
    paths = task_files(folder)
    if not paths:
        raise InputError.at(f"there is no {META_FILE} in or below this. Name the folder of tasks.", folder)
    problems = Problems()
    tasks: dict[str, Task] = {}
    for path in paths:
        with problems.collect():
            task = read_task(path, folder)
            if (first := tasks.setdefault(task.id.casefold(), task)) is not task:
                problems.add(f'{display_path(first.path)} also has the id "{task.id}". Change one.', path)
    problems.raise_any()
    return list(tasks.values())


def _suite_files(tasks: Sequence[Task]) -> dict[str, str | Path]:
    files: dict[str, str | Path] = {
        "suite.yaml": as_yaml(_SETTINGS),
        "rubric.yaml": read_text(Path(__file__).with_name("rubric.yaml")),
        "prompts/default.txt": "",
    }
    for task in tasks:
        files[f"questions/{task.id}/{QUESTION_FILE}"] = as_yaml(task.question)
        files |= {f"questions/{task.id}/materials/{name}": text for name, text in task.materials.items()}
    return files
