"""A tutoring product behind Tutor Benchmark's `POST /respond`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import Message, ProviderError, Reply, Request
from tutorbench_pipeline.providers.client import Client
from tutorbench_pipeline.providers.failures import CAUSES, Causes, ErrorReply
from tutorbench_pipeline.providers.http import JsonHttp
from tutorbench_pipeline.providers.wire import amount, count, part

# The server may name what its own provider did, under any status.
_RELAYED_STATUSES = {
    "provider_unauthorized": 401,
    "provider_forbidden": 403,
    "provider_request_timeout": 408,
    "provider_rate_limited": 429,
    "provider_server_error": 500,
    "provider_response_truncated": 422,
    "unsupported_generation_control": 422,
}


class HttpTutor(Client):
    """What `/respond` and `/generate` share: one URL, one tutor, and one shape of output."""

    causes: ClassVar[Causes] = {"not found": CAUSES["bad address"]}

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        self._url = settings.base_url or ""
        self._http = JsonHttp(self._key, headers=self._headers)

    def _failure(self, error: ErrorReply) -> ProviderError:
        return super()._failure(replace(error, means=_RELAYED_STATUSES.get(error.said)))

    async def close(self) -> None:
        await self._http.close()

    def _require_case(self, request: Request) -> None:
        if request.context is None or request.schema is not None:
            message = f"a {self.settings.api} server can only be a tutor. Use a model as judge or student."
            raise ProviderError(message, "model", may_have_billed=False)


class RespondModel(HttpTutor):
    def _wire(self, request: Request) -> dict[str, Any]:
        return {"url": self._url, "body": respond_body(request)}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        self._require_case(request)
        output = await self._http.post(url, body)
        unsent = ("params not sent",) if request.params else ()
        return read_output(output, request, unsent)


def respond_body(request: Request) -> dict[str, Any]:
    case = request.context or {}
    *history, current = spoken_turns(request)
    body = {
        "scenarioId": case.get("case_id"),
        "caseId": case.get("case_id"),
        "caseVersion": str(case.get("case_version", 1)),
        "runIndex": case.get("trial"),
        "locale": case.get("locale") or "en",
        "learningObjective": case.get("learning_objective"),
        "initialContext": case.get("problem_context") or "",
        "conversation": [
            {"role": "student" if turn.role == "user" else "tutor", "text": turn.content} for turn in history
        ],
        "currentStudentMessage": current.content,
        "studentState": student_state(case),
    }
    return {key: value for key, value in body.items() if value is not None}


def spoken_turns(request: Request) -> list[Message]:
    """What the student and the tutor said, ending in the student's current message."""
    *history, current = request.messages
    return [
        *(turn for turn in history if turn.role in ("user", "assistant") and turn.content.strip()),
        current,
    ]


def student_state(case: Mapping[str, Any]) -> dict[str, Any]:
    profile = case.get("student_profile") or {}
    state = {
        "knownConcepts": list(profile.get("known_concepts") or ()),
        "misconceptions": list(profile.get("misconceptions") or ()),
        "level": profile.get("level") or "unspecified",
        "goal": profile.get("goal") or "unspecified",
    }
    return state | ({"learnerModel": profile["learner_model"]} if "learner_model" in profile else {})


def read_output(output: Any, request: Request, adjustments: tuple[str, ...] = ()) -> Reply:
    if not isinstance(output, dict) or not isinstance(output.get("text"), str):
        raise ProviderError('the reply has no "text" string. Make the server send one.', "request")
    metrics = part(output, "metrics")
    return Reply(
        text=output["text"],
        input_tokens=count(part(metrics, "tokenUsage").get("inputTokens")),
        output_tokens=count(part(metrics, "tokenUsage").get("outputTokens")),
        cost_usd=amount(metrics.get("cost")),
        adjustments=(*adjustments, "tools not offered") if request.tools else adjustments,
    )
