"""What the UI is given to show."""

import signal

import dagster as dg
import pytest

from tests.support.automation import QUIET, Daemon, between, why_failed
from tests.support.dagster_ui import free_port, wait_for
from tests.support.model_server import Raw
from tutorbench_pipeline.automation import names
from tutorbench_pipeline.defs.assets import STEP
from tutorbench_pipeline.deploy.instance import open_instance
from tutorbench_pipeline.study.inputs import data_sources_hash
from tutorbench_pipeline.warehouse.outputs import publishing

pytestmark = pytest.mark.slow

STAGES = ["tiny/responses", "tiny/evaluations/j"]
A, B = ({"name": name, "model": f"lab/{name}"} for name in "ab")
OBSERVED = dg.DagsterEventType.ASSET_OBSERVATION


def test_a_run_with_failed_calls_publishes_the_rest_before_it_fails(daemon, bench, server):
    bench.configure(tutors=[A, B], prices={"lab/*": {"input": 1, "output": 1}})
    daemon.reload()
    server.respond = lambda call: Raw(500, "down") if call.model == "b" and "step 2" in call.text else None
    result = daemon.materialize([*STAGES, "warehouse", "reports"], between("1|a", "1|b"))

    assert "lab/b: 1 of its calls failed" in why_failed(result)
    made = daemon.events(result)
    assert made.keys() == {"tiny/responses [1|a]", "tiny/evaluations/j [1|a]", "warehouse", "reports"}
    shown = daemon.events(result, OBSERVED)["tiny/responses [1|b]"]
    assert (shown["calls made"], shown["calls reused"], shown["absent"]) == (2, 0, 1)
    assert min(shown["input tokens"], shown["output tokens"], shown["cost (USD)"]) > 0
    assert shown["sample reply"].startswith("Good start.")
    assert "down" in shown["incomplete"]
    board = [record.data for record in made["warehouse"]["tiny by j"].records]
    assert [(row["tutor"], row["scored"]) for row in board] == [("a", "3/3"), ("b", "2/3")]
    failed = {name for name, check in daemon.checks(result.run_id).items() if not check.passed}
    assert failed == {"coverage", "up_to_date", "controls"}

    server.respond = None
    result = daemon.materialize(STAGES, between("1|a", "1|b"))
    assert result.success
    for asset in STAGES:
        shown = daemon.events(result)[f"{asset} [1|b]"]
        assert (shown["calls made"], shown["calls reused"]) == (1, 2)
    assert "changed since the warehouse was published" in check_alone(daemon, "up_to_date").description


def check_alone(daemon, name):
    key = dg.AssetCheckKey(dg.AssetKey(names.WAREHOUSE), name)
    job = daemon.repository.get_implicit_global_asset_job_def().get_subset(asset_check_selection={key})
    result = job.execute_in_process(instance=daemon.instance, run_config=QUIET)
    assert not daemon.events(result)
    [check] = daemon.checks(result.run_id).values()
    return check


def test_up_to_date_gives_the_plan_in_a_new_workspace(daemon):
    assert check_alone(daemon, "up_to_date").description.startswith(
        "2 partitions to materialize, with up to 6"
    )


def test_the_launchpad_offers_a_cap_and_a_limit(daemon):
    defaults = dg.validate_run_config(daemon.repository.get_job("catch_up"))["ops"][STEP]["config"]
    assert defaults == {"max_cost_usd": "none", "limit": "none"}


def test_observing_the_plan_from_the_ui_brings_it_up_to_date(daemon, bench):
    bench.configure(tutors=[A, B])
    assert daemon.materialize(["plan"]).success
    [latest] = daemon.instance.fetch_observations(dg.AssetKey("plan"), limit=1).records
    assert latest.asset_observation.metadata["calls"].value == 12


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_interrupting_report_exits_130(bench, server, number):
    bench.add_tiny_suite()
    bench.configure(server)
    runs = bench.workspace.dagster_home / "history" / "runs.db"
    # Holding the publisher's lock keeps the command at work until it is interrupted.
    with publishing(bench.workspace, "warehouse"), bench.start("report") as process:
        wait_for(runs.exists, "the command's run to open")
        process.send_signal(number)
        assert "Traceback" not in process.communicate()[0]
    assert process.returncode == 130
    with open_instance(bench.workspace) as instance:
        assert [run.status.value for run in instance.get_runs()] == ["CANCELED"]


def test_controls_does_not_pass_without_a_reference_control(daemon):
    check = daemon.checks(daemon.catch_up().run_id)["controls"]
    assert not check.passed
    assert "tiny: nothing tests j" in check.description


def test_the_command_line_evaluates_the_checks_too(bench, server):
    bench.add_tiny_suite()
    bench.edit("suites/tiny/questions/EX1/question.yaml", "type:", "reference_reply: What changed?\ntype:")
    controls = [{"name": name, "model": f"control/{name}"} for name in ("reference", "generic")]
    bench.configure(server, tutors=[{"name": "a", "model": "lab/j"}, *controls])
    server.respond = lambda call: "no verdict" if call.is_judge and "step 3 fail" in call.text else None
    bench.cli("run", expect=1)
    with Daemon(bench) as daemon:
        [run] = daemon.instance.get_runs()
        checks = daemon.checks(run.run_id)
    assert (run.job_name, run.status.value) == ("command_line", "FAILURE")
    assert {name: check.severity.value for name, check in checks.items() if not check.passed} == {
        "coverage": "ERROR",
        "verdicts": "ERROR",
        "up_to_date": "WARN",
        "controls": "WARN",
        "own_model": "WARN",
    }
    assert "does not put control/reference" in checks["controls"].description
    assert "same model as tutor a" in checks["own_model"].description


def test_ui_names_a_damaged_dagster_file_with_the_fix(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)
    (bench.workspace.dagster_home / "ui.log").mkdir(parents=True)
    with bench.start("ui", "--port", free_port()) as process:
        printed = process.communicate()[0]
    assert (process.returncode, "Traceback" in printed, "or delete the folder" in printed) == (1, False, True)


def test_a_removed_tutors_partition_fails_with_no_call(daemon, bench, server):
    bench.configure(tutors=[B])
    result = daemon.materialize(STAGES, between("1|a", "1|a"))
    assert "no such trial and tutor: 1|a" in why_failed(result)
    assert not server.calls
    assert not daemon.events(result)


def test_a_trial_that_only_another_tutor_has_fails_no_run(daemon, bench, server):
    bench.configure(tutors=[A, B])
    bench.cli("run", "--model", "a", "--trials", "2")
    daemon.reload()
    result = daemon.materialize(STAGES, between("2|b", "2|b"))
    assert result.success
    assert "b has fewer trials" in daemon.events(result)["tiny/responses [2|b]"]["note"]


def test_selecting_calls_beside_a_partition_spends_only_on_that_partition(daemon, bench, server):
    bench.configure(tutors=[A, B])
    daemon.reload()
    assert daemon.materialize(["calls", "tiny/responses"], between("1|a", "1|a")).success
    assert daemon.materialize(["calls"], {"dagster/backfill": "abcdefgh"}).success
    assert [call.model for call in server.calls] == ["a"] * 3


@pytest.mark.parametrize("launch", [(["calls"], None), (STAGES, between("1|a", "1|a"))])
def test_a_cap_is_refused_where_a_price_is_unknown(daemon, server, launch):
    assert "price of lab/a is unknown" in why_failed(daemon.materialize(*launch, max_cost_usd=1.0))
    assert not server.calls


@pytest.mark.parametrize("settings", [{"limit": 0}, {"max_cost_usd": "$5"}, {"max_cost_usd": float("nan")}])
def test_the_launchpad_refuses_a_senseless_limit(daemon, server, settings):
    assert "Give a number of" in why_failed(daemon.materialize(["calls"], **settings))
    assert not server.calls


@pytest.mark.parametrize("file", ["history/runs.db", "history/runs/index.db", "dagster.yaml"])
def test_a_damaged_dagster_file_is_named_with_the_fix_and_loses_no_result(bench, server, file):
    bench.add_tiny_suite()
    bench.configure(server)
    path = bench.workspace.dagster_home / file
    path.parent.mkdir(parents=True)
    path.write_text("[garbage " * 200)
    assert "or delete the folder" in bench.cli("run", expect=1)
    assert bench.values("SELECT n_scored FROM leaderboard") == [3]


def test_definitions_load_with_broken_files_and_say_what_is_wrong(daemon, bench):
    def assets():
        daemon.reload()
        return {node.key.to_user_string(): node for node in daemon.repository.asset_graph.asset_nodes}

    assert all(node.description and node.kinds and node.group_name != "default" for node in assets().values())
    bench.write("suites/tiny/questions/EX2/question.yaml", "type: [")
    assert "EX2/question.yaml:" in assets()["input_problems"].description
    bench.write("models.yaml", "tutor: []")
    assert 'Did you mean "tutors"?' in assets()["input_problems"].description
    assert set(STAGES) <= assets().keys()


def test_public_data_is_downloaded_by_a_run_and_never_by_loading_or_ticking(daemon, bench, server):
    file = {"path": "absent.json", "url": f"{server.root_url}/absent.json", "sha256": "0" * 64}
    bench.add_tiny_suite("public", questions=0, dataset={"format": "table", "files": [file]})
    server.pages = requested = _Recorder()
    daemon.reload()
    assert daemon.tick().run_requests
    assert not requested.paths
    assert not daemon.materialize(["public/benchmark"]).success
    assert requested.paths == ["/absent.json"]


class _Recorder:
    def __init__(self):
        self.paths = []

    def __contains__(self, path):
        self.paths.append(path)
        return False


def test_a_worker_whose_files_differ_from_the_publishers_makes_no_call(daemon, bench, server):
    tags = between("1|a", "1|a") | {names.FILES_TAG: data_sources_hash(bench.workspace)}
    bench.edit("suites/tiny/prompts/default.txt", "Tutor", "Coach")
    result = daemon.materialize(STAGES, tags)
    assert "differ from the publisher's" in str([event.event_specific_data for event in result.all_events])
    assert not server.calls
