"""What a real `tutorbench ui` shows, through edits, failures and cancellations. The tests run in order."""

import threading
import time

import pytest

from tests.support.automation import between
from tests.support.bench import Bench
from tests.support.dagster_ui import PATIENCE_S, DagsterUi
from tests.support.model_server import ModelServer, Raw

pytestmark = pytest.mark.slow

RESPONSES, EVALUATIONS = STAGES = ["tiny/responses", "tiny/evaluations/j"]
GREEN = ["green", "green"]


@pytest.fixture(scope="module")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def bench(tmp_path_factory, server):
    bench = Bench(tmp_path_factory.mktemp("states"))
    bench.add_tiny_suite()
    bench.configure(server, prices={"lab/*": {"input": 1, "output": 1}})
    bench.configure(providers={"lab": bench.models["providers"]["lab"] | {"concurrency": 1}})
    use_models(bench, a="a", b="b")
    return bench


@pytest.fixture(scope="module")
def ui(bench):
    with DagsterUi(bench) as ui:
        yield ui


@pytest.fixture(autouse=True)
def healthy_server(server):
    server.reset()
    server.respond = None


@pytest.fixture
def held(server):
    """Keeps the third call in flight until it is set."""
    released = threading.Event()
    server.respond = lambda call: (len(server.calls) == 3 and not released.wait(PATIENCE_S)) or None
    yield released
    released.set()


def use_models(bench, **models):
    bench.configure(tutors=[{"name": name, "model": f"lab/{model}"} for name, model in models.items()])


def wait_to_show(ui, **states):
    """Until each tutor's responses and evaluations show as given."""

    def shown():
        responses, evaluations = map(ui.partitions, STAGES)
        return {key[2:]: [state, evaluations.get(key)] for key, state in responses.items()}

    ui.wait_for(lambda: shown() == states, states, shown)


def test_a_new_workspace_shows_the_plan_with_reasons_and_dollars(ui, server):
    plan = ui.observed("plan")
    assert plan["calls"] == 12
    assert plan["cost (USD)"] > 0
    assert "first run" in str(plan["work"])
    assert not ui.runs()
    assert not server.calls


def test_the_launchpad_takes_a_limit(ui, server):
    assert ui.end_of(ui.launch(limit=1)) == "SUCCESS"
    assert len(server.tutor_calls) == 2
    wait_to_show(ui, a=["missing"] * 2, b=["missing"] * 2)


def test_the_launchpad_takes_a_cap(ui, server):
    run = ui.launch(max_cost_usd=0)
    assert ui.end_of(run) == "FAILURE"
    assert "budget cap of $0" in ui.log_of(run)
    assert not server.calls
    wait_to_show(ui, a=["failed"] * 2, b=["failed"] * 2)


def test_evaluations_before_responses_fail_with_the_cause(ui):
    assert ui.end_of(ui.launch("__ASSET_JOB", [EVALUATIONS], between("1|a", "1|a"))) == "FAILURE"
    assert ui.observed(EVALUATIONS)["incomplete"] == "2 of 3 replies are not collected yet."


def test_a_backfill_fails_only_its_incomplete_partitions(ui, server):
    server.respond = lambda call: Raw(500, "down") if call.model == "b" and "step 2" in call.text else None
    assert ui.backfill(STAGES, ["1|a", "1|b"]) == "COMPLETED_FAILED"
    wait_to_show(ui, a=GREEN, b=["failed"] * 2)
    assert "down" in ui.observed(RESPONSES)["incomplete"]


def test_re_executing_from_failure_makes_the_failed_calls_again(ui, server):
    assert ui.end_of(ui.re_execute(ui.runs()[-1]["id"])) == "SUCCESS"
    assert [call.model for call in server.tutor_calls] == ["b"]
    wait_to_show(ui, a=GREEN, b=GREEN)


def test_materializing_the_same_content_again_keeps_its_version(ui):
    before = [ui.version(asset, "1|a") for asset in STAGES]
    assert (
        ui.end_of(ui.launch("__ASSET_JOB", [*STAGES, "warehouse", "reports"], between("1|a", "1|a")))
        == "SUCCESS"
    )
    assert [ui.version(asset, "1|a") for asset in STAGES] == before
    ui.wait_for(lambda: ui.stale_status("calls") == "FRESH", "nothing to be left")


def test_rewording_a_criterion_marks_the_evaluations_alone(ui, bench):
    bench.edit("suites/tiny/rubric.yaml", "Is it kind?", "Is it patient?")
    wait_to_show(ui, a=["green", "unsynced"], b=["green", "unsynced"])
    ui.wait_for(lambda: ui.stale_status("calls") == "STALE", "Materialize unsynced to offer the calls")
    assert "criterion tone changed" in str(ui.observed("plan")["work"])


def test_undoing_an_edit_clears_its_marks(ui, bench):
    bench.edit("suites/tiny/rubric.yaml", "Is it patient?", "Is it kind?")
    wait_to_show(ui, a=GREEN, b=GREEN)


def test_editing_the_user_template_changes_the_benchmarks_version(ui, bench):
    before = ui.version("tiny/benchmark")
    file = bench.write("suites/tiny/suite.yaml", {"user_template": "Help: {{ student_message }}"})
    wait_to_show(ui, a=["unsynced", "green"], b=["unsynced", "green"])
    assert ui.version("tiny/benchmark") != before
    file.unlink()
    wait_to_show(ui, a=GREEN, b=GREEN)


def test_a_damaged_benchmark_is_rebuilt(ui, bench):
    file = bench.workspace.benchmark_file("tiny")
    right = file.read_bytes()
    file.write_text("garbage")
    ui.wait_for(lambda: file.read_bytes() == right, "benchmark.jsonl to be rebuilt")


def test_changing_a_tutors_model_marks_that_tutor_alone(ui, bench):
    use_models(bench, a="a", b="b2")
    wait_to_show(ui, a=GREEN, b=["unsynced"] * 2)


def test_a_command_line_run_whose_calls_failed_is_a_failure(ui, bench, server):
    server.respond = lambda call: Raw(404, {"error": {"message": "no such model"}})
    bench.cli("run", expect=1)
    assert (ui.runs()[-1]["jobName"], ui.runs()[-1]["status"]) == ("command_line", "FAILURE")
    wait_to_show(ui, a=GREEN, b=["failed"] * 2)


def test_a_command_line_run_can_be_cancelled_from_the_ui(ui, bench, server, held):
    n_before = len(ui.runs())
    with bench.start("run") as process:
        ui.wait_for(lambda: len(server.calls) == 3, "a call to be in flight")
        wait_to_show(ui, a=GREEN, b=["running"] * 2)
        [run] = ui.runs()[n_before:]
        ui.terminate(run["id"])
        assert "Stopping" in process.stdout.readline()
        held.set()
        process.communicate()
    assert (process.returncode, ui.end_of(run["id"]), len(server.calls)) == (130, "CANCELED", 3)


def test_a_cancelled_run_says_what_it_saved_and_stays_cancelled(ui, bench, server, held):
    n_before = len(ui.runs())
    use_models(bench, a="a", b="b3")
    bench.configure(automation={"reconcile": True})
    ui.wait_for(lambda: len(server.calls) == 3, "a call to be in flight")
    [run] = ui.runs()[n_before:]
    assert run["jobName"] == "catch_up"
    ui.wait_for(lambda: "2 of about" in ui.log_of(run["id"]), "progress to be logged")
    ui.terminate(run["id"])
    time.sleep(2)
    held.set()
    assert ui.end_of(run["id"]) == "CANCELED"
    assert "All of that is saved" in ui.log_of(run["id"])
    ui.wait_for(lambda: "Cancelled, until" in ui.skip_reason("reconcile"), "the sensor to hold back")
    assert (len(ui.runs()), len(server.calls)) == (n_before + 1, 3)

    assert ui.end_of(ui.launch()) == "SUCCESS"
    wait_to_show(ui, a=GREEN, b=GREEN)


def test_a_complete_partition_that_a_run_left_failed_turns_green_with_no_call(ui, bench, server):
    tags = between("1|a", "1|b")
    assert (
        ui.end_of(ui.launch("__ASSET_JOB", STAGES, tags | {".dagster/tutorbench_files": "other"}))
        == "FAILURE"
    )
    wait_to_show(ui, a=GREEN, b=GREEN)
    assert not server.calls


def test_a_tutor_removed_during_a_run_leaves_the_ui_after_it(ui, bench, server, held):
    use_models(bench, a="a", b="b3", c="c")
    ui.wait_for(lambda: len(server.calls) == 3, "a call to be in flight")
    use_models(bench, a="a", b="b3")
    ui.wait_for(lambda: ui.observed("plan")["calls"] == 0, "the edit to be seen")
    held.set()
    wait_to_show(ui, a=GREEN, b=GREEN)
