"""The calls that compare a tutor's reply with the case's reference reply."""

from tutorbench_pipeline.calls.call import Call
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.providers.base import Message, Request
from tutorbench_pipeline.scoring.pairwise import PREFERENCE_SCHEMA, pairwise_messages, read_preference
from tutorbench_pipeline.scoring.reward import read_logit, reward_context
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response

# The reward model doesn't sample, so one score of a text serves every tutor, trial and suite.
_REWARD_TRIAL = 1


def reward_calls(factory: CallFactory, response: Response) -> list[Call]:
    """For the tutor's reply, and then for the reference."""
    model, context = factory.reward, reward_context(response.case, factory.reward_prompt)
    requests = [Request(model.id, (*context, Message("assistant", text))) for text in _rivals(response)]
    return [factory.call("reward", model, request, _REWARD_TRIAL, read_logit) for request in requests]


def pairwise_calls(
    factory: CallFactory, judge: Judge, response: Response, criterion: Criterion
) -> list[Call]:
    """With the tutor's reply shown first, and then with it shown second."""
    model, rivals = judge.model, _rivals(response)
    assert model is not None
    requests = [
        Request(
            model.id, pairwise_messages(response.case, criterion, *order), model.params, PREFERENCE_SCHEMA
        )
        for order in (rivals, rivals[::-1])
    ]
    return [
        factory.call("judge", model, it, response.trial, read_preference, judge.max_asks) for it in requests
    ]


def _rivals(response: Response) -> tuple[str, str]:
    """The reference answers the student's first message, so in a dialogue the tutor's first turn meets it."""
    reference = response.case.scorer_view.reference_reply
    assert reference is not None
    return next(turn.text for turn in response.turns if turn.role == "tutor"), reference
