"""Each provider's own error shapes, and how much each one stops."""

import time
from email.utils import formatdate

import pytest

from tests.support.provider_calls import KEY, ask, failure, settings_for


def error(message, **fields):
    return {"error": {"message": message, **fields}}


def gemini_quota(quota_id, message="You exceeded your current quota, please check your plan and billing."):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota_id}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "39s"},
    ]
    return error(message, code=429, status="RESOURCE_EXHAUSTED", details=details)


PER_MINUTE = "GenerateRequestsPerMinutePerProjectPerModel-FreeTier"
PER_DAY = "GenerateRequestsPerDayPerProjectPerModel-FreeTier"

CASES = [
    ("openai", 429, error("Rate limit reached", code="rate_limit_exceeded"), "transient", "concurrency"),
    ("openai", 429, error("Quota exceeded", type="insufficient_quota"), "provider", "Add credit"),
    ("openai", 429, error("No credit", code="credit_balance_exhausted"), "provider", "Add credit"),
    ("openai", 429, error("Limit", code="project_spend_limit_exceeded"), "provider", "Add credit"),
    ("openai", 429, error("Limit", code="organization_usage_limit_exceeded"), "provider", "Add credit"),
    ("openai", 402, error("Insufficient Balance"), "provider", "Add credit"),
    ("openai", 402, error("Wait", metadata={"reason": "in_flight_budget_exhausted"}), "transient", "lower"),
    ("openai", 404, error("The model does not exist", code="model_not_found"), "model", "model's id"),
    ("openai", 400, error("x/y is not a valid model ID"), "model", "model's id"),
    ("openai", 403, error("Project does not have access to model x"), "model", "access"),
    (
        "openai",
        400,
        error("Not for this model", code="unsupported_value", param="temperature"),
        "model",
        "params",
    ),
    ("openai", 400, error("Reasoning is mandatory for this endpoint"), "model", "params"),
    ("openai", 400, error("Too big", type="exceed_context_size_error"), "request", "shorten"),
    ("openai", 400, error("max_tokens is too large for the maximum context length"), "request", "shorten"),
    ("openai", 400, error("Something about this prompt", param=None), "request", "prompt"),
    ("openai", 200, error("Provider error", code=502, metadata={"raw": "GPU lost"}), "transient", "GPU lost"),
    ("openai", 200, error("Out of credit", code=402), "provider", "Add credit"),
    ("openai", 200, {"choices": [{"finish_reason": "error", **error("Cut", code=502)}]}, "transient", "Cut"),
    ("openai", 200, {"choices": []}, "transient", "no choices"),
    ("responses", 200, {"status": "failed", **error("Oops", code="server_error")}, "transient", "Oops"),
    ("ollama", 404, {"error": "model 'nope' not found"}, "model", "ollama pull"),
    ("ollama", 400, {"error": "the input length exceeds the context length"}, "request", "num_ctx"),
    ("ollama", 400, {"error": '"smol" does not support thinking'}, "model", "params"),
    ("ollama", 500, {"error": "invalid JSON schema in format"}, "model", "schema"),
    ("ollama", 500, {"error": "model requires more system memory"}, "model", "memory"),
    ("ollama", 503, {"error": "server busy"}, "transient", "busy"),
    ("ollama", 200, {"message": {"content": ""}, "done": False}, "transient", "ended early"),
    ("anthropic", 529, error("Overloaded", type="overloaded_error"), "transient", "Overloaded"),
    (
        "anthropic",
        429,
        error("No", details={"error_code": "enforced_spend_limit_reached"}),
        "provider",
        "credit",
    ),
    ("anthropic", 400, error("You have reached your specified API usage limits."), "provider", "credit"),
    ("anthropic", 400, error("Your credit balance is too low"), "provider", "credit"),
    ("anthropic", 400, error("prompt is too long: 250000 tokens"), "request", "shorten"),
    ("anthropic", 404, error("model: nope", type="not_found_error"), "model", "model's id"),
    ("google", 400, error("API key not valid. Please pass a valid API key."), "provider", "Check the key"),
    ("google", 429, gemini_quota(PER_DAY), "model", "used up"),
    ("google", 429, gemini_quota("RequestsPerDayPerProject"), "provider", "used up"),
    ("google", 429, gemini_quota(PER_MINUTE, "Quota exceeded, limit: 0, model: pro"), "model", "used up"),
    ("google", 404, error("models/nope is not found", code=404), "model", "model's id"),
    ("google", 503, error("The model is overloaded", code=503), "transient", "overloaded"),
    (
        "google",
        429,
        error("Your project has exceeded its monthly spending cap."),
        "provider",
        "spending limit",
    ),
    ("google", 400, error("User location is not supported for the API use."), "provider", "account"),
    *(
        ("anthropic", 400, error("No", details={"error_code": code}), "provider", "account")
        for code in ("organization_on_hold", "inference_geo_required", "cmek_key_disabled")
    ),
    ("anthropic", 400, error("input length and `max_tokens` exceed context limit"), "request", "shorten"),
    ("responses", 200, {"status": "failed", **error("Bad", code="invalid_image")}, "request", "prompt"),
    ("generate", 502, {"error": "provider_unauthorized"}, "provider", "Check the key"),
    ("generate", 502, {"error": "provider_rate_limited"}, "transient", "concurrency"),
    ("generate", 502, {"error": "provider_response_truncated"}, "request", "truncated"),
    ("generate", 400, {"error": "unsupported_generation_control"}, "model", "params"),
    ("respond", 404, "Not found", "provider", "base_url"),
]


@pytest.mark.parametrize(("api", "status", "body", "kind", "hint"), CASES)
def test_an_error_has_the_right_scope_and_a_fix(api, status, body, kind, hint, server, answer_with):
    answer_with(body, status)
    raised = failure(settings_for(api, server))
    assert raised.kind == kind
    assert hint in str(raised)
    assert raised.retry_after_s is None


def test_geminis_retry_info_gives_the_delay(server, answer_with):
    answer_with(gemini_quota(PER_MINUTE, "Quota exceeded, limit: 10"), 429)
    raised = failure(settings_for("google", server))
    assert (raised.kind, raised.is_rate_limit, raised.retry_after_s) == ("transient", True, 39)


def test_retry_after_may_be_a_date(server, answer_with):
    answer_with("", 503, {"retry-after": formatdate(time.time() + 3600, usegmt=True)})
    assert failure(settings_for("openai", server)).retry_after_s == pytest.approx(3600, abs=120)


@pytest.mark.parametrize("header", ["soon", "nan", "inf", ""])
def test_an_unreadable_retry_after_is_ignored(header, server, answer_with):
    answer_with("", 429, {"retry-after": header})
    assert failure(settings_for("openai", server)).retry_after_s is None


@pytest.mark.parametrize("code", ["content_filter", "cyber_policy", "bio_policy", "invalid_prompt"])
@pytest.mark.parametrize(("api", "status"), [("openai", 400), ("responses", 200)])
def test_a_prompt_that_a_filter_turns_away_is_a_blocked_reply(api, status, code, server, answer_with):
    answer_with(error("Filtered", code=code), status)
    assert ask(settings_for(api, server)).is_blocked


def test_running_out_of_tokens_with_an_error_status_is_an_empty_reply(server, answer_with):
    answer_with(
        error("Could not finish the message because max_tokens or model output limit was reached"), 400
    )
    reply = ask(settings_for("openai", server))
    assert (reply.text, reply.is_truncated) == ("", True)


@pytest.mark.parametrize(
    ("status", "may_have_billed", "is_overload"),
    [(400, False, False), (429, False, False), (503, False, True), (529, False, True), (504, True, False)],
)
def test_a_refusal_is_told_from_a_failure_that_may_be_billed(
    status, may_have_billed, is_overload, server, answer_with
):
    answer_with(error("No"), status)
    raised = failure(settings_for("openai", server))
    assert (raised.may_have_billed, raised.is_overload) == (may_have_billed, is_overload)


def test_an_error_in_a_200_carries_its_usage(server, answer_with):
    answer_with({**error("Cut", code=503), "usage": {"prompt_tokens": 9, "completion_tokens": 4}})
    raised = failure(settings_for("openai", server))
    assert (raised.may_have_billed, raised.usage.output_tokens) == (True, 4)


def test_cutting_a_long_message_leaves_no_part_of_a_key(server, answer_with):
    answer_with(error("x" * 285 + KEY + "y" * 500), 500)
    message = str(failure(settings_for("openai", server)))
    assert KEY[:8] not in message and len(message) < 400
