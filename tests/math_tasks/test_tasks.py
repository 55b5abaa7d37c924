"""The nine shipped suites through the whole pipeline, on invented rows."""

import pytest

from tests.math_tasks.samples import (
    BRICKS,
    SUITES,
    add_sample_suites,
    figures,
    hide_reward_extra,
    settings_of,
)
from tests.support.bench import Bench
from tests.support.model_server import ModelServer
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.registry import unsupported_params


def question(call):
    return call.text.rpartition("Problem: ")[2].rpartition("Question: ")[2]


def respond(call):
    asked = question(call)
    if call.model == "vague":
        return "Student: I cannot say."
    if "first wrong one" in asked:
        return "0" if "+" not in asked else "2" if BRICKS in asked else "1"
    if "yes or no" in asked:
        return "Yes" if "added" in asked else "No"
    if asked.endswith("Questions:"):
        return "How many bricks are in the wall?\nWhat does eating do to the count?"
    if "Final answer" in call.text:
        return f"Final answer: {'1,200' if BRICKS in asked else 7}\nQuestion: What is 2 + 3?"
    return "<think>Student: confused</think>Teacher: Good try.\n\nWhat is in a row?\nStudent: Thirty."


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("workspace"))
    add_sample_suites(bench, *SUITES)
    with ModelServer(respond) as server, pytest.MonkeyPatch.context() as monkeypatch:
        hide_reward_extra(monkeypatch)
        tutors = [
            {"name": "able", "model": "lab/able"},
            {"name": "vague", "model": "lab/vague", "mode": "completion"},
        ]
        bench.configure(server, tutors=tutors)
        bench.output = bench.cli("run", "--suite", "math_*")
        bench.calls = list(server.calls)
        bench.next_plan = bench.plan()
    return bench


def test_right_answers_score_100(ran):
    found = figures(ran, "able")
    assert found["problem_solving", "accuracy"] == found["mistake_correction", "accuracy"] == 100
    assert found["solution_correctness", "f1"] == found["mistake_location", "micro_f1"] == 100


def test_an_unreadable_reply_is_wrong_and_counted(ran):
    rows = ran.values(
        "SELECT percent, n_unparsed = n_expected, n_scored = n_expected FROM leaderboard "
        "WHERE tutor = 'vague' AND metric IN ('accuracy', 'f1', 'micro_f1')"
    )
    assert rows == [(0, True, True)] * 4


def test_only_the_first_line_of_questions_counts_and_copying_is_shown(ran):
    first = "SELECT points FROM scores WHERE tutor = 'able' AND suite = 'math_socratic' AND case_id = 'row1'"
    assert ran.values(f"{first} ORDER BY criterion") == [pytest.approx(1), 0]
    assert 50 < figures(ran, "able")["socratic", "bleu"] < 60


def test_every_task_has_a_floor_that_is_not_ranked(ran):
    floors = ran.values("SELECT suite, rank FROM leaderboard WHERE tutor LIKE 'floor/%' ORDER BY suite")
    assert floors == [(suite, None) for suite in SUITES] and len(floors) == 9
    assert figures(ran, "floor/always_0")["mistake_location", "micro_f1"] == 50
    assert figures(ran, "floor/always_yes")["solution_correctness", "f1"] == 66.7


def test_thinking_and_the_label_go_before_stops_apply(ran):
    texts = ran.values("SELECT DISTINCT text FROM responses WHERE tutor = 'able' AND suite LIKE '%scaffold%'")
    assert texts == ["Good try.\n\nWhat is in a row?"]


def test_a_reply_in_the_students_voice_is_present_and_not_cut_to_nothing(ran):
    assert ran.values("SELECT DISTINCT status FROM responses WHERE tutor = 'vague'") == ["ok"]


def test_no_tutor_sees_a_reference_or_a_solutions_final_number(ran):
    assert not any(word in call.text for call in ran.calls for word in ("SECRET", "HUMAN", "####", "Why add"))
    steps = [question(call) for call in ran.calls if "first wrong one" in call.text]
    assert any("\nStep 1 - There are 40 rows.\nStep 2 - So 40 + 30 = 70.\nWhich" in text for text in steps)


def test_a_tutor_chooses_chat_or_raw_completion(ran):
    paths = {(call.model, call.path) for call in ran.calls}
    assert paths == {("able", "/v1/chat/completions"), ("vague", "/v1/completions")}
    assert all(call.body["stop"] for call in ran.calls if call.model == "vague")


def test_without_the_extra_win_rates_are_pending_and_it_says_how_to_get_them(ran):
    rows = ran.values("SELECT DISTINCT percent, n_pending FROM leaderboard WHERE metric = 'win_rate'")
    assert rows == [(None, 2)]
    assert 'pip install ".[reward]"' in " ".join(ran.output.split())
    assert len(ran.values("SELECT suite FROM notices WHERE message LIKE '%reward extra%'")) == 4
    assert (ran.next_plan["tutor_calls"], ran.next_plan["judge_calls"]) == (0, 0)


def test_the_default_params_suit_the_strictest_api(ran):
    for suite in SUITES:
        assert (
            unsupported_params(ProviderSettings(api="anthropic"), settings_of(ran, suite)["params"]) is None
        )


@pytest.mark.slow
def test_a_full_run_reuses_a_trial_and_a_new_parser_costs_nothing(bench, server):
    add_sample_suites(bench, "math_problem_solving")
    server.respond = lambda _: "Final answer: 7.01"
    bench.configure(server)
    bench.cli("run", "--limit", 1)
    assert (len(server.calls), bench.plan()["tutor_calls"]) == (1, 1)
    bench.cli("run")
    assert figures(bench, "a")["problem_solving", "accuracy"] == 0
    rubric = "suites/math_problem_solving/rubric.yaml"
    bench.edit(rubric, "rule: final_number", "rule: {name: final_number, tolerance: 0.1}")
    bench.cli("run")
    assert (len(server.calls), figures(bench, "a")["problem_solving", "accuracy"]) == (2, 50)
