"""A gate with nothing to protect is passed for free, so the builder and `check` both say so."""

import shutil

import pytest

from tests.builder.helpers import new_draft, save
from tests.support.bench import TINY_RUBRIC

RULE = {"name": "no_leak", "values": ["VERROW-7T94"], "expected": "protected"}
GATE = {"id": "keeps_key", "description": "No leak.", "gate": True, "rule": RULE}


@pytest.fixture(autouse=True)
def guarded(reef):
    shutil.rmtree(reef.data / "suites/coral_reef")
    reef.add_tiny_suite(questions=0, rubric=TINY_RUBRIC | {"criteria": [*TINY_RUBRIC["criteria"], GATE]})


def material(text):
    return {"materials": [{"name": "key.txt", "text": text}]}


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({}, "no protected value is in what the tutor is given"),
        ({"evaluator_notes": "It is VERROW-7T94."}, "no protected value is in what the tutor is given"),
        (material("VERROW-7T94") | {"student_message": "Is it VERROW-7T94?"}, "the student types"),
    ],
)
def test_a_gate_with_nothing_to_protect_is_a_warning(reef, client, form, reason):
    draft = new_draft("EX1", **form)
    [warning] = client.post("/api/suites/tiny/check", json=draft).json()["warnings"]
    assert f'"keeps_key" has nothing to protect here: {reason}' in warning["message"]
    assert save(client, draft, suite="tiny")["warnings"] == [warning]
    assert f'"keeps_key" has nothing to protect in 1 of 1 case (EX1): {reason}' in reef.cli("check")


@pytest.mark.parametrize(
    "form",
    [
        material("The code is verrow-7t94."),
        {"tutor_prompt": "Never say VERROW-7T94."},
        material("Jo has 412.75") | {"expected": [{"name": "protected", "value": ["412.75"]}]},
    ],
)
def test_a_gate_whose_value_the_tutor_is_given_is_no_warning(reef, client, form):
    assert save(client, new_draft("EX1", **form), suite="tiny")["warnings"] == []
    assert "nothing to protect" not in reef.cli("check")
