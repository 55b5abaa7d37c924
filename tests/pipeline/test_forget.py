"""What a command line adds to the results, and taking it out again."""

import pytest

from tests.support.model_server import Raw

BOARD = "SELECT tutor, judge, n_expected, n_scored FROM leaderboard ORDER BY ALL"
PRICES = {"lab/*": {"input": 1, "output": 1}}


@pytest.fixture
def ran(bench, server):
    bench.add_tiny_suite(questions=2)
    bench.add_tiny_suite("other", questions=1, user_template="Other: {{ student_message }}")
    bench.configure(server, suites=["tiny"], prices=PRICES)
    bench.cli("run")
    server.reset()
    return bench


@pytest.mark.slow
def test_trials_that_got_no_call_leave_no_trace(ran):
    ran.cli("run", "--trials", "20", "--max-cost", "0", expect=1)
    assert ran.values("SELECT n_expected, rank FROM leaderboard") == [(2, 1)]
    assert ran.plan()["work"] == []
    assert ran.plan("--new-trial")["work"][0]["reasons"] == ["trial 2 is new"]


@pytest.mark.slow
def test_a_misspelt_model_leaves_no_trace(ran, server):
    server.respond = lambda _: Raw(404, {"error": {"message": "model not found"}})
    assert "lab/goood" in ran.cli("run", "--model", "lab/goood", expect=1)
    assert ran.values(BOARD) == [("a", "j", 2, 2)]
    assert "nothing to forget" in ran.cli("forget", "--model", "lab/goood", expect=2)


@pytest.mark.slow
def test_forgotten_trials_are_not_completed_and_cost_nothing_to_bring_back(ran, server):
    ran.cli("run", "--trials", "4", "--limit", "1")
    assert "above 2" in ran.cli("forget", "--trials-above", "2")
    assert ran.values(BOARD) == [("a", "j", 4, 3)]
    ran.cli("forget", "--trials-above", "1")
    assert (ran.values(BOARD), ran.plan()["work"]) == ([("a", "j", 2, 2)], [])
    assert ran.plan("--trials", "4", "--limit", "1")["tutor_calls"] == 0


@pytest.mark.slow
def test_a_tutor_a_judge_and_a_suite_are_each_forgotten_alone(ran, server):
    ran.cli("run", "--model", "lab/x", "--judge", "lab/k")
    ran.cli("run", "--suite", "other")
    ran.cli("forget", "--judge", "lab/k")
    assert ran.values(BOARD) == [("a", "j", 1, 1), ("a", "j", 2, 2), ("lab/x", "j", 2, 0)]
    ran.cli("forget", "--model", "lab/x")
    ran.cli("forget", "--suite", "other")
    assert ran.values(BOARD) == [("a", "j", 2, 2)]
    server.reset()
    ran.cli("run", "--model", "lab/x", "--judge", "lab/k")
    assert (server.calls, ran.values(BOARD)[-1]) == ([], ("lab/x", "lab/k", 2, 2))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Say what to forget"),
        (["--model", "a"], "comes from models.yaml"),
        (["--suite", "tiny"], "comes from models.yaml"),
        (["--judge", "lab/none"], "nothing to forget"),
        (["--model", ""], "--model is empty"),
    ],
)
def test_forgetting_what_no_command_added_is_refused(bench, server, arguments, message):
    bench.add_tiny_suite()
    bench.configure(server)
    assert message in bench.cli("forget", *arguments, expect=2)
