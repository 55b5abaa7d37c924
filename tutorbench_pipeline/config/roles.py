"""Tutors and judges, resolved from their entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, Literal

from tutorbench_pipeline.config.providers import EXTERNAL, OFFLINE_PROVIDERS
from tutorbench_pipeline.config.schema import JudgeEntry, ModelEntry, TutorEntry

RULES = "rules"
HYBRID_PREFIX = "hybrid-"
DEFAULT_PROMPT = "default"

JudgeKind = Literal["model", "pairwise", "external", "human", "hybrid", "rules"]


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
class Judge:
    """Whoever a score is filed under: a model, a person, a corrected judge or the rules alone."""

    name: str
    kind: JudgeKind
    model: ModelChoice | None = None
    suites: Sequence[str] | None = None
    max_asks: int = 3
    corrects: "Judge | None" = None


RULES_JUDGE = Judge(RULES, "rules")


def tutors_of(entry: TutorEntry) -> list[Tutor]:
    named = {f"{entry.name}@{prompt}": prompt for prompt in entry.prompts}
    return [
        Tutor(name, ModelChoice.of(entry), prompt, entry.mode, entry.suites)
        for name, prompt in (named or {entry.name: entry.prompt or DEFAULT_PROMPT}).items()
    ]


def judge_of(entry: JudgeEntry) -> Judge:
    model = ModelChoice.of(entry)
    if model.provider == EXTERNAL:
        return Judge(entry.name, "external", suites=entry.suites)
    return Judge(entry.name, "pairwise" if entry.pairwise else "model", model, entry.suites, entry.max_asks)


def takes_part(role: Tutor | Judge, suite: str) -> bool:
    return role.suites is None or any(fnmatchcase(suite, pattern) for pattern in role.suites)
