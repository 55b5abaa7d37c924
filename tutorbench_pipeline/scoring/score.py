"""One criterion's result for one response."""

from dataclasses import dataclass
from typing import Literal

from tutorbench_pipeline.suites.rubric import Criterion

ScoreStatus = Literal["scored", "not_applicable", "no_reply", "judge_failed", "pending"]
Source = Literal[
    "judge", "cap", "rule", "reward", "pairwise", "panel", "student", "external", "human", "correction"
]


@dataclass(slots=True)
class Score:
    criterion: Criterion
    status: ScoreStatus
    points: float | None = None
    source: Source | None = None
    explanation: str = ""
    evidence: str = ""
    is_evidence_found: bool | None = None
    judge_points: float | None = None
    """What the judge gave, where a cap or a correction changed it."""
    expected_label: str | None = None
    predicted_label: str | None = None
    is_unparsed: bool = False
    is_blind: bool | None = None
    """For a person's score, whether they gave it without seeing the tutor's name or a judge's score."""
    lapsed: str | None = None
    """Why an earlier rating or correction no longer counts."""

    @property
    def share(self) -> float:
        return share_of(self.points or 0, self.criterion.min_points, self.criterion.max_points)


def share_of(points: float, lowest: float, highest: float) -> float:
    """From 0 at the lowest anchor to 1 at the highest. A rule's 0 may lie below the scale."""
    return max(points - lowest, 0) / (highest - lowest)
