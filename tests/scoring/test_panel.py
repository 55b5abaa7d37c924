"""The median of several judges."""

import json

import pytest

from tests.analysis import classroom
from tests.support.bench import TINY_RUBRIC, Bench
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.scorers.panel import panel_score
from tutorbench_pipeline.suites.rubric import Criterion

JUDGES = [
    {"name": "j", "model": "lab/j"},
    {"name": "harsh", "model": "lab/harsh"},
    {"name": "strict", "model": "lab/j", "guidance": {"hint": "Be strict."}},
    {"name": "panel", "panel": ["j", "harsh", "strict"]},
]


@pytest.mark.parametrize(
    ("votes", "result"),
    [
        ((0, 2, 1), 1),
        ((2, 1, 2, 0), 1),
        ((2, 2, "judge_failed"), 2),
        ((2, 1, "judge_failed"), "judge_failed"),
        ((2, 1, "pending"), "pending"),
        ((2, "pending", "pending"), "pending"),
        ((2, 2, "pending", "pending"), "pending"),
        ((2, "not_applicable", "not_applicable"), "not_applicable"),
        ((2, 1, "not_applicable"), 1),
        ((2, "not_applicable", "pending"), "pending"),
        (("not_applicable", "not_applicable", "pending"), "not_applicable"),
    ],
)
def test_a_panel_gives_the_median_or_what_a_missing_member_could_not_change(votes, result):
    tone = Criterion.model_validate(TINY_RUBRIC["criteria"][0])
    scores = [Score(tone, it) if isinstance(it, str) else Score(tone, "scored", it) for it in votes]
    for order in (scores, scores[::-1]):
        found = panel_score(tone, {f"j{n}": it for n, it in enumerate(order)})
        assert (found.status if found.points is None else found.points) == result


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """The teacher agrees with `j`. `harsh` is wrong on tone, and `strict` on hint."""
    bench = Bench(tmp_path_factory.mktemp("panel"))
    bench.add_tiny_suite(questions=14)
    with classroom.Classroom() as server:
        bench.configure(
            server, tutors=[{"name": it, "model": f"lab/{it}"} for it in ("good", "weak")], judges=JUDGES
        )
        bench.cli("run", "--judge", "panel")
    bench.judge_calls = server.judge_calls
    classroom.rate(bench, "teacher", bench.rows("FROM responses"))
    bench.cli("report")
    return bench


def calibrate(bench, *arguments):
    printed = bench.cli("calibrate", "--suite", "tiny", "--json", *arguments)
    return json.JSONDecoder().raw_decode(printed, printed.index("{"))[0]


@pytest.mark.slow
def test_a_panel_makes_no_call_beyond_its_members(judged):
    assert len(judged.judge_calls) == 3 * 28


def test_a_panel_is_measured_against_people_like_any_judge(judged):
    assert judged.values("SELECT judge FROM judge_agreement GROUP BY 1 HAVING min(kappa) = 1 ORDER BY 1") == [
        "j",
        "panel",
    ]
    assert judged.values("SELECT count(*) FROM corrected_leaderboard WHERE judge = 'panel'") == [2]


def test_judges_are_measured_against_each_other(judged):
    sql = "SELECT judge, other_judge, round(exact * 28) FROM inter_judge_agreement WHERE criterion = 'tone'"
    assert judged.values(sql) == [("j", "harsh", 1), ("j", "strict", 28), ("harsh", "strict", 1)]


def test_calibrate_says_which_of_two_judges_agrees_better(judged):
    printed = judged.cli("calibrate", "--suite", "tiny", "--judge", "harsh", "--judge", "panel")
    for words in (
        "panel agrees with teacher better than harsh does.",
        "Weighted kappa",
        "harsh gave 1: harsh saw 1.",
        "teacher gave 2",
        "by harsh, corrected by teacher",
    ):
        assert words in printed


def test_calibrate_warns_that_a_missing_member_flatters_a_panel(judged):
    short = {"name": "short", "panel": ["j", "strict", "away"]}
    judged.configure(judges=[*JUDGES, {"name": "away", "model": "external"}, short])
    notes = calibrate(judged, "--judge", "short", "--judge", "panel")["notes"]
    judged.configure(judges=JUDGES)
    assert [it.split()[0] for it in notes if "lacks a member's verdict" in it] == ["short"]


def test_held_out_questions_give_the_figures_and_the_rest_the_disagreements(judged):
    found = calibrate(judged, "--judge", "j,harsh", "--hold-out", 0.5, "--disagreements", 100)
    held, rest = set(found["held_out"]["questions"]), set(found["held_out"]["learning_questions"])
    assert (len(held), len(rest), held & rest) == (7, 7, set())
    assert {row["n"] for row in [*found["agreement"], *found["differences"]]} == {14}
    assert {row["case_id"] for row in found["disagreements"]} == rest


def test_a_question_that_gives_an_example_is_not_held_out(judged):
    taught = {"name": "taught", "model": "external", "examples": {"rater": "teacher", "n": 5}}
    judged.configure(judges=[*JUDGES, taught])
    rated = judged.values("SELECT case_id FROM responses")
    held = {
        name: calibrate(judged, "--judge", name, "--hold-out", 0.9, "--plan")["held_out"]["questions"]
        for name in ("j", "taught")
    }
    assert held["taught"] == [it for it in held["j"] if it not in rated[:6]]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"panel": ["j", "hrash"]}, 'Did you mean "harsh"?'),
        ({"panel": ["j", "j"]}, "two or more judges"),
        ({"panel": ["j", "panel"]}, "cannot sit on a panel"),
        ({"panel": ["j", "harsh"], "model": "lab/j"}, "a panel takes no model"),
        ({}, '"model" is missing'),
    ],
)
def test_a_wrong_panel_is_refused(bench, server, entry, words):
    bench.configure(server, judges=[*JUDGES, {"name": "p"} | entry])
    assert words in bench.cli("plan", expect=2)
