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
    "one word cut by a hash": (
        QUESTION,
        "type: a\nstudent_message: Block #2 is stuck\n",
        ":2: the text ends at",
    ),
    "all cut by a hash": (QUESTION, START + "evaluator_notes: #2 is wrong\n", ":3: the text ends at"),
    "text cut by a comma": (
        QUESTION,
        START + "rubric:\n  tone: {add: Sad, so be kind.}\n",
        ':4: "so be kind." is not',
    ),
    "anchor cut by a comma": (RUBRIC, CRITERION.replace("No", "Cold, or rude."), ':4: "or rude." is not'),
    "no space after a colon": ("models.yaml", TUTOR + "    params: {seed:7}\n", ':4: "seed:7" is not'),
    "word taken for a tag": (QUESTION, START + "evaluator_notes: !!! Wrong\n", ":3: YAML drops a first word"),
    "word taken for an alias": (QUESTION, START + "evaluator_notes: *sigh* no\n", "starts with * &"),
    "no-break space": (QUESTION, START.replace(": ", ":\xa0", 1), "A no-break space"),
    "control character": (QUESTION, START + "category: é\x1b\n", "question.yaml:3: this is not valid YAML"),
    "colon in a list": (
        QUESTION,
        START + "student_followups:\n- It says: no\n",
        ':4: "student_followups" should be text',
    ),
    "suite.yml": (
        "suites/tiny/suite.yml",
        "total: mean\n",
        "suite.yml: this file is not read under that name",
    ),
    "lengths the wrong way round": (
        RUBRIC,
        CRITERION + "    cap: {name: length, max_chars: {1: 299, 2: 450}}\n",
        "can't allow more characters",
    ),
    "unusable port": (
        "models.yaml",
        "providers: {lab: {api: openai, base_url: 'http://127.0.0.1:80a'}}\n"
        + TUTOR.replace("control", "lab"),
        'models.yaml:1: provider "lab" has a base_url with no usable',
    ),
    "a list for a file": (QUESTION, "- a\n", "question.yaml:1: the file should be a set of"),
    "cut by a hash and a space": (
        QUESTION,
        "type: a\nstudent_message: Count the # of turns",
        ":2: student_message: the text ends at",
    ),
    "a variable cut by a hash": (
        QUESTION,
        START + "variables:\n  task: Count the # of turns",
        "the text ends at",
    ),
    "a slip for a missing field": ("models.yaml", TUTOR.replace("model", "modle"), 'Did you mean "model"?'),
    "a long list": (QUESTION, "- a\n" * 250_000, "more than 200,000 values"),
    "one long text many times": (
        QUESTION,
        f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 100}]",
        "expands to more than 8 MB",
    ),
    "loops in loops": (
        "suites/tiny/prompts/default.txt",
        "{% for a in range(9999) %}" * 3 + "{% endfor %}" * 3,
        "100,000 steps",
    ),
    "a huge repeat": ("suites/tiny/prompts/default.txt", "{{ 'a' * 10 ** 10 }}", "32,000,000 characters"),
    "deep brackets": (
        "suites/tiny/prompts/default.txt",
        "{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}",
        "nested too deeply",
    ),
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
    "blank lines above": ("suites/tiny/prompts/default.txt", "\n\nHi\n{{ nope }}", ":4: unknown variable"),
    "a param that the api refuses": (
        "models.yaml",
        "providers: {lab: {api: anthropic, base_url: 'SERVER'}}\n"
        + TUTOR.replace("control", "lab")
        + "    params: {temperature: 0}\n",
        "models.yaml:3: the anthropic API does not take temperature",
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
    bench.write(name, text.replace("SERVER", server.url))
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


def test_a_type_in_full_width_letters_is_refused_and_a_distant_one_is_noted(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)
    bench.write(RUBRIC, CRITERION + CRITERION[10:].replace("tone", "hint") + "    applies_to: debugging\n")
    assert "Note" not in bench.cli("check")
    bench.edit(QUESTION, "debugging", "debug")
    assert '"debug" does not get the criteria for "debugging"' in bench.cli("check")
    bench.write(QUESTION, START.replace("debugging", "".join(chr(ord(it) + 0xFEE0) for it in "debugging")))
    assert 'Did you mean "debugging"?' in bench.cli("check", expect=2)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("rows.jsonl", '{"q": "Why?", "t": NaN}', "rows.jsonl:1: NaN is not a number"),
        ("rows.jsonl", '{"q": 1e999}', "rows.jsonl:1: 1e999 is not a number"),
        ("rows.csv", "q,t\nWhy?,debuging", 'unknown type "debuging". Did you mean "debugging"?'),
        ("rows.xlsx", "PK", "not a readable workbook"),
    ],
)
def test_a_data_set_is_refused_with_its_cause(bench, server, name, text, message):
    columns = {"student_message": "q", "type": "t"}
    bench.add_tiny_suite(questions=0, dataset={"files": [{"path": name}], "columns": columns})
    bench.write(RUBRIC, CRITERION + CRITERION[10:].replace("tone", "hint") + "    applies_to: debugging\n")
    bench.write(f"suites/tiny/{name}", text)
    bench.configure(server)
    assert message in bench.cli("run", expect=2)


@pytest.mark.parametrize(
    "options", [("--questions", ""), ("--model", ""), ("--suite", ","), ("--questions", 1, "--questions", 2)]
)
def test_an_empty_or_repeated_selection_does_not_run_something_else(bench, server, options):
    bench.add_tiny_suite()
    bench.configure(server)
    assert options[0] in bench.cli("run", *options, expect=2)
    assert not server.calls


def test_check_notes_a_control_that_has_no_reply_to_give(bench, server):
    bench.add_tiny_suite()
    bench.configure(server, tutors=[{"name": "best", "model": "control/reference"}])
    assert "best sits out tiny" in bench.cli("check")
    bench.write(QUESTION, START + "reference_reply: What did you try?\n")
    assert "Note" not in bench.cli("check")


def test_check_notes_an_assignment_that_the_prompt_leaves_out(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)
    bench.write("suites/tiny/assignments/Reef.txt", "Clean up.")
    bench.write(QUESTION, START + "assignment: Reef\n")
    assert "tutors don't see the assignment" in bench.cli("check")
    bench.write("suites/tiny/prompts/default.txt", "Their task: {{ assignment }}")
    assert "Note" not in bench.cli("check")


def test_a_key_pasted_where_its_variable_belongs_is_not_echoed(bench, server):
    bench.add_tiny_suite()
    bench.configure(server, providers={"lab": {"api": "openai", "api_key_env": "sk-abc-123456"}})
    output = bench.cli("check", expect=2)
    assert "not the key itself" in output
    assert "sk-abc" not in output


def test_a_folder_that_is_no_workspace_says_how_to_make_one(bench):
    assert "tutorbench init" in bench.cli("run", "--workspace", bench.data, expect=2)
