"""A judge that gives everything full points, corrected by a person who doesn't."""

import re
from collections import Counter

import openpyxl
import pytest

from tests.support.bench import Bench
from tests.support.grading import copy_of, fill_in, sheet_rows
from tests.support.model_server import ModelServer
from tutorbench_pipeline.exchange.sheets.content import QUESTION, REPLY

CORRECTED = "SELECT tutor, judge, rater, n_rated, percent FROM corrected_leaderboard ORDER BY ALL"


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("corrected"))
    with ModelServer(lambda call: None if call.is_judge else f"From {call.model}.") as server:
        bench.add_tiny_suite(questions=30)
        bench.configure(server, tutors=[{"name": name, "model": f"lab/{name}"} for name in "ab"])
        bench.cli("run")
    return bench


def rate(bench, *options, keep=lambda _: True):
    """Gives tutor a half of the points, and b none. Returns the import's output and the replies drawn."""
    sheet = bench.root / "grades.xlsx"
    bench.cli("export", "sheet", "--out", sheet, *options)
    drawn = [(it[REPLY][5], re.search(r"EX\d+", it[QUESTION])[0]) for it in sheet_rows(sheet)[::2]]
    points = [int(tutor == "a") if keep(index) else None for index, (tutor, _) in enumerate(drawn)]
    fill_in(sheet, "Score", [it for it in points for _ in range(2)])
    return bench.cli("import", "sheet", sheet, "--rater", "t"), drawn


def test_a_sample_is_spread_and_its_corrected_figure_stands_beside_the_judges(judged, tmp_path):
    bench = copy_of(judged, tmp_path / "copy")
    output, drawn = rate(bench, "--sample", 12, "--seed", 3)
    assert Counter(tutor for tutor, _ in drawn) == {"a": 6, "b": 6} and len({it for _, it in drawn}) > 6
    assert bench.values(CORRECTED) == [("a", "j", "t", 6, 50), ("b", "j", "t", 6, 0)]
    assert "Corrected by t %" in output and "more ratings would halve" in output
    assert "Corrected by t (%)" in bench.workspace.html_report.read_text()
    book = openpyxl.load_workbook(bench.workspace.workbook_file("tiny"))
    assert any("Corrected by t (%)" in row for row in book.worksheets[0].iter_rows(values_only=True))


def test_the_start_of_a_sheet_counts_and_replies_picked_further_down_do_not(judged, tmp_path):
    bench = copy_of(judged, tmp_path / "copy")
    rate(bench, keep=lambda index: index < 14 or index > 44)
    assert [row[3] for row in bench.values(CORRECTED)] == [7, 7]


@pytest.mark.parametrize(
    ("options", "keep"), [(["--limit", 28], lambda _: True), ([], lambda index: index % 6 > 1)]
)
def test_ratings_that_are_no_random_sample_are_refused_with_a_notice(judged, tmp_path, options, keep):
    bench = copy_of(judged, tmp_path / "copy")
    output, _ = rate(bench, *options, keep=keep)
    assert (bench.values(CORRECTED), "no corrected score for a, b" in output) == ([], True)
