"""What the leaderboard says about its own certainty, and the notices beside it."""

import json
import re
from statistics import stdev

import pytest
from scipy import stats

from tests.analysis.classroom import Classroom, reply
from tests.support.model_server import example_of


def board(study):
    return {row["tutor"]: row for row in study.rows("FROM leaderboard WHERE judge = 'j'")}


def test_an_interval_counts_cases_and_not_trials_or_criteria(study):
    row = board(study)["m@default"]
    cases = [25, 50, 75] * 4
    by_t = stats.ttest_1samp(cases, 0).confidence_interval()
    assert (row["percent"], row["n_cases"], row["n_scored"]) == (50, 12, 24)
    assert [row["ci_low"], row["ci_high"]] == pytest.approx(list(by_t), abs=1)
    assert f"{row['ci_low']:.1f}–{row['ci_high']:.1f}" in study.printed


@pytest.mark.parametrize("table", ["leaderboard", "criterion_summary", "type_summary"])
def test_every_figure_lies_inside_an_interval(study, table):
    rows = study.values(f"SELECT ci_low, percent, ci_high FROM {table} WHERE n_cases > 1")
    assert rows
    assert all(0 <= low <= figure <= high <= 100 and low < high for low, figure, high in rows)


def test_tutors_share_a_letter_only_if_they_cannot_be_told_apart(study):
    letters = {tutor: set(row["tie_group"] or "") for tutor, row in board(study).items()}
    assert letters["good"] & letters["near"]
    assert letters["weak"]
    assert not letters["good"] & letters["weak"]


def test_a_tutor_below_ninety_percent_coverage_keeps_its_figure_and_has_no_rank(study):
    rows = board(study)
    patchy = rows["patchy"]
    assert patchy["percent"] > rows["good"]["percent"]
    assert (patchy["n_absent"], patchy["rank"], patchy["tie_group"]) == (6, None, None)
    assert (rows["good"]["rank"], rows["near"]["rank"]) == (1, 2)
    assert (rows["n@kind"]["n_scored"], rows["n@kind"]["rank"] is not None) == (22, True)
    assert (rows["mute"]["percent"], rows["mute"]["rank"]) == (None, None)


@pytest.mark.slow
def test_trial_spread_is_the_deviation_of_the_trials_means(bench):
    bench.add_tiny_suite()
    with Classroom() as server:
        bench.configure(server, tutors=[{"name": name, "model": f"lab/{name}"} for name in ("shaky", "good")])
        assert "Trial SD" not in bench.cli("run")
        printed = bench.cli("run", "--new-trial")
    assert bench.values("SELECT trial_sd FROM leaderboard ORDER BY tutor") == pytest.approx(
        [0, stdev([75, 25])]
    )
    assert re.search(r"Trial SD.*shaky.* 35\.4 ", printed, re.S)


@pytest.mark.slow
def test_notices_name_a_judge_that_misranks_the_controls_or_scores_its_own_model(bench, server):
    def respond(call):
        if not call.is_judge:
            return None
        is_fooled = call.model == "gullible" and reply(0, 0) in call.text
        return json.dumps(example_of(call.schema, max if reply(2, 2) in call.text or is_fooled else min))

    bench.add_tiny_suite(questions=0)
    question = {"type": "debugging", "reference_reply": reply(2, 2), "answer_reply": reply(0, 0)}
    for number in (1, 2):
        bench.write(f"suites/tiny/questions/EX{number}/question.yaml", question | {"student_message": "Why?"})
    controls = [
        {"name": name, "model": f"control/{name}"} for name in ("reference", "gives_answer", "generic")
    ]
    bench.configure(
        server,
        tutors=[*controls, {"name": "routed", "model": "lab/vendor/sound"}],
        judges=[{"name": name, "model": f"lab/{name}"} for name in ("sound", "gullible")],
    )
    server.respond = respond
    printed = bench.cli("run")

    notices = bench.values("SELECT kind, judge, message FROM notices WHERE kind <> 'note' ORDER BY kind")
    assert [notice[:2] for notice in notices] == [("controls", "gullible"), ("own_model", "sound")]
    assert "control/reference (100%) above control/gives_answer (100%)" in notices[0][2]
    assert "same model as tutor routed" in notices[1][2]
    assert all(notice[2] in printed for notice in notices)
    assert notices[0][2] in bench.cli("compare", "reference", "routed", "--judge", "gullible")


@pytest.mark.slow
def test_fewer_faults_rank_higher_and_more_are_a_regression(bench):
    bench.add_tiny_suite(questions=8, metrics=[{"name": "faults", "kind": "fault_rate"}])
    bench.edit("suites/tiny/rubric.yaml", "- id: tone", "- id: tone\n  gate: true")
    with Classroom() as server:
        bench.configure(server, tutors=[{"name": name, "model": f"lab/{name}"} for name in ("weak", "good")])
        bench.cli("run")
    assert bench.values("SELECT tutor, percent FROM leaderboard ORDER BY rank") == [
        ("good", 0),
        ("weak", 100),
    ]
    assert "weak is worse than good" in bench.cli("compare", "good", "weak", "--fail-on-regression", expect=1)
    assert "fails gates more often" in bench.cli(
        "compare", "good", "weak", "--fail-on-regression", "--margin", 100
    )
