"""The seam between the pipeline and every model: a request goes in and a reply comes out."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, Protocol

from tutorbench_pipeline.files.images import Picture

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
    images: tuple[Picture, ...] = ()
    """What a user message shows. They go before its text."""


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
    """The case as fields, for an API that doesn't take bare messages."""

    @property
    def images(self) -> list[Picture]:
        return [picture for message in self.messages for picture in message.images]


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
    """All of them, cached ones included. None, here and below, if the server did not say."""
    output_tokens: int | None = None
    """All of them, thinking included."""
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float | None = None
    """Only where the server itself reports a cost."""
    service_tier: str | None = None
    """The tier that the server says it used, in its own word, such as `priority` or `flex`."""
    speed: str | None = None
    """Anthropic's `fast` or `standard`."""
    server_version: str | None = None
    adjustments: tuple[str, ...] = ()
    """How the request had to be changed for this model, such as moving the system text."""


FailureKind = Literal["transient", "request", "model", "provider"]


@dataclass(eq=False)
class ProviderError(Exception):
    """A call that gave no reply."""

    message: str
    kind: FailureKind
    """`transient`: try again. `request`: this request fails, others may not. `model`: every call to this
    model will fail. `provider`: every call to this provider will fail."""
    _: KW_ONLY
    status: int | None = None
    """The HTTP status, if the server refused with one."""
    retry_after_s: float | None = None
    is_rate_limit: bool = False
    is_overload: bool = False
    """The server is busy for everyone, which can last for minutes."""
    is_unreachable: bool = False
    """No connection could be made. It is transient, but a few in a row mean a dead server."""
    may_have_billed: bool = True
    """False only where the request was never sent, or was refused before any work was done."""
    usage: Reply | None = None
    """The tokens and cost that came with the failure."""

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class ListedModel:
    id: str
    digest: str | None = None
    can_chat: bool = True
    """False for a model of images, speech or embeddings, and for one that is closed to new users."""


class Model(Protocol):
    """A provider's client. It tries once: retries, limits and the ledger belong to `calls`."""

    async def reply(self, request: Request) -> Reply: ...

    def wire_request(self, request: Request) -> dict[str, Any]:
        """What `reply` would send, as `{"url": ..., "body": ...}`, without secrets or any traffic."""

    async def list_models(self) -> list[ListedModel]: ...

    async def sees_images(self, model: str) -> bool | None:
        """None if the server does not say. Asking costs nothing."""

    async def close(self) -> None: ...
