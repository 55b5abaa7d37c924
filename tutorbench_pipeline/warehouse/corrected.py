"""Each tutor's headline as a person would score it, from their blind ratings of a random sample."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from statistics import fmean

from tutorbench_pipeline.scoring.evaluate import scorer_of
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.judge_prompt import judged_criteria
from tutorbench_pipeline.scoring.sampling import random_sample
from tutorbench_pipeline.stats.corrected import FEWEST_RATED_UNITS, corrected_estimate
from tutorbench_pipeline.suites.settings import MetricSettings
from tutorbench_pipeline.warehouse.measures import metrics_for, observe
from tutorbench_pipeline.warehouse.rows import as_percent
from tutorbench_pipeline.warehouse.summaries import Summary
from tutorbench_pipeline.warehouse.writer import Row

Values = Mapping[tuple[str, int], float]
"""By case and trial."""

_pair = itemgetter("judge", "rater")


def corrected_tables(summaries: Sequence[Summary]) -> dict[str, list[Row]]:
    """`corrected_leaderboard`, and a notice wherever ratings were refused."""
    judges = [it for it in summaries if it.judge.kind not in ("human", "hybrid", "rules")]
    judges = [it for it in judges if not scorer_of(it.judge).stands_apart]
    rows: list[Row] = []
    notices: list[Row] = []
    for rater in (it for it in summaries if it.judge.kind == "human" and judges):
        suite, name = rater.participants.suite, rater.judge.name
        metric = metrics_for(suite, rater.judge)[0]
        if not _rests_on_judge(rater, metric):
            continue
        seeds = {it.sample_seed for it in rater.participants.ratings[name].ratings} - {None}
        refused = []
        for tutor, evaluations in rater.by_tutor.items():
            truth = _values(metric, _sample(evaluations, [seed for seed in seeds if seed is not None]))
            found = [row for judge in judges if (row := _row(judge, tutor, metric, truth))]
            rows += (row | {"suite": suite.name, "tutor": tutor, "rater": name} for row in found)
            if not found and any(it.status == "scored" for it in evaluations):
                refused.append(tutor)
        if refused:
            message = (
                f"{name}'s ratings give no corrected score for {', '.join(refused)}. That takes blind "
                f"ratings of a random sample of each tutor's judged replies, on {FEWEST_RATED_UNITS} or more "
                "independent questions: export a grading sheet of the whole suite, and fill it in from the "
                "top."
            )
            notices.append({"suite": suite.name, "judge": name, "kind": "uncorrected", "message": message})
    for _, same in groupby(sorted(rows, key=_pair), _pair):
        notices.append(_explanation(list(same)))
    return {"corrected_leaderboard": rows, "notices": notices}


def _explanation(rows: Sequence[Row]) -> Row:
    first, more = rows[0], [row for row in rows if row["more_to_halve"]]
    stuck = ", ".join(row["tutor"] for row in rows if not row["more_to_halve"])
    sentences = [
        f"Corrected by {first['rater']} is the figure that {first['rater']} would give, estimated from "
        f"{sum(row['n_rated'] for row in rows):,} of their ratings and the scores of {first['judge']}.",
        more
        and f"About {sum(row['more_to_halve'] for row in more):,} more ratings would halve its intervals.",
        stuck and f"For {stuck}, halving the interval takes more questions, not only more ratings.",
    ]
    message = " ".join(sentence for sentence in sentences if isinstance(sentence, str) and sentence)
    return {"suite": first["suite"], "judge": first["judge"], "kind": "corrected", "message": message}


def _rests_on_judge(rater: Summary, metric: MetricSettings) -> bool:
    is_judged = (
        not metric.criterion or rater.participants.suite.criteria[metric.criterion].scored_by == "judge"
    )
    return is_judged and metric.kind in ("mean", "pass_rate", "sound_rate", "fault_rate")


def _sample(evaluations: Sequence[Evaluation], seeds: Iterable[int]) -> list[Evaluation]:
    """All of a tutor's replies are a sample too. Several sheets' samples together are one."""
    replies = [it for it in evaluations if it.response.status == "ok" and judged_criteria(it.response.case)]
    rated = {
        id(it.response): it
        for it in replies
        if all(score.is_blind for score in it.scores if score.criterion.scored_by == "judge")
    }
    if len(rated) == len(replies):
        return replies
    responses = [it.response for it in replies]
    drawn = {id(it) for seed in seeds for it in random_sample(responses, seed, lambda it: id(it) in rated)}
    return [evaluation for key, evaluation in rated.items() if key in drawn]


def _values(metric: MetricSettings, evaluations: Sequence[Evaluation]) -> Values:
    return {(it.response.case.id, it.response.trial): value for it, value in observe(metric, evaluations)}


def _row(judge: Summary, tutor: str, metric: MetricSettings, truth: Values) -> dict[str, object] | None:
    cases, guesses = judge.participants.suite.by_id, _values(metric, judge.by_tutor[tutor])
    shared = [key for key in truth if key in guesses]
    judged, rated = _by_case(guesses, guesses), _by_case(truth, shared)
    if len({cases[case].unit for case in rated}) < FEWEST_RATED_UNITS:
        return None
    position = {case: index for index, case in enumerate(judged)}
    found = corrected_estimate(
        list(judged.values()),
        [position[case] for case in rated],
        list(rated.values()),
        list(_by_case(guesses, shared).values()),
        [cases[case].unit for case in judged],
    )
    return {
        "judge": judge.judge.name,
        "metric": metric.name,
        "n_rated": len(shared),
        "n_judged": len(guesses),
        "percent": as_percent(found.estimate.value),
        "ci_low": as_percent(found.estimate.low),
        "ci_high": as_percent(found.estimate.high),
        "more_to_halve": found.more_to_halve,
    }


def _by_case(values: Values, keys: Iterable[tuple[str, int]]) -> dict[str, float]:
    trials: dict[str, list[float]] = {}
    for key in keys:
        trials.setdefault(key[0], []).append(values[key])
    return {case: fmean(found) for case, found in trials.items()}
