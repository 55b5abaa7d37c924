"""What a scorer is. One is added to `plugins.scorers` under the name that a criterion's `scored_by` gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from tutorbench_pipeline.calls.call import Call, Outcome, Steps
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.roles import Judge, ModelChoice
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.response import Response


@dataclass(slots=True)
class Scorer:
    factory: CallFactory
    suite: Suite
    ratings: Mapping[str, RatingSet]
    """By rater."""
    judge: Judge
    """Whoever the scores are filed under."""

    makes_calls: ClassVar[bool] = True
    """If not, a plan never runs it."""
    needs_judge: ClassVar[bool] = False
    """If not, it gives every judge the same scores."""
    stands_apart: ClassVar[bool] = False
    """Whether its judges have its criteria and no others, and so a total of their own."""

    @property
    def model(self) -> ModelChoice | None:
        """The one that it calls."""
        return self.judge.model if self.makes_calls else None

    def score(self, response: Response, criteria: Sequence[Criterion]) -> Steps[list[Score]]:
        """One score for each criterion, in order. The response has a reply."""
        raise NotImplementedError


def unscored(criterion: Criterion, outcome: Outcome, if_pending: str = "") -> Score:
    """What a call that gave nothing usable leaves."""
    if outcome.state == "missing":
        return Score(criterion, "pending", explanation=if_pending)
    lead = "The verdict could not be used. " if outcome.state == "unusable" else ""
    return Score(criterion, "judge_failed", explanation=lead + outcome.problem)


def reply_and_reference(response: Response) -> tuple[str, str]:
    """The reference answers the student's first message, so in a dialogue the tutor's first turn meets it."""
    reference = response.case.scorer_view.reference_reply
    assert reference is not None
    return next(turn.text for turn in response.turns if turn.role == "tutor"), reference


def score_from_all(
    criterion: Criterion, calls: Sequence[Call], score: Callable[..., Score], if_pending: str = ""
) -> Steps[Score]:
    """`score(criterion, *values)`. Yields each call whatever became of the others, so a plan counts all."""
    outcomes = []
    for call in calls:
        outcomes.append((yield call))
    if unfinished := [outcome for outcome in outcomes if outcome.state != "ok"]:
        return unscored(criterion, min(unfinished, key=lambda it: it.state == "missing"), if_pending)
    return score(criterion, *(outcome.value for outcome in outcomes))
