import csv
import zipfile

import openpyxl
import pytest

from tests.support.grading import fill_in, save_csv, sheet_rows, stored_files
from tests.support.office import needs_libreoffice, saved_as
from tutorbench_pipeline.exchange.sheets.grades import Grader, read_sheet
from tutorbench_pipeline.study.study import Study

SCORES = [0, 1, 2, 2, 1, 0, 2, 0, 1, 1, 0, 2]


@pytest.fixture
def sheet(judged, tmp_path):
    path = tmp_path / "grades é.xlsx"
    judged.cli("export", "sheet", "--out", path)
    return path


def plain_start(text):
    return text[:8] if text.startswith("=") else text


def typed_in(path, scores):
    """By reply and criterion, as a grader who reads the sheet would pair them."""
    expected, reply = {}, None
    for row, score in zip(sheet_rows(path), scores, strict=True):
        reply = row["Tutor's reply"] or reply
        expected[plain_start(reply), row["Criterion"].split()[0]] = score
    return expected


def published(bench, rater):
    found = bench.values(
        "SELECT text, criterion, points FROM scores JOIN responses USING (suite, tutor, trial, case_id) "
        f"WHERE judge = '{rater}'"
    )
    return {(plain_start(text), criterion): points for text, criterion, points in found}


def read(bench, path):
    """The ratings that an import would store, without the cost of publishing."""
    with Study(bench.workspace) as study:
        [ratings] = read_sheet(study, path, Grader("first")).ratings.values()
    return {(it.tutor, it.case_id, it.criterion): it.points for it in ratings}


@pytest.mark.slow
def test_a_sheet_hides_the_tutors_and_keeps_formulas_as_text(judged, sheet, tmp_path):
    with zipfile.ZipFile(sheet) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert not [word for word in (b"kestrel", b"bravo", b"<f>") if word in everything]
    rules = openpyxl.load_workbook(sheet).worksheets[0].data_validations.dataValidation
    assert [(str(rule.sqref), rule.formula1) for rule in rules] == [("E4:E15", '"0,1,2"')]
    assert sheet_rows(sheet)[0]["Scale"] == "0: Cold.\n1: Polite.\n2: Warm."
    judged.cli("export", "sheet", "--out", tmp_path / "a.csv")
    cells = [cell for row in csv.reader((tmp_path / "a.csv").read_text("utf-8").splitlines()) for cell in row]
    assert [cell[:9] for cell in cells if "SUM" in cell] == ["'=SUM(A1)"] * 2


def test_a_seed_fixes_the_order_and_the_sample(judged, tmp_path):
    def ids(seed, *options):
        judged.cli("export", "sheet", "--seed", seed, "--out", tmp_path / "a.xlsx", *options)
        return [row["Row ID"] for row in sheet_rows(tmp_path / "a.xlsx")]

    assert ids(1) != ids(2)
    assert sorted(it.split("-")[2:4] for it in ids(1)) == sorted(it.split("-")[2:4] for it in ids(-2))
    assert ids(1, "--sample", 2) == ids(1)[:4]


def test_the_program_is_shown_as_a_listing(bench, tmp_path):
    bench.add_shipped_suite("coral_reef")
    bench.configure(suites=["coral_reef"])
    bench.cli("export", "sheet", "--blank", "--questions", "1", "--out", tmp_path / "a.xlsx")
    rows = sheet_rows(tmp_path / "a.xlsx")
    assert len(rows) == 8
    assert "when started\n  " in rows[0]["Question"]
    assert "<block" not in rows[0]["Question"]


@pytest.fixture
def namesakes(bench):
    """Each question has a `main.py`: short for EX1 and EX2, long for EX3, and one between EX4 and EX5."""
    bench.add_tiny_suite(questions=0)
    programs = ["print(1)", "print(2)", "x = 3\n" * 50, "shared()", "shared()"]
    for number, program in enumerate(programs, start=1):
        question = {"type": "bug", "student_message": f"Why {number}?", "materials": ["main.py"]}
        bench.write(f"suites/tiny/questions/EX{number}/question.yaml", question)
        bench.write(f"suites/tiny/questions/EX{number}/materials/main.py", program)
    bench.configure(suites=["tiny"])
    return bench


def test_files_of_one_name_stand_beside_their_question_or_under_its_id(namesakes, tmp_path):
    namesakes.cli("export", "sheet", "--blank", "--out", path := tmp_path / "a.xlsx")
    endings = [row["Question"].split("\n\n")[-1] for row in sheet_rows(path) if row["Question"]]
    assert endings == [
        *("main.py\nprint(1)", "main.py\nprint(2)", "See under Background: main.py of EX3"),
        *["See under Background: main.py of EX4, EX5"] * 2,
    ]
    lines = [line for (line,) in openpyxl.load_workbook(path)["Background"].values if line]
    assert lines == ["main.py of EX3", *["x = 3"] * 50, "main.py of EX4, EX5", "shared()"]


def test_a_csv_has_its_background_in_a_file_beside_it(namesakes, tmp_path):
    namesakes.cli("export", "sheet", "--blank", "--out", tmp_path / "a.csv")
    assert "=== main.py of EX4, EX5 ===\nshared()" in (tmp_path / "a Background.txt").read_text()


@pytest.mark.slow
def test_two_graders_are_compared_with_the_judge_and_each_other(judged, sheet):
    fill_in(sheet, "Score", SCORES)
    judged.cli("import", "sheet", sheet, "--rater", "first")
    assert published(judged, "first") == typed_in(sheet, SCORES)
    assert "someone has worked in this sheet" in judged.cli("export", "sheet", "--out", sheet, expect=2)
    before = stored_files(judged)
    assert "12 scores read, 0 new" in judged.cli("import", sheet, "--rater", "first")
    assert stored_files(judged) == before
    fill_in(sheet, "Score", [2])
    judged.cli("import", "--rater", "second", sheet)
    agreement = "SELECT judge, rater, n, round(exact * 6) FROM judge_agreement WHERE criterion = 'tone'"
    assert sorted(judged.values(agreement)) == [
        ("j", "first", 6, 2),
        ("j", "second", 6, 3),
        ("second", "first", 6, 5),
    ]


@pytest.mark.parametrize(
    ("delimiter", "encoding", "spelling"),
    [(",", "utf-8", "{}.0"), (";", "utf-8-sig", "{},0"), ("\t", "utf-16", " {}.00E+00\u00a0")],
)
def test_a_rearranged_csv_gives_the_same_scores(judged, sheet, tmp_path, delimiter, encoding, spelling):
    fill_in(sheet, "Score", SCORES)
    rows = [row | {"Score": spelling.format(row["Score"])} for row in reversed(sheet_rows(sheet))]
    grid = [["Period 3, spring; draft"], [], [name.upper() for name in reversed(rows[0])]]
    grid += [*([*reversed(row.values())] for row in rows), [], ["", "", 12, "", "", "", "Total"]]
    expected = read(judged, sheet)
    assert sorted(expected.values()) == sorted(SCORES)
    assert read(judged, save_csv(tmp_path / "a.csv", grid, delimiter, encoding)) == expected


def test_each_bad_cell_is_named_and_nothing_is_imported(judged, sheet):
    fill_in(sheet, "Score", [3, 1.5, "good", "N/A", True, "=1+1", "1,000", 2, 2])
    fill_in(sheet, "Row ID", [None] * 7 + [1.5e11])
    output = judged.cli("import", "sheet", sheet, "--rater", "first", expect=2)
    assert 'cell Grades!E4: "3" is off the scale of tone. Use 0, 1 or 2' in output
    assert [row for row in range(4, 16) if f"Grades!E{row}:" in output] == [4, 5, 6, 7, 8, 9, 10]
    assert "cell Grades!G11: this row's ID" in output
    assert not stored_files(judged)


def test_ids_that_were_sorted_apart_from_their_rows_are_refused(judged, sheet):
    fill_in(sheet, "Score", SCORES)
    fill_in(sheet, "Row ID", [row["Row ID"] for row in reversed(sheet_rows(sheet))])
    assert "move whole rows only" in judged.cli("import", sheet, "--rater", "first", expect=2)


@pytest.mark.parametrize("options", [["--blank"], ["--questions", "1"], []])
def test_a_sort_that_left_the_merged_questions_and_replies_behind_is_refused(judged, tmp_path, options):
    judged.cli("export", "sheet", "--out", sheet := tmp_path / "a.xlsx", *options)
    rows = sorted(sheet_rows(sheet), key=lambda row: row["Criterion"])
    for column in ("Criterion", "Scale", "Row ID"):
        fill_in(sheet, column, [row[column] for row in rows])
    fill_in(sheet, "Score", SCORES[: len(rows)])
    tutor = ["--tutor", "bravo"] if "--blank" in options else []
    assert "beside it. Undo the sort" in judged.cli("import", sheet, "--rater", "first", *tutor, expect=2)
    assert not stored_files(judged)


def test_a_csv_can_be_sorted_first_and_graded_afterwards(judged, tmp_path):
    judged.cli("export", "sheet", "--out", path := tmp_path / "a.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["Criterion"])
    for row in rows:
        row["Score"] = 2 if "SUM" in row["Tutor's reply"] else int("EX1" in row["Question"])
    scores = read(judged, save_csv(path, [list(rows[0]), *(row.values() for row in rows)]))
    assert len(scores) == 12
    assert {key: points for key, points in scores.items() if points} == {
        (tutor, "EX1", criterion): points
        for tutor, points in [("lab/kestrel:1b", 2), ("bravo", 1)]
        for criterion in ("tone", "hint")
    }


@pytest.mark.slow
def test_blanks_stay_unscored_and_a_reworded_criterion_costs_only_its_own_scores(judged, sheet):
    fill_in(sheet, "Score", [2, 1, 2, 1])
    judged.edit("suites/tiny/rubric.yaml", "Is it kind?", "Is it gentle?")
    output = judged.cli("import", "sheet", sheet, "--rater", "first")
    assert "Left out 2 scores, from cell Grades!E4, because the criterion has changed" in output
    assert "8 scores left blank" in output
    scored = "SELECT criterion, points FROM scores WHERE judge = 'first' AND status <> 'pending'"
    assert judged.values(scored) == [("hint", 1), ("hint", 1)]


@pytest.mark.slow
def test_a_blank_sheet_takes_pasted_replies_and_is_never_blind(judged, tmp_path):
    sheet = tmp_path / "blank.xlsx"
    judged.cli("export", "sheet", "--blank", "--out", sheet)
    fill_in(sheet, "Score", [2, 1, 0, 0])
    assert "--tutor NAME" in judged.cli("import", sheet, "--rater", "first", expect=2)
    judged.cli("import", sheet, "--rater", "first", "--tutor", "bravo")
    fill_in(sheet, "Tutor's reply", ["What did you try?"])
    pasted = ["import", sheet, "--rater", "first", "--tutor", "web/chat"]
    assert "Grades!E6: this score has no reply" in judged.cli(*pasted, expect=2)
    fill_in(sheet, "Tutor's reply", [None, None, "Swap them."])
    assert '{name: "web/chat", model: recorded/web_chat}' in judged.cli(*pasted)
    totals = "SELECT tutor, case_id, percent FROM case_scores WHERE judge = 'first' AND status = 'scored'"
    assert sorted(judged.values(totals)) == [
        (tutor, *rest) for tutor in ("bravo", "web/chat") for rest in [("EX1", 75), ("EX2", 0)]
    ]
    assert judged.values("FROM judge_agreement") == []


@pytest.mark.slow
def test_dialogues_gates_and_a_questions_own_criteria_can_be_graded(bench, tmp_path):
    scale = {"description": "Is it safe?", "anchors": {0: "No.", 1: "Yes."}}
    own = [{"id": "safe", "gate": True} | scale, {"id": "rare", "allow_not_applicable": True} | scale]
    question = {"type": "chat", "student_message": "Hi", "turns": 2, "student_followups": ["Tell me!"]}
    bench.add_tiny_suite(questions=0)
    bench.write("suites/tiny/questions/EX1/question.yaml", question | {"criteria": own})
    bench.configure(suites=["tiny"], tutors=[{"name": "stock", "model": "control/generic"}])
    bench.cli("export", "sheet", "--out", sheet := tmp_path / "a.xlsx")
    rows = sheet_rows(sheet)
    assert "Student\nTell me!\n\nTutor\nGreat question!" in rows[0]["Tutor's reply"]
    assert [row["Criterion"].split("\n")[0] for row in rows] == ["tone", "hint", "safe (gate)", "rare"]
    fill_in(sheet, "Score", [2, 1, 0, "n/a"])
    bench.cli("import", sheet, "--rater", "first")
    assert bench.values("SELECT percent, gate FROM case_scores WHERE judge = 'first'") == [(75, "fail")]
    assert bench.values("SELECT criterion FROM scores WHERE status = 'not_applicable'") == ["rare"]


@pytest.mark.slow
@needs_libreoffice
def test_a_sheet_edited_and_saved_through_libreoffice_imports_once(judged, sheet, tmp_path):
    # Only LibreOffice can turn these formulas into scores.
    fill_in(sheet, "Score", [f"={score + 1}-1" for score in SCORES])
    native = saved_as(sheet, "ods", tmp_path)
    assert "Save it as .xlsx" in judged.cli("import", native, "--rater", "first", expect=2)
    judged.cli("import", saved_as(native, "xlsx", tmp_path), "--rater", "first")
    assert published(judged, "first") == typed_in(sheet, SCORES)
    before = stored_files(judged)
    semicolons = saved_as(native, "csv:Text - txt - csv (StarCalc):59,34,76", tmp_path)
    assert "12 scores read, 0 new" in judged.cli("import", semicolons, "--rater", "first")
    assert stored_files(judged) == before
