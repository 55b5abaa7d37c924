"""What the UI is given to show."""

import dagster as dg

from tests.support.automation import QUIET
from tests.support.model_server import Raw
from tutorbench_pipeline.defs import names
from tutorbench_pipeline.defs.runs import units_of
from tutorbench_pipeline.deploy.instance import open_instance
from tutorbench_pipeline.study.inputs import data_sources_hash

STAGES = ["tiny/responses", "tiny/evaluations/j"]


def between(first, last):
    return dict(zip(names.RANGE_TAGS, (first, last), strict=True))


def facts(result, asset, partition=None):
    [found] = [
        it.materialization.metadata
        for it in (event.event_specific_data for event in result.get_asset_materialization_events())
        if (it.materialization.asset_key.to_user_string(), it.materialization.partition) == (asset, partition)
    ]
    return {name: value.value for name, value in found.items()}


def test_a_run_with_failed_calls_publishes_the_rest_and_then_fails(daemon, bench, server):
    tutors = [{"name": name, "model": f"lab/{name}"} for name in "ab"]
    bench.configure(tutors=tutors, prices={"lab/*": {"input": 1, "output": 1}})
    daemon.reload()
    server.respond = lambda call: Raw(500, "down") if call.model == "b" and "step 2" in call.text else None
    result = daemon.materialize([*STAGES, "warehouse", "reports"], between("1|a", "1|b"))

    assert not result.success
    [failure] = result.get_step_failure_events()
    assert "lab/b: 1 of its calls failed" in failure.event_specific_data.error.message
    shown = facts(result, "tiny/responses", "1|b")
    assert (shown["calls made"], shown["calls reused"], shown["absent"]) == (2, 0, 1)
    assert min(shown["input tokens"], shown["output tokens"], shown["cost (USD)"]) > 0
    assert shown["sample reply"].startswith("Good start.")
    assert "down" in shown["why absent"]
    board = [record.data for record in facts(result, "warehouse")["tiny by j"].records]
    assert [(row["tutor"], row["scored"]) for row in board] == [("a", "3/3"), ("b", "2/3")]
    failed = {it.check_name for it in result.get_asset_check_evaluations() if not it.passed}
    assert failed == {"coverage", "up_to_date"}

    server.respond = None
    result = daemon.materialize(STAGES, between("1|a", "1|b"))
    assert result.success
    for asset in STAGES:
        assert [facts(result, asset, "1|b")[name] for name in ("calls made", "calls reused")] == [1, 2]

    check = dg.AssetCheckKey(names.WAREHOUSE, "up_to_date")
    job = daemon.repository.get_implicit_global_asset_job_def().get_subset(asset_check_selection={check})
    result = job.execute_in_process(instance=daemon.instance, run_config=QUIET)
    [alone] = result.get_asset_check_evaluations()
    assert "changed since the warehouse was published" in alone.description
    assert not result.get_asset_materialization_events()


def test_the_command_line_evaluates_the_checks_too(bench, server):
    bench.add_tiny_suite()
    bench.edit("suites/tiny/questions/EX1/question.yaml", "type:", "reference_reply: What changed?\ntype:")
    controls = [{"name": name, "model": f"control/{name}"} for name in ("reference", "generic")]
    bench.configure(server, tutors=[{"name": "a", "model": "lab/j"}, *controls])
    server.respond = lambda call: "no verdict" if call.is_judge and "step 3 fail" in call.text else None
    bench.cli("run", expect=1)
    with open_instance(bench.workspace) as instance:
        [run] = instance.get_runs()
        assert (names.stage_key("tiny", "j"), "1|reference") in set(units_of(instance, run, ["tiny"]))
        records = instance.all_logs(run.run_id, dg.DagsterEventType.ASSET_CHECK_EVALUATION)
    checks = {it.check_name: it for it in (record.dagster_event.event_specific_data for record in records)}
    assert {name: check.severity.value for name, check in checks.items() if not check.passed} == {
        "coverage": "ERROR",
        "verdicts": "ERROR",
        "up_to_date": "WARN",
        "controls": "WARN",
        "own_model": "WARN",
    }
    assert "same model as tutor a" in checks["own_model"].description


def test_a_removed_tutor_breaks_no_run_and_then_leaves_the_ui(daemon, bench, server):
    bench.configure(tutors=[{"name": "b", "model": "lab/b"}])
    result = daemon.materialize(STAGES, between("1|a", "1|a"))
    assert result.success
    assert "no such tutor" in facts(result, "tiny/responses", "1|a")["note"]
    assert not server.calls
    daemon.reload()
    assert daemon.instance.get_dynamic_partitions("tiny_tutors") == ["b"]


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
    assert {"public/benchmark"} in daemon.launches()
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
