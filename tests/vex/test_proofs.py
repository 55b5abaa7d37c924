"""A question's proof: what `check` makes of it, and who is told what."""

from zipfile import ZipFile

import pytest

from tests.support.bench import CHECKOUT
from tutorbench_pipeline.contrib.vex.proofs import proof as proof_module
from tutorbench_pipeline.contrib.vex.proofs.proof import meets_goal, proof_of
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.suites.load import load_suite

SHORT = "when started\n  move pen down\n  drive forward for 100 mm\n"
FIXED = SHORT.replace("100", "777")
LUCKY = SHORT.replace("100", "(777 * (pick random 0 to 1))")
PROOF = {"playground": "canvas", "goal": "y = 777", "symptom": "y < 200", "fix": "fixed.blocks"}


def write(bench, program=SHORT, **changes):
    bench.add_tiny_suite(questions=1)
    proof = {name: value for name, value in (PROOF | changes).items() if value is not None}
    question = {"type": "debugging", "student_message": "Why?", "code": "mine.blocks", "proof": proof}
    for name, content in {"question.yaml": question, "mine.blocks": program, "fixed.blocks": FIXED}.items():
        bench.write(f"suites/tiny/questions/EX1/{name}", content)


def load(bench):
    return load_suite(bench.workspace, "tiny").cases[0]


@pytest.mark.parametrize("suite", ["coral_reef", "vex_lab"])
def test_every_shipped_question_with_a_bug_has_a_proof(bench, suite):
    # tests/cli/test_first_run.py proves them all, by running `check` on the shipped workspace.
    bench.add_shipped_suite(suite)
    cases = load_suite(bench.workspace, suite).cases
    assert all(proof_of(case) for case in cases if suite == "vex_lab" or "debugging" in case.type)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"goal": "drawing = fix"},
        {"program": LUCKY, "shows": "sometimes"},
        {"program": FIXED, "symptom": "lines = 1", "fix": None},
        {"also_fails": [{"code": "mine.blocks", "symptom": ["ended = finished", "colors has black"]}]},
    ],
)
def test_a_true_proof_passes(bench, changes):
    write(bench, **changes)
    assert proof_of(load(bench)).check() is None


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"symptom": "y > 200"}, 'does not show its symptom on seed 0: "y > 200" is false, as y is 100.'),
        ({"program": LUCKY}, "does not show its symptom on seed"),
        ({"shows": "sometimes"}, "shows its symptom on all of seeds 0 to 9"),
        ({"goal": "y = 500"}, 'fixed.blocks misses the goal on seed 0: "y = 500" is false, as y is 777.'),
        ({"goal": "y > 50"}, "meets the goal on seed 0, despite its symptom"),
        ({"fix": None}, "the student's program misses the goal on seed 0"),
        ({"also_fails": [{"code": "fixed.blocks"}]}, "fixed.blocks does not show its symptom on seed 0"),
        ({"program": f"{SHORT}  Python: pass"}, "for lack of pg_mixed_multiline_command"),
        ({"fix": "fixd.blocks"}, 'Did you mean "fixed.blocks"?'),
        ({"goal": "trsh > 1"}, 'Did you mean "trash"?'),
        ({"goal": "ended = crash"}, 'Did you mean "crashed"?'),
        ({"goal": "y = 777 mm"}, "Leave out units"),
        ({"goal": "zone = exit"}, 'unknown zone "exit"'),
        ({"goal": "printed > 1"}, "printed can't be tested"),
        ({"playground": "canvass"}, 'Did you mean "canvas"?'),
    ],
)
def test_a_false_proof_is_an_error_in_check(bench, changes, message):
    write(bench, **changes)
    bench.configure()
    said = bench.cli("check", expect=2)
    assert "EX1/question.yaml:" in said
    assert message in said


def test_a_proof_is_simulated_again_only_when_its_content_changes(bench, monkeypatch):
    write(bench)
    bench.configure()
    bench.cli("check")
    with monkeypatch.context() as patch:
        patch.setattr(proof_module, "simulate", None)
        bench.cli("check")
    bench.edit("suites/tiny/questions/EX1/fixed.blocks", "777", "5")
    assert "misses the goal" in bench.cli("check", expect=2)


def test_only_the_judge_is_told_what_the_robot_did(bench, server):
    write(bench)
    bench.configure(server)
    bench.cli("run")
    [tutor], [judge] = server.tutor_calls, server.judge_calls
    assert "drove forward 100 mm" in judge.text
    assert "pg_drivetrain_drive_for" in tutor.text
    assert "drove" not in tutor.text
    assert "777" not in tutor.text + judge.text


def test_grading_sheets_show_what_the_robot_did(bench, server):
    write(bench)
    bench.configure(server)
    bench.cli("run")
    bench.cli("export", "sheet", "--suite", "tiny")
    [path] = bench.root.glob("exports/**/*.xlsx")
    with ZipFile(path) as book:
        assert any(b"drove forward 100 mm" in book.read(name) for name in book.namelist())


def test_a_proof_kept_from_the_judge_leaves_the_case_hash_alone(bench):
    write(bench, tell_judge=False)
    with_proof = load(bench)
    question = {"type": "debugging", "student_message": "Why?", "code": "mine.blocks"}
    bench.write("suites/tiny/questions/EX1/question.yaml", question)
    assert with_proof.content_hash == load(bench).content_hash
    assert with_proof.scorer_view.extension_notes() == []


@pytest.mark.slow
def test_the_words_that_judges_pay_for_never_change(bench):
    bench.add_shipped_suite("vex_lab")
    cases = load_suite(bench.workspace, "vex_lab").by_id
    notes = [cases[f"{name}-000"].scorer_view.extension_notes()[0] for name in ("canvas", "maze", "reef")]
    pinned = (CHECKOUT / "tests" / "vex" / "traces.txt").read_text(encoding="utf-8")
    assert "".join(f"# {title}\n{text}\n\n" for title, text in notes).strip() == pinned.strip()


def test_an_edit_meets_the_goal_by_what_it_does(bench):
    write(bench, goal="drawing = fix")
    case = load(bench)
    assert meets_goal(case, f"{SHORT}  drive forward for 677 mm")
    assert not any(meets_goal(case, text) for text in (SHORT, LUCKY, FIXED.replace("777", "800")))
    with pytest.raises(InputError, match="line 2"):
        meets_goal(case, "when started\n  go far")
