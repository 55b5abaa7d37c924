"""Google AI Studio's Gemini API, through its SDK."""

import base64
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar

from google import genai
from google.genai import errors, types
from pydantic.alias_generators import to_camel

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.adapting import (
    NO_SWITCH,
    TURNED_DOWN,
    Choice,
    Way,
    prompt_choices,
)
from tutorbench_pipeline.providers.base import ListedModel, Message, ProviderError, Reply, Request, ToolCall
from tutorbench_pipeline.providers.client import Client, usage_of
from tutorbench_pipeline.providers.failures import Causes, ErrorReply
from tutorbench_pipeline.providers.http import Transport
from tutorbench_pipeline.providers.wire import (
    completion_as_chat,
    count,
    split_params,
    stop_for_server,
    system_text,
    word,
)

_DEFAULT_URL = "https://generativelanguage.googleapis.com"
_BETA_ONLY = re.compile(r"-(latest|preview|exp)\b")
_TOP_LEVEL_PARAMS = ("safetySettings", "toolConfig", "cachedContent", "serviceTier", "labels", "store")
_MOST_STOP_STRINGS = 5

_MADE_UP_ID = "unnamed_call_"
"""Begins the id of a tool call that came without one. Such an id is not sent back."""


class GoogleModel(Client):
    causes: ClassVar[Causes] = {
        "not found": ("model", "Check the model's id, or set `api_version: v1beta` for this provider.")
    }

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        url = settings.base_url or self._default_url()
        self._base_url, *version_in_url = re.split(r"/(v1(?:alpha|beta1?)?)$", url.rstrip("/"))
        given = settings.api_version or next(iter(version_in_url), os.environ.get("GOOGLE_GENAI_API_VERSION"))
        self._given_version = "v1beta" if given == "beta" else given
        self._http = Transport("Check the network and base_url.", headers=self._headers).client()
        self._sdk = self._open_sdk(self._version(""))

    def _default_url(self) -> str:
        return os.environ.get("GOOGLE_GEMINI_BASE_URL") or _DEFAULT_URL

    def _account(self) -> dict[str, Any]:
        return {"vertexai": False, "api_key": self._key or "none"}

    def _path(self, model: str) -> str:
        return f"models/{model}"

    def _open_sdk(self, version: str) -> genai.Client:
        options = types.HttpOptions(
            base_url=self._base_url,
            api_version=version,
            retry_options=types.HttpRetryOptions(attempts=1),
            httpx_async_client=self._http,
        )
        return genai.Client(**self._account(), http_options=options)

    def _choices(self, request: Request) -> list[Choice]:
        return [*prompt_choices(request), *_thinking_choice(request)]

    def _wire(self, request: Request) -> dict[str, Any]:
        model = request.model.removeprefix("models/")
        url = f"{self._base_url}/{self._version(model)}/{self._path(model)}:generateContent"
        return {"url": url, "body": _body(request)}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        model, contents = request.model.removeprefix("models/"), body.pop("contents")
        # As extra body, a param that is newer than the SDK still reaches the API.
        config = types.GenerateContentConfig(
            http_options=types.HttpOptions(extra_body=body, api_version=self._version(model)),
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
            automatic_continuation=False,
        )
        with translated_errors():
            answer = await self._sdk.aio.models.generate_content(
                model=model, contents=contents, config=config
            )
        return replace(read_content(answer), adjustments=completion_as_chat(request))

    async def _list_models(self) -> list[ListedModel]:
        with translated_errors():
            return [
                ListedModel(model.name.removeprefix("models/"))
                async for model in await self._sdk.aio.models.list(config={"page_size": 1000})
                if model.name and "generateContent" in (model.supported_actions or ["generateContent"])
            ]

    async def close(self) -> None:
        await self._http.aclose()
        self._sdk.close()

    def _version(self, model: str) -> str:
        return self._given_version or ("v1beta" if _BETA_ONLY.search(model) else "v1")


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except errors.APIError as error:
        raise ErrorReply(error.code, error.details, getattr(error.response, "headers", {})) from None


def _thinking_choice(request: Request) -> list[Choice]:
    """Gemini 2 takes a budget and later models a level. The name only decides which is tried first."""
    if (is_on := split_params(request)[1]) is None:
        return []
    if is_on:
        budgets = [_way(thinkingBudget=-1, includeThoughts=True)]
        levels = [_way(thinkingLevel="HIGH", includeThoughts=True)]
    else:
        budgets = [_way(thinkingBudget=0), _way(TURNED_DOWN, thinkingBudget=128)]
        levels = [_way(thinkingLevel="MINIMAL"), _way(TURNED_DOWN, thinkingLevel="LOW")]
    ways = budgets + levels if "gemini-2" in request.model else levels + budgets
    return [Choice(f"thinking {is_on}", "thinking", [*ways, NO_SWITCH])]


def _way(adjustment: str | None = None, **config: object) -> Way:
    return Way({"generationConfig": {"thinkingConfig": config}}, adjustment)


def _body(request: Request) -> dict[str, Any]:
    config = _camel_keys(split_params(request)[0])
    body = {key: config.pop(key) for key in _TOP_LEVEL_PARAMS if key in config}
    if "maxTokens" in config:
        config["maxOutputTokens"] = config.pop("maxTokens")
    if "thinkingConfig" in config:
        config["thinkingConfig"] = _camel_keys(config["thinkingConfig"])
    if stop := stop_for_server(request):
        config["stopSequences"] = stop[:_MOST_STOP_STRINGS]
    if system := system_text(request):
        body["systemInstruction"] = {"parts": [{"text": system}]}
    if request.schema is not None:
        config.update(responseMimeType="application/json", responseJsonSchema=request.schema)
    if request.tools:
        declarations = [
            {"name": tool.name, "description": tool.description, "parametersJsonSchema": tool.parameters}
            for tool in request.tools
        ]
        body["tools"] = [{"functionDeclarations": declarations}]
    return {"contents": _contents(request), "generationConfig": config, **body}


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
    images = (picture.sent() for picture in message.images)
    parts: list[dict[str, Any]] = [
        {"inlineData": {"mimeType": it.media_type, "data": it.base64}} for it in images
    ]
    if message.content or not message.tool_calls:
        parts.append({"text": message.content})
    for call in message.tool_calls:
        signature = {"thoughtSignature": call.signature} if call.signature else {}
        parts.append(
            {"functionCall": {**_id(call.id), "name": call.name, "args": call.arguments}, **signature}
        )
    return parts


def _id(call_id: str) -> dict[str, str]:
    return {} if call_id.startswith(_MADE_UP_ID) else {"id": call_id}


def read_content(response: types.GenerateContentResponse) -> Reply:
    usage = _usage(response.usage_metadata)
    if not response.candidates:
        if response.prompt_feedback and (block := response.prompt_feedback.block_reason):
            return replace(usage, is_blocked=True, stop_reason=block.value)
        problem = "the reply has no candidates. If it goes on, run again later."
        raise ProviderError(problem, "transient", usage=usage_of(usage))
    candidate = response.candidates[0]
    parts = (candidate.content.parts if candidate.content else None) or []
    return replace(
        usage,
        text="".join(it.text for it in parts if it.text and not it.thought),
        thinking="".join(it.text for it in parts if it.text and it.thought),
        stop_reason=candidate.finish_reason.value if candidate.finish_reason else None,
        tool_calls=tuple(_tool_calls(parts)),
    )


def _usage(usage: types.GenerateContentResponseUsageMetadata | None) -> Reply:
    if usage is None:
        return Reply()
    written = [n for n in (usage.candidates_token_count, usage.thoughts_token_count) if n is not None]
    return Reply(
        input_tokens=count(usage.prompt_token_count),
        output_tokens=count(sum(written)) if written or usage.total_token_count else None,
        cache_read_tokens=count(usage.cached_content_token_count) or 0,
        service_tier=word(usage.service_tier and usage.service_tier.value),
    )


def _tool_calls(parts: list[types.Part]) -> Iterator[ToolCall]:
    for index, it in enumerate(parts):
        if call := it.function_call:
            signature = base64.urlsafe_b64encode(it.thought_signature or b"").decode() or None
            yield ToolCall(call.id or f"{_MADE_UP_ID}{index}", call.name or "", call.args or {}, signature)
