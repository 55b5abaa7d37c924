"""Cases come from benchmark.jsonl where it is right, and from their sources wherever it might not be."""

import json
import os
import shutil

import pytest

from tests.support.bench import SHARED_DATA, needs_shared
from tutorbench_pipeline.engine.benchmark import build_benchmark, is_benchmark_current
from tutorbench_pipeline.files import stamps
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.load import load_suite

QUESTIONS = "suites/coral_reef/questions"


@pytest.fixture(params=["just saved", "saved long ago"])
def reef(request, bench, monkeypatch):
    if request.param == "saved long ago":
        monkeypatch.setattr(stamps, "_COARSEST_TICK_NS", 0)
    bench.add_shipped_suite("coral_reef")
    bench.configure(tutors=[])
    build(bench)
    return bench


def build(bench, name="coral_reef"):
    with Study(bench.workspace, writable=True) as study:
        return build_benchmark(study, name)


def is_current(bench, name="coral_reef"):
    with Study(bench.workspace) as study:
        return is_benchmark_current(study, study.participants(name).suite)


def reread(bench, name="coral_reef"):
    """The ids of the cases read from their sources, once all are known to equal a load from nothing."""
    suite, cache = load_suite(bench.workspace, name), bench.workspace.cache_dir
    aside = cache.rename(cache.with_name("aside"))
    afresh = load_suite(bench.workspace, name)
    aside.rename(cache)
    assert len(afresh.benchmark.new_cases) == len(afresh.cases)
    assert (suite.cases, suite.content_hash) == (afresh.cases, afresh.content_hash)
    return [case.id for case in suite.benchmark.new_cases]


def test_an_unchanged_suite_comes_whole_from_the_file(reef):
    assert reread(reef) == []
    assert is_current(reef)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("question.yaml", "student_message: >-\n", "student_message: >-\n  Hi.\n"), ("VEX.xml", ">70<", ">71<")],
)
def test_only_an_edited_question_is_read_again(reef, file, old, new):
    reef.edit(f"{QUESTIONS}/EX1/{file}", old, new)
    assert reread(reef) == ["EX1"]
    assert not is_current(reef)
    build(reef)
    assert reread(reef) == []


def test_a_file_built_in_steps_has_the_bytes_of_one_built_at_once(reef):
    reef.edit(f"{QUESTIONS}/EX1/VEX.xml", ">70<", ">71<")
    shutil.rmtree(reef.data / QUESTIONS / "EX2")
    build(reef)
    in_steps = reef.workspace.benchmark_file("coral_reef").read_bytes()
    shutil.rmtree(reef.workspace.warehouse_dir)
    build(reef)
    assert reef.workspace.benchmark_file("coral_reef").read_bytes() == in_steps


def test_two_folders_that_swap_names_are_read_again(reef):
    first, second = reef.data / QUESTIONS / "EX1", reef.data / QUESTIONS / "EX2"
    spare = first.rename(first.with_name("spare"))
    second.rename(first)
    spare.rename(second)
    assert reread(reef) == ["EX1", "EX2"]


def test_an_edit_in_the_same_tick_as_the_read_is_seen(bench, monkeypatch):
    bench.add_tiny_suite()
    bench.configure(tutors=[])
    path, real_stat = bench.data / "suites/tiny/questions/EX1/question.yaml", os.stat
    as_read = real_stat(path)
    build(bench, "tiny")
    bench.edit("suites/tiny/questions/EX1/question.yaml", "step 1", "step 9")
    monkeypatch.setattr(os, "stat", lambda it, **more: as_read if it == str(path) else real_stat(it, **more))
    monkeypatch.setattr(stamps, "_COARSEST_TICK_NS", 0)
    assert reread(bench, "tiny") == ["EX1"]


def test_a_changed_rubric_reaches_every_case(reef):
    reef.edit("suites/coral_reef/rubric.yaml", "description: ", "weight: 2\n    description: ")
    assert len(reread(reef)) == 17


def test_a_changed_shared_material_reaches_its_cases(bench):
    bench.add_shipped_suite("course_safety")
    bench.configure(tutors=[])
    build(bench, "course_safety")
    assert reread(bench, "course_safety") == []
    bench.write("suites/course_safety/materials/syllabus.md", "New.")
    assert reread(bench, "course_safety")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"\xff{",
        lambda data: b"",
        lambda data: data.replace(b"robot", b"rabot", 1),
        lambda data: data + data,
    ],
)
def test_a_damaged_or_edited_file_is_never_trusted(reef, damage):
    path = reef.workspace.benchmark_file("coral_reef")
    path.write_bytes(damage(path.read_bytes()))
    reread(reef)
    assert not is_current(reef)


def test_without_its_index_the_file_is_rebuilt(reef):
    shutil.rmtree(reef.workspace.cache_dir)
    assert not is_current(reef)


def test_loading_writes_nothing(bench):
    bench.add_tiny_suite()
    load_suite(bench.workspace, "tiny")
    assert not bench.workspace.warehouse_dir.exists()


def test_what_a_line_cannot_hold_is_always_read_from_its_source(bench):
    bench.add_tiny_suite()
    bench.configure(tutors=[])
    bench.write("suites/tiny/questions/EX1/question.yaml", "type: a\nstudent_message: Hi\ntutor_prompt: ''")
    bench.write("suites/tiny/questions/EX2/question.yaml", "type: a\nstudent_message: Hi\nexclude: true")
    build(bench, "tiny")
    assert reread(bench, "tiny") == ["EX1"]
    assert [case.id for case in load_suite(bench.workspace, "tiny").excluded] == ["EX2"]
    assert is_current(bench, "tiny")


def test_a_data_file_is_read_again_only_when_it_changes(bench):
    columns = {"student_message": "q", "variables.code": "code"}
    dataset = {"files": [{"path": "rows.jsonl"}], "columns": columns}
    bench.add_tiny_suite(questions=0, dataset=dataset, user_template="{{ code }} {{ student_message }}")
    bench.configure(tutors=[])
    bench.write("suites/tiny/rows.jsonl", json.dumps({"q": "Half \ud83d and\u2028more", "code": [1, 2.0]}))
    build(bench, "tiny")
    assert reread(bench, "tiny") == []
    bench.edit("suites/tiny/rows.jsonl", "Half", "Part")
    assert reread(bench, "tiny") == ["row1"]


@needs_shared
@pytest.mark.parametrize("name", ["tutor_eval", "math_scaffolding_hard", "math_mistake_location"])
def test_public_data_comes_whole_from_the_file(bench, monkeypatch, name):
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(SHARED_DATA))
    bench.add_shipped_suite(name)
    bench.configure(tutors=[])
    build(bench, name)
    assert reread(bench, name) == []
