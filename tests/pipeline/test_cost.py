import pytest

from tests.support.model_server import Raw, default_reply

PRICES = {"lab/*": {"input": 0, "output": 1000}}


def priced_at_ten_cents(call):
    choice = {"message": {"content": default_reply(call)}, "finish_reason": "stop"}
    return Raw(200, {"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 100}})


@pytest.mark.slow
def test_the_cap_counts_calls_in_flight_and_a_later_run_goes_on(bench, server):
    bench.add_tiny_suite(questions=20)
    tutors = [{"name": "a", "model": "lab/a", "params": {"max_tokens": 100}}]
    bench.configure(server, tutors=tutors, judges=[], prices=PRICES)
    server.respond, server.latency_s = priced_at_ten_cents, 0.05
    assert bench.plan()["cost_usd"] == pytest.approx(2)

    assert "cap of $0.55" in bench.cli("run", "--max-cost", "0.55", expect=1)
    assert len(server.calls) == 5
    assert bench.values("SELECT count(*), sum(cost_usd) FROM responses") == [(5, pytest.approx(0.5))]
    assert bench.values("SELECT n_expected, n_absent FROM leaderboard") == [(20, 0)]
    bench.cli("run")
    assert bench.values("SELECT n_replies, cost_usd FROM spending") == [(20, pytest.approx(2))]


def test_a_cap_is_refused_where_a_price_is_unknown(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)
    assert "Estimated cost: unknown" in bench.cli("plan")
    assert "the price of lab/a is unknown" in bench.cli("run", "--max-cost", "5", expect=2)
    assert not server.calls


def test_hosted_models_have_published_prices_and_plan_needs_no_key(bench, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    bench.add_tiny_suite()
    bench.configure(tutors=[{"name": "a", "model": "anthropic/claude-sonnet-4-6"}])
    plan = bench.plan()
    [model] = plan["models"]
    assert plan["cost_usd"] == pytest.approx((3 * model["input_tokens"] + 15 * model["output_tokens"]) / 1e6)
    assert "ANTHROPIC_API_KEY" in plan["notes"][0]
    assert bench.plan("--model", "anthropic/claude-never-made")["cost_usd"] is None
    assert not bench.workspace.warehouse_dir.exists()
