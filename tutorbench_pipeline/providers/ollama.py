"""Ollama's own API, which unlike its OpenAI-style one can be told never to cut a prompt."""

import os
from collections.abc import Mapping
from typing import Any, ClassVar

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.adapting import (
    Choice,
    prompt_choices,
)
from tutorbench_pipeline.providers.base import ListedModel, Message, ProviderError, Reply, Request, ToolCall
from tutorbench_pipeline.providers.client import DEFAULT_MAX_TOKENS, Client
from tutorbench_pipeline.providers.failures import Causes, raise_embedded_error
from tutorbench_pipeline.providers.http import JsonHttp
from tutorbench_pipeline.providers.streams import join_ollama
from tutorbench_pipeline.providers.wire import (
    count,
    function_tool,
    part,
    split_params,
    stop_for_server,
    tool_arguments,
)

DEFAULT_NUM_CTX = 16_384
"""The same for every call, because Ollama reloads the model whenever it changes."""

_DEFAULT_PORT = 11434
_TOP_LEVEL_PARAMS = ("keep_alive", "think")


class OllamaModel(Client):
    causes: ClassVar[Causes] = {
        "no model": ("model", "Check the model's id, and fetch it with `ollama pull`."),
        "too long": ("request", "Raise params.num_ctx (up to the model's own limit), or shorten the prompt."),
    }

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        url = settings.base_url or _host_url(os.environ.get("OLLAMA_HOST", ""))
        self._base_url = url.rstrip("/").removesuffix("/v1").removesuffix("/api")
        fix = "Start it with `ollama serve`, or set OLLAMA_HOST or base_url."
        self._http = JsonHttp(self._key, join_ollama, fix, self._headers)

    def _choices(self, request: Request) -> list[Choice]:
        return prompt_choices(request)

    def _wire(self, request: Request) -> dict[str, Any]:
        # By default Ollama drops the start of a long prompt, and again when the reply fills the context.
        body = {
            "model": request.model,
            "stream": False,
            "truncate": False,
            "shift": False,
            **_params(request),
        }
        if request.schema is not None:
            body["format"] = request.schema
        if request.mode == "completion":
            body.update(prompt=request.messages[-1].content, raw=True)
            return {"url": f"{self._base_url}/api/generate", "body": body}
        if request.tools:
            body["tools"] = [function_tool(tool) for tool in request.tools]
        body["messages"] = [_message(message) for message in request.messages]
        return {"url": f"{self._base_url}/api/chat", "body": body}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        body = await self._http.post(url, body)
        raise_embedded_error(body)
        is_chat = request.mode == "chat"
        message = body["message"] if is_chat else body
        text = (message.get("content") if is_chat else message["response"]) or ""
        # Ollama ends a reply this way once a token has been repeated 30 times.
        is_looping = body.get("done") is False
        if is_looping and not (text or message.get("thinking")):
            raise ProviderError("the reply ended early. If it goes on, read Ollama's log.", "transient")
        return Reply(
            text=text,
            thinking=message.get("thinking") or "",
            stop_reason="repetition" if is_looping else body.get("done_reason"),
            tool_calls=_tool_calls(message),
            input_tokens=count(body.get("prompt_eval_count")),
            output_tokens=count(body.get("eval_count")),
            server_version=await self._http.version(f"{self._base_url}/api/version"),
        )

    async def _list_models(self) -> list[ListedModel]:
        listing = await self._http.get(f"{self._base_url}/api/tags")
        return [
            ListedModel(it["name"], it.get("digest"), "bert" not in str(part(it, "details").get("family")))
            for it in listing["models"] or ()
        ]

    async def _sees_images(self, model: str) -> bool | None:
        about = await self._http.post(f"{self._base_url}/api/show", {"model": model})
        return "vision" in about["capabilities"] if "capabilities" in about else None

    async def close(self) -> None:
        await self._http.close()


def _host_url(host: str) -> str:
    """Reads OLLAMA_HOST as Ollama does: the scheme, the host and the port may each be left out."""
    scheme, has_scheme, rest = host.strip().strip("\"'").rpartition("://")
    address, slash, path = rest.partition("/")
    if not address or address.startswith(":"):
        address = f"127.0.0.1{address}"
    if not has_scheme and ":" not in address.rpartition("]")[2]:
        address += f":{_DEFAULT_PORT}"
    # A server listens on 0.0.0.0, but not every system lets a client connect to it.
    if address.partition(":")[0] == "0.0.0.0":
        address = address.replace("0.0.0.0", "127.0.0.1", 1)
    return f"{scheme or 'http'}://{address}{slash}{path}"


def _params(request: Request) -> dict[str, Any]:
    params, thinking = split_params(request)
    top_level = {key: params.pop(key) for key in _TOP_LEVEL_PARAMS if key in params}
    # Some models take a level, such as `low`, in place of the switch.
    if (think := params.pop("thinking", thinking)) is not None:
        top_level.setdefault("think", think)
    nested = params.pop("options", {})
    limit = params.pop("max_tokens", DEFAULT_MAX_TOKENS)
    options = {"num_ctx": DEFAULT_NUM_CTX, "num_predict": limit, **params, **nested}
    # In chat, stop strings would replace the model's own, which end its turn.
    if request.mode == "completion" and (stop := stop_for_server(request)):
        options["stop"] = stop
    return {**top_level, "options": options}


def _message(message: Message) -> dict[str, Any]:
    wire: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.images:
        wire["images"] = [it.sent().base64 for it in message.images]
    if message.answers:
        wire["tool_name"] = message.answers.name
    if message.tool_calls:
        wire["tool_calls"] = [
            {"function": {"name": call.name, "arguments": call.arguments}} for call in message.tool_calls
        ]
    return wire


def _tool_calls(message: Mapping[str, Any]) -> tuple[ToolCall, ...]:
    return tuple(
        ToolCall(
            call.get("id") or f"call_{index}",
            call["function"]["name"],
            tool_arguments(call["function"].get("arguments")),
        )
        for index, call in enumerate(message.get("tool_calls") or ())
    )
