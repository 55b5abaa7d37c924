"""A model behind Tutor Benchmark's `POST /generate`, which runs an execution packet as given."""

import hashlib
import json
import re
from typing import Any

from tutorbench_pipeline.contrib.tutor_benchmark.tutor_http import (
    HttpTutor,
    read_output,
    spoken_turns,
    student_state,
)
from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.client import usage_of
from tutorbench_pipeline.providers.wire import split_params, system_text

DEFAULT_SYSTEM_PROMPT = "You are a tutor. Reply to the student's latest message in the student's language."
"""For suites with no system prompt, because a packet must begin with one."""

_DEFAULT_MAX_OUTPUT_TOKENS = 1024
_LONGEST_IDENTIFIER = 200
_CONTROLS = ("maxOutputTokens", "temperature", "reasoningEffort", "seed")


class GenerateModel(HttpTutor):
    def _wire(self, request: Request) -> dict[str, Any]:
        return {"url": self._url, "body": execution_packet(request)}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        self._require_case(request)
        answer = await self._http.post(url, body)
        reply = read_output(answer.get("output"), request)
        support = answer.get("executionSupport") or {}
        asked_for = [control for control in _CONTROLS if control in body["generationSpec"]]
        if unconfirmed := [control for control in asked_for if support.get(control) is not True]:
            raise ProviderError(
                f"the server did not confirm {', '.join(unconfirmed)} in executionSupport. "
                "Make it apply and confirm that, or remove it from the tutor's params.",
                "model",
                usage=usage_of(reply),
            )
        return reply


def execution_packet(request: Request) -> dict[str, Any]:
    """A packet of one case."""
    case = request.context or {}
    messages = [
        {"role": "system", "content": _system_prompt(request)},
        {"role": "user", "content": _context_message(request)},
        *({"role": turn.role, "content": turn.content} for turn in spoken_turns(request)),
    ]
    return {
        "schemaVersion": 1,
        "datasetId": identifier(case.get("suite")),
        "datasetVersion": identifier(case.get("suite_version")),
        "generationSpec": generation_spec(request),
        "cases": [
            {
                "caseId": identifier(case.get("case_id")),
                "caseVersion": identifier(case.get("case_version")),
                "locale": case.get("locale") or "en",
                "messages": messages,
            }
        ],
    }


def generation_spec(request: Request) -> dict[str, Any]:
    """Keys are in wire order, on which a frozen corpus's response ids depend."""
    params, thinking = split_params(request)
    sha256 = hashlib.sha256(_system_prompt(request).encode()).hexdigest()
    prompt_name = (request.context or {}).get("prompt_name") or "default"
    switch = None if thinking is None else "medium" if thinking else "none"
    spec = {
        "schemaVersion": 1,
        "specId": "tutorbench-pipeline-generation",
        "specVersion": "1",
        "prompt": {
            "id": identifier(f"tutorbench-pipeline-{prompt_name}"),
            "version": sha256[:12],
            "sha256": sha256,
        },
        "maxOutputTokens": params.get("max_tokens", _DEFAULT_MAX_OUTPUT_TOKENS),
        "temperature": params.get("temperature"),
        "reasoningEffort": params.get("reasoning_effort", switch),
        "seed": params.get("seed"),
    }
    return {key: value for key, value in spec.items() if value is not None}


def _system_prompt(request: Request) -> str:
    return system_text(request) or DEFAULT_SYSTEM_PROMPT


def _context_message(request: Request) -> str:
    case = request.context or {}
    fields = {
        "targetLocale": case.get("locale") or "en",
        "learningObjective": case.get("learning_objective") or "",
        "studentProfile": student_state(case),
        "problemContext": case.get("problem_context") or "",
    }
    lines = (f"{key}={json.dumps(v, ensure_ascii=False, separators=(',', ':'))}" for key, v in fields.items())
    return "\n".join(["About this student and task:", *lines])


def identifier(value: object) -> str:
    """An id or a version, as Tutor Benchmark's packets and corpora allow it."""
    return re.sub(r"[\s|]+", "_", "" if value is None else str(value))[:_LONGEST_IDENTIFIER] or "1"
