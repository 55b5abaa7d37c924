"""A judge that gives everything full points, corrected by a person who doesn't."""

import re
from collections import Counter

import openpyxl
import pytest

from tests.support.bench import Bench
from tests.support.grading import copy_of, fill_in, sheet_rows
from tests.support.model_server import ModelServer
from tutorbench_pipeline.exchange.sheets.content import QUESTION, REPLY

pytestmark = pytest.mark.slow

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
    output, _ = rate(bench, keep=lambda index: index < 14 or index > 44)
    assert "leaves out 15 ratings" in output
    assert [row[3] for row in bench.values(CORRECTED)] == [7, 7]


@pytest.mark.parametrize(
    ("options", "keep", "cause"),
    [
        (["--limit", 28], lambda _: True, "not given on a sheet of the whole suite"),
        ([], lambda index: index % 6 > 1, "over one reply in ten was skipped"),
        ([], lambda index: index < 12 or index % 6 > 1, "over one reply in ten was skipped"),
        (["--sample", 8], lambda _: True, "5 or more independent questions"),
    ],
)
def test_ratings_that_are_no_random_sample_are_refused_with_the_cause(judged, tmp_path, options, keep, cause):
    bench = copy_of(judged, tmp_path / "copy")
    output, _ = rate(bench, *options, keep=keep)
    assert bench.values(CORRECTED) == []
    assert re.search(f"no corrected score for a, b: .*{cause}", output)


def test_a_sheet_with_one_criterion_left_blank_is_refused_with_the_cause(judged, tmp_path):
    bench, sheet = copy_of(judged, tmp_path / "copy"), tmp_path / "grades.xlsx"
    bench.cli("export", "sheet", "--out", sheet)
    fill_in(sheet, "Score", [1, None] * 20)
    assert "a current score for every criterion" in bench.cli("import", "sheet", sheet, "--rater", "t")


def test_replies_that_the_judge_fails_on_still_count(bench, server):
    """It gives no verdict on the bad half of the replies, and full points to the rest."""

    def is_bad(text):
        return int(re.search(r"(?:step |EX)(\d+)", text)[1]) % 2

    server.respond = lambda call: "No." if call.is_judge and is_bad(call.text) else None
    bench.add_tiny_suite(questions=16)
    bench.configure(server)
    bench.cli("run", expect=1)
    sheet = bench.root / "grades.xlsx"
    bench.cli("export", "sheet", "--out", sheet, "--sample", 12)
    points = [0 if is_bad(it[QUESTION]) else 2 for it in sheet_rows(sheet)[::2]]
    fill_in(sheet, "Score", [it for it in points for _ in range(2)])
    bench.cli("import", "sheet", sheet, "--rater", "t")
    assert bench.values(CORRECTED) == [("a", "j", "t", 12, pytest.approx(50 * sum(points) / 12))]


def test_a_judge_of_the_rated_replies_alone_has_no_corrected_figure_yet(judged, tmp_path, server):
    bench = copy_of(judged, tmp_path / "copy")
    rate(bench, "--sample", 12)
    other = {"other": {"api": "openai", "base_url": server.url}}
    bench.configure(providers=bench.models["providers"] | other)
    output = bench.cli("calibrate", "--suite", "tiny", "--judge", "other/k")
    assert "will correct other/k for a, b once it has scored" in output
    assert bench.values("SELECT DISTINCT judge FROM corrected_leaderboard") == ["j"]
