"""A tutor whose prompt is edited in place, against its earlier self: history, baselines and CI output."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from markdown_it import MarkdownIt

from tests.dialogues.cast import verdict
from tests.support.bench import CHECKOUT, Bench
from tests.support.model_server import ModelServer

BASELINE = ("compare", "--baseline", "main")


def respond(call):
    if call.is_judge:
        return verdict(call, hint=0, tone=1) if "Just do this" in call.text else None
    return "Just do this." if "Be blunt" in call.text else "What have you tried?"


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """Saved at 100, and then made blunt, which scores 25. EX8 is reworded too."""
    bench = Bench(tmp_path_factory.mktemp("over_time"))
    with ModelServer(respond) as server:
        bench.add_tiny_suite(questions=8)
        bench.configure(server, prices={"lab/*": {"input": 1, "output": 1}})
        bench.configure(tutors=[{"name": "_a_", "model": "lab/a"}])
        bench.cli("run", "--fail-under", "100")
        bench.cli("baseline", "save", "main")
        bench.write("suites/tiny/prompts/default.txt", "Be blunt.")
        bench.edit("suites/tiny/questions/EX8/question.yaml", "fail", "break")
        bench.cli("run")
        yield bench


def test_history_has_each_leaderboard_once_and_outlives_the_warehouse(edited):
    sql = "SELECT percent, published_at FROM leaderboard_history ORDER BY published_at"
    history = edited.values(sql)
    edited.workspace.duckdb_file.unlink()
    edited.cli("report")
    assert ([percent for percent, _ in history], edited.values(sql)) == ([100, 25], history)


def test_the_guides_queries_run(edited):
    queries = re.findall(r"```sql\n(.*?)```", (CHECKOUT / "docs/guide/over-time.md").read_text(), re.S)
    assert [len(edited.rows(sql)) for sql in queries] == [2, 1]


def test_a_tutor_is_compared_with_its_saved_self_on_the_cases_that_are_unchanged(edited):
    found = json.loads(edited.cli(*BASELINE, "--fail-on-regression", "--json", expect=1))
    [it] = found["comparisons"]
    assert (it["a"]["name"], it["n_cases"], it["difference"]["points"]) == ("_a_ at main", 7, -75)
    assert it["notes"] == ["Left out, being edited or removed since main: 1 case."]


def test_a_baseline_holds_no_ones_words(edited):
    text = (edited.data / "baselines/main.jsonl").read_text()
    assert "EX1" in text and "step" not in text and "tried" not in text


def test_markdown_keeps_names_as_text(edited):
    text = edited.cli(*BASELINE, "--fail-on-regression", "--format", "markdown", expect=1)
    page = MarkdownIt().enable("table").render(text)
    assert "<strong>Regression in tiny by j: _a_ is worse" in page
    assert "<td>_a_ at main</td>" in page and "<em>" not in page


@pytest.mark.parametrize(("margin", "failures"), [("2", "1"), ("90", "0")])
def test_junit_fails_a_test_beyond_the_margin(edited, margin, failures):
    suite = ElementTree.fromstring(edited.cli(*BASELINE, "--format", "junit", "--margin", margin))[0]
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("1", failures, "0")


def test_fail_under_names_the_tutor_with_its_interval(edited):
    assert "_a_ has score 25.0 by j (95% interval" in edited.cli("run", "--fail-under", "26", expect=1)
    edited.cli("run", "--fail-under", "25")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "--baseline", "mian"], 'Did you mean "main"?'),
        ([*BASELINE, "nobody"], 'unknown scored tutor "nobody"'),
        (["baseline", "save", "../main"], "cannot name a baseline"),
        (["run", "--fail-under", "nan"], "from 0 to 100"),
    ],
)
def test_a_slip_is_named(edited, arguments, message):
    assert message in edited.cli(*arguments, expect=2)


@pytest.mark.parametrize("field", ["suite", "tutor", "judge"])
def test_a_baseline_that_is_half_renamed_is_refused(edited, tmp_path, field):
    bench = Bench(shutil.copytree(edited.root, tmp_path / "renamed"))
    header, rows = (bench.data / "baselines/main.jsonl").read_text().split("\n", 1)
    bench.write("baselines/main.jsonl", header + "\n" + rows.replace(f'"{field}": "', f'"{field}": "new', 1))
    assert "its first line does not list" in bench.cli(*BASELINE, expect=2)


def test_a_saved_tutor_that_is_gone_cannot_pass(edited, tmp_path):
    bench = Bench(shutil.copytree(edited.root, tmp_path / "renamed"))
    bench.edit("models.yaml", "_a_", "b")
    bench.cli("report")
    assert "Cannot tell" in bench.cli(*BASELINE, "--fail-on-regression", expect=2)


@pytest.mark.slow
def test_the_example_workflow_fails_a_worse_prompt_in_a_fresh_checkout(edited, tmp_path):
    shutil.copytree(edited.data, tmp_path / "data_sources")
    steps = yaml.safe_load((CHECKOUT / "examples/github-workflow.yml").read_text())["jobs"]["compare"][
        "steps"
    ]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "GITHUB_STEP_SUMMARY": "summary.md"}
    codes = [
        subprocess.run(["bash", "-ec", it["run"]], cwd=tmp_path, env=env, capture_output=True).returncode
        for it in steps
        if "name" in it
    ]
    assert codes == [0, 1, 1, 0]
    assert "Regression" in (tmp_path / "summary.md").read_text()
    assert ElementTree.parse(tmp_path / "tutorbench.xml").find(".//failure") is not None
    assert (tmp_path / "ledger-backup.sqlite").exists()
