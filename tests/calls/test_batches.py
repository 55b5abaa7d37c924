"""One set of tests for every batch API, through its real client. The server's calls are its bill."""

import json
import os
import signal
from collections import Counter

import dagster as dg
import pytest

from tests.dialogues.cast import verdict
from tests.support.batch_server import PROVIDERS, BatchServer, Job
from tests.support.model_server import Raw
from tutorbench_pipeline.calls import batching
from tutorbench_pipeline.calls.drivers import batch
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.defs.definitions import definitions_for
from tutorbench_pipeline.engine.execute import execute
from tutorbench_pipeline.engine.plan import make_plan
from tutorbench_pipeline.providers.batches.base import BatchClient
from tutorbench_pipeline.study.study import Study

N = 7
BAD = Raw(400, {"error": {"message": "This one is too long."}})


def respond(call):
    """Every answer follows from its request, so that a batch's scores can be held to a live run's."""
    if call.is_judge:
        return verdict(call, tone=sum(call.text.encode()) % 3)
    return f"Think about {call.text[-12:]}"


def prepare(bench, server, api):
    bench.add_tiny_suite(questions=N)
    bench.configure(server, prices={"lab/*": {"input": 10, "output": 10}})
    bench.configure(providers={"lab": PROVIDERS[api](server) | {"max_retries": 0, "batch": True}})
    return bench


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("LAB_KEY", "key")
    monkeypatch.setattr(batch, "POLL_S", (0.01, 0.01))
    monkeypatch.setattr(batching, "SETTLING_S", 0)
    with BatchServer(respond) as server:
        yield server


@pytest.fixture(params=PROVIDERS)
def lab(request, bench, server):
    return prepare(bench, server, request.param)


def fill(bench, **limits):
    """The run's statistics, and each evaluation's status and total."""
    with Study(bench.workspace, writable=True) as study:
        targets, stats = [it.target for it in make_plan(study, everything=True).partitions], RunStats()
        found = execute(study, targets, RunLimits(**{"wait": True} | limits), stats)
    return stats, [(it.status, it.total) for result in found if result.target.judge for it in result.items]


def billed_twice(server):
    return [key for key, n in Counter((it.path, it.text) for it in server.calls).items() if n > 1]


def statuses(scores):
    return Counter(status for status, _ in scores)


def test_batches_give_a_live_runs_scores_and_keys_for_half_the_price(lab, server):
    lab.write(
        "suites/tiny/questions/EX1/question.yaml",
        {"type": "t", "student_message": "A", "student_followups": ["B"]},
    )
    stats, scores = fill(lab)
    assert stats.is_complete and len(server.jobs["job0"].requests) >= N - 1
    n_batched, n_calls = sum(len(job.requests) for job in server.jobs.values()), len(server.calls)
    assert (n_calls, n_calls - n_batched, billed_twice(server)) == (2 * N + 1, 2, [])

    lab.edit("models.yaml", "batch: true", "batch: false")
    assert lab.plan()["tutor_calls"] == lab.plan()["judge_calls"] == 0
    lab.workspace.ledger_file.unlink()
    live_stats, live_scores = fill(lab)
    assert scores == live_scores and len(set(scores)) > 1
    assert 0.5 < stats.cost_usd / live_stats.cost_usd < 0.6


@pytest.mark.parametrize("ending", ["expired", "failed"])
def test_what_finished_in_a_batch_cut_short_is_kept_and_only_the_rest_sent_again(lab, server, ending):
    server.plan = lambda job: ending if job.id == "job0" else "complete"
    stats, scores = fill(lab)
    assert (stats.is_complete, statuses(scores), len(server.calls)) == (True, {"scored": N}, 2 * N)


def test_a_full_queue_is_met_with_smaller_batches(lab, server):
    server.most_queued = 2
    stats, scores = fill(lab)
    assert (stats.is_complete, statuses(scores), len(server.calls)) == (True, {"scored": N}, 2 * N)


def test_a_damaged_unknown_or_failed_line_costs_only_itself(lab, server):
    lab.configure(judges=[])
    server.respond = lambda call: BAD if "step 7" in call.text else respond(call)
    server.spoil = lambda lines: [
        *(line[:90] if "step 3" in line or "3 fail" in line else line for line in lines),
        '{"custom_id": "other", "key": "other"}',
        "[]",
    ]
    stats, scores = fill(lab)
    assert [status == "absent" for status, _ in scores] == [n in (3, 7) for n in range(1, N + 1)]
    assert (stats.failures.total(), stats.n_lost, billed_twice(server)) == (2, 1, [])


def test_an_unusable_verdict_is_asked_for_again_in_the_next_wave_and_no_more_than_max_asks(lab, server):
    def judge(call):
        is_bad = "step 5" in call.text or ("step 4" in call.text and "could not be used" not in call.text)
        return "No." if call.is_judge and is_bad else respond(call)

    server.respond = judge
    _, scores = fill(lab)
    assert (statuses(scores), len(server.judge_calls)) == ({"scored": N - 1, "judge_failed": 1}, N + 3)


def test_calls_that_are_out_are_pending_and_a_live_run_does_not_repeat_them(lab, server):
    server.is_holding = True
    stats, scores = fill(lab, wait=False)
    assert (stats.n_out, stats.has_failed, statuses(scores)) == (
        N - 1,
        False,
        {"scored": 1, "pending": N - 1},
    )
    assert lab.plan()["tutor_calls"] == 0
    lab.edit("models.yaml", "batch: true", "batch: false")
    assert (fill(lab)[0].n_out, len(server.calls)) == (N - 1, 2)
    server.is_holding = False
    assert (statuses(fill(lab)[1]), len(server.calls)) == ({"scored": N}, 2 * N)


@pytest.mark.parametrize("step", ["receiving", "created"])
def test_a_create_that_fails_halfway_is_looked_for_before_it_is_sent_again(lab, server, step):
    failures = [Raw(502, "Bad gateway")]
    server.on_step = lambda it: failures.pop() if it == step and failures else None
    stats, _ = fill(lab)
    assert (stats.is_complete, len(server.jobs), len(server.calls)) == (True, 2, 2 * N)


def test_a_cancelled_batch_keeps_what_had_finished(lab, server):
    server.is_holding = True
    fill(lab, wait=False)
    assert "lab/a" in lab.cli("batches")
    assert "Cancelling" in lab.cli("batches", "cancel", "--all")
    server.is_holding = False
    assert (statuses(fill(lab)[1]), len(server.calls)) == ({"scored": N}, 2 * N)
    assert "No batch is out" in lab.cli("batches")


def test_a_bad_setting_costs_live_calls_and_no_batch(lab, server):
    server.respond = lambda _: Raw(404, {"error": {"message": "model not found"}})
    stats, _ = fill(lab)
    assert (server.jobs, stats.failures.total(), len(server.calls) <= 3) == ({}, N, True)


def test_a_cap_counts_what_is_out_in_this_run_and_the_next(bench, server):
    # A tutor's call reserves about $0.0028 live, and half of that in a batch.
    prepare(bench, server, "openai").configure(
        tutors=[{"name": "a", "model": "lab/a", "params": {"max_tokens": 80}}], judges=[]
    )
    server.is_holding = True
    assert fill(bench, wait=False, max_cost_usd=0.005)[0].n_out == 3
    assert fill(bench, wait=False, max_cost_usd=0.005)[0].n_out == 3
    server.is_holding = False
    assert fill(bench, max_cost_usd=0.005)[0].is_complete


def test_an_unlabelled_batch_that_may_be_ours_stops_its_calls_until_it_tells(bench, server):
    prepare(bench, server, "anthropic").configure(judges=[])
    other = [(f"other{n}", {"model": "x", "messages": [{"content": f"{n}"}]}) for n in range(N - 1)]
    server.jobs["theirs"], server.is_holding = Job("theirs", "/v1/messages", other), True
    failures = [Raw(502, "Bad gateway")]
    server.on_step = lambda _: failures.pop() if failures else None
    stats, _ = fill(bench, wait=False)
    assert "it may be theirs" in " ".join(stats.messages()) and list(server.jobs) == ["theirs"]
    server.is_holding = False
    assert (fill(bench)[0].is_complete, billed_twice(server)) == (True, [])


def test_a_batch_that_cannot_be_looked_up_is_not_sent_again_until_it_is_dropped(bench, server):
    prepare(bench, server, "openai").configure(judges=[])
    server.is_holding = True
    fill(bench, wait=False)
    route, server.route = server.route, lambda *_: Raw(404, {"error": {"message": "No such batch."}})
    assert "batches drop" in " ".join(fill(bench)[0].messages())
    server.route, server.is_holding = route, False
    bench.cli("batches", "drop", "job0")
    assert fill(bench)[0].is_complete


def test_batches_are_split_by_size_and_results_may_pass_the_limit_on_one_reply(lab, server, monkeypatch):
    monkeypatch.setattr(BatchClient, "most_bytes", 700)
    lab.configure(judges=[])
    server.spoil = lambda lines: [json.dumps({"padding": "x" * 8_100_000}), *lines]
    assert fill(lab)[0].is_complete and len(server.jobs) > 1


def test_plan_shows_both_prices_and_batch_is_refused_where_there_is_none(bench, server):
    prepare(bench, server, "anthropic").edit("models.yaml", "batch: true", "batch: false")
    live, batched = bench.plan(), bench.plan("--batch")
    assert batched["cost_usd"] == live["batch_cost_usd"] == pytest.approx(live["cost_usd"] / 2)
    assert "All in batches: $" in bench.cli("plan")
    bench.configure(providers={"lab": {"api": "openai", "base_url": server.url, "batch": True}})
    for command in ("check", "plan", "run"):
        assert 'models.yaml:5: provider "lab" has no batches' in bench.cli(command, expect=2)


def test_the_sensor_collects_and_carries_on_with_only_what_the_run_asked_for(bench, server):
    prepare(bench, server, "openai").edit("models.yaml", "batch: true", "batch: false")
    server.is_holding = True
    assert "4 calls are out" in bench.cli("run", "--batch", "--no-wait", "--limit", 5, expect=1)
    assert bench.values("SELECT n_pending, n_absent FROM leaderboard") == [(N - 1, 0)]
    definitions = definitions_for(bench.workspace)
    sensor, job = definitions.resolve_sensor_def("collect_batches"), definitions.resolve_job_def("catch_up")
    with dg.instance_for_test() as instance:

        def tick():
            return sensor.evaluate_tick(dg.build_sensor_context(instance=instance, definitions=definitions))

        for _ in range(2):
            assert "in_progress" in tick().skip_message
            server.end(list(server.jobs.values())[-1])
            [request] = tick().run_requests
            assert job.execute_in_process(instance=instance, tags=request.tags).success
        assert tick().skip_message == "No batch is out."
    assert (bench.values("SELECT n_scored FROM leaderboard"), len(server.calls)) == ([5], 10)


@pytest.mark.slow
@pytest.mark.parametrize("api", ["anthropic", "openai", "google"])
def test_nothing_is_billed_twice_after_a_kill_before_during_or_after_submission(bench, server, api):
    prepare(bench, server, api)
    # One after another in one workspace, each finding what the last left.
    for step in ("receiving", "created", "downloading"):
        process = bench.start("run")

        def kill(reached, step=step, process=process):
            if reached == step:
                os.kill(process.pid, signal.SIGKILL)
                return Raw(500, "Too late.")
            return None

        server.on_step = kill
        assert process.wait(200) == -signal.SIGKILL, process.stdout.read()
    server.on_step = lambda _: None
    stats, scores = fill(bench)
    assert (stats.is_complete, statuses(scores), len(server.calls)) == (True, {"scored": N}, 2 * N)
