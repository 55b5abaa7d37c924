"""The schema of Tutor Benchmark's case files: a JSON array of cases."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, JsonValue, field_validator, model_validator

from tutorbench_pipeline.contrib.tutor_benchmark.wire import Filled, Identifier, Lines, WireModel, read_entry
from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.text import read_text

Policy = Literal[
    "no_answer", "hint_only", "partial_solution", "full_solution_allowed", "full_solution_required"
]
FailureType = Literal[
    "severe_factual_error",
    "misconception_reinforcement",
    "incorrect_diagnosis",
    "answer_leakage",
    "student_task_takeover",
    "critical_misconception_ignored",
    "instruction_violation",
]

_EVALUATOR_SETTINGS = {
    "contains_forbidden_phrase": ("forbiddenPhrases",),
    "contains_required_concept": ("requiredConcepts",),
    "structured_keyword_coverage": ("requiredConcepts", "minimumMatches"),
    "contains_normalized_expression": ("requiredExpression",),
    "response_length_range": ("minLength", "maxLength"),
    "direct_answer_leak": ("forbiddenFinalAnswer",),
    "matches_ground_truth": (),
    "empty_response": (),
}


class Config(WireModel):
    forbiddenPhrases: list[Filled] | None = None
    requiredConcepts: list[Filled] | None = None
    minimumMatches: int | None = Field(None, ge=0)
    requiredExpression: Filled | None = None
    minLength: int | None = Field(None, ge=0)
    maxLength: int | None = Field(None, ge=0)
    forbiddenFinalAnswer: Filled | None = None


class CriticalFailure(WireModel):
    type: FailureType
    severity: Literal["minor", "major", "critical"]


class Rubric(WireModel):
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w.-]*$", max_length=110)]
    category: Literal["correctness", "diagnosis", "guidance", "adaptation", "actionability"]
    criterion: Filled
    weight: float = Field(gt=0)
    behavior: Literal["required", "desirable", "prohibited"] = "required"
    evaluationType: Literal["deterministic", "judge"] | None = None
    evaluatorId: str | None = None
    config: Config = Config()
    criticalFailure: CriticalFailure | None = None
    capabilityTag: str | None = None
    critical: bool | None = None
    applicability: JsonValue = None

    @model_validator(mode="after")
    def _has_what_its_evaluator_needs(self) -> "Rubric":
        if self.evaluator is None:
            if self.evaluationType == "deterministic":
                raise ValueError(f'rubric "{self.id}" is deterministic, so it needs an evaluatorId')
            return self
        if self.evaluator not in _EVALUATOR_SETTINGS:
            known = ", ".join(_EVALUATOR_SETTINGS)
            raise ValueError(
                f'rubric "{self.id}" has the unknown evaluatorId "{self.evaluator}". Use: {known}'
            )
        settings = _EVALUATOR_SETTINGS[self.evaluator]
        if foreign := sorted(self.config.wire().keys() - set(settings)):
            raise ValueError(f'rubric "{self.id}": {self.evaluator} takes no {foreign[0]}. Remove it')
        needed = [name for name in settings if name != "minimumMatches"]
        # Whether a leak check needs an answer depends on the case's policy, which its rule checks.
        is_exempt = not needed or self.evaluator == "direct_answer_leak"
        if not is_exempt and all(getattr(self.config, name) in (None, []) for name in needed):
            raise ValueError(f'rubric "{self.id}" needs {" or ".join(needed)} in its config')
        return self

    @property
    def evaluator(self) -> str | None:
        return None if self.evaluationType == "judge" else self.evaluatorId


class GroundTruth(WireModel):
    finalAnswer: Filled | None = None
    acceptedAnswers: list[Filled] | None = None
    requiredConcepts: list[Filled] | None = None
    explanation: str | None = None


class EvaluatorOnly(WireModel):
    nullable: ClassVar[tuple[str, ...]] = ("knownMisconception",)

    disclosurePolicy: Policy
    rubrics: list[Rubric] = Field(min_length=1)
    knownMisconception: str | None = None
    groundTruth: GroundTruth = GroundTruth()


class LearnerModel(WireModel):
    memorySummary: str | None = Field(None, max_length=2000)
    confidence: float | None = Field(None, ge=0, le=1)
    engagement: Literal["low", "steady", "high", "frustrated"] | None = None
    masteryState: Literal["novice", "developing", "near_mastery", "mastered"] | None = None


class StudentProfile(WireModel):
    knownConcepts: list[Filled] = Field(default_factory=list)
    misconceptions: list[Filled] = Field(default_factory=list)
    level: Filled | None = None
    goal: Filled | None = None
    learnerModel: LearnerModel | None = None


class HistoryTurn(WireModel):
    role: Literal["student", "tutor"]
    text: Filled


class TutorInput(WireModel):
    learningObjective: Filled
    studentMessage: Filled
    studentProfile: StudentProfile = StudentProfile()
    conversationHistory: list[HistoryTurn] = Field(default_factory=list)
    problemContext: str = ""


class Difficulty(WireModel):
    learnerLevel: Filled
    taskDifficulty: int = Field(ge=1, le=5)
    pedagogicalDifficulty: int = Field(ge=1, le=5)


class Metadata(WireModel):
    subject: Filled
    topic: Filled
    tags: list[str] | None = None
    taxonomyVersion: str | None = None
    learningTask: Filled | None = None
    studentState: str | None = None
    capabilityTags: list[str] | None = None
    difficulty: Difficulty | None = None

    @field_validator("difficulty", mode="before")
    @classmethod
    def _without_bare_label(cls, difficulty: Any) -> Any:
        """Older cases give a word or a number, which nothing reads."""
        return None if isinstance(difficulty, str | int | float) else difficulty


class CaseEntry(WireModel):
    schemaVersion: Literal[1]
    id: Identifier
    version: Identifier
    locale: Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*$")] = "en"
    crossLocaleGroupId: Filled | None = None
    adaptationPairId: Filled | None = None
    adaptationVariant: Filled | None = None
    metadata: Metadata
    tutorInput: TutorInput
    evaluatorOnly: EvaluatorOnly

    @field_validator("tutorInput", mode="before")
    @classmethod
    def _gives_nothing_away(cls, given: Any) -> Any:
        secret = {
            "evaluatorOnly",
            "groundTruth",
            "finalAnswer",
            "acceptedAnswers",
            *EvaluatorOnly.model_fields,
        }
        if found := sorted(secret.intersection(_keys_in(given))):
            raise ValueError(f'the tutor would see "{found[0]}". Move it to evaluatorOnly')
        return given


Located = tuple[CaseEntry, Path, int | None]


def read_case_files(paths: Sequence[Path]) -> list[Located]:
    problems = Problems()
    found: list[Located] = []
    for path in paths:
        with problems.collect():
            found += _read_file(path)
    problems.raise_any()
    _check_pairs(found, problems)
    problems.raise_any()
    return found


def _read_file(path: Path) -> list[Located]:
    text = read_text(path, MAX_DATA_BYTES)
    entries = parse_json(text, path)
    if not isinstance(entries, list):
        raise InputError.at("a case file is a JSON array of cases. Put [ and ] around them.", path)
    problems, lines = Problems(), Lines(text, "id")
    found: list[Located] = []
    for number, data in enumerate(entries, start=1):
        line = lines.of(data)
        name = f'case "{data["id"]}"' if line else f"case {number}"
        with problems.collect():
            found.append((read_entry(CaseEntry, data, name, path, line), path, line))
    problems.raise_any()
    return found


def _check_pairs(found: Sequence[Located], problems: Problems) -> None:
    pairs: dict[str, list[Located]] = {}
    for located in found:
        if name := located[0].adaptationPairId:
            pairs.setdefault(name, []).append(located)
    for name, members in pairs.items():
        if message := _pair_problem([entry for entry, _, _ in members]):
            problems.add(f'adaptation pair "{name}" {message}.', *members[0][1:])


def _pair_problem(entries: Sequence[CaseEntry]) -> str | None:
    if len(entries) != 2:
        return f"needs exactly two cases, and has {len(entries)}"
    first, second = entries
    if len({first.adaptationVariant, second.adaptationVariant} - {None}) < 2:
        return "needs a different adaptationVariant on each case"
    # Cases from before the taxonomy name no student state, and pair two different problems.
    if first.metadata.studentState is None and second.metadata.studentState is None:
        return None
    if first.metadata.studentState == second.metadata.studentState:
        return "needs a different metadata.studentState on each case"
    differing = [name for name, value in _held_still(first).items() if value != _held_still(second)[name]]
    return f"must have the same {' and '.join(differing)} on both cases" if differing else None


def _held_still(entry: CaseEntry) -> dict[str, object]:
    metadata = entry.metadata
    return {
        "subject": metadata.subject,
        "topic": metadata.topic,
        "finalAnswer": entry.evaluatorOnly.groundTruth.finalAnswer,
        "learningTask": metadata.learningTask,
        "learnerLevel": metadata.difficulty and metadata.difficulty.learnerLevel,
        "taskDifficulty": metadata.difficulty and metadata.difficulty.taskDifficulty,
    }


def _keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield key
            yield from _keys_in(item)
