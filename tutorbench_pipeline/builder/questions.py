"""One suite's questions, as they are on disk."""

from functools import cached_property
from pathlib import Path
from typing import Any

from tutorbench_pipeline.builder.form import Draft, Form
from tutorbench_pipeline.builder.memory import Memory
from tutorbench_pipeline.builder.saved import Saved
from tutorbench_pipeline.config.load import suite_names
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.text import natural_order, tidy, visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.workspace import Workspace


def writable_suites(workspace: Workspace) -> list[str]:
    """A suite that takes its cases from a data set or another suite has nothing to edit here."""
    return [name for name in suite_names(workspace) if not _is_dataset(workspace.suites_dir / name)]


class SuiteQuestions:
    def __init__(self, workspace: Workspace, name: str, memory: Memory) -> None:
        # Names from the page are only ever matched against listings, so none can reach outside.
        if name not in suite_names(workspace) or _is_dataset(workspace.suites_dir / name):
            raise InputError.at(unknown("suite", name, writable_suites(workspace)))
        self.workspace = workspace
        self.name = name
        self.memory = memory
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
        return Saved.read(folder) if folder else None

    def opened(self, question_id: str) -> dict[str, Any]:
        saved = self.read(question_id)
        if saved is None:
            raise InputError.at(unknown("question", question_id, self.folders()))
        opened = {
            "id": question_id,
            "version": saved.version,
            "form": saved.form,
            "programs": [xml for _, xml in saved.programs],
            "other_fields": _other_fields(saved),
        }
        self.memory.keep_question(saved)
        return opened

    def on_disk(self, question_id: str | None) -> Saved:
        return (self.read(question_id) if question_id else None) or Saved(self.folder)

    def starting_point(self, draft: Draft) -> Saved:
        """The question that the draft was made from, as it was then if that can still be found."""
        version = draft.version or draft.copy_version
        named = self.on_disk(draft.id if draft.version else draft.copy_of)
        if version is None or named.version == version:
            return named
        renamed = (it for it in map(Saved.read, self.folders().values()) if it.version == version)
        return self.memory.questions.get(version) or next(renamed, named)


def _other_fields(saved: Saved) -> list[str]:
    """What the file sets and the form doesn't show."""
    if saved.question is None:
        return []
    others = saved.question.model_fields_set - {*Form.model_fields, "code", "format_version"}
    shown = {entry.name for entry in saved.form.variables}
    others |= {f"variables.{name}" for name in saved.question.variables if name not in shown}
    if saved.form.proof and (settings := getattr(saved.question, "proof", None)):
        others |= {f"proof.{name}" for name in settings.model_fields_set - dict(saved.form.proof).keys()}
    return sorted(others)


def _is_dataset(folder: Path) -> bool:
    try:
        settings = YamlFile.read(folder / "suite.yaml").data
    except InputError:
        return False
    return isinstance(settings, dict) and bool(settings.keys() & {"dataset", "questions_from"})
