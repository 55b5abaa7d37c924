"""Scores by a rule, and the cap that a rule can put on a judge's score."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from tutorbench_pipeline.calls.call import Steps
from tutorbench_pipeline.config.code import Code
from tutorbench_pipeline.scoring.rules import RuleError, Subject, rule_of
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.scorers.base import Scorer
from tutorbench_pipeline.scoring.totals import is_failed_gate
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response


class RuleScorer(Scorer):
    makes_calls: ClassVar[bool] = False

    def score(self, response: Response, criteria: Sequence[Criterion]) -> Steps[list[Score]]:
        yield from ()
        return [rule_score(criterion, response, self.factory.config.code) for criterion in criteria]


def capped(score: Score, response: Response, code: Code) -> Score:
    """A cap limits a model's score, and never a person's."""
    if not score.criterion.cap or score.source not in ("judge", "external", "panel"):
        return score
    cap = rule_score(score.criterion, response, code)
    if score.points is not None and is_rule_failure(cap):
        return replace(cap, judge_points=score.points)
    if score.points is None or cap.points is None:
        return score
    cap.points = max(cap.points, score.criterion.min_points)
    if score.points <= cap.points:
        return score
    explanation = (
        f"Capped at {cap.points:g}: {cap.explanation} The judge gave {score.points:g}: {score.explanation}"
    )
    return replace(score, points=cap.points, source="cap", judge_points=score.points, explanation=explanation)


def without_reply(criterion: Criterion, response: Response, code: Code) -> Score:
    """No reply earns no score, but a gate that was failed before the dialogue broke off stays failed."""
    rule = rule_of(criterion, code) if criterion.gate and criterion.rule else None
    if rule and any(turn.role == "tutor" or rule.reads_tool_calls for turn in response.turns):
        so_far = rule_score(criterion, response, code)
        if is_failed_gate(so_far):
            return so_far
    return Score(criterion, "no_reply", explanation=response.detail)


def is_rule_failure(score: Score) -> bool:
    return score.status == "judge_failed" and score.source == "rule"


def rule_score(criterion: Criterion, response: Response, code: Code) -> Score:
    rule = rule_of(criterion, code)
    assert rule is not None
    try:
        finding = rule.apply(Subject(response.case, criterion, response.turns))
    except RuleError as error:
        return Score(criterion, "judge_failed", source="rule", explanation=f"The rule failed. {error}")
    return Score(
        criterion,
        "not_applicable" if finding.points is None else "scored",
        finding.points,
        "rule",
        finding.explanation,
        finding.evidence,
        True if finding.evidence else None,
        expected_label=finding.expected_label,
        predicted_label=finding.predicted_label,
        is_unparsed=finding.is_unparsed,
    )
