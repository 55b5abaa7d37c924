"""`new-suite`, and the cells of a table that hold code, images, tags and criteria."""

import io

import PIL.Image
import pytest
import xlsxwriter
import yaml

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.exchange.column_guess import guess_columns, read_table
from tutorbench_pipeline.files.named import NamedFiles
from tutorbench_pipeline.suites.load import load_suite

CODE = "  for i in range(3):  \n\tprint(i)"
HEADINGS = ["#", "Student name", "Task", "Student's code ", "What the student asked", "Screenshot"]
HEADINGS += ["Topic", "Correct code", "A good reply should mention", "Marked?"]
ROWS = [
    [
        1,
        "Ada L",
        "Count to 3.",
        CODE,
        "why no 3?",
        "Shot 1.PNG",
        "Loops",
        "range(4)",
        "- range stops early\n\n2. No fix",
        "y",
    ],
    [],
    [2, "Bo K", "Say hi.", "hi.py", "it crashes", "n/a", "loops ", None, None, "n"],
    [None, "2 students"],
]


def save_image(path, colour="red"):
    path.parent.mkdir(parents=True, exist_ok=True)
    PIL.Image.new("RGB", (40, 20), colour).save(path, "PNG")


def homework(folder, rows=ROWS, *, with_picture=False):
    save_image(folder / "shots/shot 1.png")
    (folder / "hi.py").write_text("print('hi'\n")
    with xlsxwriter.Workbook(folder / "homework.xlsx") as book:
        book.add_worksheet("Read me").write_row(0, 0, ["Notes", "for week 3"])
        tab = book.add_worksheet("Week 3")
        for number, row in enumerate([["Python homework"], [], HEADINGS, *rows]):
            tab.write_row(number, 1, row)
        if with_picture:
            tab.insert_image(
                "G6", "a.png", {"image_data": io.BytesIO((folder / "shots/shot 1.png").read_bytes())}
            )
    return folder / "homework.xlsx"


@pytest.fixture
def downloads(tmp_path):
    return tmp_path / "downloads"


@pytest.mark.slow
def test_an_untidy_workbook_gives_a_suite_that_runs(bench, server, downloads):
    bench.configure(server)
    said = bench.cli("new-suite", "hw", "--from", homework(downloads, with_picture=True))
    for words in ("2 questions", "Not used: Student name, Marked?", "student: 7.", "1 embedded picture"):
        assert words in said
    assert (bench.data / "suites/hw/embedded/image1.png").exists()
    first, second = load_suite(bench.workspace, "hw").cases
    assert [it.text for it in first.tutor_view.programs] == [CODE]
    assert [(it.name, it.text) for it in second.tutor_view.programs] == [("hi.py", "print('hi'")]
    points = [it.description.partition(": ")[2] for it in first.scorer_view.criteria[5:]]
    assert points == ["range stops early", "No fix"]

    bench.cli("run", "--suite", "hw")
    [asked] = [it for it in server.tutor_calls if "why no 3?" in it.text]
    assert asked.body["messages"][-1]["content"][0]["type"] == "image_url"
    assert not [words for words in ("Ada", "range(4)", "stops early") if words in asked.text]
    assert any("range(4)" in it.text and "stops early" in it.text for it in server.judge_calls)
    assert bench.values("SELECT tag, value, n_cases FROM tag_summary") == [("topic", "Loops", 2)]

    assert bench.plan()["tutor_calls"] == 0
    save_image(bench.data / "suites/hw/shots/shot 1.png", "blue")
    assert '"tutor_calls": 1,' in bench.cli("plan", "--json")


def test_without_a_table_there_is_an_example(bench):
    bench.configure()
    bench.cli("new-suite", "mine")
    [case] = load_suite(bench.workspace, "mine").cases
    assert [it.name for it in case.tutor_view.programs] == ["average.py"]
    assert "exists" in bench.cli("new-suite", "mine", expect=2)


@pytest.mark.parametrize(
    ("code", "image", "words"),
    [
        ("", "shot 2.png", 'Week 3!G4 of homework.xlsx: unknown file "shot 2.png". Did you mean'),
        ("", "https://example.invalid/a.png", "links are not fetched"),
        ("", "#VALUE!", "a picture in a cell is not read"),
        ("", "hi.py", "not a PNG"),
        ("gone.py", "", 'Week 3!E4 of homework.xlsx: unknown file "gone.py"'),
    ],
)
def test_a_bad_cell_is_named_and_nothing_is_written(bench, downloads, code, image, words):
    bench.configure()
    table = homework(downloads, [[1, "", "Count.", code, "why?", image]])
    assert words in bench.cli("new-suite", "hw", "--from", table, expect=2)
    assert sorted(it.name for it in bench.data.rglob("*")) == ["models.yaml", "suites"]


def test_a_column_can_be_named(bench, tmp_path):
    bench.configure()
    (table := tmp_path / "a.csv").write_text("Frage;Code\nWarum?;x = 1,5\n", encoding="utf-16")
    assert "The headings are: Frage, Code." in bench.cli("new-suite", "de", "--from", table, expect=2)
    bench.cli("new-suite", "de", "--from", table, "--column", "student_message=frage", "--column", "code=")
    settings = yaml.safe_load((bench.data / "suites/de/suite.yaml").read_text())
    assert settings["dataset"]["columns"] == {"student_message": "Frage"}


@pytest.mark.parametrize(
    ("headings", "fields"),
    [
        ("Question,Answer", ["student_message", "evaluator_notes.answer"]),
        ("Question,Student answer", ["problem", "student_message"]),
        ("Problem,Solution code,Python", ["student_message", "evaluator_notes.solution_code", "code"]),
        ("Email,Student question,Grade level", [None, "student_message", "tags.grade_level"]),
        (
            "Homework question,Buggy code,What's wrong",
            ["student_message", "code", "evaluator_notes.what_s_wrong"],
        ),
        ("student_message,tags.set,Expected points", ["student_message", "tags.set", "criteria"]),
    ],
)
def test_headings_are_understood(tmp_path, headings, fields):
    (table := tmp_path / "a.csv").write_text(f"{headings}\n{','.join('x' * len(fields))}\n")
    found = {heading: field for field, heading in guess_columns(read_table(table), {}).items()}
    assert [found.get(heading) for heading in headings.split(",")] == fields


def test_a_name_never_finds_another_students_file(tmp_path):
    for name in ("ann/shot.png", "bo/shot.png", "ann/only.png"):
        save_image(tmp_path / name)
    files = NamedFiles(tmp_path)
    assert files.find("Ann\\shot.png") == tmp_path / "ann/shot.png"
    assert files.find("C:\\Users\\ann\\only.png") == tmp_path / "ann/only.png"
    for name in ("shot.png", "bo/only.png", "C:\\Users\\bo\\only.png"):
        with pytest.raises(InputError, match=r"several files|unknown file"):
            files.find(name)


def test_a_column_of_yes_and_no_is_not_taken_for_its_heading(tmp_path):
    (table := tmp_path / "a.csv").write_text("Needs help?,Code runs?,Question,Code\nyes,N,Why?,x = 1\n")
    assert guess_columns(read_table(table), {}) == {"student_message": "Question", "code": "Code"}
