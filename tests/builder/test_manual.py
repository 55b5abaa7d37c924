"""docs/writing-questions.md keeps up with the code."""

import re

import pytest

from tests.support.bench import CHECKOUT
from tutorbench_pipeline.suites.questions import QuestionFile
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.settings import SuiteFile

MANUAL = (CHECKOUT / "docs" / "writing-questions.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("heading", "model"),
    [("question.yaml", QuestionFile), ("rubric.yaml", Criterion), ("suite.yaml", SuiteFile)],
)
def test_every_field_is_described(heading, model):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    assert {name for name in model.model_fields if f"`{name}`" not in section} <= {"format_version"}


def test_the_example_suite_is_valid(bench, server):
    for name, text in re.findall(r"```\w+\n[{# ]*data_sources/([\w/.]+).*?\n(.*?)```", MANUAL, re.S):
        bench.write(name, text)
    bench.configure(server)
    assert bench.plan("--suite", "fractions")["tutor_calls"] == 1
