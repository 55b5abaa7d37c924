"""One real `tutorbench ui`, taken through an operator's day. The tests build on each other, in order."""

import os
import signal
import time
from collections import Counter

import pytest

from tests.support.bench import Bench
from tests.support.browser import chromium
from tests.support.dagster_ui import DagsterUi, live_processes, wait_for
from tests.support.model_server import ModelServer, Raw
from tutorbench_pipeline.warehouse.outputs import read_output

pytestmark = pytest.mark.slow

KEY = "sk-daemon-0123456789abcdef"


@pytest.fixture(scope="module")
def server():
    def echo_the_key(call):
        is_refused = call.model == "refused"
        return Raw(401, {"error": {"message": f"Bad key: {KEY}"}}) if is_refused else None

    with ModelServer(echo_the_key) as server:
        yield server


@pytest.fixture(scope="module")
def bench(tmp_path_factory, server):
    bench = Bench(tmp_path_factory.mktemp("an operator's"))
    bench.add_tiny_suite()
    bench.configure(server)
    bench.configure(providers={"lab": bench.models["providers"]["lab"] | {"api_key_env": "LAB_KEY"}})
    return bench


@pytest.fixture(scope="module")
def ui(bench):
    with DagsterUi(bench, {"LAB_KEY": KEY}) as ui:
        yield ui


def add(bench, role, name, **fields):
    bench.configure(**{role: [*bench.models[role], {"name": name, "model": f"lab/{name}"}]}, **fields)


def wait_for_reports(ui, condition):
    """Until the leaderboard satisfies the SQL condition, and the reports are built from it."""

    def is_reported():
        warehouse, reports = (
            read_output(ui.bench.workspace, output).results_hash for output in ("warehouse", "reports")
        )
        return (
            warehouse and warehouse == reports and ui.bench.values(f"SELECT {condition} FROM leaderboard")[0]
        )

    started = time.monotonic()
    ui.wait_for(is_reported, condition)
    print(f"\nReported {time.monotonic() - started:.1f} s after the edit, at load {os.getloadavg()[0]:.1f}.")
    ui.wait_for(ui.is_idle, "the runs to end")


def test_a_fresh_workspace_shows_its_partitions_and_spends_nothing(ui, server):
    assert ui.assets()["tiny/responses"] == {"1|a"}
    states = ui.graphql(
        "{ repositoriesOrError { ... on RepositoryConnection { nodes { "
        "sensors { sensorState { status } } schedules { scheduleState { status } } } } } }"
    )
    assert str(states).count("STOPPED") == 3
    assert not ui.runs()
    assert not server.calls


def test_a_second_ui_on_the_workspace_is_refused(ui, bench):
    second = bench.start("ui", "--port", ui.port)
    assert "already running" in second.communicate()[0]
    assert second.returncode == 2


def test_a_partition_materializes_from_the_browser_beside_the_command_lines_runs(ui, bench, server):
    with chromium() as browser:
        run = bench.start("run", "--questions", "1", env={"LAB_KEY": KEY})
        assert run.wait() == 0, run.stdout.read()
        run.stdout.close()
        [from_command_line] = ui.runs()
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{ui.url}/runs")
        page.get_by_text(from_command_line["id"][:8]).first.wait_for()
        page.goto(f"{ui.url}/assets/tiny/responses?view=partitions&partition=1%7Ca")
        page.get_by_role("button", name="Materialize").first.click()
        page.get_by_role("button", name="Launch 1 run").click()
        ui.wait_for(lambda: [run["status"] for run in ui.runs()] == ["SUCCESS"] * 2, "the UI's run")
    assert len(server.tutor_calls) == 3


def test_turning_reconcile_on_while_the_ui_runs_catches_up(ui, bench, server):
    bench.configure(automation={"reconcile": True})
    wait_for_reports(ui, "sum(n_scored) = 3")
    assert (len(server.tutor_calls), len(server.judge_calls)) == (3, 3)


def test_adding_a_tutor_yields_updated_reports(ui, bench, server):
    server.reset()
    add(bench, "tutors", "b")
    wait_for_reports(ui, "sum(n_scored) = 6")
    # A reply is judged as it arrives, so the two kinds of call come in any order.
    assert Counter(call.model for call in server.calls) == {"b": 3, "j": 3}


def test_rewording_a_criterion_reruns_evaluations_and_no_responses(ui, bench, server):
    server.reset()
    n_before = len(ui.runs())
    bench.edit("suites/tiny/rubric.yaml", "version: 1", "version: 2")
    bench.edit("suites/tiny/rubric.yaml", "Is it kind?", "Is it patient?")
    wait_for_reports(ui, "min(rubric_version) = '2' AND sum(n_scored) = 6")
    assert (len(server.tutor_calls), len(server.judge_calls)) == (0, 6)
    query = "query($id: ID!) { runOrError(runId: $id) { ... on Run { assets { key { path } } } } }"
    built = [ui.graphql(query, id=run["id"])["assets"] for run in ui.runs()[n_before:]]
    assert "evaluations" in str(built)
    assert "responses" not in str(built)


def test_a_new_judge_and_suite_need_no_reload(ui, bench, server):
    server.reset()
    bench.add_tiny_suite("second", questions=1)
    add(bench, "judges", "k")
    wait_for_reports(ui, "sum(n_scored) = 16")
    assert {"tiny/evaluations/k", "second/responses"} <= ui.assets().keys()
    assert not any(run["status"] == "FAILURE" for run in ui.runs())


def test_a_python_tutor_and_a_plug_in_rule_follow_their_edits(ui, bench, server):
    server.reset()
    rule = {"id": "own", "description": "Short.", "rule": "short"}
    bench.write("plugins/tutor.py", "def reply(messages):\n    return 'Why?'")
    bench.write(
        "plugins/checks.py", "import tutorbench_pipeline as tb\n@tb.rule\ndef short(r): return len(r) < 9"
    )
    bench.configure(plugins=["plugins/checks.py"])
    bench.add_tiny_suite("own", questions=1, rubric={"criteria": [rule]})
    mine = {"name": "mine", "model": "python/plugins/tutor.py:reply", "suites": "own"}
    bench.configure(tutors=[*bench.models["tutors"], mine])
    percent = "max(percent) FILTER (tutor = 'mine')"
    wait_for_reports(ui, f"{percent} = 100")
    bench.edit("plugins/checks.py", "9", "3")
    wait_for_reports(ui, f"{percent} = 0")
    bench.edit("plugins/tutor.py", "Why?", "?")
    wait_for_reports(ui, f"{percent} = 100")
    assert not any(run["status"] == "FAILURE" for run in ui.runs())


def test_failed_calls_fail_their_run_and_leave_no_key_behind(ui, bench):
    bench.configure(tutors=[*bench.models["tutors"], {"name": "c", "model": "lab/refused", "suites": "tiny"}])
    wait_for_reports(ui, "sum(n_absent) = 6")
    assert "FAILURE" in [run["status"] for run in ui.runs()]
    stored = b"".join(path.read_bytes() for path in bench.root.rglob("*") if path.is_file())
    assert b"Bad key" in stored
    assert KEY.encode() not in stored


def test_ctrl_c_keeps_the_calls_in_flight_and_ends_every_process(ui, bench, server):
    server.reset()
    server.respond = lambda call: time.sleep(4)
    bench.configure(tutors=[{"name": "slow", "model": "lab/slow", "suites": "tiny"}])
    ui.wait_for(
        lambda: sum(call.model == "slow" for call in server.tutor_calls) == 3, "calls to be in flight"
    )
    children = ui.descendants()
    assert ui.stop(signal.SIGINT) == 0
    wait_for(lambda: not children & live_processes().keys(), "the children to end")
    assert len(children) >= 4
    assert bench.plan()["tutor_calls"] == 0
