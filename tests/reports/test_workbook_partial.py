"""The workbook of a study that is part run, part rated, tagged, and worded question by question."""

import pytest

from tests.reports.study import records, table_under, text_of, workbook
from tests.support.bench import TINY_RUBRIC, Bench
from tests.support.grading import fill_in
from tests.support.model_server import ModelServer
from tutorbench_pipeline.reports.workbook.pages import Pages

PROMPT = "\n".join(f"Rule {number}." for number in range(60))


@pytest.fixture(scope="module")
def partial(tmp_path_factory):
    """Eight of nine questions are asked. A teacher rates two replies, and begins a third."""
    bench = Bench(tmp_path_factory.mktemp("partial"))
    floors = [{"name": "shrug", "reply": "Hm."}]
    bench.add_tiny_suite(questions=0, essential=["hint"], floors=floors)
    bench.write("suites/tiny/prompts/default.txt", PROMPT)
    for number in range(1, 10):
        own = TINY_RUBRIC["criteria"][0] | {"id": "point", "description": f"Does it name bug {number}?"}
        question = {"type": "bug", "student_message": f"Why {number}?", "criteria": [own]}
        bench.write(
            f"suites/tiny/questions/EX{number}/question.yaml", question | {"tags": {"topic": "loops"}}
        )
    with ModelServer() as server:
        bench.configure(server, suites=["tiny"])
        bench.cli("run", "--limit", 8)
    bench.cli("export", "sheet", "--model", "a", "--out", sheet := bench.root / "grades.xlsx")
    fill_in(sheet, "Score", [1] * 7)
    bench.cli("import", sheet, "--rater", "teacher")
    return bench


@pytest.fixture(scope="module")
def book(partial):
    return workbook(partial, "tiny")


def test_a_rater_has_rows_only_for_the_replies_that_they_began(book):
    rows = [row for row in records(book["Replies"]) if row["Judge"] == "teacher"]
    assert sorted(row["Status"] for row in rows) == ["pending", "scored", "scored"]
    assert book["Replies"].auto_filter.ref == book["Replies"].dimensions


def test_a_floor_is_listed_only_where_a_tutor_was_asked(partial, book):
    assert partial.values("SELECT count(*) FROM responses WHERE tutor = 'floor/shrug'") == [9]
    assert len({row["Question"] for row in records(book["Replies"]) if row["Tutor"] == "floor/shrug"}) == 8


def test_a_criterion_that_each_question_words_does_not_get_the_first_ones_wording(book):
    assert "bug 1" not in text_of(book["Rubric"])
    assert "word it in 9 ways" in table_under(book["Rubric"], "Rubric", 1)[0]["What it asks"]
    assert records(book["Questions"])[1]["Its own criteria"].startswith("point: Does it name bug 2?")


def test_the_prompts_are_whole_and_no_row_is_too_short_for_its_part(book):
    sheet = book["Prompts"]
    assert PROMPT in text_of(sheet)
    assert "You are scoring how well a tutor helped a student." in text_of(sheet)
    for (cell,) in sheet.iter_rows(max_col=1):
        assert (sheet.row_dimensions[cell.row].height or 15) >= 15 * len(str(cell.value).splitlines())


def test_the_sound_rate_and_tags_are_shown(book):
    assert table_under(book["Leaderboard"], "Leaderboard, scored by j")[0]["Sound (%)"] == 100
    assert table_under(book["By tag"], "By topic, scored by j")[0]["Loops"].startswith("100.0\n")


def test_bars_start_at_zero_however_high_the_scores(book):
    assert book["Leaderboard"]._charts[0].y_axis.scaling.min == 0


def test_a_page_turns_before_rows_that_belong_together():
    pages = Pages(width=100)
    for points, is_with_next in [(300, False), (100, True), (100, False), (100, False)]:
        pages.add_row(points, is_with_next=is_with_next)
    assert pages.breaks() == [1]
