import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from tutorbench_pipeline.scoring.rules import Subject, rule_of
from tutorbench_pipeline.suites.case import Case, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.rubric import Criterion

PROBLEM = "Ana picks 9 pears and eats 2. How many pears are left?"


def setup(rule, answer):
    criterion = Criterion(id="it", description="Is it right?", rule=rule)
    case = Case("question", TutorView("1", PROBLEM), ScorerView((criterion,), expected={"answer": answer}))
    return rule_of(criterion), case, criterion


def apply(rule, reply, answer):
    rule, case, criterion = setup(rule, answer)
    return rule.apply(Subject(case, criterion, [Turn("tutor", reply)]))


@given(st.integers(-(10**12), 10**12), st.sampled_from(["{}", "{:,}", "{:,}.00"]))
def test_any_whole_number_is_right_with_or_without_separators(number, form):
    finding = apply("final_number", f"So 2 + 2 gives {form.format(number)}.", f"2 + 2 = 4\n#### {number:,}")
    assert finding.points == 1 and finding.predicted_label == finding.expected_label


def test_a_reply_with_two_readings_earns_nothing_even_if_one_is_right():
    finding = apply("final_number", "Final answer: 7 or 8", 7)
    assert (finding.points, finding.is_unparsed, finding.predicted_label) == (0, True, None)
    assert finding.explanation == "It could be read as 7 or 8; expected 7."


def test_the_line_that_was_read_is_the_evidence():
    finding = apply("final_number", "9 - 2 = 7\n\n**Answer:** $\\boxed{7}$\nIs step 2 clear?", 7)
    assert (finding.points, finding.evidence) == (1, "**Answer:** $\\boxed{7}$")


@pytest.mark.parametrize("answer", ["Incorrect", "yes", True, 1, "TRUE"])
def test_a_gold_yes_may_be_written_in_several_ways(answer):
    finding = apply({"name": "yes_no", "yes_means": "incorrect", "no_means": "correct"}, "Yes", answer)
    assert (finding.points, finding.expected_label) == (1, "incorrect")


@pytest.mark.parametrize("rule", ["final_number", "yes_no", "step_number", "bleu"])
@pytest.mark.parametrize("piece", ["9", "1,000", " ", "final answer: ", "step ", "\n-", "first error "])
def test_a_reply_that_loops_is_still_scored(rule, piece):
    assert apply(rule, "x" + piece * 5000 + "x", "1").points < 0.01


@pytest.mark.parametrize("reply", ["So it is 1,0001", "1,0001,000", "It is 9871" + " yes" * 99 + " ok"])
def test_a_part_of_a_number_is_not_read_as_the_answer(reply):
    assert apply("final_number", reply, "1").points == 0


@pytest.mark.parametrize(
    ("rule", "answer"),
    [
        ("final_number", "many"),
        ("yes_no", "maybe"),
        ("step_number", "1.5"),
        ("step_number", None),
        ("bleu", ""),
    ],
)
def test_an_unusable_gold_answer_is_found_before_any_call(rule, answer):
    rule, case, _ = setup(rule, answer)
    assert "its answer" in rule.case_problem(case)


def test_bleu_is_sacrebleus_for_the_best_line_against_every_reference():
    references = ["How many pears does Ana eat?", "How many pears are left?"]
    line = "How many pears does she have? How many are left?"
    worked = f"{references[0]} ** 2\n{references[1]} ** 7\n#### 7"
    rule = {"name": "bleu", "references_end_at": " ** "}
    expected = pytest.approx(sacrebleu.sentence_bleu(line, references).score / 100)
    for answer in (worked, references, "\n".join(references)):
        assert apply(rule, f"Think.\n{line}", answer).points == expected


def test_copied_sentences_earn_nothing_once_removed():
    references, own = ["How many pears are left?", "What does Ana eat?"], "What does Ana do?"
    rule = {"name": "bleu", "without_copied": True}
    assert apply("bleu", "How many pears are left?", references).points == pytest.approx(1)
    assert apply(rule, "how many pears are left", references).points == 0
    mixed = apply(rule, f"{own} How many pears are left?", references)
    assert mixed.points == apply("bleu", own, references).points > 0
    assert "removed: 1" in mixed.explanation
