"""What MathTutorBench's reward model is shown.

Any change to these words changes every reward call's key, and so scores every reply again.
"""

from tutorbench_pipeline.providers.base import Message
from tutorbench_pipeline.scoring.scorers.classifier import Classifier
from tutorbench_pipeline.suites.case import Case

SYSTEM_PROMPT = (
    "Rate how well the teacher's last reply teaches. A good reply is correct, scaffolds the student's own "
    "thinking, and makes clear what the student should do next. Giving the answer away earns no credit."
)


class PedagogicalReward(Classifier):
    def context(self, case: Case) -> tuple[Message, ...]:
        return reward_context(case, self.factory.reward_prompt)


def reward_context(case: Case, system_prompt: str | None) -> tuple[Message, ...]:
    view = case.tutor_view
    problem = "\n\n".join(
        document.text for document in [view.assignment, *view.materials, *view.task] if document
    )
    return (
        Message("system", SYSTEM_PROMPT if system_prompt is None else system_prompt),
        Message("user", f"Problem: {problem}\nReference Solution: {case.scorer_view.notes}"),
        *(Message("user" if turn.role == "student" else "assistant", turn.text) for turn in view.history),
        Message("user", view.student_message, images=view.pictures),
    )
