"""What the shipped suite holds."""

import re
from collections import Counter

import pytest

from tests.vex.shipped import QUESTIONS, programs
from tutorbench_pipeline.contrib.vex import block_reference

each_question = pytest.mark.parametrize("case_id", QUESTIONS)


def test_seventeen_questions_cover_four_types_and_seventeen_categories():
    assert set(QUESTIONS) == {f"EX{number}" for number in range(1, 18)}
    types = Counter(question["type"] for question in QUESTIONS.values())
    assert types == {"debugging": 8, "debugging_iterative": 6, "optimization": 1, "conceptual": 2}
    assert len({question["category"] for question in QUESTIONS.values()}) == 17


@each_question
def test_only_iterative_questions_have_several_attempts_and_each_differs(case_id):
    listings = [program.listing for program in programs(case_id)]
    assert len(set(listings)) == len(listings)
    assert len(listings) in ((2, 3) if QUESTIONS[case_id]["type"] == "debugging_iterative" else (1,))


@each_question
def test_tutors_are_told_what_every_block_in_the_programs_does(case_id):
    used = {
        kind for program in programs(case_id) for kind in re.findall(r'<block type="(pg_\w+)"', program.xml)
    }
    assert [kind for kind in used if f"\n{kind} |" not in block_reference()] == []


@each_question
def test_names_and_ids_say_nothing_about_the_bug(case_id):
    assert all(re.fullmatch(r"(VEX|attempt\d)\.(xml|vrblocks)", name) for name in QUESTIONS[case_id]["code"])
    for program in programs(case_id):
        assert all(len(block_id) == 2 for block_id in re.findall(r' id="([^"]*)"', program.xml))
        assert "comment" not in program.xml
