"""What the reconcile sensor launches, and when it holds back."""

from unittest import mock

import dagster as dg
import pytest

from tests.support.model_server import Raw
from tutorbench_pipeline.automation.backoff import Backoff
from tutorbench_pipeline.calls import limits
from tutorbench_pipeline.defs import names, reconcile, runs
from tutorbench_pipeline.ledger import open_ledger

PUBLISH = {"warehouse", "reports"}
BENCHMARK, RESPONSES, EVALUATIONS = "tiny/benchmark", "tiny/responses", "tiny/evaluations/j"
A, B = ({"name": name, "model": f"lab/{name}"} for name in "ab")


def test_it_launches_only_what_is_missing_in_order_and_then_rests(daemon, bench, server):
    assert daemon.settle() == ([[{BENCHMARK, RESPONSES, EVALUATIONS, *PUBLISH}]], "Everything is up to date.")
    with mock.patch.object(reconcile, "Study", side_effect=AssertionError("An idle tick loaded the suites.")):
        assert daemon.launches() == []

    server.reset()
    bench.configure(tutors=[A, B])
    bench.edit("suites/tiny/rubric.yaml", "Is it kind?", "Is it patient?")
    waves, _ = daemon.settle()
    assert waves[0] == [{BENCHMARK, RESPONSES}, {EVALUATIONS}]
    assert waves[1:] == [[{EVALUATIONS, *PUBLISH}]]
    assert ([call.model for call in server.tutor_calls], len(server.judge_calls)) == (["b"] * 3, 6)

    server.reset()
    bench.configure(tutors=[A | {"name": "renamed"}])
    bench.workspace.duckdb_file.unlink()
    daemon.settle()
    assert bench.values("SELECT tutor, n_scored FROM leaderboard") == [("renamed", 3)]
    assert not server.calls


def test_it_leaves_a_running_partition_alone_until_its_process_dies(daemon, bench):
    [request] = daemon.tick().run_requests
    ledger = open_ledger(bench.workspace)
    run = dg.DagsterRun(
        job_name="__ASSET_JOB",
        status=dg.DagsterRunStatus.STARTED,
        tags=request.tags | {names.OWNER_TAG: ledger.database.owner()},
        asset_selection=frozenset(request.asset_selection),
    )
    daemon.instance.add_run(run)
    with mock.patch.object(runs, "_LAST_WORDS_S", -5):
        daemon.now += 3600
        assert daemon.tick().skip_message == "Waiting for 1 run to end."

        bench.configure(tutors=[A, B])
        [request] = daemon.tick().run_requests
        assert [request.tags[tag] for tag in names.RANGE_TAGS] == ["1|b", "1|b"]

        ledger.close()
        [request] = daemon.tick().run_requests
    assert [request.tags[tag] for tag in names.RANGE_TAGS] == ["1|a", "1|a"]
    assert daemon.instance.get_run_by_id(run.run_id).is_failure


def test_failing_work_backs_off_until_an_input_changes(daemon, bench, server):
    server.respond = lambda call: Raw(500, "down")
    _, reason = daemon.settle()
    assert "Backing off from tiny/responses [1|a]" in reason
    assert bench.values("SELECT n_absent FROM leaderboard") == [3]

    daemon.now += 16
    assert len(daemon.settle()[0]) == 1
    daemon.now += 59
    assert daemon.launches() == []

    server.respond = None
    bench.configure(trials=1)
    assert daemon.settle()[1] == "Everything is up to date."
    assert bench.values("SELECT n_scored FROM leaderboard") == [3]


def test_each_wait_is_four_times_the_last_up_to_a_day():
    backoff, waits = Backoff(), []
    for _ in range(9):
        backoff.note_launch("work")
        assert not backoff.is_due("work", "same", 1)
        waits.append(backoff.next_due_at(1) - 1)
    assert waits == [15, 60, 240, 960, 3840, 15360, 61440, 86400, 86400]
    assert backoff.is_due("work", "changed by other work", 1)


def test_the_daily_cap_holds_without_a_launch_loop_and_lifts_the_next_day(daemon, bench, server):
    # Each reply costs about a cent and reserves two.
    bench.configure(
        tutors=[A | {"params": {"max_tokens": 20}}],
        judges=[],
        prices={"lab/*": {"input": 0, "output": 1000}},
        automation={"reconcile": True, "daily_cost_cap_usd": 0.04},
    )
    daemon.reload()
    _, reason = daemon.settle()
    assert "The daily cap of $0.04 has no room" in reason
    assert len(server.calls) == 2
    daemon.now += 10 * 3600
    assert not any(RESPONSES in assets for assets in daemon.launches())

    with (
        mock.patch.object(limits, "today", lambda: "2999-01-01"),
        mock.patch.object(reconcile, "today", str),
    ):
        daemon.settle()
    assert len(server.calls) == 3


def test_what_stops_a_run_becomes_the_reason_for_skipping(daemon, bench, server):
    def reason_after(**fields):
        bench.configure(server, **{"automation": {"reconcile": True}} | fields)
        result = daemon.tick()
        assert not result.run_requests
        return result.skip_message

    assert "NO_SUCH_KEY" in reason_after(
        providers={"lab": {"api": "openai", "base_url": server.url, "api_key_env": "NO_SUCH_KEY"}}
    )
    assert 'unknown field "tutor"' in reason_after(tutor=[])
    assert "price of lab/a is unknown" in reason_after(
        automation={"reconcile": True, "daily_cost_cap_usd": 1}
    )
    assert reason_after(judges=[{"name": "k", "model": "lab/k"}]) == reconcile.RELOADING
    assert reason_after(automation={"reconcile": False}) == reconcile.RELOADING


@pytest.mark.parametrize(
    ("automation", "fix"),
    [
        ({"nightly": "at two"}, "0 2 * * *"),
        ({"nightly": "0 25 * * *"}, "from 0 to 23"),
        ({"timezone": "Mars/Olympus"}, "unknown time zone"),
    ],
)
def test_check_finds_a_bad_schedule(bench, automation, fix):
    bench.add_tiny_suite()
    bench.configure(automation=automation)
    assert fix in bench.cli("check", expect=2)
