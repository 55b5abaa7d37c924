"""Anthropic's Messages API, through its SDK."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import anthropic

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import ListedModel, Message, ProviderError, Reply, Request, ToolCall
from tutorbench_pipeline.providers.client import (
    DEFAULT_MAX_TOKENS,
    Client,
    completion_as_chat,
    count,
    split_params,
    stop_for_server,
    system_text,
    tool_arguments,
)
from tutorbench_pipeline.providers.failures import http_failure, unknown_stop
from tutorbench_pipeline.providers.sdk_http import sdk_http_client, sdk_timeout, transport_failure
from tutorbench_pipeline.providers.thinking_switch import TURNED_DOWN, ThinkingSwitch, Way

_CUT_STOPS = ("max_tokens", "model_context_window_exceeded")
_KNOWN_STOPS = ("end_turn", "stop_sequence", "tool_use", "refusal", *_CUT_STOPS)

_THINKING_WAYS: dict[bool | None, tuple[Way, ...]] = {
    None: (),
    False: (
        Way({"thinking": {"type": "disabled"}}),
        Way({"thinking": {"type": "between_tools"}}),
        Way({"output_config": {"effort": "low"}}, TURNED_DOWN),
    ),
    True: (
        Way({"thinking": {"type": "adaptive"}}),
        Way({"thinking": {"type": "enabled", "budget_tokens": 1024}}, ("thinking limited to 1,024 tokens",)),
    ),
}


class AnthropicModel(Client):
    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        url = settings.base_url or os.environ.get("ANTHROPIC_BASE_URL") or "https://api.anthropic.com"
        self._base_url = url.rstrip("/").removesuffix("/v1")
        self._switch = ThinkingSwitch()
        self._sdk = anthropic.AsyncAnthropic(
            # Given no key, the SDK would find the user's own and send it to whichever server this is.
            api_key=self._key or "none",
            base_url=self._base_url,
            max_retries=0,
            timeout=sdk_timeout(settings),
            http_client=sdk_http_client(settings),
        )

    def wire_request(self, request: Request) -> dict[str, Any]:
        way = self._switch.choose(request, _ways(request))
        return {"url": f"{self._base_url}/v1/messages", "body": _body(request, way)}

    async def _reply(self, request: Request) -> Reply:
        ways = _ways(request)
        while True:
            way = self._switch.choose(request, ways)
            try:
                reply = _read(await self._create(_body(request, way)))
            except ProviderError as error:
                if not self._switch.move_on(request, ways, way, error):
                    raise
            else:
                return replace(reply, adjustments=completion_as_chat(request) + way.adjustments)

    async def _create(self, body: dict[str, Any]) -> anthropic.types.Message:
        with self._translated_errors():
            return await self._sdk.messages.create(
                model=body.pop("model"),
                max_tokens=body.pop("max_tokens"),
                messages=body.pop("messages"),
                extra_body=body,
            )

    async def _list_models(self) -> list[ListedModel]:
        with self._translated_errors():
            return [ListedModel(model.id) async for model in self._sdk.models.list(limit=1000)]

    async def close(self) -> None:
        await self._sdk.close()

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except anthropic.APIStatusError as error:
            raise http_failure(error.status_code, error.body, error.response.headers, self.settings) from None
        except anthropic.AnthropicError as error:
            raise transport_failure(error.__cause__ or error, self._base_url) from None


def _ways(request: Request) -> tuple[Way, ...]:
    return _THINKING_WAYS[split_params(request)[1]]


def _body(request: Request, way: Way) -> dict[str, Any]:
    params, _ = split_params(request)
    body = {"max_tokens": DEFAULT_MAX_TOKENS, **way.fields, **params, "model": request.model}
    output_config = {**way.fields.get("output_config", {}), **params.get("output_config", {})}
    if request.schema is not None:
        output_config["format"] = {"type": "json_schema", "schema": request.schema}
    if output_config:
        body["output_config"] = output_config
    if system := system_text(request):
        body["system"] = [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}]
    # The API rejects a stop string that is only white space.
    if stop := [string for string in stop_for_server(request) if string.strip()]:
        body["stop_sequences"] = stop
    if request.tools:
        body["tools"] = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in request.tools
        ]
    return {**body, "messages": _messages(request)}


def _messages(request: Request) -> list[dict[str, Any]]:
    messages: list[dict[str, Any]] = []
    previous_role = None
    for message in request.messages:
        if message.answers:
            # The results of one turn's calls must share a message.
            if previous_role != "tool":
                messages.append({"role": "user", "content": []})
            result = {"type": "tool_result", "tool_use_id": message.answers.id, "content": message.content}
            messages[-1]["content"].append(result)
        elif message.role != "system":
            content = _blocks(message) if message.tool_calls else message.content
            messages.append({"role": message.role, "content": content})
        previous_role = message.role
    return messages


def _blocks(message: Message) -> list[dict[str, Any]]:
    thinking = json.loads(message.tool_calls[0].signature or "[]")
    text = [{"type": "text", "text": message.content}] if message.content.strip() else []
    calls = [
        {"type": "tool_use", "id": c.id, "name": c.name, "input": c.arguments} for c in message.tool_calls
    ]
    return [*thinking, *text, *calls]


def _read(message: anthropic.types.Message) -> Reply:
    if message.stop_reason not in _KNOWN_STOPS:
        raise unknown_stop(message.stop_reason)
    blocks = message.content
    uncached, output, read, written = (
        count(getattr(message.usage, f"{name}_tokens", None))
        for name in ("input", "output", "cache_read_input", "cache_creation_input")
    )
    return Reply(
        text="".join(block.text for block in blocks if block.type == "text"),
        thinking="\n\n".join(block.thinking for block in blocks if block.type == "thinking"),
        is_blocked=message.stop_reason == "refusal",
        is_truncated=message.stop_reason in _CUT_STOPS,
        stop_reason=message.stop_reason,
        tool_calls=_tool_calls(message),
        input_tokens=None if uncached is None else uncached + (read or 0) + (written or 0),
        output_tokens=output,
        cache_read_tokens=read or 0,
        cache_write_tokens=written or 0,
    )


def _tool_calls(message: anthropic.types.Message) -> tuple[ToolCall, ...]:
    calls = [ToolCall(b.id, b.name, tool_arguments(b.input)) for b in message.content if b.type == "tool_use"]
    # The API wants the thinking that led to a call back, unchanged, with the call's result.
    thinking = [b.to_dict() for b in message.content if b.type in ("thinking", "redacted_thinking")]
    if calls and thinking:
        calls[0] = replace(calls[0], signature=json.dumps(thinking))
    return tuple(calls)
