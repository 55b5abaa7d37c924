"""What a reply costs, and what a request reserves."""

import pytest
from pytest import approx

from tutorbench_pipeline.calls.prices import PriceList
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.providers.base import Message, Reply, Request

TEXT = "x" * 350
USAGE = {"input_tokens": 10_000, "output_tokens": 1000}


@pytest.fixture
def prices(bench):
    bench.add_tiny_suite(questions=1)
    own = {"input": 1e6, "output": 2e6, "cache_read": 1e5, "cache_write": 3e6}
    bench.configure(prices={"openai/own": own})
    return PriceList(load_config(bench.workspace))


def request(model, text=TEXT, **params):
    return Request(model, (Message("user", text),), params)


@pytest.mark.parametrize(
    ("reported", "usd", "is_estimate"),
    [
        ({"input_tokens": 90, "output_tokens": 80}, 250, False),
        ({"input_tokens": 90, "output_tokens": 80, "cost_usd": 4.1}, 4.1, False),
        ({"input_tokens": 90, "output_tokens": 80, "cost_usd": 0.0}, 250, False),
        ({"input_tokens": 90, "output_tokens": 80, "cache_write_tokens": 50}, 350, False),
        ({"input_tokens": 90, "output_tokens": 80, "cache_read_tokens": 500}, 300, False),
        ({}, 300, True),
        ({"input_tokens": 0, "output_tokens": 0}, 300, True),
        ({"input_tokens": 1, "output_tokens": 1}, 300, True),
        ({"is_truncated": True}, 1100, True),
    ],
)
def test_a_reply_costs_its_believable_usage_or_an_estimate(prices, reported, usd, is_estimate):
    cost = prices.cost_of_reply("openai", request("own", max_tokens=500), Reply(TEXT, **reported))
    assert cost == (approx(usd), is_estimate)


@pytest.mark.parametrize(
    ("provider", "model", "asked", "used", "factor"),
    [
        ("openai", "gpt-5.5", {"service_tier": "priority"}, {}, 2.5),
        ("openai", "gpt-5.5", {}, {"service_tier": "priority"}, 2.5),
        ("openai", "gpt-5.5", {"service_tier": "priority"}, {"service_tier": "default"}, 1),
        ("openai", "gpt-5.5", {"service_tier": "flex"}, {}, 0.5),
        ("google", "gemini-4-hydrogen", {}, {"service_tier": "priority"}, 1.8),
        ("anthropic", "claude-opus-5-5", {}, {"speed": "fast"}, 2),
    ],
)
def test_the_tier_that_was_used_sets_the_price(prices, provider, model, asked, used, factor):
    standard = prices.cost_of_reply(provider, request(model), Reply(TEXT, **USAGE)).usd
    cost = prices.cost_of_reply(provider, request(model, **asked), Reply(TEXT, **USAGE, **used))
    assert cost.usd == approx(factor * standard)


@pytest.mark.parametrize(("tier", "factor"), [("priority", 2.5), ("flex", 1)])
def test_a_request_reserves_its_tier_but_never_less_than_the_standard_one(prices, tier, factor):
    standard = prices.most_it_may_cost("openai", request("gpt-5.5"))
    assert prices.most_it_may_cost("openai", request("gpt-5.5", service_tier=tier)) == approx(
        factor * standard
    )


def test_a_published_price_counts_cache_writes(prices):
    def cost(**cached):
        reply = Reply(input_tokens=10_000, output_tokens=0, **cached)
        return prices.cost_of_reply("openai", request("gpt-6.2-sol"), reply).usd

    assert cost(cache_write_tokens=10_000) == approx(1.25 * cost())


def test_a_reservation_covers_a_token_a_byte_written_to_the_cache_for_every_answer(prices):
    asked = request("own", "🐢" * 1000, max_tokens=100, n=3)
    dearest = Reply(TEXT, input_tokens=4010, cache_write_tokens=4010, output_tokens=300)
    assert prices.most_it_may_cost("openai", asked) >= prices.cost_of_reply("openai", asked, dearest).usd


def test_a_routed_model_with_no_price_of_its_own_has_its_makers(prices):
    assert (
        prices.cost("openrouter", "openai/gpt-6.2-sol", 9, 9)
        == prices.cost("openai", "gpt-6.2-sol", 9, 9)
        > 0
    )


def test_a_model_newer_than_the_price_list_has_no_price(prices):
    assert prices.most_it_may_cost("anthropic", request("claude-sonnet-5-6")) is None
