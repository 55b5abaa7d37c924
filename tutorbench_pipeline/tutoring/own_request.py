"""How a case is laid out for a Python tutor and for `api: http`."""

from collections.abc import Sequence

from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.providers.base import Message, Request
from tutorbench_pipeline.suites.briefing import briefing
from tutorbench_pipeline.suites.case import TutorView
from tutorbench_pipeline.suites.suite import TutorSetup
from tutorbench_pipeline.tutoring.requests import background, opening, student_turns


def own_request(
    tutor_setup: TutorSetup, view: TutorView, tutor: Tutor, trial: int, later: Sequence[Message] = ()
) -> Request:
    """The messages that a chat model gets, and beside them the parts, for a tutor with its own prompt."""
    first = opening(tutor_setup, view, tutor.prompt)
    params = {**tutor_setup.settings.params, **tutor.model.params}
    parts = [
        view.assignment.text if view.assignment else "",
        briefing(view.variables, ()),
        background(view, ()),
    ]
    shown = [*(message.content for message in first), *(picture.hash for picture in view.pictures)]
    asked = [tutor_setup.suite, view.case_id, trial, shown]
    context = {
        "case_id": view.case_id,
        "trial": trial,
        "conversation": short_hash([tutor.model.id, tutor.model.revision, params, asked]),
        "context": "\n\n".join(filter(None, parts)),
        "first_message": student_turns(tutor_setup, view, preface="")[-1].content,
        "first_at": len(first) - 1,
    }
    return Request(tutor.model.id, (*first, *later), params, context=context)
