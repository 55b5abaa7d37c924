"""A model that refuses the form of a request is asked in another, once, and the change is recorded."""

import json

import pytest

from tests.support.model_server import Raw
from tests.support.provider_calls import (
    MODEL_APIS,
    SCHEMA,
    TOOL,
    ask,
    ask_in_turn,
    failure,
    request,
    settings_for,
    using,
)
from tutorbench_pipeline.providers.adapting import TURNED_DOWN
from tutorbench_pipeline.providers.base import Message, ProviderError

MOVED = ("schema moved into the prompt",)
LONG_SYSTEM = (Message("system", "Grade this. " * 900), Message("user", "A reply."))


def refusing(is_refused, message, status=400, **fields):
    return lambda call: Raw(status, {"error": {"message": message, **fields}}) if is_refused(call) else None


def effort(call):
    return call.body.get("reasoning_effort") or call.body.get("reasoning", {}).get("effort")


@pytest.mark.parametrize("api", MODEL_APIS)
def test_a_refused_schema_goes_in_the_prompt_from_then_on(api, server):
    server.respond = refusing(lambda call: call.schema, "json_schema is not supported")
    replies = ask_in_turn(settings_for(api, server), request(schema=SCHEMA), request(schema=SCHEMA))
    assert [reply.adjustments for reply in replies] == [MOVED, MOVED]
    assert [json.dumps(SCHEMA) in call.text for call in server.calls] == [False, True, True]


def test_a_server_without_json_mode_gets_no_response_format(server):
    server.respond = refusing(lambda call: "response_format" in call.body, "No", 422, param="response_format")
    assert ask(settings_for("openai", server), schema=SCHEMA).adjustments == MOVED


def test_a_schema_too_large_for_claude_does_not_move_a_small_one(server):
    large = {**SCHEMA, "properties": {f"criterion_{n}": {"type": "string"} for n in range(80)}}
    server.respond = refusing(lambda call: call.schema == large, "The compiled grammar is too large")
    replies = ask_in_turn(settings_for("anthropic", server), request(schema=large), request(schema=SCHEMA))
    assert [reply.adjustments for reply in replies] == [MOVED, ()]


def test_a_request_that_fails_in_every_form_changes_no_other(server):
    async def use(model):
        with pytest.raises(ProviderError):
            await model.reply(request(schema=SCHEMA))
        return await model.reply(request(schema=SCHEMA))

    server.respond = refusing(lambda call: call.number <= 3, "Something about a schema")
    assert using(settings_for("openai", server), use).adjustments == ()
    assert server.calls[3].schema == SCHEMA


def test_a_server_error_that_names_the_schema_is_not_a_refusal(server):
    server.respond = refusing(lambda call: True, "The schema service is down", 500)
    assert failure(settings_for("openai", server), schema=SCHEMA).kind == "transient"
    assert len(server.calls) == 1


def test_a_template_without_a_system_role_gets_the_text_in_the_user_turn(server):
    server.respond = refusing(lambda call: len(call.body["messages"]) > 1, "System role not supported")
    reply = ask(settings_for("openai", server))
    assert server.calls[-1].text == "Be a tutor.\n\nWhy does it stop?"
    assert reply.adjustments == ("system text moved into the user turn",)


@pytest.mark.parametrize("api", ["openai", "responses"])
@pytest.mark.parametrize(
    ("levels", "sent", "adjustment"),
    [
        (["minimal", "low"], "minimal", TURNED_DOWN),
        (["low"], "low", TURNED_DOWN),
        ([], None, "this model has no thinking switch"),
    ],
)
def test_thinking_falls_to_the_lowest_effort_that_the_model_has(api, levels, sent, adjustment, server):
    server.respond = refusing(
        lambda call: effort(call) not in (*levels, None), "Unsupported value", param="reasoning.effort"
    )
    off = request(params={"thinking": False})
    _, reply = ask_in_turn(settings_for(api, server, dialect="openai"), off, off)
    assert (effort(server.calls[-1]), reply.adjustments) == (sent, (adjustment,))
    assert [effort(call) for call in server.calls].count("none") == 1


def test_an_effort_that_the_user_named_is_never_changed(server):
    server.respond = refusing(effort, "Unsupported value", param="reasoning_effort")
    params = {"thinking": False, "reasoning_effort": "none"}
    assert "reasoning_effort" in str(failure(settings_for("openai", server, dialect="openai"), params=params))
    assert len(server.calls) == 1


def test_mandatory_reasoning_on_openrouter_is_turned_down(server):
    server.respond = refusing(lambda call: not effort(call), "Reasoning is mandatory for this endpoint")
    reply = ask(settings_for("openai", server, dialect="openrouter"), params={"thinking": False})
    assert reply.adjustments == (TURNED_DOWN,)


def test_claude_at_a_high_effort_is_not_said_to_be_turned_down(server):
    server.respond = refusing(lambda call: "thinking" in call.body, "thinking cannot be off at this effort")
    params = {"thinking": False, "output_config": {"effort": "xhigh"}}
    reply = ask(settings_for("anthropic", server), params=params)
    assert server.calls[-1].body["output_config"] == {"effort": "xhigh"}
    assert reply.adjustments == ("thinking cannot be switched off at effort xhigh, so it was left on",)


def test_claude_is_asked_for_the_text_of_its_thinking(server):
    ask(settings_for("anthropic", server), params={"thinking": True})
    assert server.calls[0].body["thinking"] == {"type": "adaptive", "display": "summarized"}


@pytest.mark.parametrize(("limit", "budget"), [(512, None), (1024, None), (1025, 1024)])
def test_a_thinking_budget_is_sent_only_below_max_tokens(limit, budget, server):
    server.respond = refusing(lambda call: "adaptive" in str(call.body), "adaptive thinking is not supported")
    reply = ask(settings_for("anthropic", server), params={"thinking": True, "max_tokens": limit})
    body = server.calls[-1].body
    assert (body["max_tokens"], body.get("thinking", {}).get("budget_tokens")) == (limit, budget)
    assert "1,024" in reply.adjustments[0]


def test_tools_that_need_the_responses_api_name_it(server):
    said = (
        "Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses."
    )
    server.respond = refusing(lambda call: True, said)
    assert "openai-responses/" in str(
        failure(settings_for("openai", server, dialect="openai"), tools=(TOOL,))
    )


@pytest.mark.parametrize(("api", "field"), [("openai", "messages"), ("responses", "input")])
def test_a_judges_long_instructions_are_the_one_thing_marked_for_openais_cache(api, field, server):
    ask(settings_for(api, server, dialect="openai"), messages=LONG_SYSTEM, schema=SCHEMA)
    body = server.calls[0].body
    assert body[field][0]["content"][0]["prompt_cache_breakpoint"] == {"mode": "explicit"}
    assert body["prompt_cache_options"] == {"mode": "explicit"}


def test_a_model_without_cache_breakpoints_gets_plain_text(server):
    server.respond = refusing(lambda call: "prompt_cache" in str(call.body), "Unknown: prompt_cache_options")
    reply = ask(settings_for("openai", server, dialect="openai"), messages=LONG_SYSTEM)
    assert server.calls[-1].body["messages"][0]["content"] == LONG_SYSTEM[0].content
    assert reply.adjustments == ()


@pytest.mark.parametrize("api", ["openai", "responses", "anthropic"])
def test_a_model_that_only_streams_is_asked_for_a_stream(api, server):
    server.respond = refusing(lambda call: call.body["stream"] is False, "Stream must be set to true")
    _, reply = ask_in_turn(settings_for(api, server), request(), request())
    assert [call.body["stream"] for call in server.calls] == [False, True, True]
    assert reply.adjustments == ("reply asked for as a stream",)
