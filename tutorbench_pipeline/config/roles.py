"""Tutors and judges, resolved from their entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any, Literal

from tutorbench_pipeline.config.providers import EXTERNAL, OFFLINE_PROVIDERS
from tutorbench_pipeline.config.schema import JudgeEntry, ModelEntry, TutorEntry

RULES = "rules"
HYBRID_PREFIX = "hybrid-"
DEFAULT_PROMPT = "default"

JudgeKind = Literal["model", "pairwise", "external", "panel", "human", "hybrid", "rules"]
RUBRIC_JUDGES = ("model", "external", "panel")
"""The kinds that apply the rubric in place of a person, and so can be measured against one."""


@dataclass(frozen=True)
class ModelChoice:
    provider: str
    id: str
    params: Mapping[str, Any] = field(default_factory=dict)
    revision: str | None = None

    @classmethod
    def of(cls, entry: ModelEntry) -> "ModelChoice":
        provider, _, model_id = entry.model.partition("/")
        return cls(provider, model_id, entry.params, entry.revision)

    @property
    def makes_calls(self) -> bool:
        return self.provider not in OFFLINE_PROVIDERS

    def __str__(self) -> str:
        return f"{self.provider}/{self.id}" if self.id else self.provider


@dataclass(frozen=True)
class Tutor:
    name: str
    model: ModelChoice
    prompt: str = DEFAULT_PROMPT
    mode: Literal["chat", "completion"] | None = None
    suites: Sequence[str] | None = None

    @property
    def kind(self) -> str:
        """`model`, `control`, `floor` or `recorded`."""
        return "model" if self.model.makes_calls else self.model.provider


@dataclass(frozen=True)
class Example:
    """A graded reply, as a judge is shown it."""

    case_id: str
    unit: str
    text: str


@dataclass(frozen=True)
class Tuning:
    """What one judge is told beyond the rubric. `study/tuning.py` fills in the preset and the examples."""

    prompt: str | None = None
    guidance: Mapping[str, str] = field(default_factory=dict)
    preset: str | None = None
    rater: str | None = None
    n_examples: int = 0
    examples: tuple[Example, ...] = ()

    def record(self) -> dict[str, Any]:
        examples = self.rater and {"rater": self.rater, "n": len(self.examples[: self.n_examples])}
        fields = {
            "preset": self.preset,
            "prompt": self.prompt,
            "guidance": self.guidance,
            "examples": examples,
        }
        return {name: value for name, value in fields.items() if value}

    def examples_for(self, unit: str) -> tuple[str, ...]:
        return tuple(it.text for it in self.examples if it.unit != unit)[: self.n_examples]


@dataclass(frozen=True)
class Judge:
    """Whoever a score is filed under: a model, a person, a corrected judge or the rules alone."""

    name: str
    kind: JudgeKind
    model: ModelChoice | None = None
    suites: Sequence[str] | None = None
    max_asks: int = 3
    corrects: "Judge | None" = None
    tuning: Tuning | None = None
    """None for one that `models.yaml` doesn't describe."""
    members: tuple["Judge", ...] = ()
    """For a panel. In `Config.judges` they hold nothing but their names."""

    def with_parts_from(self, judges: Mapping[str, "Judge"]) -> "Judge":
        """With the judges that it builds on replaced by those of the same name."""
        corrects = self.corrects and judges[self.corrects.name].with_parts_from(judges)
        return replace(self, corrects=corrects, members=tuple(judges[it.name] for it in self.members))


RULES_JUDGE = Judge(RULES, "rules")


def tutors_of(entry: TutorEntry) -> list[Tutor]:
    named = {f"{entry.name}@{prompt}": prompt for prompt in entry.prompts}
    return [
        Tutor(name, ModelChoice.of(entry), prompt, entry.mode, entry.suites)
        for name, prompt in (named or {entry.name: entry.prompt or DEFAULT_PROMPT}).items()
    ]


def judge_of(entry: JudgeEntry) -> Judge:
    if entry.panel:
        members = tuple(Judge(name, "model") for name in entry.panel)
        return Judge(entry.name, "panel", suites=entry.suites, members=members)
    model = ModelChoice.of(entry)
    guidance = {name: text.strip() for name, text in entry.guidance.items()}
    tuning = Tuning(entry.prompt, guidance, entry.preset)
    if entry.examples:
        tuning = replace(tuning, rater=entry.examples.rater, n_examples=entry.examples.n)
    if model.provider == EXTERNAL:
        return Judge(entry.name, "external", suites=entry.suites, tuning=tuning)
    kind: JudgeKind = "pairwise" if entry.pairwise else "model"
    return Judge(entry.name, kind, model, entry.suites, entry.max_asks, tuning=tuning)


def takes_part(role: Tutor | Judge, suite: str) -> bool:
    return role.suites is None or any(fnmatchcase(suite, pattern) for pattern in role.suites)
