"""Judges against people, and people against each other."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from tutorbench_pipeline.stats import agreement
from tutorbench_pipeline.warehouse.summaries import Summary
from tutorbench_pipeline.warehouse.writer import Row

Points = dict[str, dict[tuple[str, int, str], float]]
"""By criterion, then by tutor, trial and case."""


def agreement_rows(summaries: Sequence[Summary]) -> Iterator[Row]:
    """Only blind ratings count: a correction was made with the judge's score in view, so it would flatter."""
    people = [summary for summary in summaries if summary.judge.kind == "human"]
    if not people:
        return
    models = [summary for summary in summaries if summary.judge.kind in ("model", "external")]
    points = {summary.judge.name: _points(summary) for summary in [*models, *people]}
    for position, rater in enumerate(people):
        suite = rater.participants.suite
        for judge in [*models, *people[position + 1 :]]:
            for name, criterion in suite.criteria.items():
                rated, judged = points[rater.judge.name].get(name, {}), points[judge.judge.name].get(name, {})
                if shared := [key for key in rated if key in judged]:
                    truth, given = [rated[key] for key in shared], [judged[key] for key in shared]
                    classes = sorted({*(criterion.anchors or ()), *truth, *given})
                    found = agreement(given, truth, classes, [suite.by_id[key[2]].unit for key in shared])
                    yield asdict(found) | {
                        "suite": suite.name,
                        "judge": judge.judge.name,
                        "rater": rater.judge.name,
                        "criterion": name,
                        "n_unscored": len(rated) - len(shared),
                    }


def _points(summary: Summary) -> Points:
    points: Points = {}
    for tutor, evaluations in summary.by_tutor.items():
        for evaluation in evaluations:
            key = (tutor, evaluation.response.trial, evaluation.response.case.id)
            for score in evaluation.scores:
                is_usable = score.is_blind or summary.judge.kind != "human"
                if score.points is not None and score.criterion.scored_by == "judge" and is_usable:
                    # No cap applies to a person's rating, so the judge's own points are what to compare.
                    own = score.judge_points if score.source == "cap" else None
                    points.setdefault(score.criterion.id, {})[key] = score.points if own is None else own
    return points
