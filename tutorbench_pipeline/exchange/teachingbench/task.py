"""One task folder: `meta.yaml`, with `seed_question.md` and `materials/*.md` beside it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field

from tutorbench_pipeline.errors import InputError, Problem
from tutorbench_pipeline.exchange.teachingbench.criteria import TaskCriterion
from tutorbench_pipeline.files.model import FileModel, RequiredText, Text
from tutorbench_pipeline.files.text import read_text, tidy, visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.questions import CASE_ID

META_FILE = "meta.yaml"
_SEED_FILE = "seed_question.md"


class MetaFile(FileModel):
    model_config = ConfigDict(extra="allow")

    task_id: Text = ""
    subject: Text = ""
    topic: Text = ""
    difficulty: Text = ""
    turns: int = Field(4, ge=1, le=32)
    seed_question: Text = ""
    tutor_system_prompt: Text | None = None
    student_system_prompt: Text = ""
    fixed_student_followups: list[RequiredText] = Field(default_factory=list)
    fixed_student_messages: list[RequiredText] = Field(default_factory=list)
    rubric: list[TaskCriterion] = Field(default_factory=list)


@dataclass(frozen=True)
class Task:
    id: str
    path: Path
    question: dict[str, Any]
    materials: dict[str, str]
    warnings: list[Problem]


def task_files(folder: Path) -> list[Path]:
    if (folder / META_FILE).is_file():
        return [folder / META_FILE]
    below = (entry for entry in visible_entries(folder) if entry.is_dir() and not entry.is_symlink())
    return [path for entry in below for path in task_files(entry)]


def read_task(path: Path, root: Path) -> Task:
    source = YamlFile.parse(_read_within(path, root), path)
    meta = source.validate(MetaFile)
    _check_criteria(meta, source)
    first, *followups = _student_messages(meta, source, root)
    materials = {
        tidy(entry.name): _read_within(entry, root)
        for entry in visible_entries(path.parent / "materials")
        if entry.suffix.lower() == ".md"
    }
    about = {"Topic": meta.topic, "Difficulty": meta.difficulty}
    question = {
        "type": "custom" if meta.rubric else "standard",
        "category": meta.subject or None,
        "student_message": first,
        "materials": list(materials) or None,
        "tutor_prompt": meta.tutor_system_prompt or None,
        "turns": meta.turns,
        "student_followups": followups[: meta.turns - 1] or None,
        "student_situation": meta.student_system_prompt or None,
        "evaluator_notes": "\n".join(f"{name}: {value}" for name, value in about.items() if value) or None,
        "criteria": [criterion.record() for criterion in meta.rubric] or None,
    }
    warnings = [source.problem(f'left out the field "{name}".', (name,)) for name in meta.model_extra or ()]
    if len(followups) >= meta.turns:
        message = f"left out the pinned messages that come after the last of its {meta.turns} tutor turns."
        warnings.append(source.problem(message, ("turns",)))
    given = {name: value for name, value in question.items() if value is not None}
    return Task(_case_id(meta, source, root), path, given, materials, warnings)


def _case_id(meta: MetaFile, source: YamlFile, root: Path) -> str:
    folder = source.path.parent
    name = meta.task_id or "/".join(folder.relative_to(root).parts) or folder.resolve().name
    case_id = re.sub(r"[^\w.-]+", "_", name)
    if not CASE_ID.fullmatch(case_id):
        message = "give a task_id that starts with a letter or digit, of at most 120 characters."
        raise InputError(source.problem(message, ("task_id",)))
    return case_id


def _student_messages(meta: MetaFile, source: YamlFile, root: Path) -> list[str]:
    if meta.fixed_student_followups and meta.fixed_student_messages:
        message = "give fixed_student_followups or fixed_student_messages, not both."
        raise InputError(source.problem(message, ("fixed_student_messages",)))
    seed, seed_file = meta.seed_question, source.path.with_name(_SEED_FILE)
    if not seed and seed_file.exists():
        seed = tidy(_read_within(seed_file, root))
    if meta.fixed_student_messages and seed in ("", meta.fixed_student_messages[0]):
        return meta.fixed_student_messages
    if not seed:
        raise InputError.at(
            f"the task has no first message. Add seed_question, or {_SEED_FILE}.", source.path
        )
    return [seed, *meta.fixed_student_followups, *meta.fixed_student_messages]


def _check_criteria(meta: MetaFile, source: YamlFile) -> None:
    names = [criterion.name for criterion in meta.rubric]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise InputError(source.problem(f'duplicate criterion "{name}". Rename one.', ("rubric", index)))


def _read_within(path: Path, root: Path) -> str:
    # What is imported gets sent to models, so a downloaded task must not pull in the user's other files.
    if not path.resolve().is_relative_to(root.resolve()):
        raise InputError.at("this links to a file outside the folder. Put a copy in its place.", path)
    return read_text(path)
