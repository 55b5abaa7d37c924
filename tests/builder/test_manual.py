"""The manual of a suite's files keeps up with the code."""

import re

import pytest
from pydantic.json_schema import SkipJsonSchema

from tests.support.bench import CHECKOUT
from tutorbench_pipeline.suites.questions import QuestionFile
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.settings import SuiteFile


def read(page):
    return (CHECKOUT / "docs" / page).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("page", "heading", "model"),
    [
        ("reference/questions.md", "question.yaml", QuestionFile),
        ("reference/scoring.md", "rubric.yaml", Criterion),
        ("reference/questions.md", "suite.yaml", SuiteFile),
    ],
)
def test_every_field_is_described(page, heading, model):
    section = read(page).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    hidden = {name for name, field in model.model_fields.items() if SkipJsonSchema() in field.metadata}
    assert {name for name in model.model_fields if f"`{name}`" not in section} <= {"format_version", *hidden}


def test_the_example_suite_is_valid(bench, server):
    guide = read("guide/writing-questions.md")
    for name, text in re.findall(r"```\w+\n[{# ]*data_sources/([\w/.]+).*?\n(.*?)```", guide, re.S):
        bench.write(name, text)
    bench.configure(server)
    assert bench.plan("--suite", "fractions")["tutor_calls"] == 1
