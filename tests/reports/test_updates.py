"""Publishing again does the work that a change calls for, and no more."""

import os
import shutil

import duckdb
import pytest
from openpyxl import Workbook

from tests.support.bench import Bench
from tests.support.published import assert_as_rebuilt, publish
from tutorbench_pipeline.reports.case_texts import CaseTexts
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse import publish as publishing
from tutorbench_pipeline.warehouse.outputs import is_published, read_output
from tutorbench_pipeline.warehouse.summaries import Summary
from tutorbench_pipeline.warehouse.writer import Draft

pytestmark = pytest.mark.slow

CRITERION = {"id": "brief", "description": "Short?", "rule": {"name": "length", "max_chars": {1: 5}}}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Two suites that are scored by rule and answered by floors, so that no edit needs a call."""
    bench = Bench(tmp_path_factory.mktemp("updates"))
    for name in ("one", "two"):
        floors = [{"name": "echo", "reply": "{{ student_message }}"}]
        bench.add_tiny_suite(name, rubric={"criteria": [CRITERION]}, floors=floors)
    bench.configure(suites=["one", "two"], tutors=[{"name": "generic", "model": "control/generic"}])
    publish(bench)
    return bench


@pytest.fixture
def bench(original, tmp_path):
    bench = Bench(shutil.copytree(original.root, tmp_path / "workspace"))
    bench.models = dict(original.models)
    return bench


@pytest.fixture
def spy(monkeypatch):
    """Records the arguments of each call to a method."""

    def watch(owner, name):
        calls, method = [], getattr(owner, name)

        def recording(self, *arguments, **options):
            arguments = [list(it) if hasattr(it, "__next__") else it for it in arguments]
            calls.append((self, *arguments))
            return method(self, *arguments, **options)

        monkeypatch.setattr(owner, name, recording)
        return calls

    return watch


def edit_a_question(bench, words="step two"):
    bench.write("suites/one/questions/EX2/question.yaml", {"type": "debugging", "student_message": words})
    publish(bench)


def is_current(bench):
    with Study(bench.workspace) as study:
        return is_published(bench.workspace, study.results_hash())


def test_an_edit_writes_the_rows_of_its_own_question_alone(bench, spy):
    added = spy(Draft, "add")
    edit_a_question(bench)
    assert {(row["suite"], row["case_id"]) for *_, rows in added for row in rows if "case_id" in row} == {
        ("one", "EX2")
    }


def test_an_edit_renders_its_own_question_alone(bench, spy):
    rendered = spy(CaseTexts, "_rendered")
    edit_a_question(bench)
    assert {(texts.suite.name, position) for texts, *_, stale in rendered for position in stale} == {
        ("one", 2)
    }


def test_an_unchanged_suites_part_of_the_page_is_copied(bench, spy):
    read = spy(CaseTexts, "of")
    edit_a_question(bench)
    assert {texts.suite.name for texts, *_ in read} == {"one"}


def test_an_unchanged_suite_is_not_read(bench, spy):
    read = spy(Results, "evaluations")
    edit_a_question(bench)
    assert {results.participants.name for results, *_ in read} == {"one"}


def test_an_unchanged_suite_keeps_its_workbook(bench):
    files = [bench.workspace.workbook_file(name) for name in ("one", "two")]
    before = [path.stat().st_ino for path in files]
    edit_a_question(bench)
    assert [path.stat().st_ino == it for path, it in zip(files, before, strict=True)] == [False, True]


def test_a_new_tutor_leaves_the_others_breakdowns_alone(bench, spy):
    broken_down = spy(Summary, "by_criterion")
    bench.configure(tutors=[*bench.models["tutors"], {"name": "new", "model": "control/generic"}])
    publish(bench)
    assert {tutor for _, tutor in broken_down} == {"new"}


def test_content_hashes_follow_the_results_and_not_the_time(bench):
    def hashes():
        return {read_output(bench.workspace, name).content_hash for name in ("warehouse", "reports")}

    before = hashes()
    publish(bench)
    assert hashes() == before
    edit_a_question(bench)
    assert not hashes() & before


def test_a_file_that_someone_wrote_to_is_built_anew(bench, tmp_path):
    with duckdb.connect(bench.workspace.duckdb_file) as connection:
        connection.execute("DELETE FROM scores WHERE suite = 'two'")
    assert not is_current(bench)
    edit_a_question(bench)
    assert_as_rebuilt(bench, tmp_path / "rebuilt")


def test_a_file_that_has_grown_is_built_anew(bench, monkeypatch):
    monkeypatch.setattr(publishing, "_MAX_GROWTH", 1)
    sizes = [bench.workspace.duckdb_file.stat().st_size]
    for words in ("first", "second"):
        edit_a_question(bench, words)
        sizes.append(bench.workspace.duckdb_file.stat().st_size)
    assert sizes[0] == sizes[2] < sizes[1]


def test_a_cache_folder_that_is_a_file_only_costs_time(bench):
    shutil.rmtree(bench.workspace.cache_dir)
    bench.workspace.cache_dir.write_text("garbage")
    edit_a_question(bench, "quite new")
    assert "quite new" in bench.workspace.html_report.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["index.html", "two.xlsx"])
def test_an_emptied_report_is_restored(bench, name):
    assert is_current(bench)
    (bench.workspace.reports_dir / name).write_bytes(b"")
    assert not is_current(bench)
    publish(bench)
    assert (bench.workspace.reports_dir / name).stat().st_size > 5000


def test_a_dropped_suite_loses_its_workbook_but_not_a_users_own_files(bench):
    reports = bench.workspace.reports_dir
    shutil.copy(reports / "two.xlsx", reports / "two-in-march.xlsx")
    Workbook().save(reports / "grades.xlsx")
    (reports / "broken.xlsx").write_text("No workbook.")
    shutil.rmtree(bench.workspace.cache_dir)
    bench.configure(suites=["one"])
    publish(bench)
    assert {path.stem for path in reports.iterdir()} == {"index", "one", "two-in-march", "grades", "broken"}


def test_what_a_killed_publisher_left_is_cleared(bench):
    old = ["warehouse/benchmark/one/.benchmark.0123abcd.tmp.jsonl", "warehouse/cache/a/.b.0123abcd.tmp.json"]
    locked = [
        "warehouse/.rows-x1/new.duckdb",
        "warehouse/.tutorbench.0123abcd.tmp.duckdb",
        "reports/.one.0123abcd.tmp.xlsx",
    ]
    in_use = ["warehouse/benchmark/two/.benchmark.0123abcd.tmp.jsonl"]
    for name in [*old, *locked, *in_use]:
        (bench.root / name).parent.mkdir(parents=True, exist_ok=True)
        (bench.root / name).touch()
    for name in old:
        os.utime(bench.root / name, (0, 0))
    publish(bench)
    assert [name for name in [*old, *locked, *in_use] if (bench.root / name).exists()] == in_use


def test_a_publisher_that_is_stopped_leaves_the_work_to_the_next_run(bench, monkeypatch):
    def stop(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Draft, "write", stop)
    with pytest.raises(KeyboardInterrupt):
        publish(bench)
    assert not is_current(bench)
