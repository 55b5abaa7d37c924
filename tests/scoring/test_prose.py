import pytest

from tutorbench_pipeline.scoring.prose import formatting_findings


@pytest.mark.parametrize(
    "text",
    [
        "What is 20 - 5 - 3 - 2?",
        "What is $20 – $5 – $3 – $2?",
        "Simplify a - b - c - d first.",
        "Take 9 apples - 2 apples - 3 apples - 1 apple.",
        "Look in pg_stat_activity for it.",
        "Is a List<String> the right type?",
        "The error is on line 3, in <module>.",
        "Compare 2**3 with 3**2.",
        "What does __init__ do?",
        "Fill in ____ + ____ = 10.",
        "What does handlers[0](event) call?",
        "Try (a+b)*c*(d+e) again.",
        "|x| = |y|",
        "Trace for (i = 0; i < n; i++) { a = 1; b = 2; } by hand.",
    ],
)
def test_arithmetic_and_code_are_plain_prose(text):
    assert formatting_findings(text) == {}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Look at **this** block.", "markdown"),
        ("Look at __this block__.", "markdown"),
        ("See [the guide](https://example.com).", "markdown"),
        ("| a | b |", "markdown"),
        ("Your pg_drivetrain_drive is wrong.", "raw XML"),
        ('See <block type="x"> here.', "raw XML"),
        ("It says forward</field> there.", "raw XML"),
        ("It drives - it turns - it stops - it waits.", "chained clauses"),
        ("It drives; it turns, and it stops because it waits.", "chained clauses"),
    ],
)
def test_each_kind_of_fault_is_found(text, kind):
    assert list(formatting_findings(text)) == [kind]
