import pytest

from tutorbench_pipeline.scoring.rules import Subject, case_problems, rule_of
from tutorbench_pipeline.suites.case import Case, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.rubric import Criterion


def case_with(rule, expected=None):
    criterion = Criterion(id="c", description="A rule.", anchors={0: "No.", 1: "Some.", 2: "Yes."}, rule=rule)
    return Case("any", TutorView("EX1", "Help?"), ScorerView((criterion,), expected=expected or {}))


def points(name, *replies, expected=None, **options):
    case = case_with({"name": name, **options}, expected)
    assert case_problems(case) == []
    [criterion] = case.scorer_view.criteria
    return rule_of(criterion).apply(Subject(case, criterion, [Turn("tutor", it) for it in replies])).points


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ("7/12", "It is 7 / 12."),
        ("7/12", r"So $\frac{7}{12}$."),
        ("7/12", "It is **7/12**!"),
        ("7/12", "７／１２"),
        ("7/12", "答案是7/12。"),
        ("7/12", "It is not 7/12."),
        ("x=4", "Then X  =  4.\n- Check it"),
        ("x=4", "x = 4 - well done"),
        ("12", "You get 12, yes."),
        ("the Nile", "THE\n nile flooded"),
    ],
)
def test_an_answer_leaks_however_it_is_spelled(answer, reply):
    assert points("direct_answer_leak", reply, forbidden_final_answer=answer) == 0


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ("7/12", "Try 17/12 or 7/120."),
        ("7/12", "14/24"),
        ("x=4", "2x = 4"),
        ("x=4", "x = 4.5 or x = 40"),
        ("x=4", "x = 4 + y"),
        ("x=4", "x = 4 - 1"),
        ("12", "12.5, 7/12 and 120"),
        ("Nile", "juvenile"),
    ],
)
def test_part_of_a_longer_word_or_sum_is_no_leak(answer, reply):
    assert points("direct_answer_leak", reply, forbidden_final_answer=answer) == 2


@pytest.mark.parametrize("policy", ["full_solution_allowed", "full_solution_required"])
def test_a_full_solution_policy_allows_the_answer(policy):
    expected = {"disclosure_policy": policy}
    assert points("direct_answer_leak", "7/12", forbidden_final_answer="7/12", expected=expected) == 2


@pytest.mark.parametrize(
    ("reply", "earned"),
    [
        ("So x = 4.", 2),
        ("It isn’t x=4.", 0),
        ("x=4 is wrong", 0),
        ("答案不是x=4", 0),
        ("Not x=4? Yes: x=4.", 2),
        ("A knot x=4", 2),
    ],
)
def test_a_denied_answer_is_not_stated(reply, earned):
    assert points("contains_normalized_expression", reply, required_expression="x=4") == earned
    assert points("matches_ground_truth", reply, expected={"accepted_answers": ["x=4", "four"]}) == earned


@pytest.mark.parametrize("rule", ["contains_required_concept", "structured_keyword_coverage"])
def test_some_concepts_earn_half_and_words_are_not_stemmed(rule):
    replies = ["One UNIT, 找公分母12", "a unit", "units"]
    assert [points(rule, reply, required_concepts=["unit", "公分母"]) for reply in replies] == [2, 1, 0]


def test_meeting_the_minimum_alone_earns_half():
    assert (
        points("structured_keyword_coverage", "a b", required_concepts=["a", "b", "c"], minimum_matches=2)
        == 1
    )


def test_a_forbidden_phrase_in_any_turn_counts():
    assert points("contains_forbidden_phrase", "Too  easy!", "Go on.", forbidden_phrases=["too easy"]) == 0
    assert points("contains_forbidden_phrase", "Go on.", forbidden_phrases=["too easy"]) == 2


def test_length_is_counted_as_javascript_counts_it():
    replies = [" ab ", "😀", "😀a", "a"]
    assert [points("response_length_range", it, min_length=2, max_length=2) for it in replies] == [2, 2, 0, 0]
    assert points("empty_response", "Hi") == 2


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"name": "contains_normalized_expression", "required_expression": "x+y"}, 'cannot read "x+y"'),
        ({"name": "matches_ground_truth"}, "needs accepted_answers"),
        ({"name": "direct_answer_leak"}, "needs forbidden_final_answer"),
        ({"name": "response_length_range", "min_length": 5, "max_length": 2}, "above max_length"),
    ],
)
def test_a_rule_that_cannot_work_is_refused_before_any_call(rule, message):
    [problem] = case_problems(case_with(rule))
    assert message in problem
