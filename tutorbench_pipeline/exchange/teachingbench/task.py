"""One task folder: `meta.yaml`, with `seed_question.md` and `materials/*.md` beside it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field, model_validator

from tutorbench_pipeline.errors import InputError, Problem
from tutorbench_pipeline.exchange.teachingbench.criteria import TaskCriterion
from tutorbench_pipeline.files import images
from tutorbench_pipeline.files.model import FileModel, RequiredText, Text
from tutorbench_pipeline.files.text import read_text, tidy, visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.questions import CASE_ID

META_FILE = "meta.yaml"
_SEED_FILE = "seed_question.md"
_DOCUMENTS = (".pdf", ".docx", ".pptx")


class ListedMaterial(FileModel):
    path: RequiredText
    description: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, given: object) -> object:
        return {"path": given} if isinstance(given, str) else given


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
    materials: list[ListedMaterial] = Field(default_factory=list)
    rubric: list[TaskCriterion] = Field(default_factory=list)


@dataclass(frozen=True)
class Task:
    id: str
    path: Path
    question: dict[str, Any]
    materials: dict[str, str | Path]
    """By name, a text or an image's file."""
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
    materials: dict[str, str | Path] = {
        tidy(entry.name): _read_within(entry, root)
        for entry in visible_entries(path.parent / "materials")
        if entry.suffix.lower() == ".md"
    }
    about = {"Topic": meta.topic, "Difficulty": meta.difficulty}
    for index, listed in enumerate(meta.materials):
        file = _listed_file(listed.path, source, index, root)
        content = _within(file, root) if file.suffix.lower() in images.SUFFIXES else _read_within(file, root)
        if materials.setdefault(tidy(file.name), content) != content:
            raise InputError(
                source.problem(f'two materials are called "{file.name}". Rename one.', ("materials", index))
            )
        about[f"About {file.name}"] = listed.description
    question = {
        "type": "custom" if meta.rubric else "standard",
        "category": meta.subject or None,
        "student_message": first,
        "materials": [name for name, it in materials.items() if isinstance(it, str)] or None,
        "images": [name for name, it in materials.items() if isinstance(it, Path)] or None,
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


def _listed_file(name: str, source: YamlFile, index: int, root: Path) -> Path:
    """Tasks share materials in a folder above them. A document's text may stand beside it, under its name."""
    folder = source.path.parent
    above = [it for it in [folder, *folder.parents] if it.is_relative_to(root)]
    written = Path(name)
    is_document = written.suffix.lower() in _DOCUMENTS
    names = [written.with_suffix(it) for it in (".md", ".txt")] if is_document else [written]
    if found := next((at / it for at in above for it in names if (at / it).is_file()), None):
        return found
    message = (
        f"the task needs {name}, and tutors cannot be sent such a file. Save its text as {names[0]}, "
        "or list its pages as PNG images."
        if is_document
        else f"the task needs {name}, which is not there. Import the folder that holds both."
    )
    raise InputError(source.problem(message, ("materials", index)))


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
    if len({criterion.weight is None for criterion in meta.rubric}) > 1:
        raise InputError(source.problem("give every criterion a weight, or none.", ("rubric",)))
    names = [criterion.name for criterion in meta.rubric]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise InputError(source.problem(f'duplicate criterion "{name}". Rename one.', ("rubric", index)))


def _read_within(path: Path, root: Path) -> str:
    return read_text(_within(path, root))


def _within(path: Path, root: Path) -> Path:
    # What is imported gets sent to models, so a downloaded task must not pull in the user's other files.
    if not path.resolve().is_relative_to(root.resolve()):
        raise InputError.at("this links to a file outside the folder. Put a copy in its place.", path)
    return path
