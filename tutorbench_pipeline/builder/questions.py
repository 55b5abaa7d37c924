"""One suite's questions, as they are on disk."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tutorbench_pipeline.builder.form import Form
from tutorbench_pipeline.config.load import suite_names
from tutorbench_pipeline.contrib.vex import parse_program
from tutorbench_pipeline.errors import InputError, display_path, unknown
from tutorbench_pipeline.files.text import decode, natural_order, tidy, visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.questions import QUESTION_FILE, QuestionFile, question_model
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.workspace import Workspace

Files = dict[str, bytes]
"""A question's files, by their path inside its folder."""


@dataclass(frozen=True)
class Saved:
    """A question's folder, read at one moment. Without files it stands for a blank question."""

    folder: Path
    files: Files = field(default_factory=dict)

    @property
    def version(self) -> str:
        return short_hash({name: hashlib.sha256(data).hexdigest() for name, data in self.files.items()})

    @cached_property
    def text(self) -> str:
        return decode(self.files.get(QUESTION_FILE, b""), self.folder / QUESTION_FILE)

    @cached_property
    def question(self) -> QuestionFile | None:
        if not self.files:
            return None
        return YamlFile.parse(self.text, self.folder / QUESTION_FILE).validate(question_model())

    @cached_property
    def form(self) -> Form:
        return Form.of(self.question) if self.question else Form()

    @cached_property
    def programs(self) -> list[tuple[str, str]]:
        """Each attempt's file name and XML."""
        on_disk = {tidy(name): name for name in self.files}
        programs = []
        for listed in self.question.code if self.question else []:
            if (name := on_disk.get(tidy(listed))) is None:
                raise InputError.at(unknown("file", listed, on_disk), self.folder / QUESTION_FILE)
            path = self.folder / name
            programs.append((name, parse_program(decode(self.files[name], path), path).xml))
        return programs


def writable_suites(workspace: Workspace) -> list[str]:
    """A suite that takes its cases from a data set or another suite has nothing to edit here."""
    return [name for name in suite_names(workspace) if not _is_dataset(workspace.suites_dir / name)]


class SuiteQuestions:
    def __init__(self, workspace: Workspace, name: str) -> None:
        # Names from the page are only ever matched against listings, so none can reach outside.
        if name not in suite_names(workspace) or _is_dataset(workspace.suites_dir / name):
            raise InputError.at(unknown("suite", name, writable_suites(workspace)))
        self.workspace = workspace
        self.name = name
        self.folder = workspace.suites_dir / name

    @cached_property
    def suite(self) -> Suite:
        """Without its cases, so that one broken question doesn't keep a teacher from the others."""
        return load_suite(self.workspace, self.name, with_cases=False)

    def folders(self) -> dict[str, Path]:
        entries = sorted(visible_entries(self.folder / "questions"), key=lambda it: natural_order(it.name))
        return {tidy(entry.name): entry for entry in entries if entry.is_dir()}

    def read(self, question_id: str) -> Saved | None:
        folder = self.folders().get(question_id)
        return Saved(folder, _read_files(folder)) if folder else None

    def opened(self, question_id: str) -> dict[str, Any]:
        saved = self.read(question_id)
        if saved is None:
            raise InputError.at(unknown("question", question_id, self.folders()))
        others = saved.question.model_fields_set - {*Form.model_fields, "code"} if saved.question else set()
        return {
            "id": question_id,
            "version": saved.version,
            "form": saved.form,
            "programs": [xml for _, xml in saved.programs],
            "other_fields": sorted(others - {"format_version"}),
        }

    def overview(self) -> dict[str, Any]:
        rows = [_summary(question_id, folder) for question_id, folder in self.folders().items()]
        criteria = self.suite.rubric.criteria
        types = [name for criterion in criteria for name in criterion.applies_to or ()]
        types += [row["type"] for row in rows if row["type"]]
        return {
            "name": self.name,
            "title": self.suite.title,
            "folder": display_path(self.folder),
            "questions": rows,
            "next_id": _next_id([row["id"] for row in rows]),
            "types": list(dict.fromkeys(types)),
            "assignments": {name: document.text for name, document in self.suite.assignments.items()},
            "criteria": [
                criterion.model_dump(include={"id", "description", "anchors", "applies_to"})
                | {"scored_by": criterion.scored_by}
                for criterion in criteria
            ],
        }


def _is_dataset(folder: Path) -> bool:
    try:
        settings = YamlFile.read(folder / "suite.yaml").data
    except InputError:
        return False
    return isinstance(settings, dict) and bool(settings.keys() & {"dataset", "questions_from"})


def _read_files(folder: Path) -> Files:
    paths = [*visible_entries(folder), *visible_entries(folder / "materials")]
    try:
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.is_file()}
    except OSError as error:
        raise InputError.at(f"cannot be read: {error.strerror}.", folder) from None


def _summary(question_id: str, folder: Path) -> dict[str, Any]:
    try:
        question = YamlFile.read(folder / QUESTION_FILE).validate(question_model())
    except InputError:
        return {"id": question_id, "type": None, "is_broken": True}
    return {
        "id": question_id,
        "type": question.type,
        "category": question.category,
        "student_message": question.student_message[:200],
        "n_programs": len(question.code),
        "exclude": question.exclude,
    }


def _next_id(ids: list[str]) -> str:
    """Carries on the suite's most common numbering."""
    numbered = [found for name in ids if (found := re.fullmatch(r"(.*?)([0-9]+)", name))]
    if not numbered:
        return "EX1"
    prefix = Counter(found[1] for found in numbered).most_common(1)[0][0]
    last = max((found[2] for found in numbered if found[1] == prefix), key=int)
    return f"{prefix}{int(last) + 1:0{len(last)}}"
