"""A real llama.cpp server. Its model is tiny, so this checks plumbing and not answers."""

import pytest

from tests.math_tasks.samples import add_sample_suites, hide_reward_extra
from tests.support.live_servers import MODEL, llama_server

pytestmark = pytest.mark.slow

SUITES = ["math_mistake_correction", "math_scaffolding"]


def test_a_real_server_answers_in_both_modes(bench, monkeypatch):
    hide_reward_extra(monkeypatch)
    add_sample_suites(bench, *SUITES)
    params = {"max_tokens": 6, "temperature": 0}
    tutors = [
        {"name": mode, "model": f"llama/{MODEL}", "mode": mode, "params": params}
        for mode in ("chat", "completion")
    ]
    with llama_server() as url:
        bench.configure(
            providers={"llama": {"api": "openai", "base_url": url, "concurrency": 1}}, tutors=tutors
        )
        bench.cli("run", "--suite", "math_*", "--limit", 1)
    answered = bench.values("SELECT suite, tutor FROM responses WHERE status = 'ok' AND input_tokens > 50")
    assert sorted(answered) == [(suite, mode) for suite in SUITES for mode in ("chat", "completion")]
