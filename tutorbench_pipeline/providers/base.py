"""The seam between the pipeline and every model: a request goes in and a reply comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

Role = Literal["system", "user", "assistant", "tool"]
Mode = Literal["chat", "completion"]


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: Mapping[str, Any]
    signature: str | None = None
    """Opaque data that the provider wants back with the tool's result, such as Gemini's thought signature."""


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    content: str
    tool_calls: tuple[ToolCall, ...] = ()
    """What an assistant message called."""
    answers: ToolCall | None = None
    """The call that a tool message gives the result of."""


@dataclass(frozen=True, slots=True)
class Request:
    model: str
    """The provider's own model id."""
    messages: tuple[Message, ...]
    """In completion mode, one user message that holds the whole prompt."""
    params: Mapping[str, Any] = field(default_factory=dict)
    """Only what the user set. `max_tokens`, `temperature`, `top_p`, `seed` and `thinking` (a boolean) mean
    the same on every provider; any other key goes to the API as it is."""
    schema: Mapping[str, Any] | None = None
    """A JSON schema for the API's structured-output field."""
    mode: Mode = "chat"
    stop: tuple[str, ...] = ()
    tools: tuple[Tool, ...] = ()
    context: Mapping[str, Any] | None = None
    """The case as fields, for the `respond` and `generate` APIs, which don't take bare messages."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = ""
    """The answer, with thinking removed."""
    thinking: str = ""
    is_blocked: bool = False
    is_truncated: bool = False
    stop_reason: str | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    input_tokens: int | None = None
    """All of them, cached ones included."""
    output_tokens: int | None = None
    """All of them, thinking included."""
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float | None = None
    """Only where the server itself reports a cost."""
    server_version: str | None = None
    adjustments: tuple[str, ...] = ()
    """How the request had to be changed for this model, such as moving the system text."""


Scope = Literal["transient", "request", "model", "provider"]


class ProviderError(Exception):
    """A call that gave no reply. `scope` says how much is wrong.

    `transient`: try again. `request`: this request fails, others may not. `model`: every call to this
    model will fail. `provider`: every call to this provider will fail.
    """

    def __init__(
        self,
        message: str,
        scope: Scope,
        *,
        retry_after_s: float | None = None,
        is_rate_limit: bool = False,
        is_unreachable: bool = False,
    ) -> None:
        super().__init__(message)
        self.scope = scope
        self.retry_after_s = retry_after_s
        self.is_rate_limit = is_rate_limit
        self.is_unreachable = is_unreachable
        """No connection could be made. It is transient, but a few in a row mean a dead server."""


@dataclass(frozen=True, slots=True)
class ListedModel:
    id: str
    digest: str | None = None


class Model(Protocol):
    """A provider's client. It tries once: retries, limits and the ledger belong to `calls`."""

    async def reply(self, request: Request) -> Reply: ...

    def wire_request(self, request: Request) -> dict[str, Any]:
        """What `reply` would send, as `{"url": ..., "body": ...}`, without secrets or any traffic."""

    async def list_models(self) -> list[ListedModel]: ...

    async def close(self) -> None: ...
