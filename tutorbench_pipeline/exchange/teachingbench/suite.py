"""Writes the tasks as a suite: all of them, or nothing."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from tutorbench_pipeline.errors import InputError, Problem, Problems, StorageError, display_path
from tutorbench_pipeline.exchange.teachingbench.task import META_FILE, Task, read_task, task_files
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.questions import CASE_ID, QUESTION_FILE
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
    if not (CASE_ID.fullmatch(name) and name.isascii() and name[0].isalnum()):
        raise InputError.at(f'--suite: "{name}" cannot be a name. Use letters, digits and . _ - only.')
    tasks = _read_tasks(folder)
    files, target = _suite_files(tasks), workspace.suites_dir / name
    is_new = not target.exists()
    if is_new:
        _write_suite(workspace, name, files)
    elif not all((target / it).is_file() and read_text(target / it) == text for it, text in files.items()):
        raise InputError.at("this suite exists, with other content. Remove it, or change --suite.", target)
    return Imported(load_suite(workspace, name), is_new, [it for task in tasks for it in task.warnings])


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


def _suite_files(tasks: Sequence[Task]) -> dict[str, str]:
    files = {
        "suite.yaml": _as_yaml(_SETTINGS),
        "rubric.yaml": read_text(Path(__file__).with_name("rubric.yaml")),
        "prompts/default.txt": "",
    }
    for task in tasks:
        files[f"questions/{task.id}/{QUESTION_FILE}"] = _as_yaml(task.question)
        files |= {f"questions/{task.id}/materials/{name}": text for name, text in task.materials.items()}
    return files


def _write_suite(workspace: Workspace, name: str, files: dict[str, str]) -> None:
    """Loads it from a hidden draft first, so that a suite which appears is whole and sound."""
    target = workspace.suites_dir / name
    try:
        with tempfile.TemporaryDirectory(prefix=".import-", dir=workspace.data_sources) as scratch:
            draft = Workspace(Path(scratch))
            for relative, text in files.items():
                path = draft.suites_dir / name / relative
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", newline="\n")
            load_suite(draft, name)
            target.parent.mkdir(exist_ok=True)
            (draft.suites_dir / name).rename(target)
    except OSError as error:
        raise StorageError(f"Could not write {display_path(target)}: {error.strerror or error}.") from error


class _Dumper(yaml.SafeDumper):
    """Writes text of several lines as a block, for people to edit."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _as_yaml(content: dict[str, Any]) -> str:
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
