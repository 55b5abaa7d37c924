"""One tutor's way through one case, turn by turn. Each turn is a call, so a crash resumes mid-dialogue."""

import json
from functools import partial

from tutorbench_pipeline.calls.call import Outcome, Steps, total_cost
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.providers.base import Message, Reply, ToolCall
from tutorbench_pipeline.suites.case import Case, Turn
from tutorbench_pipeline.suites.suite import TutorSetup
from tutorbench_pipeline.tutoring.controls import no_reply_for
from tutorbench_pipeline.tutoring.requests import read_answer, tutor_request
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.tutoring.student import (
    NO_STUDENT,
    STUDENT_ASKS,
    STUDENT_FAILED,
    read_student,
    student_request,
)

_NOT_RUN = "Not run: the limit on tool calls was reached."


class Conversation:
    def __init__(
        self,
        factory: CallFactory,
        tutor_setup: TutorSetup,
        tutor: Tutor,
        trial: int,
        case: Case,
        fixed_reply: str | None = None,
    ) -> None:
        """A control says its `fixed_reply` on every turn, and only the student is called."""
        self._fixed_reply = fixed_reply
        self._factory = factory
        self._tutor_setup = tutor_setup
        self._tutor = tutor
        self._view = case.tutor_view
        self._dialogue = case.dialogue
        self._response = Response(case, tutor.name, trial)
        self._messages: list[Message] = []
        self._costs: list[float | None] = []

    def script(self) -> Steps[Response]:
        for number in range(self._dialogue.turns):
            if number and not (yield from self._student_turn(number)):
                return self._response
            if not (yield from self._tutor_turn()):
                return self._response
        self._response.status = "ok"
        return self._response

    def _tutor_turn(self) -> Steps[bool]:
        settings, model, response = self._tutor_setup.settings, self._tutor.model, self._response
        if not model.makes_calls:
            return self._control_turn()
        api = self._factory.config.providers[model.provider].api
        for rounds_left in range(settings.max_tool_rounds, -1, -1):
            request = tutor_request(
                self._tutor_setup, self._view, self._tutor, api, response.trial, self._messages
            )
            outcome = yield self._factory.call(
                "tutor", model, request, response.trial, partial(read_answer, settings)
            )
            self._count(outcome)
            if outcome.state != "ok":
                self._end_without_answer(outcome)
                return False
            reply: Reply = outcome.value
            response.is_truncated |= reply.is_truncated
            calls = reply.tool_calls if settings.tools else ()
            if not rounds_left:
                response.turns += [Turn("tool", _NOT_RUN, _written(call)) for call in calls]
            if reply.text:
                response.turns.append(Turn("tutor", reply.text))
            if not (calls and rounds_left):
                break
            self._use_tools(reply)
        if not reply.text:
            response.status, response.failed_role = "empty", "tutor"
            response.detail = "It kept calling tools and never answered."
            return False
        self._messages.append(Message("assistant", reply.text))
        return True

    def _control_turn(self) -> bool:
        if not self._fixed_reply:
            self._response.detail = no_reply_for(self._tutor)
            return False
        self._response.turns.append(Turn("tutor", self._fixed_reply))
        self._response.cost_usd = 0.0
        return True

    def _use_tools(self, reply: Reply) -> None:
        results = {tool.name: tool.result for tool in self._tutor_setup.settings.tools}
        self._messages.append(Message("assistant", reply.text, reply.tool_calls))
        for call in reply.tool_calls:
            result = results.get(call.name, f"There is no tool named {call.name}.")
            self._messages.append(Message("tool", result, answers=call))
            self._response.turns.append(Turn("tool", result, _written(call)))

    def _student_turn(self, number: int) -> Steps[bool]:
        response, model = self._response, self._factory.student
        if number <= len(self._dialogue.followups):
            text = self._dialogue.followups[number - 1]
        elif model is None:
            response.detail = NO_STUDENT
            return False
        else:
            request = student_request(
                self._tutor_setup.settings, self._view, self._dialogue, model, response.turns
            )
            outcome = yield self._factory.call(
                "student", model, request, response.trial, read_student, STUDENT_ASKS
            )
            response.n_replies += len(outcome.replies)
            if outcome.state != "ok":
                if outcome.state != "missing":
                    response.status, response.failed_role = "error", "student"
                    response.detail = f"{STUDENT_FAILED} {outcome.problem}"
                return False
            text = outcome.value
        response.turns.append(Turn("student", text))
        self._messages.append(Message("user", text))
        return True

    def _end_without_answer(self, outcome: Outcome) -> None:
        response = self._response
        if outcome.state == "missing":
            return
        response.failed_role, response.detail = "tutor", outcome.problem
        if outcome.attempt and outcome.attempt.reply:
            response.status = "blocked" if outcome.attempt.reply.is_blocked else "empty"
            response.is_truncated |= outcome.attempt.reply.is_truncated
        else:
            response.status = "error"

    def _count(self, outcome: Outcome) -> None:
        """Adds the tutor's own usage. The student's is no part of what a tutor costs."""
        attempt, response = outcome.attempt, self._response
        if attempt is None or (reply := attempt.reply) is None:
            return
        response.n_replies += len(outcome.replies)
        self._costs.append(attempt.cost_usd)
        response.cost_usd = total_cost(self._costs)
        response.latency_ms = (response.latency_ms or 0) + (attempt.latency_ms or 0)
        if reply.input_tokens is not None:
            response.input_tokens = (response.input_tokens or 0) + reply.input_tokens
        if reply.output_tokens is not None:
            response.output_tokens = (response.output_tokens or 0) + reply.output_tokens
        response.thinking, response.server_version = reply.thinking, reply.server_version
        response.adjustments = reply.adjustments


def _written(call: ToolCall) -> str:
    return f"{call.name}({json.dumps(call.arguments, ensure_ascii=False)})"
