"""Anthropic's Messages API, through its SDK."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar

import anthropic

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.adapting import (
    SCHEMA,
    TURNED_DOWN,
    Choice,
    Way,
    prompt_choices,
    streaming,
)
from tutorbench_pipeline.providers.base import ListedModel, Message, ProviderError, Reply, Request, ToolCall
from tutorbench_pipeline.providers.client import DEFAULT_MAX_TOKENS, Client
from tutorbench_pipeline.providers.failures import ErrorReply, raise_embedded_error
from tutorbench_pipeline.providers.http import TIMEOUT, Transport
from tutorbench_pipeline.providers.streams import join_message
from tutorbench_pipeline.providers.wire import (
    completion_as_chat,
    count,
    part,
    split_params,
    stop_for_server,
    system_text,
    tool_arguments,
    with_images,
    word,
)

_STREAMING = streaming()
_LEAST_BUDGET = 1024


class AnthropicModel(Client):
    can_stream: ClassVar[bool] = True

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        self._base_url = (settings.base_url or self._default_url()).rstrip("/").removesuffix("/v1")
        self._sdk = self._open_sdk(
            base_url=self._base_url,
            max_retries=0,
            timeout=TIMEOUT,
            http_client=Transport("Check the network and base_url.", join_message, self._headers).client(),
        )

    def _default_url(self) -> str:
        return os.environ.get("ANTHROPIC_BASE_URL") or "https://api.anthropic.com"

    def _open_sdk(self, **options: Any) -> Any:
        # Given no key, the SDK would find the user's own and send it to whichever server this is.
        return anthropic.AsyncAnthropic(api_key=self._key or "none", **options)

    def _url(self, model: str) -> str:
        return f"{self._base_url}/v1/messages"

    def _choices(self, request: Request) -> list[Choice]:
        # A schema is refused for its size, which says nothing about a smaller one.
        schema = replace(SCHEMA, name=f"schema of {len(str(request.schema)) // 1000} kB")
        return [*prompt_choices(request, schema), *_thinking_choice(request), *[_STREAMING] * self.can_stream]

    def _wire(self, request: Request) -> dict[str, Any]:
        return {"url": self._url(request.model), "body": _body(request)}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        with translated_errors():
            message = await self._sdk.messages.create(
                model=body.pop("model"),
                max_tokens=body.pop("max_tokens"),
                messages=body.pop("messages"),
                extra_body=body,
            )
        return replace(read_message(message), adjustments=completion_as_chat(request))

    async def _list_models(self) -> list[ListedModel]:
        with translated_errors():
            return [
                ListedModel(model.id, can_chat=model.lifecycle not in ("deprecated", "retired"))
                async for model in self._sdk.models.list(limit=1000)
            ]

    async def close(self) -> None:
        await self._sdk.close()


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except anthropic.APIStatusError as error:
        raise ErrorReply(error.status_code, error.body, error.response.headers) from None
    except anthropic.AnthropicError as error:
        if isinstance(error.__cause__, ProviderError):
            raise error.__cause__ from None
        raise ValueError(str(error.__cause__ or error)) from None


def _thinking_choice(request: Request) -> list[Choice]:
    params, is_on = split_params(request)
    if is_on is None:
        return []
    # From Opus 4.7 the thinking's text is left out unless it is asked for.
    adaptive = {"thinking": {"type": "adaptive", "display": "summarized"}}
    effort = part(params, "output_config").get("effort")
    has_room = params.get("max_tokens", DEFAULT_MAX_TOKENS) > _LEAST_BUDGET
    if is_on:
        budget = {"thinking": {"type": "enabled", "budget_tokens": _LEAST_BUDGET}}
        ways = [
            Way(adaptive),
            Way(budget, "thinking limited to 1,024 tokens")
            if has_room
            else Way(adjustment="thinking left off, since this model needs max_tokens above 1,024 for it"),
        ]
    else:
        ways = [
            Way({"thinking": {"type": "disabled"}}),
            Way({"thinking": {"type": "between_tools"}}),
            Way(adjustment=f"thinking cannot be switched off at effort {effort}, so it was left on")
            if effort not in (None, "low")
            else Way({"output_config": {"effort": "low"}}, TURNED_DOWN),
        ]
    return [Choice(f"thinking {is_on} at effort {effort}", "thinking", ways)]


def _body(request: Request) -> dict[str, Any]:
    body = {"max_tokens": DEFAULT_MAX_TOKENS, **split_params(request)[0], "model": request.model}
    if request.schema is not None:
        form = {"type": "json_schema", "schema": request.schema}
        body["output_config"] = {**body.get("output_config", {}), "format": form}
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
            content = _blocks(message) if message.tool_calls else with_images(message, _images(message))
            messages.append({"role": message.role, "content": content})
        previous_role = message.role
    return messages


def _images(message: Message) -> list[dict[str, Any]]:
    return [
        {"type": "image", "source": {"type": "base64", "media_type": it.media_type, "data": it.base64}}
        for it in (picture.sent() for picture in message.images)
    ]


def _blocks(message: Message) -> list[dict[str, Any]]:
    thinking = json.loads(message.tool_calls[0].signature or "[]")
    text = [{"type": "text", "text": message.content}] if message.content.strip() else []
    calls = [
        {"type": "tool_use", "id": c.id, "name": c.name, "input": c.arguments} for c in message.tool_calls
    ]
    return [*thinking, *text, *calls]


def read_message(message: anthropic.types.Message) -> Reply:
    raise_embedded_error(message.model_extra or {})
    blocks = message.content
    uncached, output, read, written = (
        count(getattr(message.usage, f"{name}_tokens", None))
        for name in ("input", "output", "cache_read_input", "cache_creation_input")
    )
    return Reply(
        text="".join(block.text for block in blocks if block.type == "text"),
        thinking="\n\n".join(block.thinking for block in blocks if block.type == "thinking"),
        stop_reason=message.stop_reason,
        tool_calls=_tool_calls(message),
        input_tokens=None if uncached is None else uncached + (read or 0) + (written or 0),
        output_tokens=output,
        cache_read_tokens=read or 0,
        cache_write_tokens=written or 0,
        service_tier=word(getattr(message.usage, "service_tier", None)),
        speed=word(getattr(message.usage, "speed", None)),
    )


def _tool_calls(message: anthropic.types.Message) -> tuple[ToolCall, ...]:
    calls = [ToolCall(b.id, b.name, tool_arguments(b.input)) for b in message.content if b.type == "tool_use"]
    # The API wants the thinking that led to a call back, unchanged, with the call's result.
    thinking = [b.to_dict() for b in message.content if b.type in ("thinking", "redacted_thinking")]
    if calls and thinking:
        calls[0] = replace(calls[0], signature=json.dumps(thinking))
    return tuple(calls)
