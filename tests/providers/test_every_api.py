"""What holds for every client, through its real SDK or httpx."""

import asyncio
import json
import threading
import traceback

import pytest

from tests.support.model_server import Raw
from tests.support.provider_calls import (
    HTTP_APIS,
    KEY,
    KEY_VARIABLE,
    MODEL_APIS,
    SCHEMA,
    TOOL,
    ask,
    failure,
    request,
    settings_for,
    using,
    wire,
)
from tutorbench_pipeline.files.limits import MAX_REPLY_BYTES

every_api = pytest.mark.parametrize("api", HTTP_APIS)
every_model_api = pytest.mark.parametrize("api", MODEL_APIS)


@every_api
def test_wire_request_is_what_is_sent_and_makes_no_call(api, server):
    asked = {"params": {"max_tokens": 50, "thinking": False}, "stop": ("Student:",), "tools": (TOOL,)}
    shown = wire(settings_for(api, server), **asked)
    assert server.calls == []
    ask(settings_for(api, server), **asked)
    [call] = server.calls
    assert shown == {"url": server.root_url + call.path, "body": call.body}
    assert KEY not in json.dumps(shown)
    assert any(KEY in value for value in call.headers.values())


@every_api
def test_sampling_settings_that_the_user_did_not_set_are_not_sent(api, server):
    ask(settings_for(api, server))
    sent = json.dumps(server.calls[0].body).lower()
    assert not [name for name in ("temperature", "top_p", "topp", "seed", "think", "reason") if name in sent]


@every_model_api
def test_a_schema_goes_in_the_structured_output_field(api, server):
    reply = ask(settings_for(api, server), schema=SCHEMA)
    assert server.calls[0].schema == SCHEMA
    assert json.loads(reply.text) == {"tone_score": 2}
    assert reply.input_tokens > 0 and reply.output_tokens > 0


@every_api
def test_stop_strings_apply_after_thinking_is_removed(api, server):
    server.respond = lambda call: "<think>Student: is stuck</think>\n\nLook again.\nStudent: ok"
    reply = ask(settings_for(api, server), stop=("Student:", "\n\n"))
    assert (reply.text, reply.thinking) == ("Look again.", "Student: is stuck")
    assert "Student:" not in json.dumps(server.calls[0].body)


@every_api
def test_a_reply_is_safe_to_store(api, server):
    server.respond = lambda call: f"<think>{KEY}</think>a\0b \ud83d 😀 {KEY}"
    reply = ask(settings_for(api, server))
    assert (reply.text, reply.thinking) == ("ab \ufffd 😀 [redacted]", "[redacted]")


@every_api
def test_an_echoed_key_is_nowhere_in_the_error(api, server, answer_with):
    answer_with({"error": {"message": f"Incorrect API key provided:\n{KEY}"}}, 401)
    error = failure(settings_for(api, server))
    assert error.kind == "provider"
    assert (
        str(error)
        == f"lab: HTTP 401: Incorrect API key provided: [redacted]. Check the key in {KEY_VARIABLE}."
    )
    assert (error.__cause__, error.__context__) == (None, None)
    assert KEY not in "".join(traceback.format_exception(error))


@every_api
def test_a_key_with_a_line_break_is_refused_without_being_quoted(api, server, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "first-half\nsecond-half")
    error = failure(settings_for(api, server))
    assert error.kind == "provider" and "half" not in str(error)
    assert server.calls == []


@every_api
def test_a_rate_limit_is_tried_once_and_carries_its_delay(api, server, answer_with):
    answer_with({"error": {"message": "Slow down"}}, 429, {"Retry-After": "7"})
    error = failure(settings_for(api, server))
    assert (error.kind, error.is_rate_limit, error.retry_after_s) == ("transient", True, 7)
    assert len(server.calls) == 1


@every_api
def test_a_gateway_error_page_is_transient(api, server, answer_with):
    answer_with("<html><h1>Bad Gateway</h1></html>", 502, {"content-type": "text/html"})
    error = failure(settings_for(api, server))
    assert (error.kind, error.is_rate_limit, len(server.calls)) == ("transient", False, 1)
    assert "Bad Gateway" in str(error) and "<" not in str(error)


@every_api
def test_a_dead_server_is_unreachable(api, server):
    server.stop()
    error = failure(settings_for(api, server))
    assert (error.kind, error.is_unreachable, error.may_have_billed) == ("transient", True, False)
    assert server.root_url in str(error)


@every_api
def test_a_server_that_dies_mid_call_is_transient(api, server):
    server.respond = lambda call: server.stop()
    error = failure(settings_for(api, server))
    assert (error.kind, error.is_unreachable, error.may_have_billed) == ("transient", False, True)


@every_api
def test_a_silent_server_times_out(api, server):
    released = threading.Event()
    server.respond = lambda call: released.wait() and None
    error = failure(settings_for(api, server, timeout_s=0.1))
    released.set()
    assert (error.kind, str(error)) == ("transient", "lab: no reply within 0.1 s. Raise timeout_s.")


@every_api
def test_an_oversized_reply_is_refused(api, server):
    server.respond = lambda call: "x" * MAX_REPLY_BYTES
    error = failure(settings_for(api, server))
    assert error.kind == "request" and "8,000,000 bytes" in str(error)


@every_api
@pytest.mark.parametrize("body", ["not JSON", "", "[]", "{}", "null", "[" * 5000], ids=lambda body: body[:8])
def test_a_malformed_reply_is_a_failure_and_not_an_empty_answer(api, body, server, answer_with):
    answer_with(body)
    assert failure(settings_for(api, server)).kind in ("transient", "request")


@every_api
def test_a_redirect_is_not_followed(api, server, answer_with):
    answer_with("", 307, {"location": f"{server.root_url}/elsewhere"})
    assert failure(settings_for(api, server)).kind == "provider"
    assert len(server.calls) == 1


@every_api
def test_64_calls_are_in_flight_together_and_each_gets_its_own_reply(api, server):
    together = threading.Barrier(64, timeout=60)
    server.respond = lambda call: f"{together.wait()}"
    replies = using(
        settings_for(api, server), lambda model: asyncio.gather(*(model.reply(request()) for _ in range(64)))
    )
    assert len({reply.text for reply in replies}) == server.max_in_flight == 64


@every_api
def test_a_cancelled_call_does_not_answer_the_next_one(api, server):
    arrived, released = threading.Event(), threading.Event()

    def respond(call):
        if call.number > 1:
            return "second"
        arrived.set()
        released.wait()
        return "first"

    async def use(model):
        first = asyncio.create_task(model.reply(request()))
        await asyncio.to_thread(arrived.wait)
        first.cancel()
        await asyncio.wait([first])
        released.set()
        return await model.reply(request())

    server.respond = respond
    assert using(settings_for(api, server), use).text == "second"


@every_model_api
def test_models_are_listed(api, server):
    if api == "google":
        chat = {"name": "models/test-model", "supportedGenerationMethods": ["generateContent"]}
        embedding = {"name": "models/embedder", "supportedGenerationMethods": ["embedContent"]}
        server.pages["/v1/models"] = Raw(200, {"models": [chat, embedding]})
    [listed] = using(settings_for(api, server), lambda model: model.list_models())
    assert (listed.id, listed.digest) == ("test-model", "sha256:0001" if api == "ollama" else None)


@pytest.mark.parametrize("api", ["responses", "anthropic", "google"])
def test_an_api_without_raw_completion_says_that_it_used_chat(api, server):
    reply = ask(settings_for(api, server), mode="completion", messages=request().messages[1:])
    assert reply.adjustments == ("completion prompt sent as one user message",)


@pytest.mark.parametrize(
    ("api", "others"),
    [
        ("openai", [{"id": f"gpt-{it}"} for it in ("image-1", "realtime", "4o-mini-tts", "4o-transcribe")]),
        ("openai", [{"id": "gpt-5-codex"}, {"id": "gpt-4", "shutdown_date": "2026-01-01"}]),
        ("anthropic", [{"id": "claude-old", "lifecycle": "deprecated"}]),
    ],
)
def test_a_listed_model_says_whether_it_can_chat(api, others, server):
    server.pages["/v1/models"] = Raw(200, {"data": [{"id": "gpt-5.5"}, *others]})
    listed = using(settings_for(api, server, dialect="openai"), lambda model: model.list_models())
    assert [it.id for it in listed if it.can_chat] == ["gpt-5.5"]
