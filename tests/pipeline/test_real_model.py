"""SmolLM2-135M on two Coral Reef questions. It tests the plumbing: its scores mean nothing."""

import pytest

from tests.support.live_servers import MODEL, model_folder, ollama_server

pytestmark = pytest.mark.slow

PARAMS = {"max_tokens": 24, "temperature": 0}


def run_two_questions(bench, model, **providers):
    bench.add_shipped_suite("coral_reef")
    # One short criterion keeps the judge's answer within a tiny model's reach, and CI's time.
    tone = {"id": "tone", "description": "Is it kind?", "anchors": {0: "No.", 1: "Yes."}}
    bench.write("suites/coral_reef/rubric.yaml", {"criteria": [tone]})
    bench.write("suites/coral_reef/suite.yaml", {"essential": ["tone"]})
    for question in bench.data.glob("suites/coral_reef/questions/*/question.yaml"):
        question.write_text(question.read_text().partition("\nrubric:")[0])
    bench.write("suites/coral_reef/assignments/CoralReefRescue.txt", "Collect the trash.")
    tutor = {"name": "smol", "model": model, "prompt": "short", "params": PARAMS}
    bench.configure(providers=providers, tutors=[tutor])
    bench.cli("run", "--questions", "1,6")
    rows = bench.values("SELECT status, length(text) > 0, input_tokens > 200 FROM responses")
    assert rows == [("ok", True, True)] * 2
    assert bench.plan("--questions", "1,6")["tutor_calls"] == 0


def test_ollama_tutors_and_judges(bench):
    with ollama_server() as url:
        run_two_questions(bench, f"ollama/{MODEL}", ollama={"base_url": url, "concurrency": 1})
        params = {"max_tokens": 300, "temperature": 0, "repeat_penalty": 1.3}
        bench.configure(judges=[{"name": "j", "model": f"ollama/{MODEL}", "params": params}])
        bench.cli("run", "--questions", "1")
    assert bench.values("SELECT status, source FROM scores WHERE case_id = 'EX1'") == [("scored", "judge")]
    assert bench.values("SELECT count(server_version) FROM responses") == [2]


def test_local_tutors_in_process(bench):
    run_two_questions(bench, f"local/{model_folder()}")
    assert bench.values("SELECT DISTINCT cost_usd FROM responses") == [0]
