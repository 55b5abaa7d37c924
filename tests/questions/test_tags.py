"""Breakdowns by tag."""

import json

import openpyxl
import pytest


def tag(bench, number, **tags):
    question = {"type": "debugging", "student_message": f"Why does step {number} fail?", "tags": tags}
    bench.write(f"suites/tiny/questions/EX{number}/question.yaml", question)


@pytest.mark.slow
def test_retagging_changes_the_breakdowns_without_a_call(bench, server):
    bench.add_tiny_suite(questions=4)
    bench.configure(server)
    tag(bench, 1, topic="lists")
    bench.cli("run")
    calls, evaluations = len(server.calls), bench.values("SELECT evaluation_id FROM case_scores ORDER BY 1")

    tag(bench, 1, topic="Loops", grade=7)
    tag(bench, 2, Topic="loops ", grade=10)
    tag(bench, 3, topic="=1+1", grade=None)
    bench.cli("run")

    assert len(server.calls) == calls
    assert bench.values("SELECT evaluation_id FROM case_scores ORDER BY 1") == evaluations
    assert bench.values("SELECT tag, value, n_cases, ci_low IS NULL FROM tag_summary ORDER BY ALL") == [
        ("grade", "10", 1, True),
        ("grade", "7", 1, True),
        ("topic", "=1+1", 1, True),
        ("topic", "Loops", 2, False),
    ]
    assert json.loads(*bench.values("SELECT tags FROM cases WHERE case_id = 'EX2'")) == {
        "topic": "Loops",
        "grade": "10",
    }
    book = openpyxl.load_workbook(next(bench.root.glob("reports/**/*.xlsx")))
    cells = {cell.value: cell.data_type for row in book["By tag"].iter_rows() for cell in row}
    assert cells["By topic, scored by j"] == cells["=1+1"] == "s"
    assert "topic: Loops\ngrade: 7" in [cell.value for cell in book["Questions"][2]]
    assert "By grade, scored by j" in next(bench.root.glob("reports/*.html")).read_text(encoding="utf-8")
