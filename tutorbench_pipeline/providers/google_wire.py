"""The body of a Gemini API request."""

from collections.abc import Collection
from typing import Any

from pydantic.alias_generators import to_camel

from tutorbench_pipeline.providers.base import Message, Request
from tutorbench_pipeline.providers.client import schema_as_text, split_params, stop_for_server, system_text
from tutorbench_pipeline.providers.thinking_switch import TURNED_DOWN, Way

SYSTEM_IN_PROMPT = "system text moved into the user turn"
SCHEMA_IN_PROMPT = "schema moved into the prompt"

MADE_UP_ID = "unnamed_call_"
"""Begins the id of a tool call that came without one. Such an id is not sent back."""

_TOP_LEVEL_PARAMS = ("safetySettings", "toolConfig", "cachedContent", "serviceTier", "labels", "store")
_MOST_STOP_STRINGS = 5

_NO_SWITCH = Way({}, ("this model has no thinking switch",))
_BUDGET_OFF = (Way({"thinkingBudget": 0}), Way({"thinkingBudget": 128}, TURNED_DOWN))
_LEVEL_OFF = (Way({"thinkingLevel": "MINIMAL"}), Way({"thinkingLevel": "LOW"}, TURNED_DOWN))
_BUDGET_ON = (Way({"thinkingBudget": -1, "includeThoughts": True}),)
_LEVEL_ON = (Way({"thinkingLevel": "HIGH", "includeThoughts": True}),)


def thinking_ways(request: Request) -> tuple[Way, ...]:
    """Gemini 2 takes a budget and later models a level. The name only decides which is tried first."""
    _, thinking = split_params(request)
    if thinking is None:
        return ()
    budgets, levels = (_BUDGET_ON, _LEVEL_ON) if thinking else (_BUDGET_OFF, _LEVEL_OFF)
    return (*(budgets + levels if "gemini-2" in request.model else levels + budgets), _NO_SWITCH)


def request_body(request: Request, way: Way, moves: Collection[str]) -> dict[str, Any]:
    config = _generation_config(request, way)
    body = {key: config.pop(key) for key in _TOP_LEVEL_PARAMS if key in config}
    contents = _contents(request)
    system = system_text(request)
    if system and SYSTEM_IN_PROMPT in moves:
        first = next(content for content in contents if content["role"] == "user")
        first["parts"].insert(0, {"text": f"{system}\n\n"})
    elif system:
        body["systemInstruction"] = {"parts": [{"text": system}]}
    if request.schema is not None and SCHEMA_IN_PROMPT in moves:
        contents[-1]["parts"].append({"text": f"\n\n{schema_as_text(request.schema)}"})
    elif request.schema is not None:
        config.update(responseMimeType="application/json", responseJsonSchema=request.schema)
    if request.tools:
        declarations = [
            {"name": tool.name, "description": tool.description, "parametersJsonSchema": tool.parameters}
            for tool in request.tools
        ]
        body["tools"] = [{"functionDeclarations": declarations}]
    return {"contents": contents, "generationConfig": config, **body}


def _generation_config(request: Request, way: Way) -> dict[str, Any]:
    config = _camel_keys(split_params(request)[0])
    if "maxTokens" in config:
        config["maxOutputTokens"] = config.pop("maxTokens")
    if thinking := {**way.fields, **_camel_keys(config.get("thinkingConfig", {}))}:
        config["thinkingConfig"] = thinking
    if stop := stop_for_server(request):
        config["stopSequences"] = stop[:_MOST_STOP_STRINGS]
    return config


def _camel_keys(params: dict[str, Any]) -> dict[str, Any]:
    return {to_camel(key): value for key, value in params.items()}


def _contents(request: Request) -> list[dict[str, Any]]:
    contents: list[dict[str, Any]] = []
    previous_role = None
    for message in request.messages:
        # The results of one turn's calls must share a turn.
        if message.role == previous_role == "tool":
            contents[-1]["parts"] += _parts(message)
        elif message.role != "system":
            role = "model" if message.role == "assistant" else "user"
            contents.append({"role": role, "parts": _parts(message)})
        previous_role = message.role
    return contents


def _parts(message: Message) -> list[dict[str, Any]]:
    if call := message.answers:
        result = {**_id(call.id), "name": call.name, "response": {"result": message.content}}
        return [{"functionResponse": result}]
    parts: list[dict[str, Any]] = (
        [{"text": message.content}] if message.content or not message.tool_calls else []
    )
    for call in message.tool_calls:
        signature = {"thoughtSignature": call.signature} if call.signature else {}
        parts.append(
            {"functionCall": {**_id(call.id), "name": call.name, "args": call.arguments}, **signature}
        )
    return parts


def _id(call_id: str) -> dict[str, str]:
    return {} if call_id.startswith(MADE_UP_ID) else {"id": call_id}
