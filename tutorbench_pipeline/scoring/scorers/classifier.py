"""A classifier, such as a reward model, that scores the reply and the reference. The higher one wins."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tutorbench_pipeline.calls.call import Call, Steps, UnusableReplyError
from tutorbench_pipeline.config.roles import ModelChoice
from tutorbench_pipeline.providers.base import Message, Reply, Request
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.scorers.base import Scorer, reply_and_reference, score_from_all
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response

# A classifier doesn't sample, so one score of a text serves every tutor, trial and suite.
_TRIAL = 1

PENDING = (
    "Win rates are pending until the reward model has scored the replies. It needs the reward extra "
    '(`pip install ".[reward]"` in the checkout); `tutorbench run` then scores the saved replies. '
    "A judge with `pairwise: true` is the alternative."
)


class Classifier(Scorer):
    @property
    def model(self) -> ModelChoice:
        return self.factory.reward

    def context(self, case: Case) -> tuple[Message, ...]:
        """Everything before the reply, in the layout that the model was trained on."""
        raise NotImplementedError

    def score(self, response: Response, criteria: Sequence[Criterion]) -> Steps[list[Score]]:
        context = self.context(response.case)
        calls = [self._call(*context, Message("assistant", text)) for text in reply_and_reference(response)]
        scores = []
        for criterion in criteria:
            scores.append((yield from score_from_all(criterion, calls, _win, PENDING)))
        return scores

    def _call(self, *messages: Message) -> Call:
        model = self.model
        call = self.factory.call("reward", model, Request(model.id, messages), _TRIAL, _read_logit)
        return replace(call, usual_output_tokens=0, may_wait=True)


def _read_logit(reply: Reply) -> float:
    try:
        logit = float(reply.text)
    except ValueError:
        logit = math.nan
    if not math.isfinite(logit):
        raise UnusableReplyError("The reward model's score was not a number.")
    return logit


def _win(criterion: Criterion, tutor: float, reference: float) -> Score:
    """A tie loses."""
    points = criterion.max_points if tutor > reference else 0
    return Score(
        criterion, "scored", points, "reward", f"Scored {tutor:.4g}, and the teacher {reference:.4g}."
    )
