"""Judges against people, people against each other, and judges against each other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import chain, combinations

from tutorbench_pipeline.config.roles import RUBRIC_JUDGES, Judge
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.stats import agreement
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.warehouse.summaries import Summary
from tutorbench_pipeline.warehouse.writer import Row

OwnScores = dict[str, dict[tuple[str, int, str], Score]]
"""By criterion, then by tutor, trial and case."""


def agreement_tables(summaries: Sequence[Summary]) -> dict[str, Iterable[Row]]:
    people = [it.judge for it in summaries if it.judge.kind == "human"]
    judges = [it.judge for it in summaries if it.judge.kind in RUBRIC_JUDGES]
    if len(people) + len(judges) < 2:
        return {}
    suite = summaries[0].participants.suite
    scores = {
        it.judge.name: own_scores(it.judge, chain(*it.by_tutor.values()))
        for it in summaries
        if it.judge in (*people, *judges)
    }
    # A panel agrees with its own members by construction.
    pairs = [
        (a.name, b.name) for a, b in combinations(judges, 2) if a not in b.members and b not in a.members
    ]
    return {
        "judge_agreement": against_people(suite, scores, judges, people),
        "inter_judge_agreement": [
            row | {"judge": a, "other_judge": b}
            for a, b in pairs
            for row in _rows(suite, scores[a], scores[b])
        ],
    }


def against_people(
    suite: Suite, scores: Mapping[str, OwnScores], judges: Sequence[Judge], people: Sequence[Judge]
) -> list[Row]:
    return [
        {**row, "judge": judge.name, "rater": rater.name}
        for position, rater in enumerate(people)
        for judge in [*judges, *people[position + 1 :]]
        for row in _rows(suite, scores[judge.name], scores[rater.name])
    ]


def own_scores(judge: Judge, evaluations: Iterable[Evaluation]) -> OwnScores:
    """Only blind ratings count: one made with the judge's score in view would flatter the judge."""
    found: OwnScores = {}
    for evaluation in evaluations:
        response = evaluation.response
        key = (response.tutor, response.trial, response.case.id)
        for score in evaluation.scores:
            is_usable = score.is_blind or judge.kind != "human"
            if score.points is not None and score.criterion.scored_by == "judge" and is_usable:
                found.setdefault(score.criterion.id, {})[key] = score
    return found


def own_points(score: Score) -> float:
    """No cap applies to a person's rating, so the judge's own points are what to compare."""
    return (score.judge_points if score.source == "cap" else score.points) or 0


def _rows(suite: Suite, judge: OwnScores, rater: OwnScores) -> Iterator[dict[str, object]]:
    for name, criterion in suite.criteria.items():
        rated, judged = rater.get(name, {}), judge.get(name, {})
        if shared := [key for key in rated if key in judged]:
            truth, given = ([own_points(side[key]) for key in shared] for side in (rated, judged))
            classes = sorted({*(criterion.anchors or ()), *truth, *given})
            found = agreement(given, truth, classes, [suite.by_id[key[2]].unit for key in shared])
            n_unscored = len(rated) - len(shared)
            yield {"suite": suite.name, "criterion": name, **asdict(found), "n_unscored": n_unscored}
