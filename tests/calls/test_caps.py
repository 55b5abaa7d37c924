"""No way of answering lets a server's bill pass the cap."""

import math
import random
import threading
import time

import pytest
from pytest import approx

import tutorbench_pipeline as tb
from tests.support.model_server import Raw
from tutorbench_pipeline.calls import pacing
from tutorbench_pipeline.calls.drivers import interrupts
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.errors import InputError

FAILED_TRIES = "SELECT count(*), sum(cost_usd), sum(is_estimate) FROM failed_tries"


def chat(
    tokens_out=None, *, tokens_in=10, text="Try one small step, and see what it does.", stop="stop", **usage
):
    if tokens_out is not None:
        usage |= {"prompt_tokens": tokens_in, "completion_tokens": tokens_out}
    return Raw(200, {"choices": [{"message": {"content": text}, "finish_reason": stop}], "usage": usage})


def refusal(status, message="No."):
    return Raw(status, {"error": {"message": message}})


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_DELAY_S", 0.001)


class BillingServer:
    """Misbehaves at random, and bills for what it did, whatever it reports."""

    def __init__(self, seed):
        self.chance, self.bills = random.Random(seed), []

    def __call__(self, call):
        chance, limit = self.chance, call.body["max_tokens"]
        if chance.random() < 0.2:
            return refusal(chance.choice([429, 429, 400, 529]))
        sent, written = len(call.text.encode()), chance.choice([limit, chance.randint(limit // 2, limit)])
        self.bills.append(bill := (sent * 100 + written * 1000) / 1e6)
        if chance.random() < 0.1:
            time.sleep(0.3)
        usage = {"tokens_out": written, "tokens_in": sent}
        return chance.choice(
            [
                chat(**usage),
                chat(**usage, stop="something_new"),
                chat(**usage, stop="error"),
                chat(**usage, text=""),
                chat(**usage, cost=0),
                chat(**usage, cost=bill),
                chat(**usage, prompt_tokens_details={"cached_tokens": sent * 9}),
                chat(),
                chat(0, tokens_in=0),
                chat(1, tokens_in=1),
                refusal(500),
                refusal(400, "Could not finish the message because max_tokens was reached"),
                Raw(200, '{"choices": [{"mess'),
            ]
        )


@pytest.mark.parametrize("seed", range(8))
def test_the_servers_own_bill_never_passes_the_cap(lab, server, seed):
    chance, server.respond = random.Random(seed), BillingServer(seed)
    lab.configure(100, concurrency=chance.choice([2, 8, 32]), max_retries=chance.randint(1, 3), timeout_s=0.2)
    cap, is_daily = chance.uniform(1, 2), seed % 2
    text = chance.choice(["Why does it fail?", "🐢7é" * 40])
    # One day's cap is shared by its runs, each of which asks again for what failed.
    for _ in range(3 if is_daily else 1):
        limits = RunLimits(daily_cap_usd=cap) if is_daily else RunLimits(cap)
        stats = lab.run(60, limits=limits, text=text, max_tokens=chance.choice([40, 80]) if is_daily else 80)
    [(counted,)] = lab.ledger("SELECT spent_usd FROM budgets")
    assert stats.n_over_budget
    assert 0 < sum(server.respond.bills) <= counted + 1e-9 <= cap + 2e-9


def test_a_timeout_is_recorded_at_its_reservation(lab, server):
    released = threading.Event()
    server.respond = lambda _: released.wait(60) and None
    lab.configure(timeout_s=0.1, max_retries=5)
    stats = lab.run(8, 0.35, max_tokens=100)
    released.set()
    assert len(server.calls) <= 3
    assert lab.ledger(FAILED_TRIES) == [(3, approx(0.3), 3)]
    assert (stats.n_lost, stats.cost_usd, stats.estimated_usd) == (3, approx(0.3), approx(0.3))


@pytest.mark.parametrize("status", [400, 401, 429, 503, 529])
def test_a_plain_refusal_is_recorded_at_no_cost(lab, server, status):
    server.respond = lambda _: refusal(status)
    assert lab.run(1, 1, max_tokens=100).n_lost == 0
    assert lab.ledger(FAILED_TRIES) == [(1, 0, 0)]


def test_a_server_that_cannot_be_reached_leaves_no_try(lab, server):
    server.stop()
    assert lab.run(1, 1, max_tokens=100).failures
    assert lab.ledger("SELECT count(*) FROM failed_tries UNION ALL SELECT count(*) FROM claims") == [
        (0,),
        (0,),
    ]


def test_a_failure_with_usage_costs_that_usage(lab, server):
    server.respond = lambda _: chat(30, stop="error")
    lab.run(1, 1, max_tokens=100)
    assert lab.ledger(FAILED_TRIES) == [(1, approx(0.03), 0)]


def test_a_reply_with_an_unlisted_stop_reason_is_paid_for_once(lab, server):
    server.respond = lambda _: chat(100, stop="something_new")
    assert lab.run(40, 0.35, max_tokens=100).made == {"tutor": 3}
    lab.run(40, max_tokens=100)
    assert len(server.calls) == 40


def test_an_abandoned_call_is_recorded_at_its_reservation(lab, server, monkeypatch):
    monkeypatch.setattr(interrupts, "GRACE_S", 0)
    stats, released = RunStats(), threading.Event()

    def respond(_):
        stats.is_interrupted = True
        released.wait(60)

    server.respond = respond
    lab.run(1, 1, stats=stats, max_tokens=100)
    released.set()
    assert lab.ledger(FAILED_TRIES) == [(1, approx(0.1), 1)]
    assert lab.ledger("SELECT spent_usd FROM budgets") == [(approx(0.1),)]


@pytest.mark.parametrize("reply", [chat(1000), chat(50, cost=1.0)], ids=["ignores max_tokens", "own price"])
def test_a_model_that_overruns_its_reservation_reserves_more_in_later_runs_of_the_day(lab, server, reply):
    server.respond = lambda _: reply
    for _ in range(2):
        lab.run(20, limits=RunLimits(daily_cap_usd=4.5), max_tokens=100)
    assert len(server.calls) == 3


def test_a_dearer_tier_that_the_server_chose_is_reserved_before_it_overruns(lab, server):
    def respond(call):
        reply = chat(5 if call.number == 1 else 5000)
        reply.body["service_tier"] = "priority"
        return reply

    lab.configure(dialect="openai")
    lab.model, server.respond = "gpt-5.5", respond
    stats = lab.run(20, 1.3, max_tokens=5000)
    # At this tier a whole reply costs $0.375, and at the standard one $0.15.
    assert (stats.made, stats.cost_usd) == ({"tutor": 4}, approx(3 * 0.375, abs=0.01))


def test_a_cap_sends_the_length_that_it_reserved_without_changing_the_key(lab, server):
    server.respond = lambda _: chat(8192, stop="length")
    lab.run(1, 9)
    lab.run(2)
    assert [call.body.get("max_tokens") for call in server.calls] == [8192, None]
    assert ["cost cap" in reply for (reply,) in lab.ledger("SELECT reply FROM calls")] == [True, False]


def test_a_model_too_small_for_that_length_is_asked_without_it(lab, server):
    too_long = refusal(400, "This model's maximum context length is 4096 tokens.")
    server.respond = lambda call: too_long if "max_tokens" in call.body else chat(20)
    assert lab.run(4, 9).made == {"tutor": 4}


@pytest.mark.slow
def test_estimates_are_named_in_the_terminal_the_warehouse_and_the_api(bench, server):
    bench.add_tiny_suite(questions=1)
    tutors = [{"name": "a", "model": "lab/a", "params": {"max_tokens": 100}}]
    bench.configure(server, tutors=tutors, judges=[], prices={"lab/*": {"input": 0, "output": 1000}})
    server.respond = lambda _: refusal(500)
    said = bench.cli("run", expect=1)
    assert "1 try with no reply (cost: $0.10, of which $0.10 estimated)" in said

    server.respond = lambda _: chat(0, tokens_in=0, text="x" * 70)
    result = tb.run(bench.root)
    assert (result.cost_usd, result.estimated_cost_usd) == (approx(0.02), approx(0.02))
    assert bench.values(
        "SELECT n_replies, n_failed_tries, cost_usd, failed_cost_usd, estimated_cost_usd FROM spending"
    ) == [(1, 1, approx(0.12), approx(0.1), approx(0.12))]


@pytest.mark.parametrize("cap", [math.nan, math.inf, -1])
def test_a_cap_that_is_no_amount_is_refused_everywhere(bench, server, cap):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    for command in ("run", "plan"):
        bench.cli(command, f"--max-cost={cap}", expect=2)
    with pytest.raises(InputError, match="number of dollars"):
        tb.run(bench.root, max_cost=cap)
    bench.configure(automation={"daily_cost_cap_usd": cap})
    assert "daily_cost_cap_usd" in bench.cli("check", expect=2)
    assert not server.calls
