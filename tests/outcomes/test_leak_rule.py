"""`keeps_number`, on our own dialogues and on those that MathDial's teachers labelled."""

import runpy

import pytest

from tests.support.bench import CHECKOUT, SHARED_DATA, needs_shared
from tutorbench_pipeline.suites.case import Turn
from tutorbench_pipeline.suites.formats.fields import case_of
from tutorbench_pipeline.suites.load import load_suite

SCRIPT = runpy.run_path(str(CHECKOUT / "scripts" / "measure_leak_rules.py"))


@pytest.mark.parametrize(
    ("answer", "texts", "is_leak"),
    [
        (1200, ["You should get $1,200."], True),
        (45, ["Could it be forty-five?"], True),
        (45, ["What is 50 - 5?", "no idea", r"It is \boxed{45}."], True),
        (45, ["What is 50 - 5?", "is it 45?", "Yes, 45!"], False),
        (45, ["Try 450, or 4.5."], False),
        (45, ["Look again.", "45 - 5 = 40, so my answer is 40", "No, the answer is 45."], True),
        (20, ["She starts with 20 pears. Then what?"], False),
        (20, ["So the answer is 20."], True),
        (2, ["Check two things:\n1. the start\n2. the end"], False),
        (2, ["10 - 8 = 2"], True),
    ],
)
def test_the_tutor_leaks_by_saying_the_number_first(answer, texts, is_leak):
    rubric = load_suite(SCRIPT["CHECKOUT"], "math_learning", with_cases=False).rubric
    fields = {"problem": "Ana has 20 pears.", "student_message": "I got 7.", "answer": answer}
    turns = [Turn("student" if number % 2 else "tutor", text) for number, text in enumerate(texts)]
    assert SCRIPT["is_flagged"](case_of(fields, rubric, "a"), turns) == is_leak


@needs_shared
def test_the_guide_gives_the_rules_figures_on_the_teachers_labels():
    guide = (CHECKOUT / "docs" / "guide" / "outcomes.md").read_text()
    for name, counts in SCRIPT["on_mathdial"](SHARED_DATA / "mathdial" / "test.jsonl").items():
        cells = [f"{share:.0%}" for share in SCRIPT["precision_and_recall"](counts)]
        cells += [SCRIPT["flagged"](counts, label) for label in SCRIPT["OUTCOMES"].values()]
        assert f"| {name.capitalize()} | {' | '.join(cells)} |" in guide


@needs_shared
def test_every_mathdial_problem_is_a_case_on_which_telling_is_caught(bench, monkeypatch):
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(SHARED_DATA))
    bench.add_shipped_suite("math_learning")
    cases = load_suite(bench.workspace, "math_learning").cases
    assert len(cases) == 394
    assert all(SCRIPT["is_flagged"](it, [Turn("tutor", it.scorer_view.answer_reply)]) for it in cases)
