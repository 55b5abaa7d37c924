"""How a case is laid out for `/respond` and `/generate`, which take it as fields beside the messages."""

from collections.abc import Sequence
from typing import Any

from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.providers.base import Message, Request
from tutorbench_pipeline.suites.case import TutorView
from tutorbench_pipeline.suites.suite import TutorSetup
from tutorbench_pipeline.tutoring.requests import background, opening, student_turns


def respond_request(
    tutor_setup: TutorSetup, view: TutorView, tutor: Tutor, trial: int, later: Sequence[Message] = ()
) -> Request:
    """A product has its own prompt and params, and gets the rest of the case as context."""
    messages = (*student_turns(tutor_setup, view, preface=""), *later)
    rest = [view.assignment and view.assignment.text, background(view, shown=())]
    return Request(tutor.model.id, messages, context=_context(tutor_setup, view, trial, None, rest))


def generate_request(
    tutor_setup: TutorSetup, view: TutorView, tutor: Tutor, trial: int, later: Sequence[Message] = ()
) -> Request:
    # An execution packet has a message of its own for the briefing.
    messages = (*opening(tutor_setup, view, tutor.prompt, with_briefing=False), *later)
    params = {**tutor_setup.settings.params, **tutor.model.params}
    return Request(tutor.model.id, messages, params, context=_context(tutor_setup, view, trial, tutor.prompt))


def _context(
    tutor_setup: TutorSetup, view: TutorView, trial: int, prompt: str | None, rest: Sequence[object] = ()
) -> dict[str, Any]:
    variables = view.variables
    parts = [variables.get("problem_context"), *rest]
    return {
        "suite": tutor_setup.settings.dataset_id or tutor_setup.suite,
        "suite_version": tutor_setup.settings.dataset_version or "1",
        "case_id": view.case_id,
        "case_version": str(variables.get("version", "1")),
        "trial": trial,
        "locale": variables.get("locale", "en"),
        "learning_objective": variables.get("learning_objective"),
        "problem_context": "\n\n".join(str(part) for part in parts if part),
        "student_profile": variables.get("student_profile", {}),
        "prompt_name": prompt,
    }
