"""What the reconcile sensor launches, and when it holds back."""

from unittest import mock

import dagster as dg
import pytest

from tests.support.automation import between
from tests.support.model_server import Raw
from tutorbench_pipeline.automation import names, reconcile
from tutorbench_pipeline.automation.backoff import Backoff
from tutorbench_pipeline.calls import limits
from tutorbench_pipeline.defs.assets import STEP
from tutorbench_pipeline.deploy import runs
from tutorbench_pipeline.ledger import open_ledger

pytestmark = pytest.mark.slow

PUBLISH = {"calls", "warehouse", "reports"}
RESPONSES, EVALUATIONS = "tiny/responses", "tiny/evaluations/j"
A, B = ({"name": name, "model": f"lab/{name}"} for name in "ab")


def asked_for(request):
    """None for the whole plan."""
    return request.run_config["ops"][STEP]["config"].get("only")


def test_it_launches_what_is_missing_as_one_run_and_then_rests(daemon, bench, server):
    first = {f"{RESPONSES} [1|a]", f"{EVALUATIONS} [1|a]", *PUBLISH}
    assert daemon.settle() == ([first], "Everything is up to date.")
    with mock.patch.object(reconcile, "Study", side_effect=AssertionError("An idle tick loaded the suites.")):
        assert not daemon.tick().run_requests

    server.reset()
    bench.configure(tutors=[A, B])
    bench.edit("suites/tiny/rubric.yaml", "Is it kind?", "Is it patient?")
    [made], _ = daemon.settle()
    scores = {f"{EVALUATIONS} [1|{tutor}]" for tutor in "ab"}
    assert made == {"tiny/benchmark", f"{RESPONSES} [1|b]", *scores, *PUBLISH}
    assert ([call.model for call in server.tutor_calls], len(server.judge_calls)) == (["b"] * 3, 6)

    server.reset()
    bench.configure(tutors=[A | {"name": "renamed"}])
    bench.workspace.duckdb_file.unlink()
    daemon.settle()
    assert bench.values("SELECT tutor, n_scored FROM leaderboard") == [("renamed", 3)]
    assert not server.calls


def test_scattered_retries_in_several_suites_are_one_run(daemon, bench, server):
    bench.add_tiny_suite("second", questions=1)
    bench.edit("suites/second/prompts/default.txt", "Tutor", "Coach")
    bench.configure(tutors=[A, B])
    daemon.reload()
    server.respond = lambda call: (
        Raw(500, "down") if (call.model == "a") == ("Coach" in str(call.body)) else None
    )
    daemon.settle()
    server.respond = None
    daemon.now += 16
    [made], reason = daemon.settle()
    assert {"second/responses [1|a]", f"{RESPONSES} [1|b]"} <= made
    assert reason == "Everything is up to date."


def test_it_leaves_a_running_partition_alone_until_its_process_dies(daemon, bench):
    ledger = open_ledger(bench.workspace)
    run = daemon.instance.create_run_for_job(
        daemon.repository.get_implicit_global_asset_job_def(),
        status=dg.DagsterRunStatus.STARTED,
        tags=between("1|a", "1|a") | {names.OWNER_TAG: ledger.database.owner()},
        asset_selection={dg.AssetKey.from_user_string(RESPONSES)},
    )
    with mock.patch.object(runs, "_LAST_WORDS_S", -5):
        daemon.now += 3600
        assert daemon.tick().skip_message == "Waiting for 1 run to end."

        bench.configure(tutors=[A, B])
        [request] = daemon.tick().run_requests
        assert asked_for(request) == [f"{RESPONSES} [1|b]", f"{EVALUATIONS} [1|b]"]

        ledger.close()
        [request] = daemon.tick().run_requests
    assert asked_for(request) == [f"{RESPONSES} [1|a]", f"{EVALUATIONS} [1|a]"]
    assert daemon.instance.get_run_by_id(run.run_id).is_failure


def test_a_run_cancelled_in_the_queue_stays_cancelled_until_an_input_changes(daemon, bench):
    [request] = daemon.tick().run_requests
    run = daemon.instance.create_run_for_job(daemon.repository.get_job("catch_up"), tags=request.tags)
    daemon.instance.report_run_canceled(run)
    daemon.now += 3600
    assert daemon.tick().skip_message.startswith("Cancelled, until an input changes")
    bench.configure(trials=1)
    assert daemon.tick().run_requests


def test_failing_work_backs_off_until_an_input_changes(daemon, bench, server):
    server.respond = lambda call: Raw(500, "down")
    _, reason = daemon.settle()
    assert "Backing off from tiny/responses [1|a]" in reason
    assert bench.values("SELECT n_absent FROM leaderboard") == [3]

    daemon.now += 16
    assert len(daemon.settle()[0]) == 1
    daemon.now += 59
    assert not daemon.tick().run_requests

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
    assert not daemon.tick().run_requests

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
        ({"nightly": "0 2 30 2 *"}, "never comes"),
        ({"nightly": "0 0 2 * * *"}, "is no schedule"),
        ({"timezone": "Mars/Olympus"}, "unknown time zone"),
    ],
)
def test_check_finds_a_bad_schedule(bench, automation, fix):
    bench.add_tiny_suite()
    bench.configure(automation=automation)
    assert fix in bench.cli("check", expect=2)
