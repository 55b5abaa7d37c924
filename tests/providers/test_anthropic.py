import pytest

from tests.support.model_server import Raw
from tests.support.provider_calls import (
    SCHEMA,
    TOOL,
    ask,
    ask_in_turn,
    failure,
    request,
    settings_for,
    with_results,
)

THINKING = {"type": "thinking", "thinking": "Hmm", "signature": "c2ln"}


def message(reason, *content, **usage):
    usage = {"input_tokens": 1, "output_tokens": 1, **usage}
    return {"type": "message", "content": content, "stop_reason": reason, "usage": usage}


def refusing(*types):
    def respond(call):
        if (asked := call.body.get("thinking", {}).get("type")) in types:
            return Raw(
                400, {"error": {"message": f'"thinking.type.{asked}" is not supported for this model.'}}
            )
        return None

    return respond


def test_the_system_text_is_cached_and_cached_tokens_count_as_input(server, answer_with):
    usage = {"input_tokens": 10, "cache_read_input_tokens": 900, "cache_creation_input_tokens": 90}
    answer_with(message("end_turn", THINKING, {"type": "text", "text": "Try it."}, **usage))
    reply = ask(settings_for("anthropic", server))
    cached = {"type": "text", "text": "Be a tutor.", "cache_control": {"type": "ephemeral"}}
    assert server.calls[0].body["system"] == [cached]
    assert (reply.text, reply.thinking) == ("Try it.", "Hmm")
    assert (reply.input_tokens, reply.cache_read_tokens, reply.cache_write_tokens) == (1000, 900, 90)


def test_temperature_is_refused_before_any_call(server):
    error = failure(settings_for("anthropic", server), params={"temperature": 0})
    assert error.kind == "model" and "does not take temperature" in str(error)
    assert server.calls == []


def test_a_large_token_limit_needs_no_streaming(server):
    ask(settings_for("anthropic", server), params={"max_tokens": 64_000})
    assert server.calls[0].body["max_tokens"] == 64_000


def test_the_users_anthropic_key_is_not_sent_to_a_provider_that_names_none(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-ant-private-key")
    ask(settings_for("anthropic", server, api_key_env=None))
    assert "private" not in str(server.calls[0].headers)


@pytest.mark.parametrize(
    ("reason", "is_truncated", "is_blocked"),
    [("max_tokens", True, False), ("model_context_window_exceeded", True, False), ("refusal", False, True)],
)
def test_stop_reasons_are_read(reason, is_truncated, is_blocked, server, answer_with):
    answer_with(message(reason))
    reply = ask(settings_for("anthropic", server))
    assert (reply.text, reply.is_truncated, reply.is_blocked) == ("", is_truncated, is_blocked)


def test_the_way_to_switch_thinking_off_is_found_once(server):
    server.respond = refusing("disabled")
    without_thinking = request(params={"thinking": False})
    replies = ask_in_turn(settings_for("anthropic", server), without_thinking, without_thinking)
    assert [call.body["thinking"]["type"] for call in server.calls] == ["disabled", *["between_tools"] * 2]
    assert replies[0].adjustments == ()


def test_thinking_that_cannot_be_switched_off_is_turned_down_and_noted(server):
    server.respond = refusing("disabled", "between_tools")
    reply = ask(settings_for("anthropic", server), params={"thinking": False}, schema=SCHEMA)
    assert server.calls[-1].body["output_config"]["effort"] == "low"
    assert server.calls[-1].schema == SCHEMA
    assert "cannot be switched off" in reply.adjustments[0]


def test_a_model_that_refuses_every_way_fails(server):
    server.respond = refusing("adaptive", "enabled")
    assert failure(settings_for("anthropic", server), params={"thinking": True}).kind == "model"
    assert len(server.calls) == 2


def test_tool_calls_go_back_with_their_thinking_and_one_turn_of_results(server, answer_with):
    calls = [{"type": "tool_use", "id": id, "name": "get_page", "input": {"page_id": id}} for id in "ab"]
    answer_with(message("tool_use", THINKING, *calls))
    reply = ask(settings_for("anthropic", server), tools=(TOOL,))
    ask(settings_for("anthropic", server), tools=(TOOL,), messages=with_results(reply))
    _, called, results = server.calls[1].body["messages"]
    assert called == {"role": "assistant", "content": [THINKING, *calls]}
    assert [(r["tool_use_id"], r["content"]) for r in results["content"]] == [
        ("a", "Result 1"),
        ("b", "Result 2"),
    ]
