"""Scales, labels and judge prompts, through a run and into the stored history."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.analysis.classroom import compare
from tests.released.saved import FULL, SMALL, restore
from tests.support.bench import Bench
from tests.support.model_server import ModelServer
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.totals import total
from tutorbench_pipeline.study.rubric_versions import RubricVersions
from tutorbench_pipeline.suites.rubric import Criterion

RUBRIC = "suites/tiny/rubric.yaml"
TONE = {"id": "tone", "description": "Kind?", "anchors": {score: f"Level {score}." for score in range(1, 6)}}


def strict_unless_told(call):
    score = 3 if "Be lax." in call.text else 1
    return (
        json.dumps({"tone": {"explanation": "So it is.", "score": score}}) if call.is_judge else "Look again."
    )


def n_stored(bench, suite):
    with closing(sqlite3.connect(bench.workspace.ledger_file)) as ledger:
        return ledger.execute("SELECT count(*) FROM evaluations WHERE suite = ?", [suite]).fetchone()[0]


@pytest.mark.parametrize("method", ["points", "mean", "categories"])
@pytest.mark.parametrize(("points", "share"), [(0, 0), (1, 0), (2, 0.25), (3, 0.5), (5, 1)])
def test_the_lowest_anchor_is_worth_nothing_in_a_total(method, points, share):
    assert total([Score(Criterion(**TONE), "scored", points)], method) == share


@pytest.fixture(scope="module")
def relabelled(tmp_path_factory):
    """From 1 to 5, a judge gives 1 under labels 1 and 2, and 3 under label 3's new judge prompt."""
    bench = Bench(tmp_path_factory.mktemp("relabelled"))
    bench.add_tiny_suite(rubric={"version": 1, "criteria": [TONE]})
    bench.seen = []
    with ModelServer(strict_unless_told) as server:
        bench.configure(server)
        for label in (1, 2, 3):
            bench.write(RUBRIC, {"version": label, "criteria": [TONE]})
            if label == 3:
                bench.write("suites/tiny/suite.yaml", {"judge_prompt": "Be lax."})
            bench.cli("run")
            figures = "SELECT percent FROM leaderboard UNION SELECT percent FROM criterion_summary"
            bench.seen.append((n_stored(bench, "tiny"), bench.values(figures)))
    return bench


@pytest.mark.slow
def test_a_new_label_alone_stores_no_evaluation(relabelled):
    assert [count for count, _ in relabelled.seen] == [3, 3, 6]


def test_summaries_count_from_the_lowest_anchor(relabelled):
    assert [figures for _, figures in relabelled.seen] == [[0], [0], [50]]


def test_a_new_judge_prompt_is_a_new_wording(relabelled):
    first, second, third = relabelled.values("SELECT rubric_hash FROM rubric_versions ORDER BY position")
    assert first == second != third


@pytest.mark.parametrize("names", [("1", "3"), ("2", "3"), ()])
def test_a_label_that_stored_nothing_can_be_compared(relabelled, names):
    found = compare(relabelled, "--by", "rubric", *names)
    assert found["a"].startswith(f"{names[0] if names else 2} (")
    assert (found["scores"]["overall"]["a_percent"], found["scores"]["overall"]["b_percent"]) == (0, 50)


@pytest.mark.slow
@pytest.mark.parametrize(("saved", "suite"), [(SMALL, None), (FULL, "chat")], ids=["plain", "judge prompt"])
def test_relabelling_a_released_rubric_stores_no_evaluation_again(bench, server, saved, suite):
    restore(saved, bench, server)
    suite = suite or next((bench.data / "suites").iterdir()).name
    before = n_stored(bench, suite)
    path = bench.data / "suites" / suite / "rubric.yaml"
    lines = [
        line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("version:")
    ]
    path.write_text("\n".join([*lines, "version: renamed"]), encoding="utf-8")
    bench.cli("report")
    assert n_stored(bench, suite) == before > 0
    assert bench.values(f"SELECT DISTINCT rubric_version FROM scores WHERE suite = '{suite}'") == ["renamed"]


def test_a_released_evaluation_gets_its_lowest_anchor_from_the_stored_criterion(bench):
    criterion = Criterion(**TONE)
    with closing(open_ledger(bench.workspace, create=True)) as ledger:
        ledger.records.save_snapshots("criterion", [criterion.record])
        stored = {"rubric_hash": "h", "scores": [{"criterion_hash": it} for it in (criterion.text_hash, "x")]}
        upgraded = RubricVersions(ledger.records, "tiny").upgraded(stored)
    assert [score["min_points"] for score in upgraded["scores"]] == [1, 0]
