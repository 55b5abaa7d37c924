"""OpenAI-style chat and text completions: OpenAI, OpenRouter, DeepSeek, vLLM and llama.cpp."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tutorbench_pipeline.config.providers import Dialect, ProviderSettings
from tutorbench_pipeline.providers.base import (
    ListedModel,
    Message,
    ProviderError,
    Reply,
    Request,
    Tool,
    ToolCall,
)
from tutorbench_pipeline.providers.client import (
    Client,
    amount,
    count,
    schema_as_text,
    split_params,
    stop_for_server,
    tool_arguments,
)
from tutorbench_pipeline.providers.failures import http_failure, unknown_stop
from tutorbench_pipeline.providers.http import JsonHttp

# Left unset, the limit on a text completion is 16 tokens.
_DEFAULT_COMPLETION_TOKENS = 2048
_MOST_STOP_STRINGS = 4

# Some servers give no reason at all, or their own word for the end of the text.
_NORMAL_STOPS = (None, "stop", "tool_calls", "eos", "eos_token", "stop_sequence")
_PASSING_STOPS = ("error", "abort", "insufficient_system_resource")


class OpenAIStyleClient(Client):
    """What chat completions and the Responses API share: the address, the key and the model list."""

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        openai_url = os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1"
        # Another server's key must never fall through to OpenAI.
        self._base_url = (settings.base_url or (openai_url if settings.dialect == "openai" else "")).rstrip(
            "/"
        )
        self._http = JsonHttp(settings, self._key)

    async def _list_models(self) -> list[ListedModel]:
        listing = await self._http.get(f"{self._base_url}/models")
        return [ListedModel(model["id"]) for model in listing["data"] or ()]

    async def close(self) -> None:
        await self._http.close()

    def _raise_embedded_error(self, part: Mapping[str, Any]) -> None:
        """Gateways send the status line before the model has run, so a 200 can hold an error."""
        if error := part.get("error"):
            code = str(error.get("code")) if isinstance(error, dict) else ""
            status = int(code) if code.isdigit() else 429 if code == "rate_limit_exceeded" else 502
            raise http_failure(status, {"error": error}, {}, self.settings)


class OpenAIModel(OpenAIStyleClient):
    def wire_request(self, request: Request) -> dict[str, Any]:
        if request.mode == "completion":
            return {"url": f"{self._base_url}/completions", "body": self._completion_body(request)}
        return {"url": f"{self._base_url}/chat/completions", "body": self._chat_body(request)}

    async def _reply(self, request: Request) -> Reply:
        body = await self._http.post(**self.wire_request(request))
        self._raise_embedded_error(body)
        if not body.get("choices"):
            raise ProviderError("the reply has no choices. If it goes on, run again later.", "transient")
        self._raise_embedded_error(body["choices"][0])
        adjustments = ("schema moved into the prompt",) if self._lacks_schema_field(request) else ()
        return replace(read_reply(body), server_version=await self._version(body), adjustments=adjustments)

    async def _version(self, body: Mapping[str, Any]) -> str | None:
        if fingerprint := body.get("system_fingerprint"):
            return str(fingerprint)
        # vLLM runs on uvicorn, and gives its version beside the API.
        if self._http.server_header == "uvicorn":
            return await self._http.version(f"{self._base_url.removesuffix('/v1')}/version")
        return None

    def _lacks_schema_field(self, request: Request) -> bool:
        return request.schema is not None and request.mode == "chat" and self.settings.dialect == "deepseek"

    def _chat_body(self, request: Request) -> dict[str, Any]:
        dialect = self.settings.dialect
        body, thinking = split_params(request)
        messages = [chat_message(message) for message in request.messages]
        if thinking is not None:
            _switch_thinking(body, dialect, thinking)
        if dialect == "openai" and "max_tokens" in body:
            body["max_completion_tokens"] = body.pop("max_tokens")
        # OpenAI's reasoning models reject `stop`.
        if dialect != "openai" and (stop := stop_for_server(request)):
            body["stop"] = stop[:_MOST_STOP_STRINGS]
        if request.schema is not None and self._lacks_schema_field(request):
            body["response_format"] = {"type": "json_object"}
            messages[-1]["content"] += f"\n\n{schema_as_text(request.schema)}"
        elif request.schema is not None:
            body["response_format"] = _response_format(request.schema)
        if request.tools:
            body["tools"] = [function_tool(tool) for tool in request.tools]
        return {**body, "model": request.model, "messages": messages}

    def _completion_body(self, request: Request) -> dict[str, Any]:
        body, _ = split_params(request)
        body.setdefault("max_tokens", _DEFAULT_COMPLETION_TOKENS)
        if stop := stop_for_server(request):
            body["stop"] = stop[:_MOST_STOP_STRINGS]
        if request.schema is not None:
            body["response_format"] = _response_format(request.schema)
        return {**body, "model": request.model, "prompt": request.messages[-1].content}


def chat_message(message: Message) -> dict[str, Any]:
    wire: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.answers:
        wire["tool_call_id"] = message.answers.id
    if message.tool_calls:
        wire["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": json.dumps(call.arguments)},
            }
            for call in message.tool_calls
        ]
        # DeepSeek rejects a tool's result unless the thinking that led to the call comes back.
        if signature := message.tool_calls[0].signature:
            wire.update(json.loads(signature))
    return wire


def function_tool(tool: Tool) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def read_reply(body: Mapping[str, Any]) -> Reply:
    choice = body["choices"][0]
    reason = choice.get("finish_reason")
    if reason in _PASSING_STOPS:
        raise ProviderError(
            f'the server broke off with "{reason}". If it goes on, run again later.', "transient"
        )
    if reason not in (*_NORMAL_STOPS, "length", "content_filter"):
        raise unknown_stop(reason)
    message = (
        {"content": choice["text"]} if "text" in choice and "message" not in choice else choice["message"]
    )
    usage = body.get("usage") or {}
    cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens")
    return Reply(
        text=_text(message.get("content")),
        thinking=_text(message.get("reasoning_content") or message.get("reasoning")),
        is_blocked=reason == "content_filter" or bool(message.get("refusal")),
        is_truncated=reason == "length",
        stop_reason="refusal" if message.get("refusal") else reason,
        tool_calls=_tool_calls(message),
        input_tokens=count(usage.get("prompt_tokens")),
        output_tokens=count(usage.get("completion_tokens")),
        cache_read_tokens=count(cached or usage.get("prompt_cache_hit_tokens")) or 0,
        cost_usd=amount(usage.get("cost")),
    )


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    if not isinstance(content, str | None):
        raise TypeError("the content is not text")
    return content or ""


def _tool_calls(message: Mapping[str, Any]) -> tuple[ToolCall, ...]:
    thinking = {key: message[key] for key in ("reasoning_content", "reasoning_details") if message.get(key)}
    return tuple(
        ToolCall(
            id=call.get("id") or f"call_{index}",
            name=call["function"]["name"],
            arguments=tool_arguments(call["function"].get("arguments")),
            signature=json.dumps(thinking) if thinking and index == 0 else None,
        )
        for index, call in enumerate(message.get("tool_calls") or ())
    )


def _response_format(schema: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}}


def _switch_thinking(body: dict[str, Any], dialect: Dialect, is_on: bool) -> None:
    if dialect == "openai":
        body.setdefault("reasoning_effort", "medium" if is_on else "none")
    elif dialect == "openrouter":
        body["reasoning"] = {"enabled": is_on, **body.get("reasoning", {})}
    elif dialect == "deepseek":
        body["thinking"] = {"type": "enabled" if is_on else "disabled"}
    else:
        body["chat_template_kwargs"] = {"enable_thinking": is_on, **body.get("chat_template_kwargs", {})}
