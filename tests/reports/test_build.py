import json
import re
import subprocess
import sys

import duckdb
import pytest

from tests.reports import study
from tests.reports.study import records, workbook
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.reports import case_texts
from tutorbench_pipeline.reports.build import build_reports
from tutorbench_pipeline.reports.workbook import long_sheets
from tutorbench_pipeline.warehouse.outputs import Output, read_output

REPORTS = {"index.html", *(f"{name}.xlsx" for name in ("tiny", "talk", "own", "short", "long", "half"))}

# A limit on the size of files fails a write part of the way through, as a full disk does.
BUILD_WITH_LITTLE_ROOM = """
import resource, sys
from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.reports.build import build_reports
from tutorbench_pipeline.workspace import Workspace

resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
try:
    build_reports(Workspace.find(sys.argv[1]))
except StorageError as error:
    print(error)
assert "pandas" not in sys.modules
"""


def files_in(bench):
    return {path.name: path.is_file() and path.read_bytes() for path in bench.workspace.reports_dir.iterdir()}


def page_data(bench):
    page = bench.workspace.html_report.read_text(encoding="utf-8")
    return re.findall(r'<script type="application/json" id="[\w-]+">(.*?)</script>', page, re.S)


def test_the_warehouse_alone_gives_every_report(copy):
    output = build_reports(copy.workspace)
    assert {file.name for file in output.files} == set(files_in(copy)) == REPORTS
    assert read_output(copy.workspace, "reports") == output
    assert [output.results_hash] == copy.values("SELECT fingerprint FROM publication")


def test_a_workbook_that_cannot_be_replaced_costs_only_itself_and_is_not_published(copy):
    copy.workspace.workbook_file("tiny").mkdir(parents=True)
    with pytest.raises(StorageError, match=r"Could not write .*tiny\.xlsx.*close the program"):
        build_reports(copy.workspace)
    assert {name for name, content in files_in(copy).items() if content} == REPORTS - {"tiny.xlsx"}
    assert read_output(copy.workspace, "reports") == Output()


@pytest.mark.slow
def test_a_full_disk_keeps_the_old_reports_and_leaves_no_scraps(copy):
    pytest.importorskip("resource")
    copy.workspace.reports_dir.mkdir()
    for name in REPORTS:
        (copy.workspace.reports_dir / name).write_bytes(b"old")
    command = [sys.executable, "-B", "-c", BUILD_WITH_LITTLE_ROOM, copy.root]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.count("Could not write") == len(REPORTS)
    assert not result.stderr
    assert files_in(copy) == dict.fromkeys(REPORTS, b"old")
    assert read_output(copy.workspace, "reports") == Output()


def test_reading_in_batches_loses_and_repeats_nothing(published, copy, monkeypatch):
    monkeypatch.setattr(case_texts, "_RESPONSES_PER_BATCH", 20)
    build_reports(copy.workspace)
    assert records(workbook(copy, "tiny")["Replies"]) == records(workbook(published, "tiny")["Replies"])
    cases = json.loads(page_data(copy)[1])
    assert [(case[0], len(case[5])) for case in cases] == [(f"EX{number}", 4) for number in range(1, 7)]


def test_a_sheet_that_runs_out_of_rows_says_so(copy, monkeypatch):
    monkeypatch.setattr(long_sheets, "_MAX_ROWS", 10)
    build_reports(copy.workspace)
    rows = records(workbook(copy, "tiny")["Replies"])
    assert len(rows) == 10
    assert "The rest are in the warehouse" in rows[-1]["Question"]


def test_no_reply_can_end_the_pages_data_early(published):
    blocks = page_data(published)
    # The summary, and then the cases and the shared texts of each suite that has a workbook.
    assert len(blocks) == 1 + 2 * (len(REPORTS) - 1)
    assert not any("<" in block for block in blocks)
    texts = {reply[5] for case in json.loads(blocks[1]) for reply in case[5]}
    assert {study.MARKUP, study.CONTROLS, study.TOO_LONG.strip()} <= texts


@pytest.mark.parametrize(("source", "shown"), [("cap", None), ("correction", 1)])
def test_what_the_judge_gave_is_not_repeated_after_a_caps_explanation(copy, source, shown):
    with duckdb.connect(copy.workspace.duckdb_file) as connection:
        connection.execute(f"UPDATE scores SET source = '{source}', judge_points = 1")
    build_reports(copy.workspace)
    replies = json.loads(page_data(copy)[1])[0][5]
    assert {score[10] for reply in replies for verdict in reply[4] for score in verdict[4]} == {shown}


def test_a_suite_that_no_tutor_takes_part_in_still_gets_its_reports(bench, server):
    bench.add_tiny_suite("tiny", skill="Brevity")
    bench.add_tiny_suite("other")
    bench.configure(server, suites=["tiny"], tutors=[{"name": "a", "model": "lab/a", "suites": ["other"]}])
    bench.cli("report")
    assert len(records(workbook(bench, "tiny")["Questions"])) == 3
    assert records(workbook(bench, "tiny")["Replies"]) == []
    assert json.loads(page_data(bench)[0])["suites"][0]["judges"] == []
