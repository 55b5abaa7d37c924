"""A tutor's figure on one metric, from its evaluations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from statistics import fmean, stdev
from typing import get_args

from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.scoring.evaluate import is_filed_under
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.outcomes import clean_gain, gain, has_leak
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.totals import category_total, credit, has_fault, is_sound
from tutorbench_pipeline.stats import Estimate, label_estimate, mean_estimate, signed_estimate, trial_spread
from tutorbench_pipeline.suites.outcomes import READABLE, SOLVE_AFTER, SOLVE_BEFORE
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.settings import LabelMetric, MetricSettings, OutcomeMetric
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.warehouse.directions import SIGNED

TOTAL = MetricSettings(name="score")
SOUND_RATE = MetricSettings(name="sound_rate", kind="sound_rate")
GAIN = MetricSettings(name="gain", kind="gain")
LEAK_RATE = MetricSettings(name="leak_rate", kind="leak_rate")
_OUTCOME_METRICS = (
    MetricSettings(name="clean_gain", kind="clean_gain"),
    LEAK_RATE,
    GAIN,
    *(MetricSettings(name=it.id, criterion=it.id) for it in (SOLVE_BEFORE, SOLVE_AFTER, READABLE)),
)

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
    named = {
        it.name: it for it in [*(_OUTCOME_METRICS if suite.settings.outcome else ()), *suite.settings.metrics]
    }
    metrics = [metric for metric in named.values() if _can_give(judge, suite, metric)] or [TOTAL]
    if suite.settings.essential and is_filed_under(judge, "judge"):
        listed = {(metric.kind, metric.criterion, metric.category) for metric in metrics}
        metrics += [it for it in (TOTAL, SOUND_RATE) if (it.kind, None, None) not in listed]
    if suite.settings.pass_threshold is not None and all(metric.kind != "pass_rate" for metric in metrics):
        metrics.append(MetricSettings(name="pass_rate", kind="pass_rate"))
    return metrics


def is_averaged(metric: MetricSettings) -> bool:
    return metric.kind not in get_args(LabelMetric)


def observe(metric: MetricSettings, evaluations: Sequence[Evaluation]) -> list[Observation]:
    """Each response's own value, from 0 to 1 (for a gain, from -1), where it has one."""
    if metric.criterion is None or metric.kind == "leak_rate":
        values = [(it, _whole(metric, it)) for it in evaluations]
        return [(evaluation, float(value)) for evaluation, value in values if value is not None]
    scored = scored_on(metric.criterion, evaluations)
    if metric.kind == "unparsed":
        return [(evaluation, float(score.is_unparsed)) for evaluation, score in scored]
    return [(evaluation, credit(score, evaluation.suite.settings.total)) for evaluation, score in scored]


def measure(metric: MetricSettings, evaluations: Sequence[Evaluation]) -> Measure:
    observations = observe(metric, evaluations)
    places, values = [place_of(it) for it, _ in observations], [value for _, value in observations]
    mean = averaged(places, values, is_signed=metric.kind in SIGNED)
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


def averaged(places: Sequence[Place], values: Sequence[float], *, is_signed: bool = False) -> Measure:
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
    estimate = (signed_estimate if is_signed else mean_estimate)(list(by_case.values()), units)
    return Measure(estimate, by_case, len(values), trial_spread(list(trials.values())))


def scored_on(criterion: str, evaluations: Iterable[Evaluation]) -> list[tuple[Evaluation, Score]]:
    return [
        (evaluation, score)
        for evaluation in evaluations
        for score in evaluation.scores
        if score.status == "scored" and score.criterion.id == criterion
    ]


def _can_give(judge: Judge, suite: Suite, metric: MetricSettings) -> bool:
    if not metric.criterion:
        return is_filed_under(judge, "judge")
    criterion = suite.wordings[metric.criterion][0]
    is_left_out = criterion.only_with_judge and judge.kind == "rules"
    return is_filed_under(judge, criterion.scored_by) and not is_left_out


def is_not_applicable(metric: MetricSettings, evaluation: Evaluation) -> bool:
    """Whether a finished response has no value on the metric, because none of its criteria applied."""
    if evaluation.status != "scored" or (evaluation.total is not None and metric is TOTAL):
        return False
    if metric.kind in get_args(OutcomeMetric):
        return _whole(metric, evaluation) is None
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
    """A response's value on a metric that is not one criterion's points."""
    if outcome := evaluation.suite.settings.outcome:
        if metric.kind == "gain":
            return gain(evaluation.scores)
        if metric.kind == "clean_gain":
            return clean_gain(evaluation.scores, outcome.leaks)
        if metric.kind == "leak_rate":
            return has_leak(evaluation.scores, [metric.criterion] if metric.criterion else outcome.leaks)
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
