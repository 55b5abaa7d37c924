"""Stop reasons and usage as servers really give them."""

import json
from pathlib import Path

import pytest

from tests.support.model_server import Raw, wrap
from tests.support.provider_calls import MODEL_APIS, ask, failure, settings_for
from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.providers.base import Reply
from tutorbench_pipeline.suites.settings import SuiteFile
from tutorbench_pipeline.tutoring.requests import read_answer

SAMPLES = list(map(json.loads, Path(__file__).with_name("replies.jsonl").read_text().splitlines()))
NORMAL_STOPS = ('"stop"', '"end_turn"', '"STOP"', '"completed"')


def stopping_with(reason):
    def respond(call):
        body = json.dumps(wrap(call, "Half").body)
        for normal in NORMAL_STOPS:
            body = body.replace(normal, json.dumps(reason))
        return Raw(200, body)

    return respond


def chat(usage, **fields):
    return {"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}], "usage": usage, **fields}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["kind"])
def test_a_sample_reply_is_read_rightly(sample, server, answer_with):
    answer_with(sample["body"], headers={"content-type": sample["content_type"]})
    reply = ask(settings_for("openai", server))
    assert {name: getattr(reply, name) for name in sample["right"]} == sample["right"]


@pytest.mark.filterwarnings("ignore:.* is not a valid")
@pytest.mark.parametrize(
    ("api", "reason", "is_cut"),
    [
        *((api, "NOVEL", False) for api in MODEL_APIS),
        *(("openai", reason, False) for reason in ("end_turn", "STOP", "", None)),
        *(("openai", reason, True) for reason in ("max_tokens", "MAX_TOKENS", "model_length")),
        *(("google", reason, False) for reason in ("OTHER", "LANGUAGE", "MALFORMED_FUNCTION_CALL")),
        ("responses", "incomplete", True),
    ],
)
def test_text_is_kept_whatever_the_stop_reason(api, reason, is_cut, server):
    server.respond = stopping_with(reason)
    reply = ask(settings_for(api, server))
    assert (reply.text, reply.is_truncated, reply.is_blocked) == ("Half", is_cut, False)


@pytest.mark.parametrize(
    ("api", "reason"), [("anthropic", "schema_enforcement_failed"), ("google", "MALFORMED_RESPONSE")]
)
def test_output_that_the_provider_calls_failed_is_a_paid_reply_without_text(api, reason, server):
    server.respond = stopping_with(reason)
    reply = ask(settings_for(api, server))
    assert (reply.text, reply.stop_reason, reply.output_tokens) == ("", reason, 2)


@pytest.mark.parametrize(
    ("api", "reason"), [("openai", "error"), ("openai", "abort"), ("responses", "failed")]
)
def test_a_server_that_breaks_off_fails_with_its_usage(api, reason, server):
    server.respond = stopping_with(reason)
    error = failure(settings_for(api, server))
    assert (error.kind, error.may_have_billed, error.usage.output_tokens) == ("transient", True, 2)


@pytest.mark.parametrize(
    ("usage", "read"),
    [
        ({"prompt_tokens": 9, "completion_tokens": 920, "total_tokens": 929}, {"output_tokens": 920}),
        (
            {"completion_tokens": 20, "completion_tokens_details": {"reasoning_tokens": 900}},
            {"output_tokens": 920},
        ),
        (
            {"completion_tokens": 920, "completion_tokens_details": {"reasoning_tokens": 900}},
            {"output_tokens": 920},
        ),
        ({"prompt_tokens": 9, "prompt_tokens_details": {"cache_write_tokens": 8}}, {"cache_write_tokens": 8}),
        ({"cost": 0.25, "cost_details": {"upstream_inference_cost": 4}}, {"cost_usd": 4.25}),
        ({"cost": 4, "is_byok": False, "cost_details": {"upstream_inference_cost": 4}}, {"cost_usd": 4}),
        ({"prompt_tokens": 0, "completion_tokens": 0}, {"input_tokens": 0, "output_tokens": 0}),
        (["none"], {"text": "Hi", "input_tokens": None, "output_tokens": None}),
    ],
)
def test_all_that_is_billed_is_counted_once(usage, read, server, answer_with):
    answer_with(chat(usage))
    reply = ask(settings_for("openai", server))
    assert {name: getattr(reply, name) for name in read} == read


@pytest.mark.parametrize(
    ("api", "place"),
    [("openai", None), ("responses", None), ("anthropic", "usage"), ("google", "usageMetadata")],
)
def test_the_service_tier_is_read(api, place, server):
    def respond(call):
        body = wrap(call, "Hi").body
        (body[place] if place else body).update(
            {"serviceTier": "priority"} if api == "google" else {"service_tier": "priority", "speed": "fast"}
        )
        return Raw(200, body)

    server.respond = respond
    reply = ask(settings_for(api, server))
    assert (reply.service_tier, reply.speed) == ("priority", "fast" if api == "anthropic" else None)


@pytest.mark.parametrize("text", ["<|im_end|>", "\u200b", " \ufeff\n</s>", "<thought>Hmm.</thought>"])
def test_a_stored_reply_with_nothing_to_see_is_empty(text):
    with pytest.raises(UnusableReplyError):
        read_answer(SuiteFile(), Reply(text))


def test_an_empty_reply_names_an_unusual_stop_reason():
    with pytest.raises(UnusableReplyError, match="MALFORMED_FUNCTION_CALL"):
        read_answer(SuiteFile(), Reply(stop_reason="MALFORMED_FUNCTION_CALL"))
