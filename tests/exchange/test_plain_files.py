import csv
import json

import duckdb
import pytest

from tests.support.grading import AWKWARD_REPLY, fill_in, stored_files

TOTALS = "SELECT tutor, trial, case_id, judge, percent FROM case_scores WHERE status = 'scored' ORDER BY ALL"
REPLIES = "SELECT tutor, trial, case_id, text, reply_hash, output_tokens FROM responses ORDER BY ALL"


@pytest.fixture
def empty(bench):
    bench.add_tiny_suite()
    bench.configure(suites=["tiny"])
    return bench


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return root


@pytest.mark.slow
def test_a_tree_carries_replies_verdicts_and_corrections_to_another_workspace(judged, empty, tmp_path):
    judged.cli("export", "corrections", "--judge", "j", "--out", sheet := tmp_path / "a.xlsx")
    fill_in(sheet, "Score", [0])
    judged.cli("import", sheet)
    judged.cli("export", "tree", "--out", tree := tmp_path / "tree")
    assert (tree / "Responses/lab_kestrel_1b/Trial1/EX1.txt").read_text("utf-8").startswith("=SUM(A1)\n")
    summary = json.loads((tree / "Evaluations/bravo/Trial1/j/summary.json").read_text())
    assert (summary["percent"], summary["by_criterion"]["tone"]["n_scored"]) == (100, 3)
    assert '{name: "lab/kestrel:1b", model: recorded/lab_kestrel_1b}' in empty.cli("import", tree)
    assert empty.values(REPLIES) == judged.values(REPLIES)
    assert empty.values(TOTALS) == judged.values(TOTALS)
    assert len(empty.values(TOTALS)) == 12
    before = stored_files(empty)
    empty.cli("import", "tree", tree)
    assert stored_files(empty) == before


def test_a_tree_brought_home_disturbs_no_tutor_or_judge(judged, tmp_path):
    judged.cli("export", "tree", "--out", tree := tmp_path / "tree")
    write(tree, {"Responses/bravo/Trial1/EX2.txt": "Other words."})
    output = judged.cli("import", tree)
    assert "Left out 2 scores, because the reply or the criterion has changed" in output
    assert judged.values("SELECT tutor FROM tutors ORDER BY 1") == [
        "bravo",
        "imported-bravo",
        "lab/kestrel:1b",
    ]
    assert judged.values("SELECT judge FROM judges ORDER BY 1") == ["imported-j", "j"]
    judged.cli("export", "tree", "--out", tree, "--model", "bravo", "--questions", "1")
    assert [path.name for path in (tree / "Responses").rglob("*")] == ["bravo", "Trial1", "EX1.txt"]


def test_a_tree_from_elsewhere_has_its_totals_recomputed(empty, tmp_path):
    criteria = [{"name": "Tone", "score": 2, "reasoning": "Warm."}, {"name": "hint", "score": 1.0}]
    files = {
        "Responses/gemma3_4b/Trial2/EX1.txt": "\ufeffWhat happens first?\r\n",
        "Responses/gemma3_4b/Trial2/EX2.txt": "",
        "Responses/gemma3_4b/Trial2/.DS_Store": "",
        "Evaluations/gemma3_4b/Trial2/sonnet-v4/EX1.json": {"criteria": criteria, "percent": 100},
        "Evaluations/gemma3_4b/Trial2/sonnet-v4/summary.json": {"percent": 100},
        "Evaluations/review-analysis.md": "Notes",
    }
    assert "as they stand now" in empty.cli("import", write(tmp_path / "tree", files))
    assert empty.values(TOTALS) == [("gemma3_4b", 2, "EX1", "sonnet-v4", 75)]
    assert empty.values("SELECT status, text FROM responses ORDER BY case_id") == [
        ("ok", "What happens first?"),
        ("empty", None),
    ]


def test_every_problem_in_a_tree_is_reported_and_nothing_is_imported(empty, tmp_path):
    files = {
        "Responses/a/Trial1/EX1.txt": "Hello",
        "Responses/a/Trial1/EX9.txt": "Hello",
        "Responses/a/Second/EX1.txt": "Hello",
        "Evaluations/a/Trial1/j/EX1.json": {"criteria": {"tone": 5, "hnit": 1}},
        "Evaluations/a/Trial1/j/EX2.json": {"criteria": {"tone": 1}},
    }
    output = empty.cli("import", "tree", write(tmp_path / "tree", files), expect=2)
    for message in ['question "EX9"', "trial's folder", '"tone" was 5', 'mean "hint"', "have no reply"]:
        assert message in output
    assert not stored_files(empty)


def test_a_relation_is_written_as_csv_or_parquet(judged, tmp_path):
    def first_text(*options):
        judged.cli("export", "table", "responses", "--out", tmp_path / "a.csv", *options)
        with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
            return min(row["text"] for row in csv.DictReader(file))

    assert first_text() == f"'{AWKWARD_REPLY}"
    assert first_text("--raw") == AWKWARD_REPLY
    assert "12 rows" in judged.cli("export", "table", "scores", "--out", tmp_path / "a.parquet")
    assert duckdb.read_parquet(str(tmp_path / "a.parquet")).sum("points").fetchall() == [(24,)]
    assert 'Did you mean "scores"' in judged.cli("export", "table", "score", expect=2)
