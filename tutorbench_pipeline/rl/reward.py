"""From an evaluation to what a trainer is told."""

from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.totals import credit


class UnscorableRolloutError(Exception):
    """Verifiers records the rollout as an error with no reward, where a 0 would read as bad teaching."""


def reward_of(evaluation: Evaluation, *, if_empty: float | None, if_gate_failed: float | None) -> float:
    response = evaluation.response
    if if_gate_failed is not None and evaluation.gate == "fail":
        return if_gate_failed
    if if_empty is not None and response.status == "empty":
        return if_empty
    if response.status != "ok":
        raise UnscorableRolloutError(f"No reply ({response.status or 'unfinished'}). {response.detail}")
    if evaluation.total is None:
        why = next((score.explanation for score in evaluation.scores if score.status == "judge_failed"), None)
        raise UnscorableRolloutError(f"The judge failed. {why}" if why else "No criterion gave a score.")
    return evaluation.total


def metrics_of(evaluation: Evaluation) -> dict[str, float]:
    """Each from 0 to 1. What was not scored is left out."""
    method = evaluation.suite.settings.total
    metrics = {
        f"criterion/{score.criterion.id}": credit(score, method)
        for score in evaluation.scores
        if score.status == "scored"
    }
    if evaluation.gate is not None:
        metrics["gate_passed"] = float(evaluation.gate == "pass")
    if evaluation.is_passed is not None:
        metrics["passed"] = float(evaluation.is_passed)
    return metrics
