"""The shipped suite."""

from collections import Counter

import pytest

from tests.dialogues.cast import speak
from tutorbench_pipeline.suites.load import load_suite


@pytest.mark.slow
def test_every_task_runs_to_its_end_with_no_system_prompt_unless_it_brings_one(bench, server):
    bench.add_shipped_suite("teaching_dialogues")
    bench.configure(server, student={"model": "lab/s"})
    server.respond = speak
    plan = bench.plan()
    bench.cli("run")

    cases = load_suite(bench.workspace, "teaching_dialogues").cases
    assert len(cases) >= 10
    assert len({case.category for case in cases}) >= 6
    assert {"first_python_program", "recursion_base_case"} <= {case.id for case in cases}
    assert sum(case.type == "wants_answer" for case in cases) >= 3
    assert all(case.dialogue.situation for case in cases if case.dialogue.needs_student_model)

    made = Counter(call.model for call in server.calls)
    assert made["a"] == plan["tutor_calls"] == sum(case.dialogue.turns for case in cases)
    assert (made["s"], made["j"]) == (plan["student_calls"], len(cases))
    openings = [call.body["messages"][0] for call in server.calls if call.model == "a"]
    own_prompts = {case.tutor_view.tutor_prompt for case in cases} - {None}
    assert {message["content"] for message in openings if message["role"] == "system"} == own_prompts
    assert bench.values("SELECT n_scored, percent FROM leaderboard") == [(len(cases), 100)]
