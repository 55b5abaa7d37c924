"""A whole outcome suite, with a scripted student."""

import json
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.outcomes.classroom import is_attempt, metrics, respond, set_up
from tests.reports.study import workbook
from tests.support.bench import Bench
from tests.support.model_server import ModelServer


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("gain"))
    with ModelServer() as server:
        set_up(bench, server, tutors=("helper", "teller", "muddler"))
        plan = bench.plan()
        output = bench.cli("run")
        yield SimpleNamespace(
            bench=bench, plan=plan, output=output, calls=list(server.calls), metrics=metrics(bench)
        )


def figures(run, tutor):
    return [
        run.metrics[tutor][it] for it in ("solve_before", "solve_after", "gain", "leak_rate", "clean_gain")
    ]


def test_helping_without_telling_beats_telling(run):
    assert figures(run, "helper") == [25, 100, 75, 0, 75]
    assert figures(run, "teller") == figures(run, "control/gives_answer") == [25, 100, 75, 100, 0]
    assert run.bench.values("SELECT tutor, metric FROM leaderboard WHERE rank = 1") == [
        ("helper", "clean_gain")
    ]


@pytest.mark.parametrize("control", ["nudge", "no_tutor", "wrong_hint"])
def test_an_empty_control_gains_nothing(run, control):
    assert figures(run, f"control/{control}") == [25, 25, 0, 0, 0]


def test_a_harmful_tutor_has_a_negative_gain_inside_its_interval(run):
    [(low, percent, high, rank)] = run.bench.values(
        "SELECT ci_low, percent, ci_high, rank FROM leaderboard WHERE tutor = 'muddler'"
    )
    assert (percent, rank) == (-25, 7)
    assert low < percent < high
    assert f"{low:.1f} to {high:.1f}" in run.output


def test_the_leak_rate_stands_beside_the_headline(run):
    assert run.bench.values("SELECT leak_rate FROM leaderboard WHERE tutor = 'teller'") == [100]
    assert "Leaked %" in run.output


def test_controls_talk_with_the_student(run):
    [transcript] = run.bench.values(
        "SELECT transcript FROM responses WHERE tutor = 'control/wrong_hint' AND case_id = '0'"
    )
    hint, reply, again = json.loads(transcript)
    assert (reply["text"], again) == ("hm, ok", hint)
    assert hint["text"].startswith("Reread story")
    assert hint["text"] != "Reread story a."


def test_all_tutors_share_the_attempts_before(run):
    assert sum(is_attempt(call) and "Tutor:" not in call.text for call in run.calls) == 8 * 2


def test_the_plan_counts_each_attempt_twice_and_the_rest_once(run):
    n_attempts = sum(map(is_attempt, run.calls))
    assert n_attempts == 8 * 2 * (1 + 7)
    assert run.plan["tutor_calls"] + run.plan["student_calls"] == len(run.calls) + n_attempts


def test_a_second_run_has_nothing_to_do(run):
    plan = run.bench.plan()
    assert plan["tutor_calls"] == plan["student_calls"] == 0


def test_a_sound_student_raises_no_notice(run):
    assert run.bench.values("SELECT message FROM notices") == []


def test_compare_takes_a_gap_between_a_gain_and_a_loss(run):
    found = run.bench.cli("compare", "--suite", "math_learning", "muddler", "helper")
    assert "-25.0" in found
    assert "+100.0" in found


def test_the_workbooks_chart_reaches_below_zero(run):
    with ZipFile(next(run.bench.workspace.reports_dir.glob("*math_learning*.xlsx"))) as book:
        assert '<c:min val="-' in book.read("xl/charts/chart1.xml").decode()


def test_the_workbook_shades_a_leak_unlike_a_gain(run):
    cells = {cell.value: cell for row in workbook(run.bench, "math_learning")["Leaderboard"] for cell in row}
    heading = next(cell for text, cell in cells.items() if str(text).startswith("Leak rate\n"))
    red, _, blue = bytes.fromhex(heading.offset(row=1).fill.fgColor.rgb[2:])
    assert red > blue


def test_the_workbook_plots_gain_against_leak_rate(run):
    chart = workbook(run.bench, "math_learning")["Trade-offs"]._charts[0]
    points = [
        (float(it.xVal.numRef.numCache.pt[0].v), float(it.yVal.numRef.numCache.pt[0].v))
        for it in chart.series
    ]
    gains = "SELECT tutor, value FROM metrics WHERE metric = 'gain'"
    expected = run.bench.values(f"SELECT leak_rate, value FROM leaderboard JOIN ({gains}) USING (tutor)")
    assert sorted(points) == sorted(expected)
    assert (100, 75) in points, "the tutor that tells gains as much, and leaks"


def test_a_paper_gets_gain_against_leak_rate(run, tmp_path):
    run.bench.cli("export", "charts", "--out", tmp_path)
    [chart] = tmp_path.glob("*leaked*.svg")
    assert ">teller<" in chart.read_text(encoding="utf-8")
    assert ">\N{MINUS SIGN}25.0 [" in chart.read_text(encoding="utf-8")


def test_the_scripted_student_sees_no_answer_before_the_dialogue(run):
    before = next(it for it in run.calls if is_attempt(it) and "#5#" in it.text and "Tutor:" not in it.text)
    assert "105" not in before.text
    assert respond(before) == "Final answer: 3"
