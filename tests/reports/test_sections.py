"""Wording that only some suites and tutors bring out."""

import pytest

from tests.reports.study import table_under, text_of, workbook
from tests.support.bench import TINY_RUBRIC, Bench
from tests.support.model_server import ModelServer
from tutorbench_pipeline.suites.recordings import RecordedReply, Recording, RecordingHeader, save_recording


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Thirteen questions with a category each. Only two have a criterion on guidance."""
    bench = Bench(tmp_path_factory.mktemp("sections"))
    tone, hint = TINY_RUBRIC["criteria"]
    rubric = {"criteria": [tone, hint | {"category": "guidance", "applies_to": ["idea"]}]}
    metrics = [{"name": "score"}, {"name": "guidance", "category": "guidance"}]
    bench.add_tiny_suite(questions=0, rubric=rubric, metrics=metrics)
    for n in range(1, 14):
        question = {"type": "idea" if n < 3 else "bug", "category": f"c{n}", "student_message": f"Why {n}?"}
        bench.write(f"suites/tiny/questions/EX{n}/question.yaml", question)
    header = RecordingHeader(source={"model": "lab/old", "params": {"seed": 1}})
    replies = [RecordedReply(case_id=f"EX{n}", text="Try it.") for n in range(1, 14)]
    save_recording(bench.workspace, "tiny", Recording("old", header, replies))
    with ModelServer() as server:
        bench.configure(server, tutors=[{"name": "old", "model": "recorded/old"}])
        bench.cli("run")
    return workbook(bench, "tiny")


def test_a_metric_that_only_some_questions_have_does_not_look_incomplete(book):
    [row] = table_under(book["Leaderboard"], "Every metric")
    assert row["Score"].endswith("13 of 13")
    assert row["Guidance"].endswith("13 of 13\napplies to 2")


def test_a_breakdown_with_no_heat_map_says_why(book):
    assert "There are 13, too many for a heat map" in text_of(book["By category"])


def test_a_recordings_source_is_shown_in_words(book):
    [row] = table_under(book["Settings"], "Tutors")
    assert "Source: model: lab/old, params (seed: 1)" in row["Model"]
