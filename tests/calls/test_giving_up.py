"""When a run waits, and when it stops calling a model."""

import time
from types import SimpleNamespace

import pytest

from tests.support.model_server import Raw, default_reply, wrap
from tutorbench_pipeline.calls import breaker, pacing

OVERLOADED = Raw(529, {"error": {"type": "overloaded_error", "message": "Overloaded"}})


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only in the waits between tries, so that minutes take none."""
    clock = SimpleNamespace(now=1.0, monotonic=lambda: clock.now)

    async def sleep(seconds):
        until = clock.now + seconds
        await real.sleep(0)
        clock.now = max(clock.now, until)

    real = pacing.asyncio
    monkeypatch.setattr(
        pacing, "asyncio", SimpleNamespace(sleep=sleep, get_running_loop=real.get_running_loop)
    )
    monkeypatch.setattr(pacing, "time", clock)
    monkeypatch.setattr(breaker, "time", clock)
    return clock


def test_three_minutes_of_overload_are_ridden_out_at_a_lower_concurrency(lab, server, clock):
    lab.configure(max_retries=5, concurrency=8)
    in_flight, late = [], []

    def respond(call):
        if clock.now > 180:
            return None
        in_flight.append(call)
        time.sleep(0.002)
        if clock.now > 120:
            late.append(len(in_flight))
        in_flight.remove(call)
        return OVERLOADED

    server.respond = respond
    stats = lab.run(30)
    assert (stats.made, stats.is_complete) == ({"tutor": 30}, True)
    assert max(late) == 1


def test_an_overload_that_does_not_end_stops_the_model(lab, server, clock):
    lab.configure(max_retries=5)
    server.respond = lambda _: OVERLOADED
    assert "12 calls in a row" in lab.run(100).stopped["lab/m"]
    assert clock.now > 240
    assert len(server.calls) < 400


@pytest.mark.parametrize("concurrency", [1, 8])
@pytest.mark.parametrize(
    "refusal",
    [
        Raw(403, "<html>Blocked by the firewall</html>"),
        Raw(400, {"error": {"message": "max_tokens is too large for this prompt"}}),
        Raw(401, {"error": {"message": "Try later"}}),
        Raw(404, {"error": {"message": "No endpoints found"}}),
        Raw(429, {"error": {"message": "Too large"}}, {"Retry-After": "86400"}),
    ],
    ids=lambda refusal: str(refusal.status),
)
def test_one_requests_failure_never_stops_a_model(lab, server, refusal, concurrency):
    lab.configure(concurrency=concurrency, max_retries=2)
    server.respond = lambda call: refusal if call.text in ("Question 0.", "Question 9.") else None
    stats = lab.run(12)
    assert (stats.made, stats.stopped) == ({"tutor": 10}, {})


def test_a_refusal_of_every_request_stops_the_provider_after_three(lab, server):
    lab.configure(concurrency=2)
    server.respond = lambda _: Raw(403, "Forbidden")
    assert list(lab.run(20).stopped) == ["lab"]
    assert len(server.calls) == 3


def test_a_judge_whose_output_never_matched_its_schema_is_asked_again_in_the_run(bench, server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-test-0123456789abcdef")
    bench.add_tiny_suite(questions=1)
    bench.configure(
        providers={"anthropic": {"base_url": server.root_url}},
        tutors=[{"name": "a", "model": "anthropic/a"}],
        judges=[{"name": "j", "model": "anthropic/j"}],
        prices={"anthropic/*": {"input": 3, "output": 15}},
    )

    def respond(call):
        reply = wrap(call, default_reply(call))
        if call.number == 2:
            reply.body["stop_reason"] = "schema_enforcement_failed"
        return reply

    server.respond = respond
    bench.cli("run")
    assert bench.values("SELECT n_replies, cost_usd > 0 FROM spending WHERE role = 'judge'") == [(2, True)]
    assert bench.values("SELECT DISTINCT status FROM scores") == ["scored"]
