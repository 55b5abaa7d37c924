"""Scores one response: by rules, by a judge's call, or from stored ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tutorbench_pipeline.calls.call import Steps
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.model_scores import ModelScores, judged_score, model_scores, reply_words
from tutorbench_pipeline.scoring.rules import Subject, rule_of
from tutorbench_pipeline.scoring.score import Score, Source
from tutorbench_pipeline.scoring.totals import is_failed_gate
from tutorbench_pipeline.scoring.verdict import Judgement
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.response import Response


def criteria_for(judge: Judge, case: Case) -> list[Criterion]:
    """A pairwise judge has its comparisons and nothing else. Everyone else has the rest."""
    is_pairwise = (judge.corrects or judge).kind == "pairwise"
    return [c for c in case.scorer_view.criteria if (c.scored_by == "pairwise") == is_pairwise]


def evaluate(
    factory: CallFactory, suite: Suite, ratings: Mapping[str, RatingSet], judge: Judge, response: Response
) -> Steps[Evaluation]:
    if judge.corrects:
        original = yield from evaluate(factory, suite, ratings, judge.corrects, response)
        scores = [_corrected(score, ratings[judge.name], response) for score in original.scores]
        return Evaluation(suite, response, judge.name, scores, original.usage, original.is_final)
    criteria = criteria_for(judge, response.case)
    if response.status != "ok":
        return Evaluation(suite, response, judge.name, _absent_scores(criteria, response), is_final=False)
    from_models: ModelScores = yield from model_scores(factory, suite, judge, response, criteria)
    own_ratings = None if judge.model else ratings.get(judge.name)
    scores = []
    for criterion in criteria:
        if criterion.scored_by == "rule":
            score = _rule_score(criterion, response)
        else:
            score = from_models.scores.get(criterion.id) or _rated_score(criterion, own_ratings, response)
        scores.append(
            _capped(score, response) if criterion.cap and score.source in ("judge", "external") else score
        )
    return Evaluation(suite, response, judge.name, scores, from_models.usage, from_models.is_final)


def _absent_scores(criteria: Sequence[Criterion], response: Response) -> list[Score]:
    """No reply earns no score, but a gate that was failed before the dialogue broke off stays failed."""
    if response.status is None:
        return []
    has_spoken = any(turn.role == "tutor" for turn in response.turns)
    scores = []
    for criterion in criteria:
        rule = rule_of(criterion) if criterion.gate and criterion.rule else None
        can_tell = rule and (has_spoken or (rule.reads_tool_calls and response.turns))
        so_far = _rule_score(criterion, response) if can_tell else None
        is_failed = so_far is not None and is_failed_gate(so_far)
        scores.append(
            so_far if so_far and is_failed else Score(criterion, "no_reply", explanation=response.detail)
        )
    return scores


def _rule_score(criterion: Criterion, response: Response) -> Score:
    rule = rule_of(criterion)
    assert rule is not None
    finding = rule.apply(Subject(response.case, criterion, response.turns))
    return Score(
        criterion,
        "not_applicable" if finding.points is None else "scored",
        finding.points,
        "rule",
        finding.explanation,
        expected_label=finding.expected_label,
        predicted_label=finding.predicted_label,
        is_unparsed=finding.is_unparsed,
    )


def _capped(score: Score, response: Response) -> Score:
    cap = _rule_score(score.criterion, response)
    if score.points is None or cap.points is None or score.points <= cap.points:
        return score
    explanation = (
        f"Capped at {cap.points:g}: {cap.explanation} The judge gave {score.points:g}: {score.explanation}"
    )
    return replace(score, points=cap.points, source="cap", judge_points=score.points, explanation=explanation)


def _rated_score(criterion: Criterion, ratings: RatingSet | None, response: Response) -> Score:
    if ratings is None:
        return Score(criterion, "pending")
    subject = (response.case.id, response.reply_hash, criterion, response.tutor, response.trial)
    rating = ratings.current(*subject)
    if rating is None:
        return Score(criterion, "pending", lapsed=ratings.why_lapsed(*subject))
    if rating.points is not None and rating.points not in (criterion.anchors or {}):
        return Score(criterion, "pending", lapsed=f"the stored score {rating.points} is off the scale")
    source: Source = ratings.header.kind
    judgement = Judgement(rating.points, rating.explanation, rating.evidence)
    score = judged_score(criterion, judgement, source, reply_words(response) if rating.evidence else "")
    score.is_blind = rating.is_blind and source != "correction"
    return score


def _corrected(score: Score, corrections: RatingSet, response: Response) -> Score:
    """A person's correction is final, even over a cap."""
    if score.status == "no_reply":
        return score
    correction = _rated_score(score.criterion, corrections, response)
    if correction.status == "pending":
        return replace(score, lapsed=correction.lapsed)
    return replace(correction, judge_points=score.points)
