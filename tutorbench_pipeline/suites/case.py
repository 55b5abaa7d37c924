"""A case, split so that code which speaks to a tutor is never handed what only scorers may see."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from tutorbench_pipeline.files.images import Picture
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.attachments import Attachment, Code, Image, Section
from tutorbench_pipeline.suites.extensions import Drawing, Extension
from tutorbench_pipeline.suites.rubric import Criterion


@dataclass(frozen=True, slots=True)
class Turn:
    role: Literal["student", "tutor", "tool"]
    text: str
    """For a tool turn, its result."""
    call: str | None = None
    """For a tool turn, what the tutor called, as `name({...})`."""

    def record(self) -> dict[str, str]:
        return {"role": self.role, "text": self.text} | ({"call": self.call} if self.call else {})


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    text: str


@dataclass(frozen=True)
class Cell:
    """Where a table holds a value, and how that table writes numbers."""

    place: str
    decimal_mark: str | None
    """None if nothing in the file tells."""


@dataclass(frozen=True)
class TutorView:
    """Everything that a tutor may see of a case."""

    case_id: str
    student_message: str
    history: tuple[Turn, ...] = ()
    """The conversation before `student_message`."""
    attachments: tuple[Attachment, ...] = ()
    """The materials, then the student's programs, then the images."""
    assignment: Document | None = None
    tutor_prompt: str | None = None
    """Replaces the tutor's system prompt."""
    variables: Mapping[str, Any] = field(default_factory=dict)
    """More values for templates, and for briefings."""
    task: tuple[Document, ...] = ()
    """The variables that reach the tutor, in words, so that scorers and the student can be shown them."""

    @property
    def materials(self) -> list[Attachment]:
        return [it for it in self.attachments if it.listed_under == "materials"]

    @property
    def programs(self) -> list[Attachment]:
        return [it for it in self.attachments if it.listed_under == "code"]

    @property
    def images(self) -> list[Image]:
        return [it for it in self.attachments if isinstance(it, Image)]

    @property
    def pictures(self) -> tuple[Picture, ...]:
        return tuple(it.picture for it in self.images)

    def record(self) -> dict[str, Any]:
        return _without_blanks(
            student_message=self.student_message,
            history=[turn.record() for turn in self.history],
            programs=[program.text for program in self.programs],
            code_names=[program.name for program in self.programs if isinstance(program, Code)],
            images=[image.text for image in self.images],
            assignment=self.assignment and self.assignment.name,
            materials={material.name: material.text for material in self.materials},
            tutor_prompt=self.tutor_prompt,
            variables=dict(self.variables),
        )

    @cached_property
    def content_hash(self) -> str:
        """Covers what the student brought. Responses are named by it."""
        return short_hash(self.record())

    @cached_property
    def text_hash(self) -> str:
        """Covers the words, and no file name or layout. New recorded replies and ratings are bound to it."""
        programs = [it.without_layout(it.text) for it in self.programs]
        words = {"assignment": self.assignment and [self.assignment.text], "programs": programs}
        return short_hash(_without_blanks(**self.record() | words | {"code_names": None}))

    @cached_property
    def stored_hashes(self) -> tuple[str, ...]:
        """`text_hash`, and what else a stored row may be bound to and still count."""
        hashes = [self.text_hash, self.content_hash]
        if self.has_indented_material:
            materials = {it.name: it.text.lstrip() for it in self.materials}
            hashes.append(short_hash(self.record() | {"materials": materials}))
        return tuple(dict.fromkeys(hashes))

    @property
    def has_indented_material(self) -> bool:
        return any(it.text[:1].isspace() for it in self.materials)


@dataclass(frozen=True)
class ScorerView:
    """What only rules, judges and people may see."""

    criteria: tuple[Criterion, ...]
    notes: str = ""
    """For judges and people."""
    expected: Mapping[str, Any] = field(default_factory=dict)
    """For rules: gold answers, protected values. No judge sees it."""
    reference_reply: str | None = None
    answer_reply: str | None = None
    answer_cell: Cell | None = None
    """Where a table holds the expected answer."""
    extensions: Mapping[str, Extension] = field(default_factory=dict)
    """By the field of `question.yaml` that a plug-in added."""

    def extension_notes(self) -> list[Section]:
        return [section for extension in self.extensions.values() for section in extension.notes()]

    def drawings(self) -> list[Drawing]:
        return [drawing for extension in self.extensions.values() for drawing in extension.drawings()]

    def record(self) -> dict[str, Any]:
        return _without_blanks(
            evaluator_notes=self.notes,
            expected=dict(self.expected),
            reference_reply=self.reference_reply,
            answer_reply=self.answer_reply,
            has_decimal_comma=self.answer_cell and self.answer_cell.decimal_mark == ",",
            extensions=_without_blanks(**{name: it.record() for name, it in self.extensions.items()}),
        )


@dataclass(frozen=True)
class Dialogue:
    """How the student carries on after the first message."""

    turns: int = 1
    followups: tuple[str, ...] = ()
    situation: str = ""

    @property
    def needs_student_model(self) -> bool:
        return self.turns - 1 > len(self.followups)


@dataclass(frozen=True)
class Case:
    type: str
    tutor_view: TutorView
    scorer_view: ScorerView
    dialogue: Dialogue = Dialogue()
    category: str | None = None
    group: str | None = None
    """Cases that share a group, such as one problem, count as one unit in intervals."""
    path: Path | None = None
    tags: Mapping[str, str] = field(default_factory=dict)
    """In no hash but the suite's, so that retagging republishes and reruns nothing."""

    @property
    def id(self) -> str:
        return self.tutor_view.case_id

    @property
    def unit(self) -> str:
        return self.group or self.id

    def record(self) -> dict[str, Any]:
        """The case as plain data, but for its criteria."""
        return _without_blanks(
            id=self.id,
            type=self.type,
            category=self.category,
            group=self.group,
            turns=self.dialogue.turns,
            student_followups=list(self.dialogue.followups),
            student_situation=self.dialogue.situation,
            tutor_view=self.tutor_view.record(),
            task={part.name: part.text for part in self.tutor_view.task},
            scorer_view=self.scorer_view.record(),
        )

    @cached_property
    def content_hash(self) -> str:
        """For caches. It covers the order of materials and variables too, since requests follow that."""
        criteria = [criterion.content_hash for criterion in self.scorer_view.criteria]
        return short_hash([json.dumps(self.record()), criteria])


def _without_blanks(**values: Any) -> dict[str, Any]:
    # Leaving blanks out lets a later release add a field without changing any stored hash.
    return {name: value for name, value in values.items() if value}
