"""Criteria: what is scored, on what scale, and by whom."""

import unicodedata
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from tutorbench_pipeline.errors import unknown
from tutorbench_pipeline.files.model import (
    FileModel,
    FormatVersion,
    Keyword,
    Label,
    OneOrMany,
    RequiredText,
    Text,
)
from tutorbench_pipeline.hashing import short_hash


def _distinct_scores(anchors: Any) -> Any:
    if isinstance(anchors, dict):
        try:
            is_distinct = len({float(score) for score in anchors}) == len(anchors)
        except ValueError:
            return anchors
        if not is_distinct:
            raise ValueError("two anchors have the same score. Keep one")
    return anchors


def _scale(anchors: dict[int, str]) -> dict[int, str]:
    if len(anchors) < 2 or min(anchors) < 0:
        raise ValueError("give at least two scores from 0 up, such as {0: Absent., 1: Present.}")
    return dict(sorted(anchors.items()))


def _named(rule: Any) -> Any:
    return {"name": rule} if isinstance(rule, str) else rule


Anchors = Annotated[dict[int, RequiredText], BeforeValidator(_distinct_scores), AfterValidator(_scale)]


class RuleSpec(FileModel):
    """A rule's name and its options."""

    model_config = ConfigDict(extra="allow")

    name: Keyword

    @property
    def options(self) -> Mapping[str, Any]:
        return self.model_extra or {}


Rule = Annotated[RuleSpec, BeforeValidator(_named, json_schema_input_type=RuleSpec | str)]


class Criterion(FileModel):
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w.-]*$", max_length=120)]
    description: RequiredText
    anchors: Anchors | None = None
    """What each score means. Without anchors, a rule's score runs from 0 to 1."""
    add: Text = ""
    """Guidance for one question, shown after the description."""
    applies_to: Annotated[list[Keyword], OneOrMany] | None = None
    """Question types; all by default."""
    cap: Rule | None = None
    """A rule that limits the judge's points."""
    rule: Rule | None = None
    """A rule that replaces the judge."""
    versus_reference: Literal["reward", "pairwise"] | None = None
    """Scores a win over the reference reply, by the reward model or by a pairwise judge."""
    student_test: SkipJsonSchema[Literal["before", "after", "nudged", "readable"] | None] = None
    """Set on the criteria that a suite's `outcome` adds."""
    only_with_judge: bool = False
    """Leaves a judged criterion out where there is no judge, so that the other scores don't wait for one."""
    gate: bool = False
    """A gate passes or fails. It is reported apart and never averaged into a score."""
    gate_min_points: float | None = None
    """The fewest points that pass the gate; full points by default."""
    allow_not_applicable: bool = False
    """Lets a judge answer that the criterion doesn't apply to this response."""
    weight: float = Field(1, ge=0)
    """Its weight in the total. At 0 it is reported and not counted."""
    category: Keyword | None = None
    """Groups criteria for `total: categories`."""
    behavior: Literal["required", "desirable", "prohibited"] = "required"
    """For the pass mark: a desirable criterion doesn't count, and a prohibited one's lowest fails it."""

    @model_validator(mode="after")
    def _has_one_scorer(self) -> "Criterion":
        if sum(part is not None for part in (self.cap, self.rule, self.versus_reference)) > 1:
            raise ValueError(f'criterion "{self.id}" may have only one of cap, rule and versus_reference')
        if self.scored_by == "judge" and not self.anchors:
            raise ValueError(f'criterion "{self.id}" needs anchors, such as {{0: Absent., 1: Present.}}')
        return self

    @cached_property
    def scored_by(self) -> Literal["judge", "rule", "reward", "pairwise", "student"]:
        return "rule" if self.rule else "student" if self.student_test else self.versus_reference or "judge"

    @cached_property
    def max_points(self) -> int:
        return max(self.anchors) if self.anchors else 1

    @cached_property
    def min_points(self) -> int:
        return min(self.anchors) if self.anchors else 0

    def points_at(self, share: float) -> float:
        """The points that lie this far, from 0 to 1, up its scale."""
        return self.min_points + share * (self.max_points - self.min_points)

    @cached_property
    def text_hash(self) -> str:
        """Covers the words that a judge or a person reads. Stored ratings are bound to it."""
        anchors = sorted((self.anchors or {}).items())
        return short_hash([self.id, self.description, self.add, anchors, self.allow_not_applicable])

    @cached_property
    def record(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @cached_property
    def content_hash(self) -> str:
        return short_hash(self.record)

    def __hash__(self) -> int:
        return hash(self.content_hash)

    def applies(self, question_type: str) -> bool:
        return self.applies_to is None or question_type in self.applies_to


class CriterionOverride(FileModel):
    add: Text | None = None
    """Guidance for this question, added to the shared text."""
    description: RequiredText | None = None
    """Replaces the shared description."""
    anchors: Anchors | None = None
    """Replaces the shared anchors."""

    def apply(self, criterion: Criterion) -> Criterion:
        return Criterion.model_validate(criterion.record | self.model_dump(exclude_none=True))


class RubricFile(FileModel):
    format_version: FormatVersion = 1
    version: Label = "1"
    """A label that results carry. What reruns is decided by content."""
    criteria: list[Criterion] = Field(default_factory=list)

    def for_type(self, question_type: str) -> tuple[Criterion, ...]:
        return tuple(criterion for criterion in self.criteria if criterion.applies(question_type))

    @property
    def named_types(self) -> set[str]:
        return {name for criterion in self.criteria for name in criterion.applies_to or ()}

    def type_problem(self, question_type: str, has_criteria: bool) -> str | None:
        """A misspelt type would quietly lose its criteria, so one close to a known type is refused."""
        if question_type in self.named_types:
            return None
        plain = unicodedata.normalize("NFKC", question_type)
        message = unknown("type", plain, self.named_types, cutoff=0.8)
        message = message.replace(f'"{plain}"', f'"{question_type}"', 1)
        if message.endswith("?"):
            return f"{message} Or name it in a criterion's applies_to."
        if not has_criteria:
            return f'no criterion applies to type "{question_type}". Add one to the rubric.'
        return None
