"""What every client does around its own wire format: adapting, the timeout, clean replies and errors."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.providers import answer
from tutorbench_pipeline.providers.adapting import Adaptation, Choice
from tutorbench_pipeline.providers.base import ListedModel, ProviderError, Reply, Request, ToolCall
from tutorbench_pipeline.providers.failures import CAUSES, Causes, ErrorReply, quote
from tutorbench_pipeline.providers.registry import unsupported_images, unsupported_params
from tutorbench_pipeline.providers.secrets import (
    api_key,
    headers,
    key_variables,
    malformed_key,
    redact_short,
    secret_variables,
    variable_problem,
)

T = TypeVar("T")

DEFAULT_MAX_TOKENS = 8192
"""For APIs that must be given a limit. It leaves room for thinking."""

# What reading JSON of the wrong shape raises.
WRONG_SHAPE = (LookupError, TypeError, AttributeError, ValueError, RecursionError)

# Stop reasons, in lower case and for all APIs together, because gateways pass on one another's words.
# A reply with any other reason is taken as it is.
_CUT = {"length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"}
_CUT |= {"continuation", "pause_turn", "repetition"}
_BLOCKED = {"content_filter", "content_filtered", "guardrail_intervened", "refusal", "safety", "recitation"}
_BLOCKED |= {"prohibited_content", "blocklist", "spii", "model_armor", "escalation"}
_MODEL_FAILED = {"schema_enforcement_failed", "malformed_response"}
_SERVER_FAILED = {"error", "failed", "abort", "cancelled", "insufficient_system_resource", "load", "unload"}
_SERVER_FAILED |= {"canceled", "queued", "in_progress", "missing_thought_signature", "pup_limited_disabled"}

# Most lists give a model's name and nothing of what it does.
_NOT_FOR_CHAT = re.compile(
    r"embed|rerank|whisper|dall-e|\b(image|imagen|audio|tts|transcribe|realtime|live|moderation|sora|veo)\b"
)


class Client(ABC):
    """A subclass says what a request looks like on its wire, sends that, and reads the reply."""

    causes: ClassVar[Causes] = {}
    """The entries of `failures.CAUSES` that differ for this API."""
    may_start_in_thinking: ClassVar[bool] = False
    """The text may come straight from a chat template that has opened the thinking."""
    lists_models: ClassVar[bool] = True

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        self.name = name
        self.settings = settings
        self._key = api_key(settings)
        self._headers = headers(settings)
        self._variable_problem = variable_problem(settings)
        self._accepted: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._models_that_start_in_thinking: set[str] = set()

    @abstractmethod
    def _wire(self, request: Request) -> dict[str, Any]:
        """The `url` and the `body`."""

    @abstractmethod
    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply: ...

    def _choices(self, request: Request) -> Sequence[Choice]:
        """What in this request some models of the API refuse, and how else to ask."""
        return ()

    async def _list_models(self) -> list[ListedModel]:
        return []

    async def _sees_images(self, model: str) -> bool | None:
        return None

    def _failure(self, error: ErrorReply) -> ProviderError:
        causes = {**CAUSES, **self.causes}
        if variables := " or ".join([*key_variables(self.settings), *secret_variables(self.settings)]):
            causes["bad key"] = ("provider", f"Check the key in {variables}.")
        return error.as_failure(causes)

    def wire_request(self, request: Request) -> dict[str, Any]:
        return self._adaptation(request).wire_request(request, self._wire)

    async def reply(self, request: Request) -> Reply:
        return await self._guarded(lambda: self._adapted_reply(request))

    async def list_models(self) -> list[ListedModel]:
        if not self.lists_models:
            message = f"{self.name}: the {self.settings.api} API lists no models. Name each in models.yaml."
            raise ProviderError(message, "provider", may_have_billed=False)
        listed = await self._guarded(self._list_models)
        return [replace(it, can_chat=False) if _NOT_FOR_CHAT.search(it.id.lower()) else it for it in listed]

    async def sees_images(self, model: str) -> bool | None:
        return await self._guarded(lambda: self._sees_images(model))

    async def _guarded(self, call: Callable[[], Coroutine[Any, Any, T]]) -> T:
        timeout_s = self.settings.timeout_s
        try:
            if problem := malformed_key(self.settings, self._key) or self._variable_problem:
                raise ProviderError(problem, "provider", may_have_billed=False)
            async with asyncio.timeout(timeout_s):
                return await call()
        except ProviderError as error:
            failure = error
        except ErrorReply as error:
            failure = self._failure(error)
        except TimeoutError:
            failure = ProviderError(f"no reply within {timeout_s:g} s. Raise timeout_s.", "transient")
        except WRONG_SHAPE as error:
            failure = ProviderError(
                f"the reply is not in the {self.settings.api} API's format "
                f"({type(error).__name__}: {quote(str(error))}). Check api, base_url and params.",
                "request",
            )
        # A new error, raised outside the handlers: the old chain may hold a request with its key.
        said = redact_short(answer.storable(str(failure)), self.settings)
        raise replace(failure, message=f"{self.name}: {said}")

    def _adaptation(self, request: Request) -> Adaptation:
        return Adaptation(self._choices(request), self._accepted[request.model])

    async def _adapted_reply(self, request: Request) -> Reply:
        if problem := unsupported_params(self.settings, request.params):
            raise ProviderError(problem, "model", may_have_billed=False)
        self._check_images(request)
        adaptation, reply = self._adaptation(request), None
        while reply is None:
            try:
                reply = await self._send(request, **adaptation.wire_request(request, self._wire))
            except ErrorReply as error:
                reply = error.as_reply()
                if reply is None and not adaptation.move_on(self._failure(error)):
                    raise
        return self._finished(reply, request, adaptation.accept())

    def _check_images(self, request: Request) -> None:
        if problem := unsupported_images(self.settings, request):
            raise ProviderError(problem, "request", may_have_billed=False)
        try:
            for picture in request.images:
                picture.sent()
        except InputError as error:
            raise ProviderError(str(error), "request", may_have_billed=False) from None

    def _finished(self, reply: Reply, request: Request, adjustments: tuple[str, ...]) -> Reply:
        said = quote(str(reply.stop_reason or ""))
        reason = said.lower()
        if reason in _SERVER_FAILED:
            message = f'the server broke off with "{said}". If it goes on, run again later.'
            raise ProviderError(message, "transient", usage=usage_of(reply))
        is_cut = reply.is_truncated or reason in _CUT
        text, inline_thinking = self._split(reply, request, is_cut)
        text = "" if reason in _MODEL_FAILED else answer.without_end_marker(text).strip()
        kept = answer.before_stop(text, request.stop)
        return replace(
            reply,
            text=kept.rstrip(),
            thinking=answer.join_thoughts(answer.storable(reply.thinking), inline_thinking),
            is_blocked=reply.is_blocked or reason in _BLOCKED,
            # What was cut off lay beyond the stop string, so the answer is whole.
            is_truncated=is_cut and kept == text,
            stop_reason=said or None,
            server_version=reply.server_version and quote(reply.server_version),
            tool_calls=tuple(map(_storable_call, reply.tool_calls)),
            adjustments=reply.adjustments + adjustments,
        )

    def _split(self, reply: Reply, request: Request, is_cut: bool) -> tuple[str, str]:
        written = answer.storable(reply.text)
        text, thinking = answer.split_thinking(written)
        if text != written and answer.starts_in_thinking(written):
            self._models_that_start_in_thinking.add(request.model)
        elif is_cut and text == written and not reply.thinking and self._thinks_inline(request):
            return "", written
        return text, thinking

    def _thinks_inline(self, request: Request) -> bool:
        """Thinking that the template opened and the token limit cut has no tag to show what it is."""
        if request.mode == "completion" or not self.may_start_in_thinking:
            return False
        thinking = request.params.get("thinking")
        if thinking is True and self.settings.dialect == "generic":
            return True
        return thinking is not False and request.model in self._models_that_start_in_thinking


def usage_of(reply: Reply) -> Reply | None:
    """What a failed reply still costs, if the server said."""
    is_reported = (reply.input_tokens, reply.output_tokens, reply.cost_usd) != (None, None, None)
    return replace(reply, text="", thinking="", tool_calls=(), stop_reason=None) if is_reported else None


def _storable_call(call: ToolCall) -> ToolCall:
    return ToolCall(
        answer.storable(call.id),
        answer.storable(call.name),
        answer.storable_value(dict(call.arguments)),
        call.signature and answer.storable(call.signature),
    )
