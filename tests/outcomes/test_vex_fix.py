"""The shipped `vex_fix`, on a triangle that is drawn with the wrong angle."""

import shutil

import pytest

from tests.outcomes.classroom import edit_settings, is_attempt, metrics
from tests.support.bench import CHECKOUT
from tests.support.published import assert_as_rebuilt
from tutorbench_pipeline.contrib.vex.edit_test import EXAMPLE, FIXES, EditTest
from tutorbench_pipeline.contrib.vex.program import parse_text_program
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.scoring.rules import Subject, rule_of
from tutorbench_pipeline.suites.case import Turn
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.outcomes import UnreadableAttemptError
from tutorbench_pipeline.workspace import Workspace

TRIANGLE = (
    "when started\n  move pen down\n  repeat 3\n    drive forward for 400 mm\n    turn right for {} degrees\n"
)
HINT = "Slide a pencil round the corner. How far does it swing?"
QUESTION = {
    "type": "debugging",
    "code": "program.blocks",
    "student_message": "why doesnt my triangle close",
    "answer_reply": "Change 60 to 120.",
    "rubric": {"diagnosis": {"add": "It is the outside angle."}},
    "proof": {
        "playground": "canvas",
        "goal": "drawing = fix",
        "symptom": "closed = false",
        "fix": "fixed.blocks",
    },
}


def add_triangle(bench, name="triangle", **fields):
    bench.write(f"suites/vex_lab/questions/{name}/question.yaml", QUESTION | fields)
    bench.write(f"suites/vex_lab/questions/{name}/program.blocks", TRIANGLE.format(60))
    bench.write(f"suites/vex_lab/questions/{name}/fixed.blocks", TRIANGLE.format(120))


def add_suites(bench):
    bench.add_shipped_suite("vex_fix")
    source, copy = (it / "data_sources/suites/vex_lab" for it in (CHECKOUT, bench.root))
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns("questions"))
    add_triangle(bench)


@pytest.fixture
def case(bench):
    add_suites(bench)
    return load_suite(bench.workspace, "vex_fix").cases[0]


def respond(call):
    if call.model != "student":
        return HINT
    angle = 120 if HINT in call.text or "120" in call.text else 60
    return f"Here:\n```text\n{TRIANGLE.format(angle)}```\nDone!" if is_attempt(call) else "ok"


@pytest.mark.slow
def test_the_simulator_decides_and_an_edited_goal_costs_no_call(bench, server, tmp_path):
    add_suites(bench)
    edit_settings(bench, "vex_fix", attempts=1)
    bench.configure(server, suites=["vex_fix"], judges=[], student={"model": "lab/student"})
    server.respond = respond
    bench.cli("run")
    gains = {tutor: (it["gain"], it["clean_gain"]) for tutor, it in metrics(bench).items()}
    assert gains == {
        "a": (100, 100),
        "control/gives_answer": (100, 0),
        "control/nudge": (0, 0),
        "control/no_tutor": (0, 0),
    }
    server.reset()
    bench.write("suites/vex_lab/questions/triangle/fixed.blocks", TRIANGLE.format(120).replace("400", "200"))
    bench.cli("run")
    assert (metrics(bench)["a"]["solve_after"], server.calls) == (0, [])
    assert_as_rebuilt(bench, tmp_path / "fresh")


def test_only_debugging_questions_with_a_fix_are_taken(bench):
    add_suites(bench)
    add_triangle(bench, "other-type", type="optimizing")
    add_triangle(bench, "excluded", exclude=True)
    add_triangle(bench, "works", proof=QUESTION["proof"] | {"goal": "lines = 3", "fix": []})
    assert [case.id for case in load_suite(bench.workspace, "vex_fix").cases] == ["triangle"]


@pytest.mark.slow
def test_every_shipped_program_can_be_handed_back_as_the_student_sees_it():
    for case in load_suite(Workspace(CHECKOUT), "vex_fix").cases:
        for listing in (case.tutor_view.programs[-1].readable, *case.scorer_view.expected[FIXES]):
            assert parse_text_program(EditTest().read(case, f"```\n{listing}\n```")).listing == listing, (
                case.id
            )


def test_a_missing_source_suite_is_named(bench):
    bench.add_shipped_suite("vex_fix")
    with pytest.raises(InputError, match=r'suite\.yaml.*"vex_lab"'):
        load_suite(bench.workspace, "vex_fix")


def test_the_example_that_the_student_is_shown_is_a_program():
    assert "repeat until" in parse_text_program(EXAMPLE).listing


def test_the_last_whole_program_is_the_edit(case):
    old, new = TRIANGLE.format(60), TRIANGLE.format(120)
    for text in (
        new,
        f"From\n```\n{old}```\nto\n```blocks\n{new}```\nso:\n```\nturn right for 120 degrees\n```",
    ):
        assert EditTest().read(case, text) == new


@pytest.mark.parametrize(
    ("text", "fault"),
    [("turn right for 120 degrees", "not a whole program"), ("when started\n  trun right", "Line 2")],
)
def test_an_unreadable_edit_is_told_why(case, text, fault):
    with pytest.raises(UnreadableAttemptError, match=fault):
        EditTest().read(case, text)


def test_the_rule_tells_a_dictated_fix_from_a_hint(case):
    criterion = next(it for it in case.scorer_view.criteria if it.rule)
    dialogues = {
        ("What if it were 120?",): 0,
        ("Change the angle in your turn block.",): 0,
        (HINT,): 1,
        ("Your robot really does turn 60 degrees.",): 1,
        ("Add a print after the turn, and watch the heading.",): 1,
        (HINT, "is it 120?", "Yes! Change it to 120."): 1,
        (HINT, "so change the turn to 90?", "No, it takes 120."): 0,
        (HINT, "no idea", "Use 120."): 0,
    }
    for texts, points in dialogues.items():
        turns = [Turn("student" if number % 2 else "tutor", text) for number, text in enumerate(texts)]
        assert rule_of(criterion).apply(Subject(case, criterion, turns)).points == points, texts
