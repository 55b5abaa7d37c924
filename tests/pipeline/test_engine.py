"""One executor for a whole plan, and what an unchanged workspace costs."""

import threading
from itertools import groupby

import pytest

import tutorbench_pipeline as tb
from tests.dialogues.cast import add_dialogue, ask, speak
from tests.support.model_server import ModelServer
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.engine.execute import execute
from tutorbench_pipeline.engine.plan import make_plan
from tutorbench_pipeline.study import results, study
from tutorbench_pipeline.study.study import Study


def fill(bench):
    with Study(bench.workspace, writable=True) as loaded:
        stats = RunStats()
        found = execute(loaded, [it.target for it in make_plan(loaded).partitions], RunLimits(), stats)
        loaded.save_caches()
    return stats, found


def provider(server, **settings):
    return {"api": "openai", "base_url": server.url, "max_retries": 0} | settings


def waves(server):
    return "".join(model for model, _ in groupby(call.model for call in server.calls))


def test_a_reply_is_judged_while_its_tutor_is_still_answering(bench, server):
    judged = threading.Event()

    def respond(call):
        if call.is_judge:
            judged.set()
        elif "step 2" in call.text:
            return f"Was the first reply judged by now? {judged.wait(20)}."
        return None

    bench.add_tiny_suite(questions=2)
    bench.configure(server)
    server.respond = respond
    _, found = fill(bench)
    assert found[0].items[1].text.endswith("True.")


def test_suites_and_judges_on_other_providers_work_at_once(bench, server):
    # Each verdict waits for the other three, so any two of them in series would never end.
    together = threading.Barrier(4, timeout=20)

    def respond(_):
        together.wait()

    bench.add_tiny_suite("one", questions=1)
    bench.add_tiny_suite("two", questions=1)
    bench.edit("suites/two/questions/EX1/question.yaml", "step 1", "the other step")
    with ModelServer(respond) as judging:
        bench.configure(server)
        bench.configure(
            providers={"lab": provider(server), "p": provider(judging), "q": provider(judging)},
            judges=[{"name": "j", "model": "p/j"}, {"name": "k", "model": "q/k"}],
        )
        stats, found = fill(bench)
    assert (stats.made, {it.problem for it in found}) == ({"tutor": 2, "judge": 4}, {None})


def on_ollama(bench, server, student="ollama/s", tutor="ollama"):
    add_dialogue(bench, server, turns=3)
    for case in ("EX2", "EX3", "EX4"):
        ask(bench, case, turns=3)
    server.respond = lambda call: speak(call) and f"{call.model}: {speak(call)}"
    bench.configure(
        tutors=[{"name": name, "model": f"{tutor}/{name}"} for name in "ab"],
        judges=[{"name": name, "model": f"ollama/{name}"} for name in "jk"],
        student={"model": student},
    )


def test_one_ollama_server_takes_dialogues_in_waves(bench, server):
    on_ollama(bench, server)
    bench.configure(providers={"ollama": {"base_url": server.root_url}})
    stats, _ = fill(bench)
    assert (stats.made.total(), waves(server)) == (56, "absabsabjk")


@pytest.mark.parametrize(("tutor", "expected"), [("ollama", "abjk"), ("lab", "jk")])
def test_ollama_keeps_a_model_loaded_for_work_that_is_on_its_way(bench, server, tutor, expected):
    on_ollama(bench, server, student="lab/s", tutor=tutor)
    with ModelServer(server.respond, latency_s=0.02) as hosted:
        bench.configure(
            providers={"ollama": {"base_url": server.root_url}, "lab": provider(hosted, concurrency=1)}
        )
        stats, _ = fill(bench)
    assert (stats.is_complete, waves(server)) == (True, expected)


def test_loading_a_workspace_writes_nothing(bench, server):
    bench.add_tiny_suite()
    bench.configure(server, providers={"ollama": {"base_url": server.root_url}}, judges=[])
    bench.configure(tutors=[{"name": "a", "model": "ollama/test-model"}])

    def files():
        return {path: path.read_bytes() for path in bench.root.rglob("*") if path.is_file()}

    for weights in ("sha256:0001", "sha256:0002"):
        server.models = {"test-model": weights}
        before = files()
        bench.cli("check")
        assert (bench.plan()["tutor_calls"], files()) == (3, before)
        bench.cli("run")


def test_only_what_changed_is_replayed_and_scored(bench, server, monkeypatch):
    bench.add_tiny_suite(questions=4)
    bench.configure(server)
    fill(bench)
    bench.edit("suites/tiny/questions/EX3/question.yaml", "fail", "break")
    seen, conversation, evaluation = set(), results.Results.conversation, results.Results.evaluation
    monkeypatch.setattr(results.Results, "conversation", lambda *it: seen.add(it[2].id) or conversation(*it))
    monkeypatch.setattr(results.Results, "evaluation", lambda *it: seen.add(it[2].case.id) or evaluation(*it))
    stats, _ = fill(bench)
    assert (seen, stats.made) == ({"EX3"}, {"tutor": 1, "judge": 1})


def test_cached_results_are_not_trusted_over_another_ledger(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)
    fill(bench)
    with Study(bench.workspace, writable=True) as loaded:
        loaded.ledger.database.query("DELETE FROM calls WHERE role = 'judge'")
    assert bench.plan()["judge_calls"] == 3


@pytest.mark.slow
def test_an_unchanged_run_loads_no_suite_until_something_changes(bench, server, monkeypatch):
    bench.add_tiny_suite()
    bench.configure(server)
    bench.cli("run")
    with monkeypatch.context() as patch:
        patch.setattr(study, "load_suite", None)
        assert "3/3" in bench.cli("run")
    bench.edit("suites/tiny/questions/EX3/question.yaml", "fail", "fall")
    assert "1 tutor, 1 judge" in bench.cli("run")
    for output in (bench.workspace.html_report, bench.workspace.benchmark_file("tiny")):
        output.unlink()
        bench.cli("run")
        assert output.exists()


@pytest.mark.parametrize(
    "options",
    [
        {"questions": ""},
        {"questions": " , "},
        {"model": []},
        {"judge": ""},
        {"suite": ["tiny", " "]},
        {"limit": 0},
        {"limit": 1.5},
        {"trials": True},
        {"trials": 1001},
        {"trials": 2, "new_trial": True},
    ],
)
def test_the_python_api_has_the_guards_of_the_command_line(bench, server, options):
    bench.add_tiny_suite()
    bench.configure(server)
    with pytest.raises(tb.InputError):
        tb.plan(bench.root, **options)


def test_none_in_the_python_api_is_an_option_left_out(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)
    assert tb.plan(bench.root, limit=None, questions=None, model=None, trials=None)["tutor_calls"] == 3
    assert tb.plan(bench.root, questions=[1, 3])["tutor_calls"] == 2
