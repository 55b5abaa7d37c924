"""Finds the form of request that a model accepts, where the models behind one API differ.

A refused request costs nothing, so asking the model is free, and no list of names goes stale. The ledger's
key is that of the request as it was given; the reply's `adjustments` say what was changed.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tutorbench_pipeline.providers.base import ProviderError, Request


@dataclass(frozen=True)
class Way:
    """One way to ask for something."""

    fields: Mapping[str, Any] = field(default_factory=dict)
    """Added to the body that is sent. What the user set wins over them."""
    adjustment: str | None = None
    rewrite: Callable[[Request], Request] | None = None


@dataclass(frozen=True)
class Choice:
    """The ways to ask for one thing, best first."""

    name: str
    """What a model has accepted is remembered under this name."""
    refusal: str
    """A pattern for the words with which a server refuses one of the ways."""
    ways: Sequence[Way]


class Adaptation:
    """One request's way through its choices. It starts from what its model is known to accept."""

    def __init__(self, choices: Sequence[Choice], known: dict[str, int]) -> None:
        self._choices = choices
        self._known = known
        self._steps = {choice.name: known.get(choice.name, 0) for choice in choices}

    @property
    def ways(self) -> list[Way]:
        return [choice.ways[self._steps[choice.name]] for choice in self._choices]

    def wire_request(self, request: Request, wire: Callable[[Request], dict[str, Any]]) -> dict[str, Any]:
        ways = self.ways
        for way in ways:
            request = way.rewrite(request) if way.rewrite else request
        sent = wire(request)
        for way in ways:
            sent["body"] = merged(way.fields, sent["body"]) if way.fields else sent["body"]
        return sent

    def move_on(self, error: ProviderError) -> bool:
        """True if the error refuses one of the ways that were tried, and another is left."""
        if error.status is None or error.may_have_billed or error.kind not in ("request", "model"):
            return False
        for choice in self._choices:
            is_last = self._steps[choice.name] == len(choice.ways) - 1
            if not is_last and re.search(choice.refusal, error.message, re.IGNORECASE):
                self._steps[choice.name] += 1
                return True
        return False

    def accept(self) -> tuple[str, ...]:
        """The adjustments. Only what got a reply is remembered, so one odd request misleads no other."""
        self._known.update(self._steps)
        return tuple(way.adjustment for way in self.ways if way.adjustment)


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    both = {**under, **over}
    for key in under.keys() & over.keys():
        if isinstance(under[key], Mapping) and isinstance(over[key], Mapping):
            both[key] = merged(under[key], over[key])
    return both


def _schema_in_prompt(request: Request) -> Request:
    *earlier, last = request.messages
    schema = json.dumps(request.schema, ensure_ascii=False)
    content = f"{last.content}\n\nAnswer with one JSON object that fits this JSON schema:\n{schema}"
    return replace(request, schema=None, messages=(*earlier, replace(last, content=content)))


def _system_in_prompt(request: Request) -> Request:
    system = [message.content for message in request.messages if message.role == "system"]
    messages = [message for message in request.messages if message.role != "system"]
    at = next(index for index, message in enumerate(messages) if message.role == "user")
    messages[at] = replace(messages[at], content="\n\n".join([*system, messages[at].content]))
    return replace(request, messages=tuple(messages))


AS_IT_IS = Way()
SCHEMA_IN_PROMPT = Way(adjustment="schema moved into the prompt", rewrite=_schema_in_prompt)
NO_SWITCH = Way(adjustment="this model has no thinking switch")
TURNED_DOWN = "thinking cannot be switched off on this model, so it was set to its lowest level"

SCHEMA = Choice(
    "schema",
    r"schema|response_format|json[ _](mode|object)|structured output|grammar|guided|\w\.format\b",
    (AS_IT_IS, SCHEMA_IN_PROMPT),
)
SYSTEM = Choice(
    "system",
    r"(developer|system) (instruction|role|message|prompt)s? (is |are )?not|not support 'system'",
    (AS_IT_IS, Way(adjustment="system text moved into the user turn", rewrite=_system_in_prompt)),
)


def streaming(**stream_fields: Any) -> Choice:
    """Some gateways stream unless they are told not to, and some models only stream."""
    stream = Way({"stream": True, **stream_fields}, "reply asked for as a stream")
    return Choice("stream", r"\bstream(ing)?\b", (Way({"stream": False}), stream))


def prompt_choices(request: Request, schema: Choice = SCHEMA) -> list[Choice]:
    """For a model that has no field for the system text or the schema."""
    has_system = any(message.role == "system" for message in request.messages)
    return [SYSTEM] * has_system + [schema] * (request.schema is not None)
