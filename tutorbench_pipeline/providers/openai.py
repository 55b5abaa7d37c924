"""OpenAI-style chat and text completions: OpenAI, OpenRouter, DeepSeek, vLLM and llama.cpp."""

import json
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any, ClassVar

from tutorbench_pipeline.config.providers import Dialect, ProviderSettings
from tutorbench_pipeline.providers.adapting import (
    AS_IT_IS,
    NO_SWITCH,
    SCHEMA,
    SCHEMA_IN_PROMPT,
    TURNED_DOWN,
    Choice,
    Way,
    prompt_choices,
    streaming,
)
from tutorbench_pipeline.providers.base import ListedModel, Message, ProviderError, Reply, Request, ToolCall
from tutorbench_pipeline.providers.client import Client, usage_of
from tutorbench_pipeline.providers.failures import raise_embedded_error
from tutorbench_pipeline.providers.http import JsonHttp
from tutorbench_pipeline.providers.streams import Event, join_chat
from tutorbench_pipeline.providers.wire import (
    amount,
    chat_content,
    count,
    function_tool,
    part,
    split_params,
    stop_for_server,
    system_text,
    tool_arguments,
    word,
)

# Left unset, the limit on a text completion is 16 tokens.
_DEFAULT_COMPLETION_TOKENS = 2048
_MOST_STOP_STRINGS = 4
# OpenAI caches nothing under 1,024 tokens.
_SHORTEST_CACHED_TEXT = 4000
_NOT_ON_CHAT_COMPLETIONS = re.compile(r"codex|-pro\b|-instruct|deep-research|computer-use|davinci|babbage")

_STREAMING = streaming(stream_options={"include_usage": True})
_JSON_MODE = replace(SCHEMA_IN_PROMPT, fields={"response_format": {"type": "json_object"}})
_SCHEMA = replace(SCHEMA, ways=(AS_IT_IS, _JSON_MODE, SCHEMA_IN_PROMPT))
_DEEPSEEK_SCHEMA = replace(SCHEMA, ways=(_JSON_MODE, SCHEMA_IN_PROMPT))


class OpenAIStyleClient(Client):
    """What chat completions and the Responses API share: the address, the key and the model list."""

    join: ClassVar[Callable[[list[Event]], Event]]

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        openai_url = os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1"
        # Another server's key must never fall through to OpenAI.
        url = settings.base_url or (openai_url if settings.dialect == "openai" else "")
        self._base_url = url.rstrip("/")
        self._http = JsonHttp(self._key, type(self).join, headers=self._headers)

    async def _list_models(self) -> list[ListedModel]:
        listing = await self._http.get(f"{self._base_url}/models")
        return [ListedModel(it["id"], can_chat=self._can_chat(it)) for it in listing["data"] or ()]

    async def _sees_images(self, model: str) -> bool | None:
        if self.settings.dialect != "openrouter":
            return None
        listing = await self._http.get(f"{self._base_url}/models")
        about = next((part(it, "architecture") for it in listing["data"] if it["id"] == model), {})
        return "image" in about["input_modalities"] if "input_modalities" in about else None

    def _can_chat(self, model: Mapping[str, Any]) -> bool:
        is_shut_down = str(model.get("shutdown_date") or date.max) <= str(date.today())
        return not is_shut_down and "text" in part(model, "architecture").get("output_modalities", ["text"])

    async def close(self) -> None:
        await self._http.close()

    def _caching(self, request: Request) -> list[Choice]:
        """From GPT-5.6 a shared prefix is cached only where it is marked, and each write is paid for."""
        if self.settings.dialect != "openai" or len(system_text(request)) < _SHORTEST_CACHED_TEXT:
            return []
        # No later request begins with the whole of a judge's, so that is not worth writing.
        options = {"prompt_cache_options": {"mode": "implicit" if request.schema is None else "explicit"}}
        marked = Way(rewrite=lambda it: replace(it, params={**options, **it.params}))
        return [Choice("caching", r"prompt_cache|\[0\]\.content", (marked, AS_IT_IS))]


class OpenAIModel(OpenAIStyleClient):
    join = join_chat
    may_start_in_thinking = True

    def _choices(self, request: Request) -> list[Choice]:
        dialect = self.settings.dialect
        choices = prompt_choices(request, _DEEPSEEK_SCHEMA if dialect == "deepseek" else _SCHEMA)
        if request.mode == "chat":
            choices += [*self._caching(request), *_thinking_choice(request, dialect)]
        return [*choices, _STREAMING]

    def _wire(self, request: Request) -> dict[str, Any]:
        body = {**split_params(request)[0], "model": request.model}
        dialect, is_chat = self.settings.dialect, request.mode == "chat"
        # OpenAI's reasoning models reject `stop`.
        if (stop := stop_for_server(request)) and not (is_chat and dialect == "openai"):
            body["stop"] = stop[:_MOST_STOP_STRINGS]
        if request.schema is not None:
            schema = {"name": "reply", "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        if not is_chat:
            body.setdefault("max_tokens", _DEFAULT_COMPLETION_TOKENS)
            root = (
                re.sub(r"(/v1|/beta)?$", "/beta", self._base_url, count=1)
                if dialect == "deepseek"
                else self._base_url
            )
            return {"url": f"{root}/completions", "body": {**body, "prompt": request.messages[-1].content}}
        if dialect == "openai" and "max_tokens" in body:
            body["max_completion_tokens"] = body.pop("max_tokens")
        if request.tools:
            body["tools"] = [function_tool(tool) for tool in request.tools]
        body["messages"] = [_message(message) for message in request.messages]
        mark_for_caching(body, body["messages"][0], "text")
        return {"url": f"{self._base_url}/chat/completions", "body": body}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        answer = await self._http.post(url, body)
        return replace(read_reply(answer), server_version=await self._version(answer))

    def _can_chat(self, model: Mapping[str, Any]) -> bool:
        is_elsewhere = self.settings.dialect == "openai" and _NOT_ON_CHAT_COMPLETIONS.search(model["id"])
        return super()._can_chat(model) and not is_elsewhere

    async def _version(self, body: Mapping[str, Any]) -> str | None:
        if fingerprint := body.get("system_fingerprint"):
            return str(fingerprint)
        # vLLM runs on uvicorn, and gives its version beside the API.
        if self._http.server_header == "uvicorn":
            return await self._http.version(f"{self._base_url.removesuffix('/v1')}/version")
        return None


def mark_for_caching(body: Mapping[str, Any], first: dict[str, Any], text_type: str) -> None:
    if "prompt_cache_options" in body and first.get("role") == "system":
        mark = {"prompt_cache_breakpoint": {"mode": "explicit"}}
        first["content"] = [{"type": text_type, "text": first["content"], **mark}]


def effort_choice(request: Request, fields: Callable[[str], Mapping[str, Any]]) -> list[Choice]:
    """The thinking switch as one of OpenAI's effort levels, of which each model has only some."""
    params, thinking = split_params(request)
    if thinking is None or "reasoning_effort" in params or "effort" in part(params, "reasoning"):
        return []
    off = (Way(fields("none")), Way(fields("minimal"), TURNED_DOWN), Way(fields("low"), TURNED_DOWN))
    return _switch(thinking, *([Way(fields("medium"))] if thinking else off))


def _thinking_choice(request: Request, dialect: Dialect) -> list[Choice]:
    if dialect == "openai":
        return effort_choice(request, lambda effort: {"reasoning_effort": effort})
    if (is_on := split_params(request)[1]) is None:
        return []
    if dialect == "openrouter":
        lowest = [] if is_on else [Way({"reasoning": {"effort": "low"}}, TURNED_DOWN)]
        return _switch(is_on, Way({"reasoning": {"enabled": is_on}}), *lowest)
    if dialect == "deepseek":
        return _switch(is_on, Way({"thinking": {"type": "enabled" if is_on else "disabled"}}))
    return _switch(is_on, Way({"chat_template_kwargs": {"enable_thinking": is_on}}))


def _switch(is_on: bool, *ways: Way) -> list[Choice]:
    return [Choice(f"thinking {is_on}", "reasoning|thinking|chat_template_kwargs", (*ways, NO_SWITCH))]


def _message(message: Message) -> dict[str, Any]:
    wire: dict[str, Any] = {"role": message.role, "content": chat_content(message)}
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


def read_reply(body: Mapping[str, Any]) -> Reply:
    usage = read_usage(body, "prompt_tokens", "completion_tokens")
    raise_embedded_error(body, usage_of(usage))
    if not body.get("choices"):
        problem = "the reply has no choices. If it goes on, run again later."
        raise ProviderError(problem, "transient", usage=usage_of(usage))
    choice = body["choices"][0]
    raise_embedded_error(choice, usage_of(usage))
    reason = choice.get("finish_reason")
    message = choice.get("message") or {"content": choice.get("text") if reason else choice["text"]}
    content = message.get("content")
    thinking = _text(message.get("reasoning_content") or message.get("reasoning"))
    return replace(
        usage,
        text=_text(content),
        thinking=thinking or _thinking_parts(content),
        stop_reason="refusal" if message.get("refusal") else reason,
        tool_calls=_tool_calls(message),
    )


def read_usage(body: Mapping[str, Any], input_name: str, output_name: str) -> Reply:
    """Chat completions and the Responses API differ only in those two names."""
    usage = part(body, "usage")
    sent, written = count(usage.get(input_name)), count(usage.get(output_name))
    details = part(usage, f"{input_name}_details")
    # Some servers leave reasoning out of the output tokens, though they bill it as output.
    reasoning = count(part(usage, f"{output_name}_details").get("reasoning_tokens")) or 0
    total = count(usage.get("total_tokens"))
    if sent and total and total - sent > (written or 0):
        written = total - sent
    elif reasoning > (written or 0):
        written = reasoning + (written or 0)
    cost = amount(usage.get("cost"))
    # With the user's own key, OpenRouter's cost is only its fee. Otherwise it includes the upstream cost.
    upstream = amount(part(usage, "cost_details").get("upstream_inference_cost"))
    if upstream and usage.get("is_byok") is not False:
        cost = (cost or 0.0) + upstream
    return Reply(
        input_tokens=sent,
        output_tokens=written,
        cache_read_tokens=count(details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens")) or 0,
        cache_write_tokens=count(details.get("cache_write_tokens")) or 0,
        cost_usd=cost,
        service_tier=word(body.get("service_tier")),
    )


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(
            it["text"] for it in content if it.get("type", "text") in ("text", "output_text", "summary_text")
        )
    if not isinstance(content, str | None):
        raise TypeError("the content is not text")
    return content or ""


def _thinking_parts(content: Any) -> str:
    parts = content if isinstance(content, list) else []
    thoughts = (it for it in parts if it.get("type") in ("thinking", "reasoning"))
    return "\n\n".join(_text(it.get(it["type"]) or it.get("text") or it.get("summary")) for it in thoughts)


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
