"""Bad input exits 2 before any call, naming the file, the line and the fix."""

import pytest

from tutorbench_pipeline.files.limits import MAX_SOURCE_BYTES

QUESTION = "suites/tiny/questions/EX1/question.yaml"
RUBRIC = "suites/tiny/rubric.yaml"
START = "type: debugging\nstudent_message: Why?\n"
CRITERION = "criteria:\n  - id: tone\n    description: Kind?\n    anchors: {0: No, 1: Yes}\n"
LAUGHS = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{name}: &{name} [{', '.join([f'*{last}'] * 9)}]\n"
    for last, name in zip("abcdefgh", "bcdefghi", strict=True)
)
TUTOR = "tutors:\n  - name: a\n    model: control/generic\n"

CASES = {
    "broken yaml": (QUESTION, START + "category: a: b\n", "question.yaml:3: this is not valid YAML"),
    "unknown field": (
        QUESTION,
        START + "catgory: x\n",
        ':3: unknown field "catgory". Did you mean "category"?',
    ),
    "missing field": (QUESTION, "type: debugging\n", 'question.yaml:1: "student_message" is missing'),
    "blank message": (QUESTION, "type: debugging\nstudent_message: '  '\n", ':2: "student_message" is empty'),
    "unknown criterion": (
        QUESTION,
        START + "rubric:\n  tonne: {add: x}\n",
        ':4: unknown criterion "tonne". Did',
    ),
    "unknown assignment": (QUESTION, START + "assignment: Reef\n", ':3: unknown assignment "Reef"'),
    "missing program": (
        QUESTION,
        START + "code: ../../rubric.yaml\n",
        ':3: unknown file "../../rubric.yaml"',
    ),
    "duplicate key": (QUESTION, START + "type: other\n", ':3: "type" is already set on line 1'),
    "two documents": (QUESTION, START + "---\n" + START, "question.yaml:3: this is not valid YAML"),
    "text cut by a hash": (
        QUESTION,
        "type: a\nstudent_message: Why is block #2 stuck?\n",
        ":2: the text ends at",
    ),
    "a list for a file": (QUESTION, "- a\n", "question.yaml:1: the file should be a set of"),
    "runaway aliases": (QUESTION, LAUGHS, "Use fewer aliases"),
    "endless alias": (QUESTION, "a: &a [*a]\n", "levels deep"),
    "deep nesting": (QUESTION, "- " * 200_000 + "a", "levels deep"),
    "huge file": (QUESTION, START + "#" * MAX_SOURCE_BYTES, "over the limit of 8 MB"),
    "newer format": (QUESTION, START + "format_version: 2\nnew_field: x\n", "Upgrade tutorbench"),
    "duplicate criterion": (RUBRIC, CRITERION + CRITERION[10:], 'rubric.yaml:5: duplicate criterion "tone"'),
    "unknown rule": (
        RUBRIC,
        CRITERION + "    cap: lenght\n",
        'rubric.yaml:5: criterion "tone": unknown rule',
    ),
    "rule's option": (RUBRIC, CRITERION + "    cap: {name: length}\n", '"max_chars" is missing'),
    "same anchor twice": (RUBRIC, CRITERION.replace("0: No", "01: No"), "two anchors have the same score"),
    "broken template": (
        "suites/tiny/prompts/default.txt",
        "Hi\n{% if %}",
        "default.txt:2: this template is broken",
    ),
    "unknown variable": (
        "suites/tiny/prompts/default.txt",
        "Hi\n{{ evaluator_notes }}",
        ":2: unknown variable",
    ),
    "template escape": ("suites/tiny/prompts/default.txt", "{{ history.__class__.__mro__ }}", "unsafe"),
    "unknown provider": (
        "models.yaml",
        TUTOR.replace("control", "olama"),
        ':3: unknown provider "olama". Did',
    ),
    "duplicate name": ("models.yaml", TUTOR + TUTOR[8:], ':4: duplicate tutor name "a" (also on line 2)'),
    "unusable name": (
        "models.yaml",
        TUTOR.replace(": a", ": a|b"),
        'models.yaml:2: tutors.name: "a|b" cannot',
    ),
    "missing key": (
        "models.yaml",
        TUTOR.replace("control", "anthropic"),
        'models.yaml:2: provider "anthropic" needs',
    ),
    "missing prompt": ("models.yaml", TUTOR.replace("control", "local") + "    prompt: short\n", "`suites:`"),
    "unknown suite": ("models.yaml", "suites: [tinny]\n", 'models.yaml:1: unknown suite "tinny"'),
    "newer ratings": (
        "ratings/r/tiny.jsonl",
        '{"format_version": 2, "rater": "r", "kind": "human"}',
        "Upgrade",
    ),
}


@pytest.mark.parametrize(("name", "text", "message"), CASES.values(), ids=CASES)
def test_run_and_check_both_refuse(bench, server, monkeypatch, name, text, message):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    bench.add_tiny_suite()
    bench.configure(server)
    bench.write(name, text)
    assert message in bench.cli("run", expect=2)
    assert message in bench.cli("check", expect=2)
    assert not server.calls


def test_check_reports_every_files_problems_at_once(bench, server):
    bench.add_tiny_suite()
    bench.add_tiny_suite("other")
    bench.configure(server, trials="many")
    bench.write(QUESTION, START + "code: [VEX.xml]\n")
    bench.write("suites/tiny/questions/EX1/VEX.xml", "<xml>\n<block></xml>")
    bench.write("suites/tiny/questions/EX2/question.yaml", START + "exclude: true\nnotes: x\n")
    bench.write("suites/other/rubric.yaml", "criteria: 3\n")
    output = bench.cli("check", expect=2)
    for place in ("VEX.xml:2", "EX2/question.yaml:4", "other/rubric.yaml:1", "models.yaml:", "4 problems"):
        assert place in output


def test_a_misspelt_type_does_not_quietly_lose_its_criteria(bench, server):
    bench.add_shipped_suite("coral_reef")
    bench.configure(server)
    bench.edit("suites/coral_reef/questions/EX16/question.yaml", "type: conceptual", "type: conceptial")
    assert 'Did you mean "conceptual"?' in bench.cli("run", expect=2)


def test_a_key_pasted_where_its_variable_belongs_is_not_echoed(bench, server):
    bench.add_tiny_suite()
    bench.configure(server, providers={"lab": {"api": "openai", "api_key_env": "sk-abc-123456"}})
    output = bench.cli("check", expect=2)
    assert "not the key itself" in output
    assert "sk-abc" not in output


def test_a_folder_that_is_no_workspace_says_how_to_make_one(bench):
    assert "tutorbench init" in bench.cli("run", "--workspace", bench.data, expect=2)
