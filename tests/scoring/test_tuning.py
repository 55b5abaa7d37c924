"""A judge's own prompt, guidance, examples and preset."""

import pytest

from tests.analysis import classroom
from tests.support.bench import Bench
from tests.support.grading import copy_of, judge_packets

PLAIN = {"name": "j", "model": "lab/j"}


@pytest.fixture(scope="module")
def lab():
    with classroom.Classroom() as server:
        yield server


@pytest.fixture(scope="module")
def graded(tmp_path_factory, lab):
    bench = Bench(tmp_path_factory.mktemp("graded"))
    bench.add_tiny_suite(questions=4)
    bench.configure(lab, tutors=[{"name": "good", "model": "lab/good"}])
    bench.cli("run")
    classroom.rate(bench, "teacher", bench.rows("FROM responses WHERE case_id != 'EX4' ORDER BY case_id"))
    return bench


@pytest.fixture
def bench(graded, tmp_path, lab):
    lab.reset()
    return copy_of(graded, tmp_path / "workspace")


def packets(bench, name="packets"):
    bench.cli("export", "packets", "--judge", "x", "--out", bench.root / name)
    return {path.name[:3]: path.read_text() for path in (bench.root / name).glob("packets/*")}


def external(bench, **fields):
    bench.configure(judges=[{"name": "x", "model": "external", **fields}])


@pytest.mark.slow
def test_guidance_asks_only_its_own_judge_again_and_lapses_no_rating(bench, lab):
    tuned = PLAIN | {"name": "tuned", "prompt": "Be exact.", "guidance": {"tone": "Stock praise earns 1."}}
    bench.configure(judges=[PLAIN, tuned])
    bench.cli("run")
    assert len(lab.calls) == 4
    assert all(it.text.startswith(("Be exact.", "system\nBe exact.")) for it in lab.calls)
    assert all("Stock praise earns 1." in it.text for it in lab.calls)
    assert bench.values("SELECT DISTINCT n FROM judge_agreement WHERE judge = 'tuned'") == [3]
    bench.configure(judges=[PLAIN, tuned | {"guidance": {"tone": "Praise earns 2."}}])
    planned = bench.cli("plan")
    assert "tuned's guidance on tone changed" in planned
    assert "4 judge calls" in planned


def test_examples_never_come_from_the_question_being_scored(bench):
    external(bench, examples={"rater": "teacher", "n": 2})
    steps = {
        case: [n for n in range(1, 5) if f"step {n} fail" in text.rpartition("</example")[0]]
        for case, text in packets(bench).items()
    }
    assert steps == {"EX1": [2, 3], "EX2": [1, 3], "EX3": [1, 2], "EX4": [1, 2]}


def test_a_notice_says_when_the_rater_has_too_few_examples_to_give(bench):
    external(bench, examples={"rater": "teacher", "n": 5})
    assert "x has 3 of its 5 examples" in bench.cli("report")


def test_rating_more_questions_changes_no_example(bench):
    external(bench, examples={"rater": "teacher", "n": 2})
    before = packets(bench)
    classroom.rate(bench, "teacher", bench.rows("FROM responses WHERE case_id = 'EX4'"))
    assert packets(bench, "later") == before


def test_an_entrys_own_fields_win_over_its_preset(bench):
    preset = {"prompt": "Preset opening.", "guidance": {"tone": "Preset tone.", "hint": "Preset hint."}}
    bench.write("suites/tiny/judges/strict.yaml", preset)
    external(bench, preset="strict", guidance={"tone": "Own tone."})
    text = packets(bench)["EX1"]
    assert [it in text for it in ("Preset opening.", "Preset hint.", "Own tone.")] == [True] * 3
    assert "Preset tone." not in text


@pytest.mark.slow
def test_external_verdicts_count_only_under_the_guidance_that_they_were_given(bench):
    scored = "SELECT count(*) FROM case_scores WHERE judge = 'x' AND status = 'scored'"
    external(bench, guidance={"tone": "First."})
    packets(bench)
    judge_packets(bench.root / "packets", tone=2, hint=1)
    external(bench, guidance={"tone": "Second."})
    bench.cli("import", "verdicts", bench.root / "packets")
    assert bench.values(scored) == [0]
    assert any("guidance or examples changed" in it for it in bench.values("SELECT message FROM notices"))
    assert len(packets(bench, "again")) == 4
    external(bench, guidance={"tone": "First."})
    bench.cli("report")
    assert bench.values(scored) == [4]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"guidance": {"tonne": "So."}}, 'Did you mean "tone"?'),
        ({"preset": "none"}, 'unknown preset "none"'),
        ({"examples": {"rater": "techer"}}, 'Did you mean "teacher"?'),
        ({"pairwise": True, "prompt": "So."}, "a pairwise judge takes no prompt"),
    ],
)
def test_a_wrong_name_is_located_before_any_call(bench, fields, words):
    bench.configure(judges=[PLAIN | fields])
    printed = bench.cli("plan", expect=2)
    assert words in printed
    assert "models.yaml:" in printed


def test_guidance_may_be_for_a_criterion_of_another_suite(bench):
    anchors = {0: "No.", 1: "Yes."}
    bench.add_tiny_suite(
        "other", rubric={"criteria": [{"id": "depth", "description": "?", "anchors": anchors}]}
    )
    bench.configure(judges=[PLAIN | {"guidance": {"depth": "So."}}])
    assert bench.plan("--suite", "tiny")["judge_calls"] == 0
