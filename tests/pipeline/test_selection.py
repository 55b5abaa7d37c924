"""Options that narrow or extend a run."""

import pytest

BOARD = "SELECT tutor, judge, n_expected, n_scored FROM leaderboard ORDER BY ALL"


@pytest.mark.parametrize(
    ("words", "selected"),
    [
        (["7"], "1 question: EX7"),
        (["1-3"], "3 questions: EX1, EX2, EX3"),
        (["1,3,7"], "3 questions: EX1, EX3, EX7"),
        (["1,3"], "2 questions: EX1, EX3"),
        (["1", "3"], "3 questions: EX1, EX2, EX3"),
        (["1 3"], "3 questions: EX1, EX2, EX3"),
        (["1", "3", "7"], "3 questions: EX1, EX3, EX7"),
        (["ex10,", "2"], "2 questions: EX2, EX10"),
    ],
)
def test_questions_says_what_it_selected(bench, server, words, selected):
    bench.add_tiny_suite(questions=10)
    bench.configure(server)
    assert f"selected {selected}\n" in bench.cli("plan", "--questions", *words, "--trials", "1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--questions", "99"], "99 matches nothing"),
        (["--questions", "3", "1"], "runs backwards"),
        (["--suite", "tinny"], 'Did you mean "tiny"?'),
        (["--model", "nobody"], 'unknown tutor "nobody"'),
        (["--model", "lap/x"], 'Did you mean "lab"?'),
        (["--model", "lab/a|b"], "cannot be a name"),
        (["--model", "recorded/none"], 'unknown recording "none"'),
        (["--judge", "control/generic"], "cannot be a judge"),
    ],
)
def test_a_bad_option_exits_2_before_any_call(bench, server, arguments, message):
    bench.add_tiny_suite()
    bench.configure(server)
    assert message in bench.cli("run", *arguments, expect=2)
    assert not server.calls


@pytest.mark.slow
def test_a_partial_run_shows_as_partial_and_narrowing_removes_nothing(bench, server):
    bench.add_tiny_suite()
    bench.configure(server, trials=2)
    bench.cli("run", "--limit", "2", "--trials", "1")
    assert bench.values("SELECT n_expected, n_scored, n_pending, rank FROM leaderboard") == [(6, 2, 4, None)]
    bench.cli("run", "--questions", "3")
    assert bench.values(BOARD) == [("a", "j", 6, 4)]
    bench.cli("run")
    assert (len(server.calls), bench.values(BOARD)) == (12, [("a", "j", 6, 6)])


@pytest.mark.slow
def test_what_the_command_line_adds_stays_but_is_not_paid_for_unasked(bench, server):
    bench.add_tiny_suite()
    bench.add_tiny_suite("other", questions=1, user_template="Other: {{ student_message }}")
    bench.configure(server, suites=["tiny"])
    bench.cli("run", "--model", "lab/x:4b", "--judge", "lab/k-4.6", "--limit", "2")
    bench.cli("run", "--suite", "other")
    server.reset()
    bench.workspace.duckdb_file.unlink()
    bench.cli("run")
    assert {call.model for call in server.calls} == {"a", "j"}
    assert bench.values(BOARD) == [
        ("a", "j", 1, 1),
        ("a", "j", 3, 3),
        ("a", "lab/k-4.6", 3, 0),
        ("lab/x:4b", "j", 3, 2),
        ("lab/x:4b", "lab/k-4.6", 3, 2),
    ]


@pytest.mark.slow
def test_new_trial_adds_the_next_and_it_stays(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)
    for expected in (3, 6):
        bench.cli("run", "--new-trial")
        assert len(server.tutor_calls) == expected
    assert bench.plan()["work"] == []
    assert bench.plan("--trials", "3")["tutor_calls"] == 3
    assert bench.values(BOARD) == [("a", "j", 6, 6)]


@pytest.mark.slow
def test_prompts_make_one_tutor_each_and_only_identity_separates_providers(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.write("suites/tiny/prompts/short.txt", "Help.")
    bench.configure(
        server, tutors=[{"name": "q", "model": "lab/q", "prompts": ["default", "short"]}], judges=[]
    )
    bench.cli("run", "--model", "q")
    assert bench.values("SELECT tutor, judge FROM leaderboard ORDER BY 1") == [
        ("q@default", "rules"),
        ("q@short", "rules"),
    ]
    moved = {"api": "openai", "base_url": f"{server.root_url}/elsewhere", "timeout_s": 5}
    bench.configure(providers={"new": moved}, tutors=[{"name": "q", "model": "new/q"}])
    assert bench.plan()["tutor_calls"] == 1
    bench.configure(providers={"new": moved | {"identity": "lab"}})
    assert bench.plan()["tutor_calls"] == 0
