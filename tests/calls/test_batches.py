"""One set of tests for every batch API, through its real client. The server's calls are its bill."""

import json
import os
import re
import signal
from collections import Counter

import dagster as dg
import pytest
from PIL import Image

from tests.dialogues.cast import verdict
from tests.support.batch_server import PROVIDERS, BatchServer, Job
from tests.support.model_server import Raw
from tutorbench_pipeline.calls import batching
from tutorbench_pipeline.calls.drivers import batch
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.defs.definitions import definitions_for
from tutorbench_pipeline.engine.batches import read_run
from tutorbench_pipeline.engine.execute import execute
from tutorbench_pipeline.engine.plan import make_plan
from tutorbench_pipeline.providers.batches.base import BatchClient
from tutorbench_pipeline.providers.batches.openai import ChatBatches
from tutorbench_pipeline.study.study import Study

pytestmark = pytest.mark.slow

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


def fill(bench, only=None, **limits):
    """The run's statistics, and each evaluation's status and total."""
    with Study(bench.workspace, writable=True) as study:
        targets, stats = [it.target for it in make_plan(study, everything=True).partitions], RunStats()
        targets = [it for it in targets if only in (None, it.partition.tutor)]
        found = execute(study, targets, RunLimits(**{"wait": True} | limits), stats)
    return stats, [(it.status, it.total) for result in found if result.target.judge for it in result.items]


def carry_on(bench, job):
    """What the sensor's run does once this batch has ended."""
    with Study(bench.workspace) as study:
        [run] = [it.run for it in study.ledger.calls.batches.all() if it.remote_id == job.id]
    options, limits, targets = read_run(run)
    with Study(bench.workspace, options, writable=True) as study:
        execute(study, sorted(targets, key=str), limits, stats := RunStats())
    return stats


def end_one_by_one(bench, server, ending=None):
    """Until none is out. Gives the last run's statistics."""
    for _ in range(12):
        server.end(job := next(it for it in server.jobs.values() if not it.ending), ending)
        if not (stats := carry_on(bench, job)).n_out:
            return stats
    pytest.fail("Batches are sent without end.")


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


@pytest.mark.parametrize(("step", "status"), [("receiving", 502), ("created", 503), ("created", 408)])
def test_a_create_that_fails_halfway_is_looked_for_before_it_is_sent_again(lab, server, step, status):
    failures = [Raw(status, "The gateway gave up.")]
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


def test_the_sensor_carries_on_with_each_run_whose_batch_has_ended(bench, server):
    tutors = [{"name": name, "model": f"lab/{name}"} for name in "ab"]
    prepare(bench, server, "openai").configure(tutors=tutors)
    server.is_holding = True
    for name in "ab":
        fill(bench, only=name, wait=False)
    for job in list(server.jobs.values()):
        server.end(job)
    definitions = definitions_for(bench.workspace)
    with dg.instance_for_test() as instance:
        context = dg.build_sensor_context(instance=instance, definitions=definitions)
        assert len(definitions.resolve_sensor_def("collect_batches").evaluate_tick(context).run_requests) == 2
    carry_on(bench, server.jobs["job0"])
    assert "lab/b" in bench.cli("batches")


def test_a_run_of_chosen_partitions_collects_only_the_batches_that_it_needs(bench, server):
    tutors = [{"name": name, "model": f"lab/{name}"} for name in "ab"]
    prepare(bench, server, "openai").configure(tutors=tutors, judges=[])
    server.is_holding = True
    fill(bench, wait=False)
    server.is_holding = False
    stats, _ = fill(bench, only="a", wait=False, collects_all=False)
    assert (stats.made["tutor"], stats.n_out) == (N - 1, N - 1)


@pytest.fixture
def in_small_batches(bench, server, monkeypatch):
    """Batches of three calls, which end only when a test says."""
    monkeypatch.setattr(ChatBatches, "most_calls", 3)
    server.is_holding = True
    return prepare(bench, server, "openai")


def test_runs_that_carry_on_ask_no_more_often_than_one_that_waits(in_small_batches, server):
    server.respond = lambda call: "No." if call.is_judge else respond(call)
    fill(in_small_batches, wait=False)
    end_one_by_one(in_small_batches, server)
    assert len(server.judge_calls) == 3 * N


def test_runs_that_carry_on_give_up_on_batches_that_bring_nothing(bench, server):
    prepare(bench, server, "openai").configure(judges=[])
    server.is_holding = True
    fill(bench, wait=False)
    for number in range(3):
        (job := server.jobs[f"job{number}"]).ending = "failed"
        stats = carry_on(bench, job)
    assert (stats.n_out, "3 batches in a row gave nothing: failed" in stats.messages()[0]) == (0, True)


def test_a_cancelled_batch_is_not_sent_again_when_the_next_one_ends(in_small_batches, server):
    in_small_batches.configure(judges=[])
    fill(in_small_batches, wait=False)
    server.end(server.jobs["job0"], "cancelled")
    carry_on(in_small_batches, server.jobs["job0"])
    end_one_by_one(in_small_batches, server)
    assert (len(server.jobs), len(server.calls)) == (2, 1 + 1 + 3)


def test_a_small_batch_refused_behind_large_ones_does_not_make_the_next_small(bench, server, monkeypatch):
    monkeypatch.setattr(ChatBatches, "most_calls", 5)
    prepare(bench, server, "openai")
    bench.configure(judges=[{"name": "j", "model": "lab/a"}])
    server.most_queued = 5
    assert fill(bench)[0].is_complete
    assert [len(it.requests) for it in server.jobs.values()][:3] == [5, 1, 3]


def test_a_queue_with_no_room_at_all_stops_this_run_and_does_not_slow_the_next(lab, server):
    lab.configure(judges=[])
    server.most_queued = 0
    assert "queue has no room" in fill(lab)[0].messages()[0]
    server.most_queued, n_before = None, len(server.jobs)
    assert (fill(lab)[0].is_complete, len(server.jobs)) == (True, n_before + 1)


def test_a_page_in_place_of_the_results_loses_no_call(lab, server):
    lab.configure(judges=[])
    server.spoil = lambda _: ["<html>Sign in to the school's network</html>"]
    stats, _ = fill(lab)
    assert (stats.n_out, "none of its results could be read" in stats.messages()[-1]) == (N - 1, True)
    server.spoil = lambda lines: lines
    assert (fill(lab)[0].is_complete, len(server.calls)) == (True, N)


@pytest.mark.parametrize(("api", "n_out"), [("anthropic", 0), ("google", N - 1)])
def test_the_key_does_not_follow_results_to_another_server(bench, server, api, n_out):
    prepare(bench, server, api).configure(judges=[])
    with BatchServer() as other:
        asked, server.public_url = [], other.root_url
        other.route = lambda *it: asked.append(it) or Raw(404)
        assert (fill(bench)[0].n_out, asked) == (n_out, [])


def test_calls_that_always_fail_do_not_keep_the_rest_out_of_batches(bench, server):
    prepare(bench, server, "openai").configure(judges=[])
    server.respond = lambda call: BAD if re.search("step [123]", call.text) else respond(call)
    assert "No batch was sent" in " ".join(cause for _, cause in fill(bench)[0].failures)
    assert fill(bench)[0].failures.total() == 3


def test_a_batch_stays_out_while_its_provider_takes_no_batches(bench, server):
    prepare(bench, server, "openai").configure(judges=[])
    server.is_holding = True
    fill(bench, wait=False)
    bench.configure(providers={"lab": {"api": "ollama", "base_url": server.root_url}})
    assert "Put it back" in " ".join(bench.cli("batches").split())


def test_a_batch_holds_the_live_request_with_its_image_but_not_its_speed(lab, server):
    for number in range(1, N + 1):
        lab.edit(f"suites/tiny/questions/EX{number}/question.yaml", "type:", "images: work.png\ntype:")
        Image.new("RGB", (8, 8), "red").save(lab.data / f"suites/tiny/questions/EX{number}/work.png")
    params = {"speed": "fast"} if lab.models["providers"]["lab"]["api"] == "anthropic" else {}
    lab.configure(
        tutors=[{"name": "a", "model": "lab/a", "params": params}], judges=[], vision={"lab/*": True}
    )
    assert fill(lab)[0].is_complete
    assert ["iVBORw0KGgo" in json.dumps(it.body) for it in server.calls] == [True] * N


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
