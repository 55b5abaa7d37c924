"""Calls one provider's client directly."""

import asyncio

import pytest

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import Message, ProviderError, Request, Tool
from tutorbench_pipeline.providers.registry import open_model

KEY = "sk-test-0123456789abcdef"
KEY_VARIABLE = "TUTORBENCH_TEST_KEY"

MODEL_APIS = ["openai", "responses", "ollama", "anthropic", "google"]
HTTP_APIS = [*MODEL_APIS, "respond", "generate"]

MESSAGES = (Message("system", "Be a tutor."), Message("user", "Why does it stop?"))
CASE = {"suite": "reef", "suite_version": "1", "case_id": "EX1", "case_version": "1", "trial": 1}
TOOL = Tool(
    "get_page", "Reads a course page.", {"type": "object", "properties": {"page_id": {"type": "string"}}}
)
SCHEMA = {
    "type": "object",
    "properties": {"tone_score": {"type": "integer", "enum": [0, 1, 2]}},
    "required": ["tone_score"],
    "additionalProperties": False,
}


def settings_for(api, server, **changes):
    paths = {"openai": "/v1", "responses": "/v1", "respond": "/respond", "generate": "/generate"}
    url = server.root_url + paths.get(api, "")
    return ProviderSettings(**{"api": api, "base_url": url, "api_key_env": KEY_VARIABLE, **changes})


def request(**changes):
    return Request(**{"model": "test-model", "messages": MESSAGES, "context": CASE, **changes})


def using(settings, use):
    """Awaits `use(model)` on a newly opened client."""

    async def run():
        model = open_model("lab", settings)
        try:
            return await use(model)
        finally:
            await model.close()

    return asyncio.run(run())


def ask(settings, **changes):
    return using(settings, lambda model: model.reply(request(**changes)))


def ask_in_turn(settings, *requests):
    async def use(model):
        return [await model.reply(each) for each in requests]

    return using(settings, use)


def failure(settings, **changes):
    with pytest.raises(ProviderError) as raised:
        ask(settings, **changes)
    return raised.value


def wire(settings, **changes):
    async def use(model):
        return model.wire_request(request(**changes))

    return using(settings, use)


def with_results(reply):
    """The messages that give a reply's tool calls their results."""
    results = [Message("tool", f"Result {n}", answers=call) for n, call in enumerate(reply.tool_calls, 1)]
    return (*MESSAGES, Message("assistant", reply.text, reply.tool_calls), *results)
