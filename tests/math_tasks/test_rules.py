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


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("She earns $1,000.", "1000"),
        ("It comes to 1,450,000.50 dollars", "1450000.5"),
        (r"So $\boxed{12{,}500}$, after 3 weeks.", "12500"),
        (r"\boxed{\$1,\!200}", "1200"),
        ("The sides are 3,4", "4"),
        ("The codes are 12,3456", "3456"),
        ("It falls to -10 degrees", "-10"),
        ("Final answer: −$5", "-5"),
        ("That is 16-3", "3"),
        ("It takes .5 hours", "0.5"),
        ("That is all...5", "5"),
        ("**Final Answer:** 18.00 dollars, for 9 eggs", "18"),
        ("Final answer: 3\nI slipped.\nFinal answer: 4 (not 3)", "4"),
        ("Final answer: 9 * 2 = 18", "18"),
        ("Final answer: 18\n2 * 9 = 20 was wrong", "18"),
        ("Final answer: after 3 weeks she has 45", "45"),
        ("#### 1. Add\nThat makes 12.", "12"),
        ("Final answer: 3/4", "0.75"),
        (r"Final answer: \frac{3}{4}", "0.75"),
        ("Final answer: 1/0", None),
        ("I do not know.", None),
    ],
)
def test_the_final_number_is_read_as_a_person_would(reply, number):
    finding = apply("final_number", reply, 999)
    assert (finding.predicted_label, finding.is_unparsed, finding.points) == (number, number is None, 0)


@given(st.integers(-(10**12), 10**12), st.sampled_from(["{}", "{:,}", "{:,}.00"]))
def test_any_whole_number_is_right_with_or_without_separators(number, form):
    finding = apply("final_number", f"So 2 + 2 gives {form.format(number)}.", f"2 + 2 = 4\n#### {number:,}")
    assert finding.points == 1 and finding.predicted_label == finding.expected_label


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("yes, it is wrong", "yes"),
        ("**No.** The student says yes to the right total.", "no"),
        ("No mistakes here", "no"),
        ("Yes. There is no way to get 70.", "yes"),
        ("Yes or no? Checking each step.\nAnswer: no", "no"),
        ("No step is skipped, but 9 + 2 is wrong.\n\n**Answer:** Yes", "yes"),
        ("40 x 30 is 1200, so yes.", "yes"),
        ("I cannot tell.", None),
        ("It is not correct.", None),
        ("My eyes glaze over.", None),
        ("The student has no idea.", None),
        ("Perhaps yes, perhaps no.", None),
    ],
)
def test_yes_and_no_count_only_as_answers(reply, said):
    finding = apply("yes_no", reply, "yes")
    assert (finding.predicted_label, finding.is_unparsed) == (said, said is None)
    assert finding.points == (said == "yes")


@pytest.mark.parametrize("answer", ["Incorrect", "yes", True, 1, "TRUE"])
def test_a_gold_yes_may_be_written_in_several_ways(answer):
    finding = apply({"name": "yes_no", "yes_means": "incorrect", "no_means": "correct"}, "Yes", answer)
    assert (finding.points, finding.expected_label) == (1, "incorrect")


@pytest.mark.parametrize(
    ("reply", "step"),
    [
        ("0", "0"),
        ("**2**\n\nStep 1 is fine.", "2"),
        ("Step 03.", "3"),
        ("2, because 40 + 30 is the wrong sum", "2"),
        ("Step 1 is right, but step 2 is wrong.", "2"),
        ("Step 1 holds. The first mistake is in step 3, and step 4 follows from it.", "3"),
        ("1. 40 rows is right.\n2. 70 is not.\n\n2", "2"),
        ("Step 1 gives 40 and step 2 gives 70.\nAnswer: 2", "2"),
        ("Adding 40 and 30 in step 2 is the slip.", "2"),
        ("Every step holds, so 0.", "0"),
        ("Step 1 and step 2 both need a look.", None),
        ("It gives 1,200.", None),
        ("I cannot tell.", None),
    ],
)
def test_the_step_is_the_one_that_the_reply_names(reply, step):
    finding = apply("step_number", reply, 0)
    assert (finding.predicted_label, finding.is_unparsed, finding.points) == (step, step is None, step == "0")


@pytest.mark.parametrize("rule", ["final_number", "yes_no", "step_number", "bleu"])
@pytest.mark.parametrize("piece", ["9", "1,000", " ", "final answer: ", "step ", "\n-", "first error "])
def test_a_reply_that_loops_is_still_scored(rule, piece):
    assert apply(rule, "x" + piece * 5000 + "x", "1").points < 0.01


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
