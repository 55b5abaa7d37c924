"""`show`."""

import pytest
from click.testing import CliRunner

from tests.dialogues.cast import add_dialogue, ask, speak, turn_of
from tests.support.bench import Bench
from tests.support.model_server import ModelServer, Raw
from tutorbench_pipeline.cli.main import main

ODD_REPLY = "[red]Try[/red] :smile: \x1b[2J\n\n    print(1)"


def respond(call):
    if call.model == "a" and "(EX7)" in call.text:
        return ODD_REPLY
    if call.model == "s" and "(EX17)" in call.text:
        return Raw(400, "no")
    return "" if "(EX2)" in call.text and turn_of(call) == 2 else speak(call)


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("show"))
    with ModelServer() as server:
        bench.write("suites/talk/materials/notes.md", "Notes.")
        earlier = [{"role": "student", "text": "Hi."}, {"role": "tutor", "text": "Hello."}]
        add_dialogue(bench, server, turns=2, history=earlier, materials=["notes.md"])
        ask(bench, "EX2", student_followups=["And?"])
        ask(bench, "EX7")
        ask(bench, "EX17", turns=2)
        bench.add_tiny_suite(questions=1)
        bench.configure(judges=[{"name": name, "model": "lab/j"} for name in ("first", "second")])
        server.respond = respond
        bench.cli("run", expect=1)
    return bench


def test_a_dialogue_reads_in_order_with_numbered_turns_then_scores(bench):
    lines = [line for line in bench.cli("show", "a", "EX1", "--suite", "talk").splitlines() if line]
    assert lines[:14] == [
        "talk EX1 (concept): a, trial 1",
        "Materials: notes.md",
        *["Student (earlier)", "  Hi.", "Tutor (earlier)", "  Hello."],
        *["Student", "  What is a loop? (EX1)", "Tutor, turn 1 of 2", "  Lesson 2."],
        *["Student", "  Question 2?", "Tutor, turn 2 of 2", "  Lesson 3."],
    ]
    assert {"first: 100.0%", "second: 100.0%"} <= set(lines)
    assert any(line.split()[:2] == ["tone", "2/2"] and "not in the reply" in line for line in lines)


@pytest.mark.parametrize(("question", "status"), [("2", "empty"), ("17", "error")])
def test_a_dialogue_that_broke_off_shows_what_was_said_and_no_score(bench, question, status):
    shown = bench.cli("show", "a", question)
    assert "Lesson 1." in shown
    assert f"The dialogue broke off ({status})." in shown
    assert "first: absent" in shown
    assert "0/2" not in shown


def test_a_reply_is_never_read_as_markup_or_terminal_codes(bench):
    shown = bench.cli("show", "a", "7")
    assert "\nTutor\n  [red]Try[/red] :smile:" in shown
    assert "\n      print(1)" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("words", ["a ex7", "--model a 7", "--tutor a --case EX7", "a --question 07"])
def test_a_response_can_be_named_in_several_ways(bench, words):
    assert bench.cli("show", *words.split()) == bench.cli("show", "a", "EX7")


def test_one_judge_can_be_chosen(bench):
    shown = bench.cli("show", "a", "7", "--judge", "second")
    assert "second:" in shown
    assert "first:" not in shown


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a", "Name a tutor and a question"),
        ("aa 7", 'Did you mean "a"?'),
        ("a 9", 'unknown question "9"'),
        ("a 1", "EX1 in talk, EX1 in tiny"),
        ("a 7 --suite tlak", 'Did you mean "talk"?'),
        ("a 7 --trial 2", "no trial 2"),
        ("a 7 --judge secnd", 'Did you mean "second"?'),
    ],
)
def test_a_wrong_name_gets_its_fix(bench, words, message):
    assert message in bench.cli("show", *words.split(), expect=2)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            "Look again. Why?",
            ["16 characters, 3 words, 2 sentences", "No markdown, raw XML or chained clauses."],
        ),
        (
            "**Go** <b>",
            ["10 characters, 2 words, 1 sentence", 'Found markdown: "**Go**"', 'Found raw XML: "<b>"'],
        ),
        ("", ["0 characters, 0 words, 0 sentences", "No markdown, raw XML or chained clauses."]),
    ],
)
def test_any_text_gets_its_findings_without_a_workspace(tmp_path, monkeypatch, text, lines):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["show", "--text", text])
    assert (result.exit_code, result.output.splitlines()) == (0, lines)
