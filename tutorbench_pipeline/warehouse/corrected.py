"""Each tutor's headline as a person would score it, from their blind ratings of a random sample."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.scoring.evaluate import scorer_of
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.judge_prompt import judged_criteria
from tutorbench_pipeline.scoring.sampling import random_sample
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.stats.corrected import FEWEST_RATED_UNITS, corrected_estimate
from tutorbench_pipeline.suites.settings import MetricSettings
from tutorbench_pipeline.warehouse.measures import metrics_for, observe
from tutorbench_pipeline.warehouse.rows import as_percent
from tutorbench_pipeline.warehouse.summaries import Summary
from tutorbench_pipeline.warehouse.writer import Row

Values = Mapping[tuple[str, int], float]
"""By case and trial."""

_MOST_PENDING = 0.1
"""Of a tutor's replies, with a score from neither side. Those that a judge was asked about are no sample."""


@dataclass(frozen=True)
class Sample:
    """One person's ratings of one tutor."""

    truth: Values
    n_left_out: int
    """Rated replies that are outside the random sample."""
    refusal: str | None


def corrected_tables(summaries: Sequence[Summary]) -> dict[str, list[Row]]:
    """`corrected_leaderboard`, and a notice wherever it lacks a row."""
    judges = [it for it in summaries if it.judge.kind not in ("human", "hybrid", "rules")]
    judges = [it for it in judges if not scorer_of(it.judge).stands_apart]
    rows: list[Row] = []
    notices: list[Row] = []
    for rater in (it for it in summaries if it.judge.kind == "human" and judges):
        suite, name = rater.participants.suite, rater.judge.name
        metric = metrics_for(suite, rater.judge)[0]
        if not _rests_on_judge(rater, metric):
            continue
        seeds = {it.sample_seed for it in rater.participants.ratings[name].ratings}
        samples = {
            tutor: sample
            for tutor, evaluations in rater.by_tutor.items()
            if (sample := _sample(metric, evaluations, [it for it in seeds if it is not None]))
        }
        said = [(name, "uncorrected", message) for message in _refusals(name, samples)]
        for judge in judges:
            found = {
                tutor: _row(judge, tutor, metric, sample.truth)
                for tutor, sample in samples.items()
                if not sample.refusal and _values(metric, judge.by_tutor[tutor])
            }
            own = [row | {"suite": suite.name, "rater": name} for row in found.values() if row]
            rows += own
            if own:
                said.append((judge.judge.name, "corrected", _explanation(own, samples)))
            if waiting := ", ".join(tutor for tutor, row in found.items() if not row):
                message = (
                    f"{name}'s ratings will correct {judge.judge.name} for {waiting} once it has scored the "
                    "replies that were not rated too."
                )
                said.append((judge.judge.name, "uncorrected", message))
        notices += (
            {"suite": suite.name, "judge": it, "kind": kind, "message": text} for it, kind, text in said
        )
    return {"corrected_leaderboard": rows, "notices": notices}


def _refusals(rater: str, samples: Mapping[str, Sample]) -> Iterator[str]:
    for refusal in dict.fromkeys(it.refusal for it in samples.values() if it.refusal):
        tutors = ", ".join(tutor for tutor, it in samples.items() if it.refusal == refusal)
        yield f"{rater}'s ratings give no corrected score for {tutors}: {refusal}"


def _explanation(rows: Sequence[Row], samples: Mapping[str, Sample]) -> str:
    rater, judge = rows[0]["rater"], rows[0]["judge"]
    sentences = [
        f"Corrected by {rater} is the figure that {rater} would give, estimated from "
        f"{sum(row['n_rated'] for row in rows):,} of their ratings and the scores of {judge}."
    ]
    if n_left_out := sum(samples[row["tutor"]].n_left_out for row in rows):
        sentences.append(f"It leaves out {counted(n_left_out, 'rating')} from outside the random sample.")
    if more := [row for row in rows if row["more_to_halve"]]:
        which = "its intervals" if len(more) == len(rows) else f"the interval for {_tutors(more)}"
        count = sum(row["more_to_halve"] for row in more)
        sentences.append(f"About {count:,} more ratings would halve {which}.")
    if stuck := [row for row in rows if not row["more_to_halve"]]:
        sentences.append(
            f"For {_tutors(stuck)}, halving the interval takes more questions, not only more ratings."
        )
    return " ".join(sentences)


def _tutors(rows: Sequence[Row]) -> str:
    return ", ".join(row["tutor"] for row in rows)


def _rests_on_judge(rater: Summary, metric: MetricSettings) -> bool:
    is_judged = (
        not metric.criterion or rater.participants.suite.criteria[metric.criterion].scored_by == "judge"
    )
    return is_judged and metric.kind in ("mean", "pass_rate", "sound_rate", "fault_rate")


def _sample(metric: MetricSettings, evaluations: Sequence[Evaluation], seeds: Sequence[int]) -> Sample | None:
    """All of a tutor's replies are a sample too, and several sheets' samples are one. None if unrated."""

    def needed(evaluation: Evaluation) -> list[Score]:
        judged = (it for it in evaluation.scores if it.criterion.scored_by == "judge")
        return [it for it in judged if metric.criterion in (None, it.criterion.id)]

    replies = _replies(evaluations)
    begun = [it for it in replies if any(score.source == "human" for score in it.scores)]
    if not begun:
        return None
    finished = [it for it in begun if all(score.status != "pending" for score in needed(it))]
    blind = drawn = [it for it in finished if all(score.is_blind for score in needed(it))]
    if len(blind) < len(replies):
        rated, responses = {id(it.response) for it in blind}, [it.response for it in replies]
        ids = {id(it) for seed in seeds for it in random_sample(responses, seed, lambda it: id(it) in rated)}
        drawn = [it for it in blind if id(it.response) in ids]
    valued = [it for it, _ in observe(metric, drawn)]
    afresh = "Export a grading sheet of the whole suite, and fill it in from the top."
    unordered = (
        "they are no random sample, since over one reply in ten was skipped, or the replies have changed."
        if seeds
        else "they are no random sample, since they were not given on a sheet of the whole suite."
    )
    steps = (
        (begun, f"it takes ratings of each tutor on {FEWEST_RATED_UNITS} or more independent questions."),
        (finished, f"too few replies have a current score for {metric.criterion or 'every criterion'}."),
        (blind, f"they were not given blind. {afresh}"),
        (drawn, f"{unordered} {afresh}"),
        (valued, "too many are N/A."),
    )
    refusals = (
        why for kept, why in steps if len({it.response.case.unit for it in kept}) < FEWEST_RATED_UNITS
    )
    return Sample(_values(metric, valued), len(finished) - len(drawn), next(refusals, None))


def _replies(evaluations: Sequence[Evaluation]) -> list[Evaluation]:
    return [it for it in evaluations if it.response.status == "ok" and judged_criteria(it.response.case)]


def _key(evaluation: Evaluation) -> tuple[str, int]:
    return evaluation.response.case.id, evaluation.response.trial


def _values(metric: MetricSettings, evaluations: Sequence[Evaluation]) -> Values:
    return {_key(it): value for it, value in observe(metric, evaluations)}


def _row(judge: Summary, tutor: str, metric: MetricSettings, truth: Values) -> dict[str, object] | None:
    """None while the judge has too much left to score."""
    cases, replies = judge.participants.suite.by_id, _replies(judge.by_tutor[tutor])
    given = _values(metric, judge.by_tutor[tutor])
    unscored = [it for it in replies if it.status != "scored" and _key(it) not in given]
    if sum(it.status == "pending" and _key(it) not in truth for it in unscored) > _MOST_PENDING * len(
        replies
    ):
        return None
    # A judge may fail on just the worst replies, so leaving those out would bias the figure. Its mean stands
    # in as a guess, which the ratings correct like any other.
    guesses = dict.fromkeys([*map(_key, unscored), *truth], fmean(given.values())) | dict(given)
    judged, rated = _by_case(guesses, guesses), _by_case(truth, truth)
    position = {case: index for index, case in enumerate(judged)}
    found = corrected_estimate(
        list(judged.values()),
        [position[case] for case in rated],
        list(rated.values()),
        list(_by_case(guesses, truth).values()),
        [cases[case].unit for case in judged],
    )
    return {
        "tutor": tutor,
        "judge": judge.judge.name,
        "metric": metric.name,
        "n_rated": len(truth),
        "n_judged": len(given),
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
