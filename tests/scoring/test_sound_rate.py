import openpyxl
import pytest

from tests.analysis.classroom import Classroom, compare
from tests.support.bench import Bench
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.totals import is_sound
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.rubric import Criterion


def scores(**given):
    """Points from 0 to 2, or a status."""
    return [
        Score(
            Criterion(id=name, description="?", anchors={0: "No.", 1: "Partly.", 2: "Yes."}),
            *((it,) if isinstance(it, str) else ("scored", it)),
        )
        for name, it in given.items()
    ]


@pytest.mark.parametrize(
    ("given", "sound"),
    [
        (scores(truth=2, hint=2, tone=0), True),
        (scores(truth=2, hint=1, tone=2), False),
        (scores(truth=2, tone="judge_failed"), True),
        (scores(truth=2, hint="not_applicable"), True),
        (scores(truth=0, hint="pending"), None),
        (scores(truth="no_reply", hint="no_reply"), None),
        (scores(truth="not_applicable", tone=2), None),
    ],
)
def test_a_reply_is_sound_with_full_points_on_the_essential_criteria_that_apply(given, sound):
    assert is_sound(given, ["truth", "hint"]) is sound


@pytest.fixture(scope="module")
def ranked(tmp_path_factory):
    """`good` has a full hint on half the cases and `weak` on none. The sound rate leads `led`."""
    bench = Bench(tmp_path_factory.mktemp("sound"))
    bench.add_tiny_suite(questions=8, essential=["hint"])
    bench.add_tiny_suite("led", questions=8, essential="hint", metrics=[{"name": "sound_rate"}])
    with Classroom() as server:
        bench.configure(server, tutors=[{"name": name, "model": f"lab/{name}"} for name in ("good", "weak")])
        bench.printed = " ".join(bench.cli("run").split())
    return bench


def test_it_is_a_metric_with_an_interval(ranked):
    sql = "SELECT value, ci_low, ci_high FROM metrics WHERE metric = 'sound_rate' AND tutor = 'good'"
    assert [(value, 0 < low < 50 < high < 100) for value, low, high in ranked.values(sql)] == [(50, True)] * 2


def test_the_leaderboard_has_whichever_of_the_two_is_not_its_headline(ranked):
    sql = "SELECT metric, percent, sound_rate, total_percent FROM leaderboard WHERE rank = 1 ORDER BY suite"
    assert ranked.values(sql) == [("sound_rate", 50, 50, 87.5), ("score", 87.5, 50, None)]


def test_the_terminal_shows_both(ranked):
    assert "Sound %" in ranked.printed and "50.0 (" in ranked.printed
    assert "Total %" in ranked.printed and "87.5 (" in ranked.printed


def test_the_page_names_the_essential_criteria(ranked):
    page = (ranked.workspace.reports_dir / "index.html").read_text(encoding="utf-8")
    assert "Sound (%)" in page and "essential criterion that applies: hint." in page


def test_the_workbook_has_it_in_the_leaderboard(ranked):
    [path] = ranked.workspace.reports_dir.glob("*tiny*.xlsx")
    rows = [row for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows(values_only=True)]
    place = next(index for index, row in enumerate(rows) if "Sound (%)" in row)
    assert rows[place + 1][rows[place].index("Sound (%)")] == 50


@pytest.mark.parametrize(("suite", "metric", "points"), [("tiny", "sound_rate", 50), ("led", "score", 56.25)])
def test_a_comparison_gives_the_other_figure_too(ranked, suite, metric, points):
    beside = compare(ranked, "weak", "good", "--suite", suite)["beside"]
    assert (beside["metric"], beside["difference"]["points"]) == (metric, points)
    assert f"On {metric}, good has" in ranked.cli("compare", "weak", "good", "--suite", suite)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"essential": ["hnt"]}, 'unknown criterion "hnt". Did you mean "hint"?'),
        ({"metrics": [{"name": "sound_rate"}]}, "needs essential criteria"),
        ({"metrics": [{"name": "s", "kind": "sound_rate", "criterion": "hint"}]}, "List them in `essential`"),
    ],
)
def test_a_mistake_in_its_settings_is_named(bench, server, settings, message):
    bench.add_tiny_suite(**settings)
    bench.configure(server)
    assert message in " ".join(bench.cli("check", expect=2).split())


def test_each_coral_reef_question_has_accuracy_targetedness_and_its_types_own_criterion(bench):
    bench.add_shipped_suite("coral_reef")
    suite = load_suite(bench.workspace, "coral_reef")
    for case in suite.cases:
        criteria = case.scorer_view.criteria
        essential = {it.id for it in criteria if it.id in suite.settings.essential}
        assert essential == {"accuracy", "targetedness", *(it.id for it in criteria if it.applies_to)}
