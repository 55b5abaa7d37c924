"""A gold answer is the number that its file means, or an error that names its cell."""

import openpyxl
import pytest

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.suites.gold import gold_number
from tutorbench_pipeline.suites.load import load_suite

RUBRIC = {"criteria": [{"id": "right", "description": "Is it right?", "rule": "final_number"}]}


def add_table(bench, name, **more):
    columns = {"student_message": "Question", "answer": "Answer"}
    bench.add_tiny_suite(
        questions=0, rubric=RUBRIC, dataset={"files": [{"path": name}], "columns": columns} | more
    )
    return bench.data / "suites" / "tiny" / name


def add_csv(bench, cells, delimiter=",", **more):
    lines = [f"Question{delimiter}Answer", *(f'How many?{delimiter}"{cell}"' for cell in cells)]
    add_table(bench, "class.csv", **more).write_text("\n".join(lines), encoding="utf-8")


def numbers(bench):
    found = []
    for case in load_suite(bench.workspace, "tiny").cases:
        try:
            found.append(gold_number(case))
        except InputError:
            found.append(None)
    return found


WITH_A_POINT = {
    "1.2E+11": 120_000_000_000,
    "($35.00)": -35,
    "-$1,250.50": -1250.5,
    "1 1/2": 1.5,
    "2½": 2.5,
    "-3/4": -0.75,
    "–5": -5,
    "２．５": 2.5,
    "1,250": 1250,
    "1.250": 1.25,
    "1,00,000": 100_000,
    ".5": 0.5,
    "45%": 45,
    "18 apples": 18,
    "12cm": 12,
    "60 km/h": 60,
    "x = -4": -4,
    "Step 3": 3,
    "So she has $18.": 18,
    "9 * 2 = 18\n#### 1,200": 1200,
    "The answer is **7**": 7,
    "\\boxed{\\frac{1}{2}}": 0.5,
} | dict.fromkeys(
    [
        *(
            "2-Jan",
            "2 Jan",
            "Jan-02",
            "1/2/2026",
            "2026-01-02",
            "12:30",
            "#DIV/0!",
            "#N/A",
            "########",
            "=B2*2",
        ),
        *(
            "3 or 4",
            "3-4",
            "<5",
            "1.5 million",
            "5k",
            "2π",
            "√2",
            "3²",
            "minus 5",
            "(5)",
            "1/0",
            "1E+999",
            "",
        ),
    ]
)


def test_a_file_with_decimal_points(bench):
    add_csv(bench, WITH_A_POINT)
    assert dict(zip(WITH_A_POINT, numbers(bench), strict=True)) == WITH_A_POINT


@pytest.mark.parametrize("delimiter", ";,\t")
def test_a_file_with_decimal_commas(bench, delimiter):
    add_csv(bench, ["2,5", "1.250", "0,125", "12 000", "1,250", "1.250,75 €", "1,2E+11"], delimiter)
    assert numbers(bench) == [2.5, 1250, 0.125, 12_000, 1.25, 1250.75, 1.2e11]


@pytest.mark.parametrize(
    ("cells", "delimiter", "right"),
    [(["1.250", "7"], ";", [None, 7]), (["2,5", "2.5", "1,250"], ",", [2.5, 2.5, None])],
)
def test_a_mark_that_the_file_does_not_settle_is_refused(bench, cells, delimiter, right):
    add_csv(bench, cells, delimiter)
    assert numbers(bench) == right


def test_an_option_settles_the_mark(bench):
    add_csv(bench, ["1.250", "2.5"], ";", options={"decimal": ","})
    assert numbers(bench) == [1250, None]


def test_a_workbooks_numbers_are_not_read_by_the_mark_of_its_text(bench):
    book = openpyxl.Workbook()
    for row in [("Question", "Answer"), ("a", 3.142), ("b", "2,5"), ("c", "1.250")]:
        book.active.append(row)
    book.save(add_table(bench, "class.xlsx"))
    assert numbers(bench) == [3.142, 2.5, 1250]


@pytest.mark.parametrize(("written", "right"), [("0,75", 0.75), ("1,250", 1250), ("3,4,5", None)])
def test_a_questions_own_answer(bench, written, right):
    bench.add_tiny_suite(questions=0, rubric=RUBRIC)
    question = {"type": "sum", "student_message": "How much?", "expected": {"answer": written}}
    bench.write("suites/tiny/questions/EX1/question.yaml", question)
    assert numbers(bench) == [right]


def test_check_names_the_cell(bench):
    add_csv(bench, ["4", "2-Jan"])
    bench.configure(tutors=[])
    assert 'found "2-Jan" in cell B3 of class.csv' in bench.cli("check", expect=2)
