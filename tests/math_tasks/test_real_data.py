"""The published data, through the whole pipeline."""

import json
import re
from functools import cache

import pytest

from tests.math_tasks.samples import SUITES, figures
from tests.support.bench import SHARED_DATA, needs_shared
from tutorbench_pipeline.scoring.rules import check_rules
from tutorbench_pipeline.suites.load import load_suite

pytestmark = [needs_shared, pytest.mark.slow]

CASES = {
    "math_problem_solving": 1319,
    "math_socratic": 1319,
    "math_solution_correctness": 2004,
    "math_mistake_location": 2004,
    "math_mistake_correction": 1002,
    "math_scaffolding": 1150,
    "math_pedagogy_following": 1150,
    "math_scaffolding_hard": 327,
    "math_pedagogy_following_hard": 327,
}


@pytest.fixture(autouse=True)
def supplied_data(monkeypatch):
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(SHARED_DATA))


@cache
def gold_numbers():
    rows = map(json.loads, (SHARED_DATA / "gsm8k/test.jsonl").read_text(encoding="utf-8").splitlines())
    return {row["question"].strip(): int(row["answer"].split("#### ")[-1].replace(",", "")) for row in rows}


def trivial_or_perfect(call):
    asked = call.body["messages"][-1]["content"]
    problem = asked.partition(": ")[2].rpartition("\n")[0]
    if asked.endswith("Solution:"):
        return f"That comes to ${gold_numbers()[problem]:,}."
    if asked.endswith("Questions:"):
        return re.split(r"(?<=[.?!])\s+", problem)[-1]
    return "0" if "first wrong one" in asked else "yes, it is wrong"


def test_every_case_is_there_and_no_worked_example_is_one_of_them(bench):
    bench.add_shipped_suite(*SUITES)
    suites = {name: load_suite(bench.workspace, name) for name in SUITES}
    assert {name: len(suite.cases) for name, suite in suites.items()} == CASES
    prompts = " ".join(suite.tutor_setup.prompts["default"].text for suite in suites.values())
    for suite in suites.values():
        check_rules(suite)
        for view in (case.tutor_view for case in suite.cases if case.tutor_view.variables["problem"]):
            assert view.variables["problem"][:40] not in prompts
    assert not any(question[:40] in prompts for question in gold_numbers())
    assert len({case.unit for case in suites["math_mistake_location"].cases}) == 612


def test_trivial_and_perfect_answers_score_the_known_figures(bench, server):
    names = ["math_problem_solving", "math_socratic", "math_solution_correctness", "math_mistake_location"]
    bench.add_shipped_suite(*names)
    server.respond = trivial_or_perfect
    bench.configure(server)
    bench.cli("run", "--suite", "math_*")
    found = figures(bench, "a")
    assert found["problem_solving", "accuracy"] == 100
    for floor, metric, figure in [
        ("always_0", ("mistake_location", "micro_f1"), 50.0),
        ("always_yes", ("solution_correctness", "f1"), 66.7),
        ("last_sentence", ("socratic", "bleu"), 52.5),
        ("last_sentence", ("socratic", "bleu_without_copied"), 0),
    ]:
        assert found[metric] == figures(bench, f"floor/{floor}")[metric] == figure
