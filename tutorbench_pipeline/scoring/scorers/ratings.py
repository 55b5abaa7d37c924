"""Scores that were given outside the pipeline: by people, through packets, or as corrections of a judge."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from tutorbench_pipeline.calls.call import Steps
from tutorbench_pipeline.scoring.judge_prompt import tuning_hash
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.scorers.base import Scorer
from tutorbench_pipeline.scoring.verdict import Judgement, reply_words
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response


class StoredRatings(Scorer):
    makes_calls: ClassVar[bool] = False
    needs_judge: ClassVar[bool] = True

    def score(self, response: Response, criteria: Sequence[Criterion]) -> Steps[list[Score]]:
        yield from ()
        ratings = self.ratings.get(self.judge.name)
        scores = [_rated(criterion, ratings, response) for criterion in criteria]
        if ratings is None or self.judge.tuning is None:
            return scores
        as_told = ratings.given_under(tuning_hash(self.judge.tuning, response.case))
        if as_told is ratings:
            return scores
        return [_or_lapsed(_rated(it.criterion, as_told, response), it) for it in scores]


def corrected(score: Score, corrections: RatingSet, response: Response) -> Score:
    """A person's correction is final, even over a cap."""
    if score.status == "no_reply":
        return score
    correction = _rated(score.criterion, corrections, response)
    if correction.status == "pending":
        return replace(score, lapsed=correction.lapsed)
    return replace(correction, judge_points=score.points)


def _or_lapsed(score: Score, under_any_tuning: Score) -> Score:
    if score.status != "pending":
        return score
    is_retuned = under_any_tuning.status != "pending"
    reason = "the judge's prompt, guidance or examples changed" if is_retuned else under_any_tuning.lapsed
    return replace(score, lapsed=reason)


def _rated(criterion: Criterion, ratings: RatingSet | None, response: Response) -> Score:
    if ratings is None:
        return Score(criterion, "pending")
    subject = (response.case.id, response.stored_hashes, criterion, response.tutor, response.trial)
    rating = ratings.current(*subject)
    if rating is None:
        return Score(criterion, "pending", lapsed=ratings.why_lapsed(*subject))
    if rating.points is not None and rating.points not in (criterion.anchors or {}):
        return Score(criterion, "pending", lapsed=f"the stored score {rating.points} is off the scale")
    source = ratings.header.kind
    judgement = Judgement(rating.points, rating.explanation, rating.evidence)
    score = judgement.score(criterion, source, reply_words(response) if rating.evidence else "")
    score.is_blind = rating.is_blind and source != "correction"
    return score
