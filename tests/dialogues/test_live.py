"""A dialogue between two roles of a real, tiny model."""

import httpx
import pytest

from tests.dialogues.cast import transcript
from tests.support.live_servers import MODEL, ollama_server


@pytest.mark.slow
def test_a_three_turn_dialogue_runs_on_ollama_and_records_its_version(bench):
    bench.add_shipped_suite("teaching_dialogues")
    model = {"model": f"ollama/{MODEL}", "params": {"max_tokens": 24, "temperature": 0}}
    with ollama_server() as url:
        bench.configure(
            providers={"ollama": {"base_url": url}}, tutors=[{"name": "smol", **model}], student=model
        )
        bench.cli("run", "--questions", "ball_at_the_top")
        version = httpx.get(f"{url}/api/version", trust_env=False).json()["version"]

    turns = transcript(bench, "ball_at_the_top")
    assert [role for role, _ in turns] == ["tutor", "student", "tutor", "student", "tutor"]
    [(status, recorded)] = bench.values("SELECT status, server_version FROM responses")
    assert status == "ok"
    assert version in recorded
    shown = bench.cli("show", "smol", "ball_at_the_top")
    assert all(line.strip() in shown for _, text in turns for line in text.splitlines())
    assert version in shown
