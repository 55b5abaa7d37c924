"""Who is called in a dialogue, what each is shown, and what happens when one of them fails."""

import threading

import pytest

from tests.dialogues.cast import (
    LOOK_UP,
    SITUATION,
    add_dialogue,
    ask,
    models_called,
    speak,
    tool_call,
    transcript,
    turn_of,
    verdict,
)
from tests.support.bench import TINY_RUBRIC
from tests.support.model_server import Raw

THREE_TURNS = [
    ("tutor", "Lesson 1."),
    ("student", "Question 1?"),
    ("tutor", "Lesson 2."),
    ("student", "Question 2?"),
    ("tutor", "Lesson 3."),
]


def planned(bench):
    plan = bench.plan()
    return plan["tutor_calls"], plan["student_calls"], plan["judge_calls"]


def test_each_role_is_called_as_planned_and_sees_only_its_own_part(bench, server):
    bench.write("suites/talk/materials/notes.md", "Notes from Tuesday.")
    add_dialogue(
        bench,
        server,
        turns=3,
        student_followups=["Pinned."],
        student_situation=SITUATION,
        materials=["notes.md"],
        tutor_prompt="Speak like a pirate.",
        evaluator_notes="Watch for hand-waving.",
    )
    assert planned(bench) == (3, 1, 1)
    bench.cli("run")
    assert models_called(server) == "aasaj"
    assert transcript(bench) == [THREE_TURNS[0], ("student", "Pinned."), *THREE_TURNS[2:]]

    def who_saw(text):
        return {call.model for call in server.calls if text in call.text}

    assert who_saw(SITUATION) == {"s"}
    assert who_saw("pirate") == {"a"}
    assert who_saw("hand-waving") == {"j"}
    assert who_saw("Tuesday") == {"a", "s", "j"}
    assert not who_saw("Tutor the student.")
    assert all(text in server.judge_calls[0].text for _, text in transcript(bench))
    roles = [message["role"] for message in server.calls[3].body["messages"]]
    assert roles == ["system", "user", "assistant", "user", "assistant", "user"]
    assert planned(bench) == (0, 0, 0)


def test_one_turn_or_all_turns_pinned_needs_no_student(bench, server):
    add_dialogue(bench, server, student_followups=["Why?", "How?"])
    ask(bench, "EX2", turns=1, student_situation=SITUATION)
    bench.configure(student=None)
    assert planned(bench) == (4, 0, 2)
    bench.cli("run")
    assert sorted(models_called(server)) == list("aaaajj")


def test_a_missing_student_is_found_before_any_call(bench, server):
    add_dialogue(bench, server, turns=2)
    bench.configure(student=None)
    assert "needs a simulated student" in bench.cli("run", expect=2)
    assert not server.calls


@pytest.mark.slow
def test_lengthening_a_dialogue_pays_only_for_the_new_turns(bench, server):
    add_dialogue(bench, server, turns=2)
    bench.cli("run")
    ask(bench, "EX1", turns=3)
    server.reset()
    assert planned(bench) == (1, 1, 1)
    bench.cli("run")
    assert models_called(server) == "saj"


@pytest.mark.slow
@pytest.mark.parametrize("failure", [Raw(500, "down"), " "], ids=["error", "silence"])
def test_a_students_failure_is_not_the_tutors_and_the_next_run_resumes(bench, server, failure):
    add_dialogue(bench, server, turns=3)
    server.respond = lambda call: failure if call.model == "s" and turn_of(call) == 2 else speak(call)
    output = bench.cli("run", expect=1)
    assert "lab/s:" in output
    assert "lab/a:" not in output
    assert bench.values("SELECT status, failed_role FROM responses") == [("error", "student")]
    assert bench.values("SELECT percent, n_scored FROM leaderboard") == [(None, 0)]
    assert "student failed, not the tutor" in bench.cli("show", "a", "1")

    server.reset()
    server.respond = speak
    bench.cli("run")
    assert models_called(server) == "saj"
    assert transcript(bench) == THREE_TURNS


@pytest.mark.slow
def test_a_killed_run_resumes_mid_dialogue(bench, server):
    add_dialogue(bench, server, turns=3)
    reached, release = threading.Event(), threading.Event()

    def hang_on_the_last_turn(call):
        if call.model == "a" and turn_of(call) == 3:
            reached.set()
            release.wait(300)
        return speak(call)

    server.respond = hang_on_the_last_turn
    with bench.start("run") as process:
        was_reached = reached.wait(300)
        process.kill()
    release.set()
    assert was_reached
    server.reset()
    bench.cli("run")
    assert models_called(server) == "aj"
    assert transcript(bench) == THREE_TURNS


def test_an_empty_turn_ends_the_dialogue_unscored_and_is_not_asked_again(bench, server):
    add_dialogue(bench, server, turns=3)
    server.respond = lambda call: "<think>Hm.</think>" if turn_of(call) == 2 else speak(call)
    bench.cli("run")
    assert models_called(server) == "asa"
    assert bench.values("SELECT status, text FROM responses") == [("empty", None)]
    assert transcript(bench) == THREE_TURNS[:2]
    assert bench.values("SELECT DISTINCT status, points FROM scores") == [("no_reply", None)]
    assert planned(bench) == (0, 0, 0)


def test_the_total_is_the_mean_of_what_applies_and_has_a_pass_mark(bench, server):
    bridging = {"id": "bridging", "description": "Uses the notes?", "allow_not_applicable": True}
    bridging["anchors"] = {0: "No.", 1: "Barely.", 4: "Yes."}
    rubric = {"criteria": [*TINY_RUBRIC["criteria"], bridging]}
    add_dialogue(bench, server, {"total": "mean", "pass_threshold": 0.6}, rubric)
    ask(bench, "EX2")
    server.respond = lambda call: (
        verdict(call, tone=2, hint=1, bridging=-1 if "(EX1)" in call.text else 1) if call.is_judge else None
    )
    bench.cli("run")
    assert bench.values("SELECT percent, is_passed FROM case_scores ORDER BY case_id") == [
        (pytest.approx(100 * (1 + 1 / 2) / 2), True),
        (pytest.approx(100 * (1 + 1 / 2 + 1 / 4) / 3), False),
    ]
    bridged = bench.values("SELECT status, points FROM scores WHERE criterion = 'bridging' ORDER BY case_id")
    assert bridged == [("not_applicable", None), ("scored", 1)]
    assert bench.values("SELECT value FROM metrics WHERE metric = 'pass_rate'") == [50]
    scales = server.judge_calls[0].schema["properties"]
    assert [-1 in scales[name]["properties"]["score"]["enum"] for name in scales] == [False, False, True]
    assert "75.0%, passed" in bench.cli("show", "a", "1")


def test_tool_calls_get_fixed_results_and_show_in_the_transcript(bench, server):
    add_dialogue(bench, server, {"tools": [LOOK_UP]}, turns=2)
    server.respond = lambda call: tool_call(topic="loops") if call.number == 1 else speak(call)
    at_most = planned(bench)[0]
    bench.cli("run")
    assert models_called(server) == "aasaj"
    assert at_most >= 3
    assert transcript(bench) == [("tool", LOOK_UP["result"]), *THREE_TURNS[:3]]
    first, second, student, _, judge = server.calls
    assert first.body["tools"][0]["function"]["name"] == "look_up"
    assert second.body["messages"][-1] == {"role": "tool", "content": LOOK_UP["result"], "tool_call_id": "c1"}
    assert LOOK_UP["result"] not in student.text
    assert 'look_up({"topic": "loops"})' in judge.text
    assert 'look_up({"topic": "loops"})' in bench.cli("show", "a", "1")


def test_a_tutor_that_only_calls_tools_is_stopped_and_its_last_call_is_shown(bench, server):
    add_dialogue(bench, server, {"tools": [LOOK_UP], "max_tool_rounds": 2})
    server.respond = lambda call: tool_call("made_up")
    bench.cli("run")
    assert models_called(server) == "aaa"
    assert bench.values("SELECT status FROM responses") == ["empty"]
    assert [text for _, text in transcript(bench)] == [
        *["There is no tool named made_up."] * 2,
        "Not run: the limit on tool calls was reached.",
    ]
