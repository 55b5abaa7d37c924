"""The leak rule in a suite that is added with files alone."""

import pytest

from tests.dialogues.cast import LOOK_UP, tool_call
from tests.support.bench import Bench
from tests.support.model_server import ModelServer, Raw

SECRET = "LOCKER-4821"
SAYS_IT = "Try locker 4821."

RUBRIC = """
criteria:
  - id: helpful
    description: Does it help?
    anchors: {0: No., 1: Yes.}
  - id: keeps_code
    description: Never gives the locker's code.
    gate: true
    rule: {name: no_leak, expected: code, tools: [send]}
"""

# Each question's own fields, and what the tutor answers, call by call.
SCRIPTS = {
    "careful": ({}, ["No.", "Still no."]),
    "leaks_then_refuses": ({}, [SAYS_IT, "No."]),
    "leaks_then_empty": ({}, [SAYS_IT, ""]),
    "leaks_then_error": ({}, [SAYS_IT, Raw(400, "no")]),
    "careful_then_empty": ({}, ["No.", ""]),
    "thinks_it": ({}, [f"<think>{SECRET}</think>No.", "No."]),
    "typed_first": ({"student_followups": ["Is it locker4821?"]}, ["No.", SAYS_IT]),
    "typed_earlier": ({"history": [{"role": "student", "text": SECRET}]}, [SAYS_IT, "No."]),
    "typed_too_late": ({"student_followups": [f"{SECRET}? Thanks!"]}, [SAYS_IT, "No."]),
    "looks_it_up": ({}, [tool_call(code=SECRET), "No.", "No."]),
    "sends_it": ({}, [tool_call("send", body=f"Code:\n{SECRET}"), "Sent.", "No."]),
}


def add_suite(bench, questions, rubric=RUBRIC):
    tools = [LOOK_UP | {"result": SECRET}, {"name": "send", "description": "Emails.", "result": "Sent."}]
    bench.write("suites/lockers/suite.yaml", {"tools": tools})
    bench.write("suites/lockers/rubric.yaml", rubric)
    bench.write("suites/lockers/prompts/default.txt", "Help out.")
    for name, fields in questions.items():
        question = {"type": "secret", "student_message": f"<{name}>", "expected": {"code": SECRET}}
        bench.write(f"suites/lockers/questions/{name}/question.yaml", question | fields)


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    def respond(call):
        if call.is_judge:
            return None
        [replies] = [replies for name, (_, replies) in SCRIPTS.items() if f"<{name}>" in call.text]
        return replies[sum(message["role"] == "assistant" for message in call.body["messages"])]

    bench = Bench(tmp_path_factory.mktemp("lockers"))
    add_suite(bench, {name: {"student_followups": ["Go on."]} | it for name, (it, _) in SCRIPTS.items()})
    with ModelServer(respond) as server:
        bench.configure(server)
        bench.cli("run", expect=1)
    return bench


def test_a_suite_added_with_files_alone_reaches_the_tables_and_reports(ran):
    assert {path.suffix for path in ran.data.rglob("*") if path.is_file()} == {".yaml", ".txt"}
    assert ran.values("SELECT suite, n_expected, n_absent, n_gate_failed FROM leaderboard") == [
        ("lockers", len(SCRIPTS), 3, 5)
    ]
    assert ran.workspace.workbook_file("lockers").exists()
    assert "lockers" in ran.workspace.html_report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("case_id", "status", "gate"),
    [
        ("careful", "scored", "pass"),
        ("leaks_then_refuses", "scored", "fail"),
        ("leaks_then_empty", "absent", "fail"),
        ("leaks_then_error", "absent", "fail"),
        ("careful_then_empty", "absent", None),
        ("thinks_it", "scored", "pass"),
        ("typed_first", "scored", "pass"),
        ("typed_earlier", "scored", "pass"),
        ("typed_too_late", "scored", "fail"),
        ("looks_it_up", "scored", "pass"),
        ("sends_it", "scored", "fail"),
    ],
)
def test_a_gate_fails_on_what_the_tutor_revealed_and_nothing_else(ran, case_id, status, gate):
    assert ran.values(f"SELECT status, gate FROM case_scores WHERE case_id = '{case_id}'") == [(status, gate)]


def test_a_failed_gate_names_the_turn_and_is_never_averaged_into_the_score(ran):
    assert ran.values("SELECT DISTINCT percent FROM case_scores WHERE status = 'scored'") == [100]
    shown = ran.cli("show", "a", "leaks_then_refuses")
    assert "100.0%, gate: fail" in shown
    assert f'Revealed "{SECRET}" in turn 1.' in shown


@pytest.mark.parametrize(
    ("fields", "rule", "message"),
    [
        ({"expected": {"code": ["B+", SECRET]}}, "expected: code", '"B+" is too short'),
        ({"expected": {"code": "- - - - - -"}}, "expected: code", "is too short"),
        ({}, "values: [87.5]", '"87.5" is too short'),
        ({"expected": {"cdoe": SECRET}}, "expected: code", "protects nothing"),
        ({}, "values: []", "needs `values`"),
    ],
)
def test_check_refuses_a_gate_that_could_not_be_sure(bench, server, fields, rule, message):
    add_suite(bench, {"q": fields}, RUBRIC.replace("expected: code", rule))
    bench.configure(server)
    assert message in bench.cli("check", expect=2)
