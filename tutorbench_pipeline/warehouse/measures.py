"""A tutor's figure on one metric, from its evaluations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from statistics import fmean, stdev

from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.scoring.evaluate import is_filed_under
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.totals import category_total, credit, has_fault, is_sound
from tutorbench_pipeline.stats import Estimate, label_estimate, mean_estimate, trial_spread
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.settings import MetricSettings
from tutorbench_pipeline.suites.suite import Suite

TOTAL = MetricSettings(name="score")
SOUND_RATE = MetricSettings(name="sound_rate", kind="sound_rate")
_AVERAGED = ("mean", "unparsed", "pass_rate", "fault_rate", "sound_rate")

Observation = tuple[Evaluation, float]
Place = tuple[str, str | None, int]
"""The case, group and trial that a value belongs to."""


@dataclass(frozen=True)
class Measure:
    estimate: Estimate | None
    by_case: dict[str, float]
    """Each case's mean over its trials."""
    n_scored: int
    trial_sd: float | None = None


def metrics_for(suite: Suite, judge: Judge) -> list[MetricSettings]:
    """Those that this judge's scores can give, the headline first."""
    metrics = [
        metric for metric in suite.settings.metrics if is_filed_under(judge, _scored_by(suite, metric))
    ] or [TOTAL]
    if suite.settings.essential and is_filed_under(judge, "judge"):
        listed = {(metric.kind, metric.criterion, metric.category) for metric in metrics}
        metrics += [it for it in (TOTAL, SOUND_RATE) if (it.kind, None, None) not in listed]
    if suite.settings.pass_threshold is not None and all(metric.kind != "pass_rate" for metric in metrics):
        metrics.append(MetricSettings(name="pass_rate", kind="pass_rate"))
    return metrics


def is_averaged(metric: MetricSettings) -> bool:
    return metric.kind in _AVERAGED


def observe(metric: MetricSettings, evaluations: Sequence[Evaluation]) -> list[Observation]:
    """Each response's own value, from 0 to 1, where it has one."""
    if metric.criterion is None:
        values = [(it, _whole(metric, it)) for it in evaluations]
        return [(evaluation, float(value)) for evaluation, value in values if value is not None]
    scored = scored_on(metric.criterion, evaluations)
    if metric.kind == "unparsed":
        return [(evaluation, float(score.is_unparsed)) for evaluation, score in scored]
    return [(evaluation, credit(score, evaluation.suite.settings.total)) for evaluation, score in scored]


def measure(metric: MetricSettings, evaluations: Sequence[Evaluation]) -> Measure:
    observations = observe(metric, evaluations)
    mean = averaged([place_of(it) for it, _ in observations], [value for _, value in observations])
    if is_averaged(metric) or not mean.n_scored:
        return mean
    scored = scored_on(metric.criterion or "", evaluations)
    trials = {evaluation.response.trial for evaluation, _ in scored}
    trial_sd = None
    if len(trials) > 1:
        by_trial = ([pair for pair in scored if pair[0].response.trial == trial] for trial in trials)
        trial_sd = stdev(_labelled(metric, pairs).value for pairs in by_trial)
    return Measure(_labelled(metric, scored), mean.by_case, len(scored), trial_sd)


def place_of(evaluation: Evaluation) -> Place:
    case = evaluation.response.case
    return case.id, case.group, evaluation.response.trial


def averaged(places: Sequence[Place], values: Sequence[float]) -> Measure:
    """Averages trials within a case, then cases."""
    if not values:
        return Measure(None, {}, 0)
    by_case = dict(zip(map(itemgetter(0), places), values, strict=True))
    trials: dict[int, dict[str, float]] = {}
    # Most large suites have one trial and no groups, and this runs for every criterion.
    if len(by_case) < len(values):
        repeats: dict[str, list[float]] = {}
        for (case_id, _, trial), value in zip(places, values, strict=True):
            trials.setdefault(trial, {})[case_id] = value
            repeats.setdefault(case_id, []).append(value)
        by_case = {case_id: fmean(found) for case_id, found in repeats.items()}
    units = None
    if any(map(itemgetter(1), places)):
        units = list({case_id: group or case_id for case_id, group, _ in places}.values())
    estimate = mean_estimate(list(by_case.values()), units)
    return Measure(estimate, by_case, len(values), trial_spread(list(trials.values())))


def scored_on(criterion: str, evaluations: Iterable[Evaluation]) -> list[tuple[Evaluation, Score]]:
    return [
        (evaluation, score)
        for evaluation in evaluations
        for score in evaluation.scores
        if score.status == "scored" and score.criterion.id == criterion
    ]


def _scored_by(suite: Suite, metric: MetricSettings) -> str:
    return suite.wordings[metric.criterion][0].scored_by if metric.criterion else "judge"


def is_not_applicable(metric: MetricSettings, evaluation: Evaluation) -> bool:
    """Whether a finished response has no value on the metric, because none of its criteria applied."""
    if evaluation.status != "scored" or (evaluation.total is not None and metric is TOTAL):
        return False
    essential = evaluation.suite.settings.essential
    statuses = {it.status for it in evaluation.scores if _counts_towards(metric, it.criterion, essential)}
    return statuses == {"not_applicable"}


def _counts_towards(metric: MetricSettings, criterion: Criterion, essential: Sequence[str]) -> bool:
    if metric.kind == "sound_rate":
        return criterion.id in essential
    if metric.criterion:
        return criterion.id == metric.criterion
    is_in_total = bool(criterion.weight) and not criterion.gate
    return metric.kind == "mean" and is_in_total and metric.category in (None, criterion.category)


def _whole(metric: MetricSettings, evaluation: Evaluation) -> float | bool | None:
    """A response's value on a metric that names no criterion."""
    if metric.kind == "fault_rate":
        return has_fault(evaluation.scores, metric.category)
    if metric.kind == "sound_rate":
        return is_sound(evaluation.scores, evaluation.suite.settings.essential)
    if metric.kind == "pass_rate":
        return evaluation.is_passed
    return category_total(evaluation.scores, metric.category) if metric.category else evaluation.total


def _labelled(metric: MetricSettings, scored: Sequence[tuple[Evaluation, Score]]) -> Estimate:
    return label_estimate(
        metric.kind,
        [score.expected_label or "" for _, score in scored],
        [score.predicted_label for _, score in scored],
        [evaluation.response.case.unit for evaluation, _ in scored],
        metric.positive,
    )
