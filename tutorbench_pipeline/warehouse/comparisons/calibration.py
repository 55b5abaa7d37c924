"""What `calibrate` finds: judges against people and against each other, and where they went wrong."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

from tutorbench_pipeline.stats.raters import RatedByBoth, kappa_differences
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.warehouse.agreement import OwnScores, against_people, own_points, own_scores
from tutorbench_pipeline.warehouse.comparisons.disagreement import Given, Scored, largest_disputes

Row = dict[str, Any]


def measure_judges(
    results: Results,
    names: Sequence[str],
    *,
    measured: Collection[str],
    learnt_from: Collection[str],
    n_disagreements: int,
) -> Row:
    """Figures come from the `measured` cases, and disagreements from those that may be `learnt_from`."""
    participants, suite = results.participants, results.participants.suite
    judges = [participants.scorers[name] for name in names]
    people = [it for it in participants.raters.values() if it.kind == "human"]
    scores = {
        judge.name: own_scores(
            judge, (it for part in participants.partitions for it in results.evaluations(judge, part))
        )
        for judge in [*judges, *people]
    }
    tested = {name: _on_cases(found, measured) for name, found in scores.items()}
    rows = against_people(suite, tested, judges, people)
    return {
        "agreement": [row for row in rows if row["judge"] in names],
        "between_people": [row for row in rows if row["judge"] not in names],
        "differences": [
            {"a": a, "b": b, "rater": rater.name} | row
            for rater in people
            for a, b in combinations(names, 2)
            for row in _differences(suite, tested[a], tested[b], tested[rater.name])
        ],
        "disagreements": [
            {"judge": name, "rater": rater.name} | row
            for rater in people
            for name in names
            for row in _disagreements(
                results, scores[name], _on_cases(scores[rater.name], learnt_from), n_disagreements
            )
        ],
    }


def _on_cases(scores: OwnScores, cases: Collection[str]) -> OwnScores:
    return {name: {key: it for key, it in found.items() if key[2] in cases} for name, found in scores.items()}


def _differences(suite: Suite, a: OwnScores, b: OwnScores, rater: OwnScores) -> Iterator[Row]:
    """On the replies that all three scored. The last row, with no criterion, is the mean."""
    criteria = {}
    for name in suite.criteria:
        sides = [side.get(name, {}) for side in (a, b, rater)]
        if shared := [key for key in sides[2] if key in sides[0] and key in sides[1]]:
            first, second, truth = ([own_points(side[key]) for key in shared] for side in sides)
            criteria[name] = RatedByBoth(first, second, truth, [suite.by_id[key[2]].unit for key in shared])
    if criteria:
        for criterion, found in zip([*criteria, None], kappa_differences([*criteria.values()]), strict=True):
            yield {"criterion": criterion} | asdict(found)


def _disagreements(results: Results, judge: OwnScores, rater: OwnScores, count: int) -> Iterator[Row]:
    for it in largest_disputes(_given(judge), _given(rater), count):
        response = results.final_responses(Partition(it.tutor, it.trial))[it.case_id]
        yield {
            **{name: getattr(it, name) for name in Scored._fields},
            "student_message": response.case.tutor_view.student_message,
            "reply": response.text,
            "judge_points": it.a.points,
            "judge_explanation": it.a.explanation,
            "rater_points": it.b.points,
            "rater_explanation": it.b.explanation,
        }


def _given(scores: OwnScores) -> Mapping[Scored, Given]:
    return {
        Scored(*key, name): Given(
            own_points(it), it.criterion.max_points, it.explanation, it.criterion.min_points
        )
        for name, found in scores.items()
        for key, it in found.items()
    }
