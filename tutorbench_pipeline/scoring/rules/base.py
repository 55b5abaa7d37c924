"""What a rule is. One that is added to `plugins.rules` can be named in a rubric."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from tutorbench_pipeline.files.model import FileModel
from tutorbench_pipeline.suites.case import Case, Turn
from tutorbench_pipeline.suites.rubric import Criterion


@dataclass(frozen=True, slots=True)
class Subject:
    case: Case
    criterion: Criterion
    turns: Sequence[Turn]
    """Everything after the student's first message."""

    @property
    def replies(self) -> list[str]:
        return [turn.text for turn in self.turns if turn.role == "tutor"]

    @property
    def text(self) -> str:
        """The last tutor turn."""
        return self.replies[-1]


@dataclass(frozen=True, slots=True)
class Finding:
    points: float | None
    """From 0 to the criterion's maximum; as a cap, the most that a judge may give. None: not applicable."""
    explanation: str
    expected_label: str | None = None
    predicted_label: str | None = None
    is_unparsed: bool = False
    evidence: str = ""
    """The reply's own words that decided it."""


class RuleError(Exception):
    """A rule could not score a reply, by no fault of the tutor's. The score is absent."""


class Rule(FileModel):
    """Its fields are its options in `rubric.yaml`."""

    reads_tool_calls: ClassVar[bool] = False
    """Whether it can score a transcript in which the tutor only called tools."""

    def apply(self, subject: Subject) -> Finding:
        raise NotImplementedError

    def case_problem(self, case: Case) -> str | None:
        """What this case lacks for the rule to work, found before any call."""
        return None

    def why_idle(self, case: Case, given: Sequence[str]) -> str | None:
        """Why hardly any reply could fail this case, if so. `given` is every text that a tutor may get."""
        return None
