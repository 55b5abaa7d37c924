"""A call, its key in the ledger, and what its recorded attempts amount to."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, TypeVar

from tutorbench_pipeline.hashing import content_hash, text_hash
from tutorbench_pipeline.providers.base import Message, Reply, Request

CallRole = Literal["tutor", "student", "judge", "reward"]


class UnusableReplyError(Exception):
    """The model answered, but not with something that can be used."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """One row of the ledger: a reply, or the error that came instead."""

    reply: Reply | None
    error: str | None = None
    latency_ms: float | None = None
    cost_usd: float | None = None
    is_estimate: bool = field(default=False, compare=False)
    """The cost does not rest on the server's own figures. Replaying a call does not read this."""


@dataclass(frozen=True, slots=True)
class Outcome:
    state: Literal["ok", "unusable", "error", "missing"]
    attempts: Sequence[Attempt] = ()
    attempt: Attempt | None = None
    """The first usable attempt; failing that, the last that had a reply."""
    value: Any = None
    """What the call's `read` made of a usable reply."""
    problem: str = ""

    @property
    def replies(self) -> list[Reply]:
        return [attempt.reply for attempt in self.attempts if attempt.reply]

    @property
    def cost_usd(self) -> float | None:
        """What all its replies cost, usable or not. None if any price is unknown."""
        return total_cost([attempt.cost_usd for attempt in self.attempts if attempt.reply])


@dataclass(frozen=True, slots=True)
class Call:
    key: str
    role: CallRole
    provider: str
    request: Request
    read: Callable[[Reply], Any]
    """Makes sense of a reply, or raises UnusableReplyError."""
    max_asks: int = 1
    """How often one run may ask."""
    usual_output_tokens: int | None = None
    """For a plan, until the ledger holds replies of this model. By default, the role's usual number."""
    may_wait: bool = False
    """Whether it stays pending, rather than fails, while its provider lacks an optional extra."""
    origin: str | None = None
    """The case that it is made for, as `suite/id`. It is in no key, and is stored for `erase`."""

    def outcome(self, attempts: Sequence[Attempt]) -> Outcome:
        outcome = Outcome("missing")
        for attempt in attempts:
            if attempt.reply is not None:
                try:
                    return Outcome("ok", attempts, attempt, self.read(attempt.reply))
                except UnusableReplyError as problem:
                    outcome = Outcome("unusable", attempts, attempt, problem=str(problem))
            elif outcome.state != "unusable":
                outcome = Outcome("error", attempts, problem=attempt.error or "")
        return outcome

    def is_open(self, outcome: Outcome, retry_absent: bool = False) -> bool:
        """Whether a run should ask. Asking a tutor until an answer comes would flatter it."""
        if outcome.state == "unusable":
            return self.role != "tutor" or retry_absent
        return outcome.state != "ok"

    def request_after(self, outcome: Outcome) -> Request:
        """What to send next. Unchanged, a judge at temperature 0 would repeat its mistake."""
        if outcome.state != "unusable" or self.role != "judge":
            return self.request
        *earlier, last = self.request.messages
        note = f"An earlier answer to this could not be used: {outcome.problem} Answer in the form asked for."
        return replace(self.request, messages=(*earlier, replace(last, content=f"{last.content}\n\n{note}")))


T = TypeVar("T")
Steps = Generator[Call, Outcome, T]
"""Work that depends on calls. It yields each call and is sent the outcome, so the same code runs live,
replays from the ledger and forecasts what is missing."""


def for_case(script: Steps[T], suite: str, case_id: str) -> Steps[T]:
    """The script, with each call's `origin` set."""
    try:
        call = next(script)
        while True:
            call = script.send((yield replace(call, origin=f"{suite}/{case_id}")))
    except StopIteration as finished:
        result: T = finished.value
        return result


def call_key(identity: str, revision: str | None, request: Request, trial: int) -> str:
    """Covers what can change the reply, and nothing else. Paid replies are filed under it for good."""
    optional = {
        "revision": revision,
        "params": {name: _plain_number(value) for name, value in request.params.items()},
        "schema": request.schema,
        "mode": None if request.mode == "chat" else request.mode,
        "stop": request.stop,
        "tools": [asdict(tool) for tool in request.tools],
        "context": request.context,
    }
    content = {
        "provider": identity,
        "model": request.model,
        "messages": [_message(message) for message in request.messages],
        # Without the trial, trial 2 would replay trial 1.
        "trial": trial,
    }
    # Blanks are left out so that a later release can add a field and keep every stored key.
    return content_hash(content | {name: value for name, value in optional.items() if value})


def total_cost(costs: Sequence[float | None]) -> float | None:
    return None if None in costs else sum(cost or 0.0 for cost in costs)


def _message(message: Message) -> list[Any]:
    calls = [[call.name, call.arguments] for call in message.tool_calls]
    return [message.role, text_hash(message.content), *calls, *(it.hash for it in message.images)]


def _plain_number(value: Any) -> Any:
    """`temperature: 1` and `temperature: 1.0` are one request."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
