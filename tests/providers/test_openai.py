import json

import pytest

from tests.support.model_server import Raw, default_reply, wrap
from tests.support.provider_calls import (
    SCHEMA,
    TOOL,
    ask,
    ask_in_turn,
    request,
    settings_for,
    with_results,
)
from tutorbench_pipeline.providers.base import Message


def chat(reason="stop", usage=None, **message):
    return {"choices": [{"message": message, "finish_reason": reason}], "usage": usage}


@pytest.mark.parametrize(
    ("dialect", "limit"), [("generic", "max_tokens"), ("openai", "max_completion_tokens")]
)
def test_params_are_passed_on(dialect, limit, server):
    params = {"max_tokens": 9, "temperature": 0, "top_k": 5, "stream": True}
    ask(settings_for("openai", server, dialect=dialect), params=params)
    sent = {key: value for key, value in server.calls[0].body.items() if key != "messages"}
    assert sent == {"model": "test-model", limit: 9, "temperature": 0, "top_k": 5, "stream": False}


def test_openai_base_url_is_honoured(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url + "/")
    ask(settings_for("openai", server, dialect="openai", base_url=None))
    assert server.calls[0].path == "/v1/chat/completions"


def test_completion_mode_sends_the_bare_prompt_and_its_stop_strings(server):
    prompt = (Message("user", "Q: 1+1\nA:"),)
    reply = ask(settings_for("openai", server), mode="completion", messages=prompt, stop=("Q:",))
    [call] = server.calls
    assert call.path == "/v1/completions"
    sent = {"model": "test-model", "prompt": "Q: 1+1\nA:", "stop": ["Q:"], "max_tokens": 2048}
    assert call.body == {**sent, "stream": False}
    assert reply.text == default_reply(call)


def test_deepseek_gets_json_mode_and_the_schema_in_the_prompt(server):
    reply = ask(settings_for("openai", server, dialect="deepseek"), schema=SCHEMA)
    [call] = server.calls
    assert call.body["response_format"] == {"type": "json_object"}
    assert json.dumps(SCHEMA) in call.text and "JSON" in call.text
    assert reply.adjustments == ("schema moved into the prompt",)


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_a_budget_spent_on_thinking_leaves_no_answer(field, server, answer_with):
    answer_with(chat("length", content=None, **{field: "Hmm"}))
    reply = ask(settings_for("openai", server))
    assert (reply.text, reply.thinking, reply.is_truncated) == ("", "Hmm", True)


@pytest.mark.parametrize("body", [chat("content_filter", content=""), chat(content=None, refusal="No.")])
def test_filters_and_refusals_are_blocked(body, server, answer_with):
    answer_with(body)
    assert ask(settings_for("openai", server)).is_blocked


@pytest.mark.parametrize("path", ["", "/v1", "/beta"])
def test_deepseeks_text_completions_are_under_beta(path, server):
    ask(
        settings_for("openai", server, dialect="deepseek", base_url=server.root_url + path), mode="completion"
    )
    assert server.calls[0].path == "/beta/completions"


def test_usage_cost_and_version_are_read(server, answer_with):
    usage = {"prompt_tokens": 90, "completion_tokens": 7, "prompt_tokens_details": {"cached_tokens": 64}}
    answer_with(chat(content="Hi", usage={**usage, "cost": 0.002}) | {"system_fingerprint": "b9222"})
    reply = ask(settings_for("openai", server))
    assert (reply.input_tokens, reply.output_tokens, reply.cache_read_tokens) == (90, 7, 64)
    assert (reply.cost_usd, reply.server_version) == (0.002, "b9222")


def test_malformed_usage_does_not_lose_the_reply(server, answer_with):
    answer_with(chat(content="Hi", usage={"prompt_tokens": "many", "completion_tokens": -1, "cost": 1e999}))
    reply = ask(settings_for("openai", server))
    assert (reply.text, reply.input_tokens, reply.output_tokens, reply.cost_usd) == ("Hi", None, None, None)


def test_vllms_version_is_recorded(server):
    server.pages["/version"] = Raw(200, {"version": "0.21.0"})
    server.respond = lambda call: Raw(200, wrap(call, "Hi").body, {"server": "uvicorn"})
    replies = ask_in_turn(settings_for("openai", server), request(), request())
    assert [reply.server_version for reply in replies] == ["0.21.0", "0.21.0"]


def test_tool_calls_go_back_with_their_thinking_and_results(server, answer_with):
    calls = [
        {"id": "a", "type": "function", "function": {"name": "get_page", "arguments": '{"page_id": "p1"}'}},
        {"id": "b", "type": "function", "function": {"name": "get_page", "arguments": '{"page'}},
    ]
    answer_with(chat("tool_calls", content=None, reasoning_content="Look it up", tool_calls=calls))
    reply = ask(settings_for("openai", server), tools=(TOOL,))
    assert [call.arguments for call in reply.tool_calls] == [{"page_id": "p1"}, {"unparsed": '{"page'}]
    ask(settings_for("openai", server), tools=(TOOL,), messages=with_results(reply))
    body = server.calls[1].body
    assert body["tools"][0]["function"]["parameters"] == TOOL.parameters
    assert body["messages"][2]["tool_calls"][0] == calls[0]
    assert body["messages"][2]["reasoning_content"] == "Look it up"
    assert body["messages"][4] == {"role": "tool", "content": "Result 2", "tool_call_id": "b"}
