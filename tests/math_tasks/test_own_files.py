"""A user's own rows, read through `columns`."""

import json

import pytest

from tests.math_tasks.samples import STEPVERIFY, add_sample_suites, change_settings, figures, turns
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.scoring.rules import check_rules
from tutorbench_pipeline.suites.load import load_suite

COLUMNS = {"student_message": "q", "answer": "a"}


def point(bench, suite, name, content, columns, **more):
    bench.add_shipped_suite(suite)
    text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
    bench.write(f"suites/{suite}/{name}", text)
    change_settings(bench, suite, dataset={"files": [{"path": name}], "columns": columns, **more})


def problems(bench, suite="math_problem_solving"):
    with pytest.raises(InputError) as raised:
        check_rules(load_suite(bench.workspace, suite))
    return str(raised.value)


@pytest.mark.slow
def test_a_copy_of_a_suite_runs_on_a_spreadsheet(bench, server):
    table = 'Pupil;Task;Work;Slip\nP1;Add 2 and 3.;"2 + 3 = 6\nSo 6.";1\nP2;Add 2 and 3.;2 + 3 = 5;0\n'
    columns = {"id": "Pupil", "problem": "Task", "student_message": "Work", "answer": "Slip"}
    point(bench, "math_mistake_location", "class.csv", table, columns)
    server.respond = lambda _: "1"
    bench.configure(server)
    bench.cli("run")
    assert any("Add 2 and 3.\nStep 1 - 2 + 3 = 6\nStep 2 - So 6.\n" in call.text for call in server.calls)
    assert bench.values("SELECT case_id FROM cases ORDER BY 1") == ["P1", "P2"]
    assert figures(bench, "a")["mistake_location", "micro_f1"] == 50


@pytest.mark.slow
def test_a_tutor_whose_replies_are_often_unparsed_gets_a_notice(bench, server):
    point(bench, "math_problem_solving", "rows.jsonl", [{"q": "Halve 8.", "a": 4}], COLUMNS)
    server.respond = lambda call: "Final answer: 4 or 5" if call.model == "a" else "Final answer: four"
    bench.configure(server, tutors=[{"name": name, "model": f"lab/{name}"} for name in "ab"])
    assert "1 of 1 reply by a gave no one readable answer" in " ".join(bench.cli("run").split())
    assert bench.values("SELECT count(*) FROM notices WHERE kind = 'unparsed'") == [1]
    assert bench.values("SELECT evidence FROM scores WHERE tutor = 'b'") == ["Final answer: four"]


def test_each_column_lands_on_its_side_of_the_case(bench):
    row = {"p": "Halve 8.", "talk": json.dumps(turns("Go.", "16", "Is half more?")), "grade": 4, "key": [4]}
    columns = {"problem": "p", "conversation": "talk", "variables.grade": "grade", "expected.key": "key"}
    point(bench, "math_scaffolding", "rows.jsonl", [row, row, row | {"p": None}], columns)
    first, second, third = load_suite(bench.workspace, "math_scaffolding").cases
    view = first.tutor_view
    assert (view.case_id, view.student_message, [turn.text for turn in view.history]) == (
        "row1",
        "16",
        ["Go."],
    )
    assert view.variables == {"problem": "Halve 8.", "grade": 4}
    assert (first.scorer_view.reference_reply, first.scorer_view.expected) == ("Is half more?", {"key": [4]})
    assert first.unit == second.unit != third.unit


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        (
            [{"quest": "?", "a": 1}],
            COLUMNS | {"student_message": "qest"},
            'column "qest". Did you mean "quest"',
        ),
        ([{"q": "?", "a": 1}], COLUMNS | {"category": "topic"}, 'unknown column "topic"'),
        ([{"q": "?", "a": 1}], COLUMNS | {"anser": "a"}, 'field "anser". Did you mean "answer"'),
        ([{"q": "?", "a": 1}], {"answer": "a"}, "say which column the tutor answers"),
        ([{"q": "?", "a": 1}], COLUMNS | {"conversation": "q"}, "conversation replaces"),
        ([{"q": "?", "a": 1}, {"a": 2}], COLUMNS, "rows.jsonl:2: student_message is empty"),
        ([{"q": {"text": "?"}, "a": 1}], COLUMNS, "rows.jsonl:1: student_message should be text"),
        (
            [{"q": "?", "a": "lots"}],
            COLUMNS,
            'case row1: criterion "final_answer": its answer should be a number',
        ),
        ([{"q": "?", "a": 1}] * 2, COLUMNS | {"id": "a"}, '2 cases have the id "1"'),
        ([{"q": "Hello"}], {"conversation": "q"}, "should be a list of turns"),
        ([{"q": [{"role": "parent", "text": "Hi"}]}], {"conversation": "q"}, "needs a role"),
        ([{"q": turns("Hi")}], {"conversation": "q"}, "should end with a student's turn"),
        ('{"q": "?", "a": 1}\n{"q": ', COLUMNS, "rows.jsonl:2: this is not valid JSON"),
        ("", COLUMNS, "this file has no rows"),
    ],
)
def test_a_bad_row_or_mapping_is_named(bench, content, columns, message):
    point(bench, "math_problem_solving", "rows.jsonl", content, columns)
    assert message in problems(bench)


def test_a_file_full_of_bad_rows_gives_a_short_list(bench):
    point(bench, "math_problem_solving", "rows.jsonl", [{"q": "", "a": 1}] * 500, COLUMNS)
    assert len(problems(bench).splitlines()) == 21


def test_a_pinned_file_of_ones_own_is_checked(bench):
    files = [{"path": "rows.jsonl", "sha256": "a" * 64}]
    point(bench, "math_problem_solving", "rows.jsonl", [{"q": "?", "a": 1}], COLUMNS, files=files)
    assert "rows.jsonl: its SHA-256 is not the one" in problems(bench)


def test_stepverify_names_a_bad_row_and_an_unknown_task(bench):
    suite = "math_mistake_location"
    add_sample_suites(bench, suite)
    bench.write(
        f"suites/{suite}/rows.json", json.dumps([STEPVERIFY[0], STEPVERIFY[1] | {"incorrect_index": -1}])
    )
    assert "rows.json: row 2: incorrect_index" in problems(bench, suite)
    bench.edit(f"suites/{suite}/suite.yaml", "task: location", "task: locaton")
    assert 'Did you mean "location"' in problems(bench, suite)
