"""One response's scores under one judge."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from tutorbench_pipeline.calls.call import Outcome, total_cost
from tutorbench_pipeline.scoring import totals
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.response import Response

EvaluationStatus = Literal["scored", "absent", "judge_failed", "pending"]


@dataclass(slots=True)
class Usage:
    """What the calls behind an evaluation took, with verdicts that could not be used."""

    n_replies: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Usage":
        replies = [reply for outcome in outcomes for reply in outcome.replies]
        return cls(
            len(replies),
            sum(reply.input_tokens or 0 for reply in replies),
            sum(reply.output_tokens or 0 for reply in replies),
            total_cost([0.0, *(outcome.cost_usd for outcome in outcomes)]),
        )


@dataclass(frozen=True)
class Evaluation:
    suite: Suite
    response: Response
    judge: str
    scores: Sequence[Score]
    """Empty while the tutor has not been asked."""
    usage: Usage = field(default_factory=Usage)
    is_final: bool = True
    """False while a later call could change it."""

    @cached_property
    def status(self) -> EvaluationStatus:
        if self.response.status != "ok":
            return "absent" if self.response.status else "pending"
        statuses = {score.status for score in self.scores}
        return (
            "judge_failed" if "judge_failed" in statuses else "pending" if "pending" in statuses else "scored"
        )

    @cached_property
    def total(self) -> float | None:
        """From 0 to 1, and only when every applicable criterion is scored."""
        return totals.total(self.scores, self.suite.settings.total) if self.status == "scored" else None

    @cached_property
    def gate(self) -> totals.Gate | None:
        return totals.gate(self.scores)

    @cached_property
    def is_passed(self) -> bool | None:
        return totals.is_passed(self.scores, self.suite.settings) if self.status == "scored" else None

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(json.dumps(self._record(*self.suite.stored_as)).encode()).hexdigest()[:24]

    def history_json(self) -> str:
        """What the ledger keeps of it, for `score_history`. The field names are a stored format."""
        record = self._record(self.suite.rubric.version, self.suite.rubric_hash)
        for stored, score in zip(record["scores"], self.scores, strict=True):
            stored["min_points"] = score.criterion.min_points
        return json.dumps(record)

    def _record(self, label: str, rubric_hash: str) -> dict[str, Any]:
        """Stored ids hash this, so no field can be added or moved."""
        response = self.response
        return {
            "suite": self.suite.name,
            "tutor": response.tutor,
            "trial": response.trial,
            "case_id": response.case.id,
            "judge": self.judge,
            "rubric_version": label,
            "rubric_hash": rubric_hash,
            "reply_hash": response.reply_hash,
            "percent": None if (total := self.total) is None else 100 * total,
            "scores": [
                {
                    "criterion": score.criterion.id,
                    "criterion_hash": score.criterion.text_hash,
                    "status": score.status,
                    "points": score.points,
                    "max_points": score.criterion.max_points,
                    "source": score.source,
                    "explanation": score.explanation,
                }
                for score in self.scores
            ],
        }
