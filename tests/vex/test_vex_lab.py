"""What every vex_lab question holds."""

import re
import shutil
from collections import Counter

import pytest
import yaml

from tests.support.bench import CHECKOUT, Bench
from tutorbench_pipeline.contrib.vex import block_table
from tutorbench_pipeline.contrib.vex.proofs.proof import proof_of
from tutorbench_pipeline.suites.load import load_suite

CATEGORIES = yaml.safe_load((CHECKOUT / "data_sources/suites/vex_lab/categories.yaml").read_text("utf-8"))


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("vex_lab"))
    bench.add_shipped_suite("vex_lab")
    return load_suite(bench.workspace, "vex_lab")


def failing(suite, is_sound):
    return [case.id for case in suite.cases if not is_sound(case)]


def test_each_question_has_a_listed_category(suite):
    assert failing(suite, lambda case: case.category in CATEGORIES) == []


def test_each_question_has_a_difficulty(suite):
    assert failing(suite, lambda case: case.tags.get("difficulty") in ("easy", "medium", "hard")) == []


def test_each_question_is_proved_on_its_assignments_playground(suite):
    assert (
        failing(suite, lambda case: proof_of(case).settings.playground == case.tutor_view.assignment.name)
        == []
    )


def test_each_question_has_notes_and_replies_for_the_controls(suite):
    def is_whole(case):
        return case.scorer_view.notes and case.scorer_view.reference_reply and case.scorer_view.answer_reply

    assert failing(suite, is_whole) == []


def test_tutors_are_told_what_every_block_in_the_programs_does(suite):
    def is_explained(case):
        prompt = suite.tutor_setup.prompts["default"].render(case.tutor_view)
        used = re.findall(r'<block type="(\w+)"', "".join(it.text for it in case.tutor_view.programs))
        return "More blocks" in prompt and all(
            re.search(rf"\b{kind}\b", prompt) or block_table().blocks[kind].category == "comments"
            for kind in used
        )

    assert failing(suite, is_explained) == []


def test_the_suite_is_as_large_and_varied_as_its_page_says(suite):
    assert len(suite.cases) == len({case.unit for case in suite.cases}) == 156
    assert len({case.category for case in suite.cases}) == 38
    assert Counter(case.tags["difficulty"] for case in suite.cases) == {"easy": 52, "medium": 52, "hard": 52}


@pytest.mark.slow
def test_the_saved_blind_run_gives_the_published_figures(bench):
    bench.add_shipped_suite("vex_lab")
    shutil.copytree(CHECKOUT / "examples/vex-lab-blind", bench.data, dirs_exist_ok=True)
    bench.cli("run")
    page = (CHECKOUT / "docs/suites/vex-lab.md").read_text("utf-8")
    rows = bench.values("SELECT tutor, percent, ci_low, ci_high FROM leaderboard WHERE n_scored = 60")
    assert len(rows) == 4
    for tutor, percent, low, high in rows:
        assert f"| `{tutor}` | {percent:.1f} | {low:.1f} to {high:.1f} |" in page
