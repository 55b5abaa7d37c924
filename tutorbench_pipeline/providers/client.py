"""What every client does around its own wire format: the timeout, clean replies and clean errors."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers import answer
from tutorbench_pipeline.providers.base import ListedModel, ProviderError, Reply, Request, ToolCall
from tutorbench_pipeline.providers.failures import Blocked, quote
from tutorbench_pipeline.providers.registry import unsupported_params
from tutorbench_pipeline.providers.secrets import api_key, malformed_key

T = TypeVar("T")

DEFAULT_MAX_TOKENS = 8192
"""For APIs that must be given a limit. It leaves room for thinking."""

# What reading JSON of the wrong shape raises.
_WRONG_SHAPE = (LookupError, TypeError, AttributeError, ValueError, RecursionError)


class Client(ABC):
    def __init__(self, name: str, settings: ProviderSettings) -> None:
        self.name = name
        self.settings = settings
        self._key = api_key(settings)
        self._models_that_start_in_thinking: set[str] = set()

    @abstractmethod
    async def _reply(self, request: Request) -> Reply: ...

    @abstractmethod
    async def _list_models(self) -> list[ListedModel]: ...

    async def reply(self, request: Request) -> Reply:
        return await self._guarded(lambda: self._finished_reply(request))

    async def list_models(self) -> list[ListedModel]:
        return await self._guarded(self._list_models)

    async def _guarded(self, call: Callable[[], Coroutine[Any, Any, T]]) -> T:
        timeout_s = self.settings.timeout_s
        try:
            if problem := malformed_key(self.settings, self._key):
                raise ProviderError(problem, "provider", may_have_billed=False)
            async with asyncio.timeout(timeout_s):
                return await call()
        except ProviderError as error:
            failure = error
        except TimeoutError:
            failure = ProviderError(f"no reply within {timeout_s:g} s. Raise timeout_s.", "transient")
        except _WRONG_SHAPE as error:
            failure = ProviderError(
                f"the reply is not in the {self.settings.api} API's format "
                f"({type(error).__name__}: {quote(str(error))}). Check api, base_url and params.",
                "request",
            )
        # A new error, raised outside the handlers: the old chain may hold a request with its key.
        raise replace(failure, message=answer.storable(f"{self.name}: {failure}"))

    async def _finished_reply(self, request: Request) -> Reply:
        if problem := unsupported_params(self.settings, request.params):
            raise ProviderError(problem, "model", may_have_billed=False)
        try:
            reply = await self._reply(request)
        except Blocked:
            return Reply(is_blocked=True, stop_reason="content_filter")
        text, inline_thinking = self._split(reply, request)
        kept = answer.before_stop(text.strip(), request.stop)
        return replace(
            reply,
            text=kept.rstrip(),
            thinking=answer.join_thoughts(answer.storable(reply.thinking), inline_thinking),
            # What was cut off lay beyond the stop string, so the answer is whole.
            is_truncated=reply.is_truncated and kept == text.strip(),
            stop_reason=reply.stop_reason and quote(reply.stop_reason),
            server_version=reply.server_version and quote(reply.server_version),
            tool_calls=tuple(map(_storable_call, reply.tool_calls)),
        )

    def _split(self, reply: Reply, request: Request) -> tuple[str, str]:
        text = answer.storable(reply.text)
        if answer.starts_in_thinking(text):
            self._models_that_start_in_thinking.add(request.model)
        elif (
            reply.is_truncated
            and not reply.thinking
            and "think>" not in text
            and self._thinks_inline(request)
        ):
            return "", text
        return answer.split_thinking(text)

    def _thinks_inline(self, request: Request) -> bool:
        """Thinking that the template opened and the token limit cut has no tag to show what it is."""
        if request.mode == "completion" or self.settings.api not in ("openai", "local"):
            return False
        thinking = request.params.get("thinking")
        if thinking is True and self.settings.dialect == "generic":
            return True
        return thinking is not False and request.model in self._models_that_start_in_thinking


def split_params(request: Request) -> tuple[dict[str, Any], bool | None]:
    """The params to pass on, and the thinking switch. Any other value of `thinking` is the API's own."""
    params = {key: value for key, value in request.params.items() if value is not None}
    # Every client reads one whole reply.
    params.pop("stream", None)
    return params, params.pop("thinking") if isinstance(params.get("thinking"), bool) else None


def stop_for_server(request: Request) -> list[str]:
    """A stop string could fire inside thinking, so the server gets them only where none is expected."""
    thinking = request.params.get("thinking")
    return list(request.stop) if thinking is False or (request.mode == "completion" and not thinking) else []


def system_text(request: Request) -> str:
    return "\n\n".join(m.content for m in request.messages if m.role == "system" and m.content.strip())


def completion_as_chat(request: Request) -> tuple[str, ...]:
    """The adjustment to note on an API that has no raw completion."""
    return ("completion prompt sent as one user message",) if request.mode == "completion" else ()


def schema_as_text(schema: Mapping[str, Any]) -> str:
    """For models that can't be given a schema in a field of its own."""
    return (
        f"Answer with one JSON object that fits this JSON schema:\n{json.dumps(schema, ensure_ascii=False)}"
    )


def tool_arguments(arguments: Any) -> dict[str, Any]:
    """Broken arguments are the model's own doing, so they are kept for the transcript."""
    try:
        parsed = json.loads(arguments or "{}") if isinstance(arguments, str | None) else arguments
    except ValueError:
        parsed = None
    return parsed if isinstance(parsed, dict) else {"unparsed": arguments}


def count(value: Any) -> int | None:
    """A token count. A malformed one is dropped, since it is no reason to lose a paid reply."""
    number = amount(value)
    return None if number is None else round(number)


def amount(value: Any) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and 0 <= value < 2**31 else None


def _storable_call(call: ToolCall) -> ToolCall:
    return ToolCall(
        answer.storable(call.id),
        answer.storable(call.name),
        answer.storable_value(dict(call.arguments)),
        call.signature and answer.storable(call.signature),
    )
