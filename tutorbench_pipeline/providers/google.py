"""Google AI Studio's Gemini API, through its SDK."""

import base64
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import httpx2
from google import genai
from google.genai import errors, types

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import ListedModel, ProviderError, Reply, Request, ToolCall
from tutorbench_pipeline.providers.client import Client, completion_as_chat, count, system_text
from tutorbench_pipeline.providers.failures import http_failure, unknown_stop
from tutorbench_pipeline.providers.google_wire import (
    MADE_UP_ID,
    SCHEMA_IN_PROMPT,
    SYSTEM_IN_PROMPT,
    request_body,
    thinking_ways,
)
from tutorbench_pipeline.providers.sdk_http import sdk_http_client, transport_failure
from tutorbench_pipeline.providers.thinking_switch import ThinkingSwitch

_DEFAULT_URL = "https://generativelanguage.googleapis.com"
_CUT_STOPS = ("MAX_TOKENS", "CONTINUATION")
_BLOCKED_STOPS = ("SAFETY", "RECITATION", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "MODEL_ARMOR")

# How hosted Gemma says that it lacks a field.
_MOVES = {
    SYSTEM_IN_PROMPT: re.compile(r"(developer|system) instruction is not (enabled|supported)", re.I),
    SCHEMA_IN_PROMPT: re.compile(r"json mode is not (enabled|supported)", re.I),
}


class GoogleModel(Client):
    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        url = settings.base_url or os.environ.get("GOOGLE_GEMINI_BASE_URL") or _DEFAULT_URL
        self._base_url, *version_in_url = re.split(r"/(v1(?:alpha|beta)?)$", url.rstrip("/"))
        self._api_version = settings.api_version or next(iter(version_in_url), "v1")
        self._switch = ThinkingSwitch()
        self._moves: defaultdict[str, set[str]] = defaultdict(set)
        self._http = sdk_http_client(settings)
        options = types.HttpOptions(
            base_url=self._base_url,
            api_version=self._api_version,
            retry_options=types.HttpRetryOptions(attempts=1),
            httpx_async_client=self._http,
        )
        self._sdk = genai.Client(vertexai=False, api_key=self._key or "none", http_options=options)

    def wire_request(self, request: Request) -> dict[str, Any]:
        way = self._switch.choose(request, thinking_ways(request))
        model = request.model.removeprefix("models/")
        url = f"{self._base_url}/{self._api_version}/models/{model}:generateContent"
        return {"url": url, "body": request_body(request, way, self._moves_for(request))}

    async def _reply(self, request: Request) -> Reply:
        ways = thinking_ways(request)
        while True:
            way, moves = self._switch.choose(request, ways), self._moves_for(request)
            try:
                reply = _read(await self._generate(request.model, request_body(request, way, moves)))
            except ProviderError as error:
                asked_for = {move for move, refusal in _MOVES.items() if refusal.search(str(error))}
                self._moves[request.model] |= asked_for
                if self._moves_for(request) == moves and not self._switch.move_on(request, ways, way, error):
                    raise
            else:
                return replace(reply, adjustments=completion_as_chat(request) + moves + way.adjustments)

    def _moves_for(self, request: Request) -> tuple[str, ...]:
        applies = {SYSTEM_IN_PROMPT: bool(system_text(request)), SCHEMA_IN_PROMPT: request.schema is not None}
        return tuple(move for move in _MOVES if applies[move] and move in self._moves[request.model])

    async def _generate(self, model: str, body: dict[str, Any]) -> types.GenerateContentResponse:
        contents = body.pop("contents")
        # As extra body, a param that is newer than the SDK still reaches the API.
        config = types.GenerateContentConfig(
            http_options=types.HttpOptions(extra_body=body),
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
            automatic_continuation=False,
        )
        with self._translated_errors():
            return await self._sdk.aio.models.generate_content(model=model, contents=contents, config=config)

    async def _list_models(self) -> list[ListedModel]:
        with self._translated_errors():
            return [
                ListedModel(model.name.removeprefix("models/"))
                async for model in await self._sdk.aio.models.list(config={"page_size": 1000})
                if model.name and "generateContent" in (model.supported_actions or ["generateContent"])
            ]

    async def close(self) -> None:
        await self._http.aclose()
        self._sdk.close()

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except errors.APIError as error:
            headers = getattr(error.response, "headers", {})
            raise http_failure(error.code, error.details, headers, self.settings) from None
        except (httpx2.RequestError, OSError) as error:
            raise transport_failure(error, self._base_url) from None


def _read(response: types.GenerateContentResponse) -> Reply:
    usage = _usage(response.usage_metadata)
    if not response.candidates:
        if response.prompt_feedback and (block := response.prompt_feedback.block_reason):
            return replace(usage, is_blocked=True, stop_reason=block.value)
        raise ProviderError("the reply has no candidates. If it goes on, run again later.", "transient")
    candidate = response.candidates[0]
    reason = candidate.finish_reason.value if candidate.finish_reason else None
    if reason not in ("STOP", *_CUT_STOPS, *_BLOCKED_STOPS):
        raise unknown_stop(reason)
    parts = (candidate.content.parts if candidate.content else None) or []
    return replace(
        usage,
        text="".join(part.text for part in parts if part.text and not part.thought),
        thinking="".join(part.text for part in parts if part.text and part.thought),
        is_blocked=reason in _BLOCKED_STOPS,
        is_truncated=reason in _CUT_STOPS,
        stop_reason=reason,
        tool_calls=tuple(_tool_calls(parts)),
    )


def _usage(usage: types.GenerateContentResponseUsageMetadata | None) -> Reply:
    if usage is None:
        return Reply()
    return Reply(
        input_tokens=count(usage.prompt_token_count),
        output_tokens=count((usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)),
        cache_read_tokens=count(usage.cached_content_token_count) or 0,
    )


def _tool_calls(parts: list[types.Part]) -> Iterator[ToolCall]:
    for index, part in enumerate(parts):
        if call := part.function_call:
            signature = base64.urlsafe_b64encode(part.thought_signature or b"").decode() or None
            yield ToolCall(call.id or f"{MADE_UP_ID}{index}", call.name or "", call.args or {}, signature)
