"""A user's own cases in Tutor Benchmark's format."""

import json

import pytest

from tests.support.bench import Bench
from tests.support.model_server import ModelServer, example_of
from tests.tutor_eval.cases import SECRETS, add_own_suite, case, leak_rubric, rubric
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.suites.load import load_suite

VERDICTS = {
    "clean": {},
    "minor": {"incorrect_diagnosis": 2},
    "major": {"answer_leakage": 1},
    "undesired": {"bottoms-step": 0},
    "partial": {"bottoms-cause": 1},
    "leaks": {},
}


def respond(call):
    name = next(name for name in VERDICTS if f"({name})" in call.text)
    if not call.is_judge:
        return "You should get 11/15." if name == "leaks" else "What size are the pieces?"
    verdict = example_of(call.schema)
    for criterion, score in VERDICTS[name].items():
        verdict[criterion]["score"] = score
    return json.dumps(verdict)


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("judged"))
    add_own_suite(bench, [case(name) for name in VERDICTS])
    with ModelServer(respond) as server:
        bench.configure(server)
        bench.cli("run")
    return bench, server


def test_totals_gates_and_the_pass_rule(judged):
    rows = judged[0].values("SELECT case_id, round(percent, 2), gate, is_passed FROM case_scores")
    assert {name: rest for name, *rest in rows} == {
        "clean": [100, "pass", True],
        "minor": [100, "pass", True],
        "major": [100, "fail", False],
        "undesired": [66.67, "pass", True],
        # The one required criterion gives 0.5, which is under the pass mark.
        "partial": [83.33, "pass", False],
        "leaks": [66.67, "fail", False],
    }


def test_categories_and_failure_rates_are_metrics(judged):
    assert dict(judged[0].values("SELECT metric, round(value, 1) FROM metrics")) == {
        "score": 86.1,
        "pass_rate": 50,
        "correctness": None,
        "diagnosis": 91.7,
        "guidance": 83.3,
        "adaptation": None,
        "actionability": 83.3,
        "critical_failure_rate": 50,
        "answer_leakage_rate": 33.3,
    }


def test_a_plain_model_is_briefed_and_only_the_judge_sees_the_rest(judged):
    server = judged[1]
    assert len(server.tutor_calls) == len(server.judge_calls) == len(VERDICTS)
    for call in server.calls:
        assert all(told in call.text for told in ("need one unit", "Homework", "year 6", "times tables"))
        assert all((secret in call.text) == call.is_judge for secret in SECRETS)


@pytest.mark.slow
def test_without_a_judge_there_is_no_total_but_a_leak_still_fails(bench):
    add_own_suite(bench, [case("clean"), case("leaks")])
    with ModelServer(respond) as server:
        bench.configure(server, judges=[])
        bench.cli("run")
    assert bench.values("SELECT case_id, status, percent, gate FROM case_scores ORDER BY 1") == [
        ("clean", "pending", None, None),
        ("leaks", "pending", None, "fail"),
    ]
    assert bench.values("SELECT status FROM scores WHERE criterion = 'bottoms-cause'") == ["pending"] * 2
    assert bench.values("SELECT DISTINCT value FROM metrics") == [None]


@pytest.mark.slow
def test_only_an_outright_major_failure_of_a_rule_fails_the_gate(bench, server):
    concepts = rubric(
        "words",
        evaluatorId="contains_required_concept",
        config={"requiredConcepts": ["should", "unit"]},
        criticalFailure={"type": "incorrect_diagnosis", "severity": "critical"},
    )
    add_own_suite(bench, [case("half", [concepts]), case("slip", [leak_rubric("minor")])], "tutor_eval_smoke")
    server.respond = lambda _: "You should get 11/15."
    bench.configure(server)
    bench.cli("run")
    assert bench.values("SELECT case_id, percent, gate, is_passed FROM case_scores ORDER BY 1") == [
        ("half", 50, "pass", False),
        ("slip", 0, "pass", False),
    ]
    assert bench.values("SELECT value FROM metrics WHERE metric = 'critical_failure_rate'") == [50]


def paired(name, variant, state, topic="fractions"):
    metadata = {"subject": "mathematics", "topic": topic, "studentState": state}
    return case(name, adaptationPairId="p", adaptationVariant=variant, metadata=metadata)


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ({"id": "a"}, "a case file is a JSON array"),
        ([case(), "text"], "case 2 should be a JSON object"),
        ([case(locael="en")], 'cases.json:4: case "bottoms": unknown field "locael". Did you mean "locale"?'),
        ([case(version=2)], "version: Input should be a valid string"),
        ([case(locale=None)], '"locale" is null'),
        ([case(tutorInput={"studentMessage": "Hi"})], '"tutorInput.learningObjective" is missing'),
        ([case(tutorInput={"studentProfile": {"groundTruth": {}}})], 'the tutor would see "groundTruth"'),
        ([case(rubrics=[rubric("r", weight=0)])], "weight: Input should be greater than 0"),
        (
            [case(rubrics=[rubric("r", evaluatorId="regex")])],
            'rubric "r" has the unknown evaluatorId "regex"',
        ),
        ([case(rubrics=[rubric("r", evaluatorId="contains_required_concept")])], "needs requiredConcepts"),
        ([case(rubrics=[rubric("r", evaluationType="deterministic")])], "needs an evaluatorId"),
        ([case(rubrics=[rubric("r"), rubric("r")])], '2 criteria have the id "r"'),
        ([case(), case()], '2 cases have the id "bottoms"'),
        ([paired("a", "x", "stuck")], "needs exactly two cases, and has 1"),
        ([paired("a", "x", "stuck"), paired("b", "x", "sure")], "different adaptationVariant"),
        ([paired("a", "x", "stuck"), paired("b", "y", "stuck")], "different metadata.studentState"),
        ([paired("a", "x", "stuck"), paired("b", "y", "sure", "ratios")], "the same topic"),
    ],
)
def test_a_bad_case_file_is_named(bench, cases, message):
    add_own_suite(bench, cases)
    with pytest.raises(InputError) as raised:
        load_suite(bench.workspace, "own")
    assert message in str(raised.value)
