"""Scorers see the task that the tutor saw, and stored work is bound to its words."""

import json
import shutil
from xml.dom import minidom

import pytest

from tests.support.bench import CHECKOUT, SHARED_DATA, needs_shared
from tests.support.grading import fill_in, sheet_rows
from tutorbench_pipeline.contrib.vex.attachment import BlockProgram
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.task import task_for_judges

QUESTION = "suites/tiny/questions/EX1/question.yaml"
CODE = "  total = 0\nprint(totl)"
PROGRAM = (CHECKOUT / "data_sources/suites/coral_reef/questions/EX1/VEX.xml").read_text(encoding="utf-8")


def ask(bench, **fields):
    bench.write(QUESTION, {"type": "debugging", "student_message": "Why?"} | fields)


def only_case(bench):
    [case] = load_suite(bench.workspace, "tiny").cases
    return case


def reindented(xml, indent="  "):
    return minidom.parseString(xml).toprettyxml(indent)


@pytest.mark.slow
def test_a_task_in_variables_reaches_everyone_who_reads_the_reply(bench, server):
    bench.add_tiny_suite(questions=0, user_template="{{ code }}\n{{ student_message }}")
    bench.write("suites/tiny/assignments/Sum.txt", "Add the marks.")
    ask(bench, variables={"code": CODE, "unused": "NOT SENT"}, assignment="Sum", turns=2)
    bench.configure(server, student={"model": "lab/student"})
    bench.cli("run")
    bench.cli("export", "sheet", "--out", bench.root / "sheet.xlsx")
    seen = {call.model: call.text for call in server.calls}
    seen["sheet"] = sheet_rows(bench.root / "sheet.xlsx")[0]["Question"]
    assert {name for name, text in seen.items() if CODE in text} == {"a", "student", "j", "sheet"}
    assert not any("NOT SENT" in text for text in seen.values())
    assert "Add the marks." in seen["student"]
    assert "print(totl)" in bench.cli("show", "a", "EX1")


@pytest.mark.slow
def test_plan_says_why_a_judge_that_lacked_the_task_is_asked_again(bench, server):
    bench.add_tiny_suite(questions=0)
    ask(bench, variables={"code": CODE})
    bench.configure(server)
    bench.cli("run")
    bench.write("suites/tiny/prompts/other.txt", "{{ code }}")
    assert "task shown to judges in EX1 added" in json.dumps(bench.plan()["work"])


def test_a_briefing_is_part_of_the_task(bench):
    bench.add_tiny_suite(questions=0)
    ask(bench, variables={"problem_context": "Add 1/2 and 1/3.", "locale": "en", "version": 2})
    assert task_for_judges(only_case(bench)) == "Situation: Add 1/2 and 1/3."


@needs_shared
@pytest.mark.parametrize("name", ["tutor_eval", "math_scaffolding_hard", "math_mistake_correction"])
def test_a_judge_that_already_had_the_task_is_given_nothing_more(bench, monkeypatch, name):
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(SHARED_DATA))
    bench.add_shipped_suite(name)
    assert not any(map(task_for_judges, load_suite(bench.workspace, name).cases))


def test_a_material_keeps_the_indent_of_its_first_line(bench):
    bench.add_tiny_suite(questions=0)
    bench.write("suites/tiny/materials/sum.py", f"\n \n{CODE}  \n\n")
    ask(bench, materials=["sum.py"])
    assert only_case(bench).tutor_view.materials[0].text == CODE


def test_rows_made_before_a_materials_indent_was_kept_still_count(bench):
    bench.add_tiny_suite(questions=0)
    ask(bench, materials=["sum.py"])
    bench.write("suites/tiny/materials/sum.py", CODE.lstrip())
    without_indent = only_case(bench).tutor_view.content_hash
    bench.write("suites/tiny/materials/sum.py", CODE)
    assert without_indent in only_case(bench).tutor_view.stored_hashes


@pytest.mark.slow
def test_reindented_block_xml_repeats_no_call(bench, server):
    bench.add_tiny_suite(questions=0)
    ask(bench, code="VEX.xml")
    bench.write("suites/tiny/questions/EX1/VEX.xml", PROGRAM)
    bench.configure(server)
    bench.cli("run")
    for indent in ("  ", "\t"):
        bench.write("suites/tiny/questions/EX1/VEX.xml", reindented(PROGRAM, indent))
        shutil.rmtree(bench.workspace.cache_dir)
        bench.cli("run")
    assert len(server.calls) == 2
    bench.edit("suites/tiny/questions/EX1/VEX.xml", ">70<", ">71<")
    assert bench.plan()["tutor_calls"] == 1


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ('<a><b x="1"></b></a>', '<a>\n  <b\n    x="1" />\n</a>', True),
        ('<field name="T"> </field>', '<field name="T"></field>', False),
        ('<field name="T">a b</field>', '<field name="T">a  b</field>', False),
    ],
)
def test_only_layout_is_overlooked(one, other, is_same):
    assert (BlockProgram.without_layout(one) == BlockProgram.without_layout(other)) == is_same


@pytest.fixture
def rated(bench, server):
    """A recording and a person's ratings, for a question with an assignment and a program."""
    bench.add_tiny_suite(questions=0)
    bench.write("suites/tiny/assignments/Reef.txt", "Collect the trash.")
    bench.write("suites/tiny/questions/EX1/VEX.xml", PROGRAM)
    ask(bench, assignment="Reef", code="VEX.xml")
    bench.configure(server, judges=[])
    bench.cli("run", expect=(0, 1))
    bench.cli("export", "recording", "--model", "a", "--name", "saved")
    bench.cli("export", "sheet", "--out", sheet := bench.root / "sheet.xlsx")
    fill_in(sheet, "Score", [1, 2])
    bench.cli("import", "sheet", sheet, "--rater", "teacher")
    bench.configure(tutors=[{"name": "a", "model": "lab/a"}, {"name": "saved", "model": "recorded/saved"}])
    return bench


def n_rated(bench):
    bench.cli("report")
    return bench.values("SELECT count(*) FROM scores WHERE judge = 'teacher' AND status = 'scored'")[0]


@pytest.mark.slow
def test_rows_outlive_a_renamed_assignment(rated):
    (rated.data / "suites/tiny/assignments/Reef.txt").rename(rated.data / "suites/tiny/assignments/Sea.txt")
    rated.edit(QUESTION, "Reef", "Sea")
    assert n_rated(rated) == 4


@pytest.mark.slow
def test_rows_lapse_when_the_assignment_is_rewritten(rated):
    rated.write("suites/tiny/assignments/Reef.txt", "Draw a square.")
    assert n_rated(rated) == 0
    assert rated.values("SELECT count(*) FROM responses WHERE tutor = 'saved' AND status = 'ok'") == [0]


@pytest.mark.slow
def test_rows_outlive_reindented_xml_with_no_ledger(rated):
    rated.write("suites/tiny/questions/EX1/VEX.xml", reindented(PROGRAM))
    shutil.rmtree(rated.workspace.warehouse_dir)
    assert n_rated(rated) == 2
