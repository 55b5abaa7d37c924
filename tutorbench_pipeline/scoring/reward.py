"""What the reward model is shown, and the win that its two scores make.

Any change to these words changes every reward call's key, and so scores every reply again.
"""

import math

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.providers.base import Message, Reply
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.rubric import Criterion

SYSTEM_PROMPT = (
    "Rate how well the teacher's last reply teaches. A good reply is correct, scaffolds the student's own "
    "thinking, and makes clear what the student should do next. Giving the answer away earns no credit."
)
PENDING = (
    "Win rates are pending until the reward model has scored the replies. It needs the reward extra "
    '(`pip install ".[reward]"` in the checkout); `tutorbench run` then scores the saved replies. '
    "A judge with `pairwise: true` is the alternative."
)


def reward_context(case: Case, system_prompt: str | None) -> tuple[Message, ...]:
    """Everything before the reply, in the layout that MathTutorBench's reward model was trained on."""
    view = case.tutor_view
    problem = "\n\n".join(document.text for document in [view.assignment, *view.materials] if document)
    return (
        Message("system", SYSTEM_PROMPT if system_prompt is None else system_prompt),
        Message("user", f"Problem: {problem}\nReference Solution: {case.scorer_view.notes}"),
        *(Message("user" if turn.role == "student" else "assistant", turn.text) for turn in view.history),
        Message("user", view.student_message),
    )


def read_logit(reply: Reply) -> float:
    try:
        logit = float(reply.text)
    except ValueError:
        logit = math.nan
    if not math.isfinite(logit):
        raise UnusableReplyError("The reward model's score was not a number.")
    return logit


def reward_score(criterion: Criterion, tutor: float, reference: float) -> Score:
    """A tie loses."""
    points = criterion.max_points if tutor > reference else 0
    return Score(
        criterion, "scored", points, "reward", f"Scored {tutor:.4g}, and the teacher {reference:.4g}."
    )
