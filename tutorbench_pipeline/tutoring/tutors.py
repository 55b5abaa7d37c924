"""Tutors that make no call: controls, floors and recordings."""

from collections.abc import Mapping

from tutorbench_pipeline.config.providers import CONTROL, RECORDED
from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.providers.answer import is_blank, split_thinking
from tutorbench_pipeline.suites.case import Case, Turn
from tutorbench_pipeline.suites.recordings import Recording
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.controls import control_reply, no_reply_for
from tutorbench_pipeline.tutoring.response import Response


def offline_response(
    suite: Suite, recordings: Mapping[str, Recording], tutor: Tutor, trial: int, case: Case
) -> Response:
    response = Response(case, tutor.name, trial)
    if tutor.kind == RECORDED:
        return _recorded(response, recordings[tutor.model.id])
    is_control = tutor.kind == CONTROL
    text = (
        control_reply(tutor.model.id, suite, case)
        if is_control
        else suite.floors[tutor.model.id].render(case.tutor_view)
    )
    if is_control and not text:
        response.detail = no_reply_for(tutor)
        return response
    # A fixed reply answers every pinned student message too.
    for followup in case.dialogue.followups:
        response.turns += [Turn("tutor", text or ""), Turn("student", followup)]
    response.cost_usd = 0.0
    return _ending_with(response, text or "")


def _recorded(response: Response, recording: Recording) -> Response:
    saved = recording.latest.get((response.case.id, response.trial))
    if saved is None:
        response.detail = "The recording does not cover every question."
        return response
    if saved.case_hash not in (None, *response.case.tutor_view.stored_hashes):
        response.detail = "The question has changed since this reply was recorded."
        return response
    response.turns = [
        Turn(it.role, split_thinking(it.text)[0] if it.role == "tutor" else it.text, it.call)
        for it in saved.earlier_turns
    ]
    response.is_truncated, response.latency_ms, response.cost_usd = (
        saved.is_truncated,
        saved.latency_ms,
        saved.cost_usd,
    )
    response.input_tokens, response.output_tokens = saved.input_tokens, saved.output_tokens
    if saved.is_blocked:
        response.status, response.failed_role = "blocked", "tutor"
        return response
    text, response.thinking = split_thinking(saved.text)
    return _ending_with(response, text)


def _ending_with(response: Response, text: str) -> Response:
    if not is_blank(text):
        response.status = "ok"
        response.turns.append(Turn("tutor", text.strip()))
    else:
        response.status, response.failed_role, response.detail = "empty", "tutor", "The reply was empty."
    return response
