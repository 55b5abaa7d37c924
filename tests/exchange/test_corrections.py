import pytest

from tests.support.grading import copy_of, fill_in, sheet_rows

CORRECTED = "SELECT criterion, points, judge_points, explanation FROM scores WHERE source = 'correction'"
LAPSED = "SELECT DISTINCT lapsed FROM scores WHERE judge = 'hybrid-j' AND lapsed IS NOT NULL"


@pytest.fixture(scope="module")
def first_corrected(first_judged, tmp_path_factory):
    bench = copy_of(first_judged[0], tmp_path_factory.mktemp("corrected") / "workspace")
    path = bench.root / "corrections.xlsx"
    bench.cli("export", "corrections", "--judge", "j", "--model", "bravo", "--out", path)
    assert [row["Score"] for row in sheet_rows(path)] == [2] * 6
    fill_in(path, "Score", [0])
    fill_in(path, "Comment", ["Too cold."])
    assert "hybrid-j: 1 score read, 1 new" in bench.cli("import", path, "--rater", "first")
    return bench


@pytest.fixture
def judged(first_corrected, tmp_path):
    return copy_of(first_corrected, tmp_path / "copy")


@pytest.mark.slow
def test_a_correction_adds_a_judge_survives_reruns_and_is_not_blind(judged, tmp_path):
    judged.workspace.duckdb_file.unlink()
    judged.cli("run")
    assert judged.values(CORRECTED) == [("tone", 0, 2, "Too cold.")]
    board = "SELECT judge, round(percent, 1) FROM leaderboard WHERE tutor = 'bravo' ORDER BY judge"
    assert judged.values(board) == [("hybrid-j", 83.3), ("j", 100)]
    assert judged.values("FROM judge_agreement") == []
    judged.cli("export", "corrections", "--judge", "j", "--model", "bravo", "--out", tmp_path / "next.xlsx")
    first = sheet_rows(tmp_path / "next.xlsx")[0]
    assert (first["Score"], first["What the judge said"]) == (0, "Already corrected from 2 to 0.\nToo cold.")


@pytest.mark.slow
def test_an_untouched_cell_takes_back_only_the_same_persons_correction(judged):
    other = judged.root / "corrections.xlsx"
    fill_in(other, "Score", [2])
    fill_in(other, "Comment", [""])
    assert "Kept 1 correction" in judged.cli("import", "corrections", other, "--rater", "second")
    assert judged.values(CORRECTED)[0][1] == 0
    judged.cli("import", "corrections", other, "--rater", "first")
    assert judged.values(CORRECTED)[0][1] == 2


def test_a_correction_lapses_visibly_when_the_criterion_is_reworded(judged):
    judged.edit("suites/tiny/rubric.yaml", "Is it kind?", "Is it gentle?")
    assert "1 of the corrections under hybrid-j lapsed" in judged.cli("report")
    assert judged.values(CORRECTED) == []
    assert judged.values(LAPSED) == ["the criterion was reworded"]


def test_a_correction_lapses_visibly_when_the_reply_changes(judged):
    judged.configure(tutors=[{"name": "bravo", "model": "control/generic"}])
    judged.cli("report")
    assert judged.values(CORRECTED) == []
    assert judged.values(LAPSED) == ["the question or the reply changed"]
