"""SmolLM2-135M as tutor and student on one short case of each suite. Its scores mean nothing."""

import pytest

from tests.outcomes.classroom import edit_settings, set_up
from tests.outcomes.test_vex_fix import add_suites
from tests.support.live_servers import MODEL, ollama_server

pytestmark = pytest.mark.slow


def test_both_suites_run_on_a_real_model_within_their_plan(bench, server):
    short = {"attempts": 1, "max_asks": 1, "controls": ["nudge"]}
    set_up(bench, server, problems=1, **short)
    add_suites(bench)
    edit_settings(bench, "vex_fix", turns=1, **short)
    bench.write("suites/vex_fix/prompts/default.txt", "Tutor the student.")
    model = {"model": f"ollama/{MODEL}", "params": {"max_tokens": 6, "temperature": 0}}
    with ollama_server() as url:
        bench.configure(
            suites=["math_learning", "vex_fix"],
            providers={"ollama": {"base_url": url, "concurrency": 1}},
            tutors=[{"name": "smol", **model}],
            student=model,
        )
        plan = bench.plan()
        bench.cli("run")
    assert bench.values("SELECT status, count(*) FROM responses GROUP BY ALL") == [("ok", 4)]
    assert bench.values("SELECT status FROM scores WHERE criterion = 'readable'") == ["scored"] * 4
    [n_calls] = bench.values("SELECT sum(n_replies) FROM spending WHERE role = 'student'")
    assert 0 < n_calls <= plan["student_calls"]
