"""The release's workspace with every kind of key and row. See tests/inputs/README.md."""

import json
import sys

import dagster as dg
import pytest

from tests.released.saved import FULL, RESULT_QUERIES, WRONG_SUITE, restore
from tests.support.automation import Daemon, between
from tests.support.grading import copy_of
from tutorbench_pipeline.deploy.instance import open_instance


def released(name):
    lines = (FULL / "results" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [tuple(json.loads(line)) for line in lines]


def test_it_reruns_with_no_call(rerun):
    _, _, calls = rerun
    assert [(call.model, call.text[-200:]) for call in calls] == []


@pytest.mark.parametrize("relation", RESULT_QUERIES)
def test_it_gives_the_results_that_the_release_gave(rerun, relation):
    bench, _, _ = rerun
    assert bench.values(RESULT_QUERIES[relation]) == released(relation)


def test_its_dagster_instance_still_shows_its_materializations(rerun):
    bench, _, _ = rerun
    saved_runs = (FULL / "dagster" / "history" / "runs.sql").read_text(encoding="utf-8")
    with open_instance(bench.workspace) as instance:
        for name, partitions in released("materializations"):
            records = instance.fetch_materializations(dg.AssetKey.from_user_string(name), limit=100).records
            saved = [it for it in records if it.run_id and it.run_id in saved_runs]
            assert saved, name
            assert {it.partition_key for it in saved} - {None} == set(partitions), name


def test_the_ui_finds_its_complete_partitions_in_sync_with_no_call(bench, server):
    restore(FULL, bench, server)
    with Daemon(bench) as daemon:
        assert daemon.stale_status("blocks/responses") == {"FRESH"}
        assert daemon.materialize(["blocks/responses"], between("1|chat@default", "1|chat@default")).success
    assert not server.calls


@pytest.mark.parametrize(
    "options",
    [
        ["--suite", "blocks", "--model", "lab/guest", "--limit", 1],
        ["--suite", "case_file", "--judge", "lab/second", "--model", "plain"],
    ],
    ids=["tutor", "judge"],
)
def test_naming_a_command_line_model_again_needs_no_call(rerun, options):
    plan = rerun[0].plan(*options)
    assert (plan["tutor_calls"], plan["judge_calls"]) == (0, 0)


def test_where_only_the_judge_lacked_the_task_the_tutor_is_not_asked_again(rerun):
    plan = rerun[0].plan("--suite", WRONG_SUITE, "--questions", "variables,briefing")
    assert plan["tutor_calls"] == 0


def test_a_call_that_failed_under_the_release_is_retried(rerun, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    bench, server, _ = rerun
    copy_of(bench, tmp_path / "copy").cli("run", "--suite", "dialogue", "--judge", "lab/mute", "--trials", 1)
    assert len([call for call in server.calls if call.model == "mute"]) == 1
