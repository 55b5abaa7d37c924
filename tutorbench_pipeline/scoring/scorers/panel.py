"""The median of several judges. Its calls are its members' own, so it costs nothing more."""

from collections.abc import Sequence
from statistics import median_low
from typing import ClassVar

from tutorbench_pipeline.calls.call import Steps
from tutorbench_pipeline.scoring.evaluate import scorer_of
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.scorers.base import Scorer
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response


class Panel(Scorer):
    needs_judge: ClassVar[bool] = True

    def score(self, response: Response, criteria: Sequence[Criterion]) -> Steps[list[Score]]:
        by_member = {}
        for member in self.judge.members:
            scorer = scorer_of(member)(self.factory, self.suite, self.ratings, member)
            by_member[member.name] = yield from scorer.score(response, criteria)
        return [
            panel_score(criterion, {name: scores[index] for name, scores in by_member.items()})
            for index, criterion in enumerate(criteria)
        ]


def panel_score(criterion: Criterion, votes: dict[str, Score]) -> Score:
    """With a member missing, it gives only the score that no vote of that member could change."""
    given = [it for it in votes.values() if it.status in ("scored", "not_applicable")]
    tally = "; ".join(f"{name}: {_vote(it)}" for name, it in votes.items()) + "."
    is_agreed = 2 * len(given) > len(votes) and len({it.points for it in given}) == 1
    if len(given) < len(votes) and not is_agreed:
        has_failed = any(it.status == "judge_failed" for it in votes.values())
        waiting = ", ".join(name for name, it in votes.items() if it.status == "pending")
        if has_failed:
            return Score(criterion, "judge_failed", explanation=f"No majority that agrees. {tally}")
        return Score(criterion, "pending", explanation=f"A panel waits for the scores of {waiting}.")
    points = [it.points for it in given if it.points is not None]
    # The lower of two middle scores, so that the result is always one of the anchors.
    middle = median_low(points) if 2 * len(points) >= len(given) else None
    deciding = next(it for it in given if it.points == middle)
    return Score(
        criterion,
        deciding.status,
        middle,
        "panel",
        f"{tally} {deciding.explanation}".strip(),
        deciding.evidence,
        deciding.is_evidence_found,
    )


def _vote(score: Score) -> str:
    return score.status.replace("_", " ") if score.points is None else f"{score.points:g}"
