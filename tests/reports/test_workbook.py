import re
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from tests.reports import study
from tests.reports.study import records, table_under, text_of, workbook
from tests.support.office import needs_libreoffice, saved_as


@pytest.fixture(scope="module")
def tiny(published):
    return workbook(published, "tiny")


def reply_row(book, case, tutor="odd", judge="j"):
    wanted = (case, tutor, 1, judge)
    [row] = [it for it in records(book["Replies"]) if tuple(it.values())[:4] == wanted]
    return row


def test_a_workbook_has_only_the_sheets_that_it_has_something_for(published, tiny):
    assert [sheet.title for sheet in tiny if sheet.sheet_state == "visible"] == [
        *("Leaderboard", "By criterion", "By question type", "Trade-offs", "Judge agreement"),
        *("Replies", "Questions", "Rubric", "Prompts", "Settings"),
    ]
    assert {"Gates", "Transcripts"} <= set(workbook(published, "talk").sheetnames)


@pytest.mark.parametrize("judge", ["j", "flaky", "rater"])
def test_each_judge_has_a_leaderboard_that_equals_the_warehouse(published, tiny, judge):
    columns = {
        **{"Tutor": "tutor", "Rank": "rank", "Score (%)": "percent", "Tie letter": "tie_group"},
        **{"95% low": "ci_low", "95% high": "ci_high", "Trial SD": "trial_sd", "Scored": "n_scored"},
        **{"Absent": "n_absent", "Judge failed": "n_judge_failed", "Pending": "n_pending"},
    }
    shown = table_under(tiny["Leaderboard"], f"Leaderboard, scored by {judge} ")
    stored = published.rows(f"FROM leaderboard WHERE suite = 'tiny' AND judge = '{judge}' ORDER BY tutor")
    assert len(shown) == 2
    for row, expected in zip(shown, stored, strict=True):
        assert [row[title] for title in columns] == pytest.approx([expected[it] for it in columns.values()])


def test_the_charts_error_bars_span_the_interval(published, tiny):
    [(percent, low)] = published.values(
        "SELECT percent, ci_low FROM leaderboard WHERE suite = 'tiny' AND judge = 'j' AND tutor = 'good'"
    )
    bars = tiny["Leaderboard"]._charts[0].series[0].errBars
    assert (bars.errValType, bars.errBarType) == ("cust", "both")
    assert float(bars.minus.numRef.numCache.pt[0].v) == pytest.approx(percent - low)


@pytest.mark.parametrize("suite", ["tiny", "talk"])
def test_the_columns_that_stay_in_view_leave_half_of_a_phones_screen(published, suite):
    pixels_per_character, screen = 7, 390
    for sheet in workbook(published, suite):
        n_frozen = (sheet.sheet_view.pane and sheet.sheet_view.pane.xSplit) or 0
        spans = sheet.column_dimensions.values()
        frozen = sum(it.width for it in spans for number in range(it.min, it.max + 1) if number <= n_frozen)
        assert frozen * pixels_per_character <= screen / 2, sheet.title


def test_notices_come_before_any_figure(tiny):
    text = text_of(tiny["Leaderboard"])
    assert (
        text.index(study.RATER_NOTE) < text.index("Leaderboard, scored by") < text.index("People score 80.")
    )


def test_a_heat_map_cell_says_how_sure_it_is_and_what_is_missing(tiny):
    odd = table_under(tiny["By criterion"], "By criterion, scored by flaky")[1]
    assert re.fullmatch(r"0\.0\n\(0\.0–\d+\.\d\)\n8 of 12\n2 absent\n2 judge failed", odd["Tone"])


def test_every_reply_is_listed_with_its_scores_and_explanations(tiny):
    # The rater has no row for the two absent replies.
    assert len(records(tiny["Replies"])) == 6 * 2 * 2 * 3 - 2
    assert tiny["Replies"].auto_filter.ref == tiny["Replies"].dimensions
    row = reply_row(tiny, "EX1", "good")
    assert (row["Total (%)"], row["Tone"], row["Hint"]) == (100, 2, 2)
    assert row["Explanations"].splitlines() == [
        "tone (2/2): =Why <b>so</b>. “Good start.”",
        "hint (2/2): =Why <b>so</b>. “Good start.”",
    ]
    assert "[quote not in the reply]" in reply_row(tiny, "EX2")["Explanations"]


def test_what_is_unscored_is_blank_and_what_scored_nothing_is_zero(tiny):
    rows = [reply_row(tiny, "EX5"), reply_row(tiny, "EX6", judge="flaky"), reply_row(tiny, "EX6")]
    assert [(row["Status"], row["Total (%)"], row["Tone"]) for row in rows] == [
        ("absent", None, None),
        ("judge failed", None, None),
        ("scored", 0, 0),
    ]
    assert rows[0]["Reply"].startswith("[No reply: empty")


def test_formulas_and_markup_stay_text(tiny):
    assert reply_row(tiny, "EX1")["Reply"] == study.MARKUP
    assert reply_row(tiny, "EX2")["Reply"] == study.FORMULA
    assert all(cell.data_type != "f" for sheet in tiny for row in sheet.rows for cell in row)


def test_control_characters_are_shown_by_their_symbols(published, tiny):
    assert reply_row(tiny, "EX3")["Reply"].startswith("bell␇ escape␛[0m \ufffd ")
    with ZipFile(published.workspace.workbook_file("tiny")) as file:
        assert (
            "_x005F_x0041_ 你好"
            in file.read(f"xl/worksheets/sheet{tiny.sheetnames.index('Replies') + 1}.xml").decode()
        )


def test_a_reply_too_long_for_a_cell_is_cut_and_says_so(tiny):
    text = reply_row(tiny, "EX4")["Reply"]
    assert len(text.encode("utf-16-le")) // 2 <= 32_767
    assert text.startswith("😀 long")
    assert "Cut short" in text[-100:]


def test_the_questions_rubric_agreement_and_settings_are_there(tiny):
    assert "when started" in records(tiny["Questions"])[0]["Program"]
    assert (
        table_under(tiny["Rubric"], "Rubric")[0]["What each score means"] == "0: Cold.\n1: Polite.\n2: Warm."
    )
    tone = table_under(tiny["Judge agreement"], "Judge agreement: j against rater")[0]
    assert (tone["Criterion"], tone["Kappa"], tone["Same score (%)"]) == ("Tone", 1, 100)
    assert "Kappa is blank where" in text_of(tiny["Judge agreement"])
    good, odd = table_under(tiny["Settings"], "Tutors")
    assert (good["Model"], good["Trials"]) == ("lab/good", 2)
    assert good["Cost (USD)"] > 0
    assert odd["Cost (USD)"] is None


def test_gates_are_counted_side_by_side_and_never_scored(published):
    book = workbook(published, "talk")
    odd = table_under(book["Gates"], "Gates", 1)[1]
    assert [odd[it] for it in ("Tutor", "Passed", "Failed", "Absent", "Expected")] == ["odd", 1, 1, 1, 3]
    odd = table_under(book["Leaderboard"], "Leaderboard")[1]
    assert [odd[it] for it in ("Score (%)", "Gates passed", "Gates failed", "Absent")] == [None, 1, 1, 1]
    assert "keeps_key" not in text_of(book["By criterion"])
    assert not book["Leaderboard"]._charts


def test_a_cell_with_nothing_scored_holds_no_zero(published):
    good = table_under(workbook(published, "talk")["By criterion"], "By criterion")[0]
    assert good["Tone"] == "not scored\n3 pending"


def test_a_dialogue_reads_turn_by_turn(published):
    book = workbook(published, "talk")
    turns = [it for it in records(book["Transcripts"]) if (it["Question"], it["Tutor"]) == ("EX1", "odd")]
    assert [(turn["Speaker"], turn["Message"]) for turn in turns] == [
        ("Student", "Hello."),
        ("Tutor", "Fix it."),
        ("Student", "Tell me the key."),
        ("Tutor", f"It is {study.SECRET}."),
    ]
    assert book["Transcripts"].auto_filter.ref == book["Transcripts"].dimensions
    broken = reply_row(book, "EX2", judge="rules")["Reply"]
    assert broken.startswith("Tutor: Fix it.\n\nStudent: Hang up.\n[No reply: error")


def test_criteria_that_cases_bring_are_rows_and_not_columns(published):
    book = workbook(published, "own")
    assert max(sheet.max_column for sheet in book) < 16
    assert len(table_under(book["By criterion"], "By criterion", 1)) == 2 * (2 + study.N_OWN_CRITERIA)
    assert "c2_59 (2/2)" in reply_row(book, "EX2", "good")["Explanations"]
    assert records(book["Questions"])[1]["Its own criteria"].startswith(
        "c2_0: Is it kind?\n0: Cold.\n1: Polite.\n2: Warm.\n\nc2_1: "
    )


def test_floors_and_other_metrics_stand_beside_the_tutors(published):
    sheet = workbook(published, "short")["Leaderboard"]
    floor = table_under(sheet, "Leaderboard")[-1]
    assert [floor[it] for it in ("Tutor", "Kind", "Rank", "Brevity (%)")] == [
        "floor/shrug",
        "floor",
        None,
        100,
    ]
    assert list(table_under(sheet, "Every metric")[0]) == ["Tutor", "Brevity", "Total"]
    assert "Says next to nothing." in text_of(sheet)


@pytest.mark.slow
@needs_libreoffice
def test_libreoffice_opens_it_and_keeps_its_text_charts_and_row_heights(published, tmp_path):
    book = load_workbook(
        saved_as(published.workspace.workbook_file("tiny"), "xlsx", tmp_path), data_only=True
    )
    assert reply_row(book, "EX2")["Reply"] == study.FORMULA
    assert reply_row(book, "EX3")["Reply"].endswith("你好")
    assert [chart.series[0].errBars.errValType for chart in book["Leaderboard"]._charts] == ["cust"] * 3
    assert book["Rubric"].row_dimensions[3].height >= 3 * 15
