"""A question's folder as it was at one moment, and the form that shows it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from tutorbench_pipeline.builder.form import Form, ProofForm
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.text import decode, tidy, visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.attachments import Attachment, read_attachment
from tutorbench_pipeline.suites.questions import QUESTION_FILE, QuestionFile, question_model

Files = dict[str, bytes]
"""A question's files, by their path inside its folder."""

BLOCKS = "blocks"
"""The kind of attachment that the block editor shows."""

_AS_THEY_ARE = {
    *("type", "category", "assignment", "student_message", "evaluator_notes", "reference_reply"),
    *("answer_reply", "rubric", "exclude", "history", "tutor_prompt", "student_followups"),
    *("student_situation", "group"),
}


@dataclass(frozen=True)
class Saved:
    """Without files it stands for a blank question."""

    folder: Path
    files: Files = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Self:
        paths = filter(Path.is_file, [*visible_entries(folder), *visible_entries(folder / "materials")])
        try:
            return cls(folder, {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})
        except OSError as error:
            raise InputError.at(f"cannot be read: {error.strerror}.", folder) from None

    @cached_property
    def version(self) -> str:
        return short_hash({name: content_hash(data) for name, data in self.files.items()})

    @cached_property
    def text(self) -> str:
        return decode(self.files.get(QUESTION_FILE, b""), self.folder / QUESTION_FILE)

    @cached_property
    def question(self) -> QuestionFile | None:
        if not self.files:
            return None
        return YamlFile.parse(self.text, self.folder / QUESTION_FILE).validate(question_model())

    @cached_property
    def proof(self) -> dict[str, Any]:
        """Its settings, of which the form shows some. Empty if it has none."""
        settings = getattr(self.question, "proof", None)
        return settings.model_dump() if settings else {}

    def path_of(self, *names: str) -> str | None:
        """The first of these that the folder has, spelt as it is on disk."""
        on_disk = {tidy(name): name for name in self.files}
        return next((on_disk[tidy(name)] for name in names if tidy(name) in on_disk), None)

    @cached_property
    def code(self) -> list[tuple[str, Attachment]]:
        """Each file under `code`, with its name on disk."""
        return [self._read_code(name) for name in self.question.code] if self.question else []

    @cached_property
    def programs(self) -> list[tuple[str, str]]:
        """Each attempt's file name and XML."""
        return [(name, it.text) for name, it in self.code if it.kind == BLOCKS]

    @cached_property
    def fixes(self) -> list[tuple[str, str]]:
        """The first, which is the one that the form shows."""
        return [(name, it.text) for name, it in map(self._read_code, self.proof.get("fix", [])[:1])]

    @cached_property
    def images(self) -> dict[str, bytes]:
        """By the name that lists each. One that can't be found is empty."""
        shared = {tidy(it.name): it for it in visible_entries(self.folder.parent.parent / "materials")}
        found = {}
        for name in map(tidy, self.question.images if self.question else []):
            own = self.path_of(name, f"materials/{name}")
            is_shared = name in shared and shared[name].is_file()
            found[name] = self.files[own] if own else shared[name].read_bytes() if is_shared else b""
        return found

    @cached_property
    def form(self) -> Form:
        if (question := self.question) is None:
            return Form()
        shown = question.model_dump(include=_AS_THEY_ARE, exclude_none=True) | {
            "criteria": [
                {"id": it.id, "description": it.description, "anchors": it.anchors or {}, "position": index}
                for index, it in enumerate(question.criteria)
            ],
            "materials": [{"name": name, "text": self._material(name)} for name in question.materials],
            "code_files": [{"name": it.name, "text": it.text} for _, it in self.code if it.kind != BLOCKS],
            "images": [{"name": name, "hash": content_hash(data)} for name, data in self.images.items()],
            "variables": _entries({name: _one_value(value) for name, value in question.variables.items()}),
            "turns": str(question.turns or ""),
            "expected": _entries(question.expected),
            "tags": _entries(question.tags),
            "proof": self._proof_form() if self.proof else None,
        }
        return Form.model_validate(shown)

    def _proof_form(self) -> ProofForm:
        shown = {name: self.proof[name] for name in ("playground", "goal", "symptom", "shows")}
        seconds = f"{self.proof['seconds']:g}" if self.proof["seconds"] else ""
        return ProofForm(**shown, seconds=seconds, fix=self.fixes[0][1] if self.fixes else "")

    def _material(self, name: str) -> str | None:
        own = self.path_of(f"materials/{name}")
        return decode(self.files[own], self.folder / own).rstrip("\n") if own else None

    def _read_code(self, listed: str) -> tuple[str, Attachment]:
        if (name := self.path_of(listed)) is None:
            raise InputError.at(unknown("file", listed, self.files), self.folder / QUESTION_FILE)
        return name, read_attachment("code", self.folder / name, name)


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _one_value(value: Any) -> str | None:
    if isinstance(value, bool | int | float):
        return json.dumps(value)
    return value if isinstance(value, str) else None


def _entries(mapping: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, "value": value} for name, value in mapping.items() if value]
