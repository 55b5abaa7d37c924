from statistics import fmean

import pytest

from tests.reports.study import table_under, workbook
from tutorbench_pipeline.warehouse.skills import board_to_average


@pytest.mark.parametrize("tutor", ["good", "odd"])
def test_a_skill_is_the_mean_of_its_suites_figures_and_of_their_bounds(published, tutor):
    suites = published.rows(f"FROM leaderboard WHERE suite IN ('short', 'long') AND tutor = '{tutor}'")
    [skill] = published.rows(f"FROM skill_summary WHERE skill = 'Brevity' AND tutor = '{tutor}'")
    assert suites[0]["percent"] != suites[1]["percent"]
    for column in ("percent", "ci_low", "ci_high"):
        assert skill[column] == pytest.approx(fmean(row[column] for row in suites))
    assert (skill["n_suites"], skill["n_suites_expected"], skill["n_scored"]) == (2, 2, 6)


def test_a_skill_has_no_figure_while_one_of_its_suites_has_not_been_run(published):
    assert published.values(
        "SELECT tutor, percent, ci_low, n_suites, n_suites_expected FROM skill_summary "
        "WHERE skill = 'Depth' ORDER BY tutor"
    ) == [("good", None, None, 1, 2), ("odd", None, None, 1, 2)]


def test_suites_are_ordered_by_skill_and_then_title(published):
    assert published.values("SELECT skill, suite, judge FROM skill_suites ORDER BY position") == [
        ("Brevity", "long", "rules"),
        ("Brevity", "short", "rules"),
        ("Depth", "half", "rules"),
        ("Depth", "unrun", None),
    ]


def test_the_rules_speak_for_a_suite_unless_only_a_judge_has_figures():
    judged, ruled, pending = [{"percent": 70}], [{"percent": 0}], [{"percent": None}]
    assert board_to_average({"j": judged, "rules": ruled}) is ruled
    assert board_to_average({"rules": pending, "j": judged}) is judged


def test_the_workbook_of_each_suite_with_a_skill_shows_every_task_and_the_averages(published):
    sheet = workbook(published, "half")["Skills"]
    tasks = table_under(sheet, "Every task")
    assert [title.split("\n")[0] for title in tasks[0]] == ["Tutor", "long", "short", "half", "unrun"]
    assert [row["Tutor"] for row in tasks] == ["good", "odd", "Best trivial answer"]
    good = table_under(sheet, "Skill averages")[0]
    assert good["Brevity"].startswith("50.0\n(")
    assert good["Depth"] == "1 of 2 tasks\n3 of 3"
    assert len(sheet._charts[0].series) == 2
