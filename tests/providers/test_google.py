import asyncio
import json

import pytest

from tests.support.model_server import Raw
from tests.support.provider_calls import (
    SCHEMA,
    TOOL,
    ask,
    failure,
    request,
    settings_for,
    using,
    with_results,
)


def candidate(reason, *parts, **fields):
    return {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": reason, **fields}]}


def refusal(message):
    return Raw(400, {"error": {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}})


def gemma(call):
    if "systemInstruction" in call.body:
        return refusal("Developer instruction is not enabled for models/gemma-3-27b-it")
    return refusal("JSON mode is not enabled for models/gemma-3-27b-it") if call.schema else None


@pytest.mark.parametrize("variable", ["AISTUDIO_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"])
def test_each_usual_key_variable_works(variable, server, monkeypatch):
    for other in ("AISTUDIO_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.delenv(other, raising=False)
    monkeypatch.setenv(variable, "studio-key-123")
    ask(settings_for("google", server, api_key_env=None))
    assert server.calls[0].headers["x-goog-api-key"] == "studio-key-123"


def test_params_and_the_api_version_are_passed_on(server):
    safety = [{"category": "HARM_CATEGORY_HARASSMENT", "threshold": "BLOCK_NONE"}]
    params = {"max_tokens": 9, "top_p": 0.5, "topK": 3, "safety_settings": safety, "thinking": False}
    ask(settings_for("google", server, api_version="v1beta"), model="gemini-2.5-flash", params=params)
    [call] = server.calls
    assert call.path == "/v1beta/models/gemini-2.5-flash:generateContent"
    assert call.body["safetySettings"] == safety
    off = {"thinkingBudget": 0}
    assert call.body["generationConfig"] == {
        "maxOutputTokens": 9,
        "topP": 0.5,
        "topK": 3,
        "thinkingConfig": off,
    }


def test_thoughts_are_separated_and_count_as_output(server, answer_with):
    usage = {"promptTokenCount": 50, "cachedContentTokenCount": 40, "candidatesTokenCount": 3}
    body = candidate("STOP", {"text": "Hmm", "thought": True}, {"text": "Try "}, {"text": "it."})
    answer_with(body | {"usageMetadata": {**usage, "thoughtsTokenCount": 20}})
    reply = ask(settings_for("google", server))
    assert (reply.text, reply.thinking) == ("Try it.", "Hmm")
    assert (reply.input_tokens, reply.output_tokens, reply.cache_read_tokens) == (50, 23, 40)


@pytest.mark.parametrize("reason", ["MAX_TOKENS", "CONTINUATION"])
def test_a_cut_reply_is_not_continued(reason, server, answer_with):
    answer_with({"candidates": [{"finishReason": reason, "continuationToken": "dG9rZW4="}]})
    reply = ask(settings_for("google", server))
    assert (reply.text, reply.is_truncated, len(server.calls)) == ("", True, 1)


@pytest.mark.parametrize(
    "body", [{"promptFeedback": {"blockReason": "SAFETY"}}, candidate("RECITATION"), candidate("ESCALATION")]
)
def test_blocked_prompts_and_replies_are_blocked(body, server, answer_with):
    answer_with(body)
    assert ask(settings_for("google", server)).is_blocked


@pytest.mark.parametrize(
    ("model", "variable", "version"),
    [
        ("gemini-flash-latest", "", "v1beta"),
        ("gemini-3.8-flash", "", "v1"),
        ("gemini-3.8-flash", "beta", "v1beta"),
    ],
)
def test_the_api_version_follows_the_model_and_the_sdks_variable(
    model, variable, version, server, monkeypatch
):
    monkeypatch.setenv("GOOGLE_GENAI_API_VERSION", variable)
    ask(settings_for("google", server), model=model)
    assert server.calls[0].path == f"/{version}/models/{model}:generateContent"


def test_usage_without_output_counts_is_not_read_as_zero(server, answer_with):
    answer_with(candidate("STOP", {"text": "Hi"}) | {"usageMetadata": {"promptTokenCount": 5}})
    assert ask(settings_for("google", server)).output_tokens is None


def test_gemma_gets_the_system_text_and_schema_in_its_prompt(server):
    async def use(model):
        first = await asyncio.gather(*(model.reply(request(schema=SCHEMA)) for _ in range(4)))
        server.reset()
        return [*first, await model.reply(request(schema=SCHEMA))]

    server.respond = gemma
    replies = using(settings_for("google", server), use)
    moved = ("system text moved into the user turn", "schema moved into the prompt")
    assert {reply.adjustments for reply in replies} == {moved}
    [call] = server.calls
    assert call.text.startswith("Be a tutor.") and json.dumps(SCHEMA) in call.text


def test_a_refusal_that_no_move_mends_is_a_failure(server):
    server.respond = lambda call: refusal("Developer instruction is not enabled")
    assert failure(settings_for("google", server)).kind == "model"
    assert len(server.calls) == 2


def test_thinking_falls_back_to_the_lowest_level_that_the_model_has(server):
    server.respond = lambda call: (
        refusal("Thinking level MINIMAL is not supported") if "MINIMAL" in str(call.body) else None
    )
    reply = ask(settings_for("google", server), params={"thinking": False})
    assert server.calls[-1].body["generationConfig"]["thinkingConfig"] == {"thinkingLevel": "LOW"}
    assert "cannot be switched off" in reply.adjustments[0]


def test_tool_calls_go_back_with_their_signature_and_one_turn_of_results(server, answer_with):
    calls = [
        {"functionCall": {"name": "get_page", "args": {"page_id": "a"}}, "thoughtSignature": "c2ln-_8="},
        {"functionCall": {"id": "b", "name": "get_page", "args": {"page_id": "b"}}},
    ]
    answer_with(candidate("STOP", *calls))
    reply = ask(settings_for("google", server), tools=(TOOL,))
    ask(settings_for("google", server), tools=(TOOL,), messages=with_results(reply))
    _, called, results = server.calls[1].body["contents"]
    assert called == {"role": "model", "parts": calls}
    assert [part["functionResponse"] for part in results["parts"]] == [
        {"name": "get_page", "response": {"result": "Result 1"}},
        {"id": "b", "name": "get_page", "response": {"result": "Result 2"}},
    ]
