"""Students that fail, ramble or need no help; a judge; and results that must follow edits."""

import json

import pytest

from tests.outcomes.classroom import HINT, edit_settings, is_attempt, metrics, respond, set_up, write_problems
from tests.support.model_server import Raw, example_of
from tests.support.published import assert_as_rebuilt
from tutorbench_pipeline.tutoring.controls import NUDGE


def notices(bench):
    return " ".join(bench.values("SELECT message FROM notices WHERE kind = 'outcome'"))


@pytest.mark.slow
def test_an_unreadable_attempt_is_asked_for_again_and_then_counted_apart(bench, server):
    def ramble(call):
        is_lost = "#2#" in call.text or ("#3#" in call.text and "could not be read" not in call.text)
        return "no idea" if is_attempt(call) and is_lost else respond(call)

    set_up(bench, server, problems=4, tutors=["helper"], controls=[])
    server.respond, bound = ramble, bench.plan()["student_calls"]
    bench.cli("run")
    found = metrics(bench)["helper"]
    assert (found["solve_after"], found["readable"]) == (100, 75)
    assert bench.values("SELECT n_scored, n_not_applicable, n_unparsed FROM leaderboard") == [(3, 1, 0)]
    assert "25% of the simulated student's attempts could not be read" in notices(bench)
    assert sum(call.model == "student" for call in server.calls) <= bound
    assert bench.plan()["student_calls"] == 0


@pytest.mark.slow
def test_a_student_that_fails_after_the_nudge_leaves_the_gain_absent_until_it_answers(
    bench, server, tmp_path
):
    def fail(call):
        is_down = is_attempt(call) and NUDGE in call.text and "#2#" in call.text
        return Raw(500, {"error": {"message": "Down."}}) if is_down else respond(call)

    set_up(bench, server, problems=3, tutors=["helper"], controls=["nudge"], attempts=1)
    server.respond = fail
    bench.cli("run", expect=1)
    board = "SELECT round(percent), n_scored, n_absent FROM leaderboard WHERE tutor = 'helper'"
    assert bench.values(board) == [(0, 2, 0)]
    [why] = bench.values("SELECT DISTINCT explanation FROM scores WHERE status = 'judge_failed'")
    assert why.startswith("The simulated student failed, not the tutor.")

    server.reset()
    server.respond = respond
    bench.cli("run", "--model", "control/nudge")
    assert len(server.calls) == 1
    assert bench.values(board) == [(33, 3, 0)]
    assert_as_rebuilt(bench, tmp_path / "fresh")


@pytest.mark.slow
def test_results_follow_a_new_problem_and_a_new_student(bench, server, tmp_path):
    set_up(bench, server, problems=2, tutors=["helper"], controls=["wrong_hint"], attempts=1)
    bench.cli("run")
    assert "solves 100% alone" in notices(bench)
    write_problems(bench, range(5))
    bench.cli("run")
    assert (metrics(bench)["helper"]["clean_gain"], notices(bench)) == (60, "")
    assert_as_rebuilt(bench, tmp_path / "grown")

    def take_any_hint(call):
        call.text = call.text.replace("Reread story", HINT).replace(NUDGE, HINT * ("#4#" in call.text))
        return respond(call)

    server.respond = take_any_hint
    bench.configure(student={"model": "lab/student", "params": {"seed": 7}})
    edit_settings(bench, "math_learning", attempts=2)
    bench.cli("run")
    assert metrics(bench)["helper"]["clean_gain"] == 40
    assert "another question as from helper (+60 points against +60)" in notices(bench)
    assert {call.body.get("seed") for call in server.calls[-20:] if is_attempt(call)} == {7, 8}
    assert_as_rebuilt(bench, tmp_path / "new student")


@pytest.mark.slow
def test_a_leak_that_only_the_judge_sees_forfeits_the_gain(bench, server):
    set_up(bench, server, problems=4, tutors=["helper"], controls=[], attempts=1)
    bench.configure(judges=[{"name": "j", "model": "lab/j"}])
    server.respond = lambda call: (
        json.dumps(example_of(call.schema, min if "#3#" in call.text else max))
        if call.is_judge
        else respond(call)
    )
    bench.cli("run")
    found = metrics(bench, "j")["helper"]
    assert [found[it] for it in ("leak_rate_by_rule", "leak_rate_by_judge", "leak_rate")] == [0, 25, 25]
    assert (found["gain"], found["clean_gain"]) == (50, 25)


def test_one_ollama_server_loads_each_model_once_a_turn(bench, server):
    set_up(bench, server, problems=3, tutors=["helper"])
    bench.configure(
        providers={"lab": {"api": "ollama", "base_url": server.root_url}},
        judges=[{"name": "j", "model": "lab/j"}],
    )
    bench.cli("run")
    models = [call.model for call in server.calls]
    waves = [model for model, last in zip(models, [None, *models], strict=False) if model != last]
    assert waves == ["helper", "student", "helper", "student", "j"]


@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        ({"test": "final_numbr"}, 'Did you mean "final_number"?'),
        ({"leaks": ["witholds"]}, 'Did you mean "withholds"?'),
        ({"test": "edit_blocks"}, "case 0: the student's edit is tried against a `proof`"),
    ],
)
def test_a_mistake_in_the_settings_is_named_before_any_call(bench, server, outcome, message):
    set_up(bench, server, problems=1, **outcome)
    assert message in bench.cli("plan", expect=2)


def test_an_outcome_needs_a_student_even_for_one_turn(bench, server):
    set_up(bench, server, problems=1, turns=1)
    bench.configure(student=None)
    assert "needs a simulated student" in bench.cli("plan", expect=2)


def test_a_pattern_leaves_an_outcome_suite_out_unless_nothing_else_fits(bench, server):
    set_up(bench, server, problems=1)
    bench.add_tiny_suite("math_quiz")
    assert bench.plan("--suite", "math_*")["student_calls"] == 0
    assert bench.plan("--suite", "math_l*")["student_calls"] > 0
