"""Scores one response under one judge, by handing each criterion to its scorer."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from tutorbench_pipeline.calls.call import CallRole, Outcome, Steps
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.plugins import scorers
from tutorbench_pipeline.scoring.evaluation import Evaluation, Usage
from tutorbench_pipeline.scoring.scorers.base import Scorer
from tutorbench_pipeline.scoring.scorers.ratings import corrected
from tutorbench_pipeline.scoring.scorers.rule import capped, is_rule_failure, without_reply
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.response import Response

T = TypeVar("T")

# The scorer of each kind of judge, where the two aren't named alike.
_SCORER_NAMES = {"model": "judge", "external": "ratings", "human": "ratings", "rules": "ratings"}


def evaluate(
    factory: CallFactory, suite: Suite, ratings: Mapping[str, RatingSet], judge: Judge, response: Response
) -> Steps[Evaluation]:
    if judge.corrects:
        original = yield from evaluate(factory, suite, ratings, judge.corrects, response)
        scores = [corrected(score, ratings[judge.name], response) for score in original.scores]
        return Evaluation(suite, response, judge.name, scores, original.usage, original.is_final)
    criteria = criteria_for(judge, response.case)
    if response.status != "ok":
        scores = (
            [without_reply(criterion, response, factory.config.code) for criterion in criteria]
            if response.status
            else []
        )
        return Evaluation(suite, response, judge.name, scores, is_final=False)
    outcomes: list[tuple[CallRole, Outcome]] = []
    by_id = {}
    for scorer, own in _by_scorer(judge, criteria):
        script = scorer(factory, suite, ratings, judge).score(response, own)
        for score in (yield from _noting(script, outcomes)):
            by_id[score.criterion.id] = capped(score, response, factory.config.code)
    scores = [by_id[criterion.id] for criterion in criteria]
    is_final = not any(map(is_rule_failure, scores)) and all(outcome.state == "ok" for _, outcome in outcomes)
    # Tutors and judges share the student's calls, and a panel's are its members', so it cost none of those.
    usage = Usage.of([outcome for role, outcome in outcomes if role != "student" and not judge.members])
    return Evaluation(suite, response, judge.name, scores, usage, is_final)


def scoring_calls(
    factory: CallFactory, suite: Suite, ratings: Mapping[str, RatingSet], judge: Judge, response: Response
) -> Steps[None]:
    """The calls that `evaluate` would make for a reply, without its other work."""
    judge = judge.corrects or judge
    for scorer, own in _by_scorer(judge, criteria_for(judge, response.case)):
        if scorer.makes_calls:
            yield from scorer(factory, suite, ratings, judge).score(response, own)


def scorer_of(judge: Judge) -> type[Scorer]:
    """What gives the scores that are this judge's own."""
    kind = (judge.corrects or judge).kind
    return scorers[_SCORER_NAMES.get(kind, kind)]


def is_filed_under(judge: Judge, scored_by: str) -> bool:
    """Whether this judge's evaluations hold the criteria that are scored so."""
    own, theirs = scorer_of(judge), scorers[scored_by]
    return own is theirs or not (own.stands_apart or theirs.stands_apart)


def criteria_for(judge: Judge, case: Case) -> list[Criterion]:
    criteria = case.scorer_view.criteria
    filed = {name for name in {it.scored_by for it in criteria} if is_filed_under(judge, name)}
    is_judged = judge.kind != "rules"
    return [it for it in criteria if it.scored_by in filed and (is_judged or not it.only_with_judge)]


def needs_judge(suite: Suite, judge: Judge | None = None) -> bool:
    """Whether the suite has a criterion for this judge, or for any, to score."""
    judged = [name for name in suite.scorers if scorers[name].needs_judge]
    return any(judge is None or is_filed_under(judge, name) for name in judged)


def _by_scorer(judge: Judge, criteria: list[Criterion]) -> Iterator[tuple[type[Scorer], list[Criterion]]]:
    groups: dict[str, list[Criterion]] = {}
    for criterion in criteria:
        groups.setdefault(criterion.scored_by, []).append(criterion)
    for name, group in groups.items():
        yield scorer_of(judge) if scorers[name].needs_judge else scorers[name], group


def _noting(script: Steps[T], outcomes: list[tuple[CallRole, Outcome]]) -> Steps[T]:
    """Runs a script and keeps the outcomes that it is sent, so that no scorer has to count what it spent."""
    try:
        call = next(script)
        while True:
            outcome = yield call
            outcomes.append((call.role, outcome))
            call = script.send(outcome)
    except StopIteration as finished:
        result: T = finished.value
        return result
