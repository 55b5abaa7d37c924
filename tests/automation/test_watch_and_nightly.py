import dagster as dg
import pytest

from tutorbench_pipeline.automation import names

pytestmark = pytest.mark.slow


def test_watching_enrols_matches_and_new_weights_are_asked_again(daemon, bench, server):
    server.models = {"gemma:1b": "sha256:01", "gemma:4b": "sha256:02", "qwen:1b": "sha256:03"}
    bench.configure(
        providers={"ollama": {"base_url": server.root_url}, "gone": {"api": "openai"}},
        tutors=[{"name": "mine", "model": "ollama/gemma:4b"}],
        judges=[],
        automation={
            "reconcile": True,
            "watch": [{"provider": "gone", "match": "*"}, {"provider": "ollama", "match": "gemma*"}],
        },
    )
    daemon.reload()
    said = daemon.tick("watch_models").skip_message
    assert said.startswith('Enrolled ollama/gemma:1b in tiny. provider "gone" has no address.')
    assert not server.calls
    daemon.settle()
    assert bench.values("SELECT DISTINCT tutor FROM responses ORDER BY 1") == ["mine", "ollama/gemma:1b"]

    server.reset()
    server.models["gemma:1b"] = "sha256:04"
    assert daemon.tick("watch_models").skip_message.startswith("ollama/gemma:1b has new weights.")
    daemon.settle()
    assert [call.model for call in server.calls] == ["gemma:1b"] * 3

    bench.configure(automation={}, trials=2)
    assert bench.plan()["tutor_calls"] == 3, "a model that is no longer watched is no longer paid for"


def test_a_model_that_could_not_run_is_not_enrolled(daemon, bench):
    watch = {"provider": "lab", "match": "test-*"}
    bench.configure(automation={"watch": [watch], "daily_cost_cap_usd": 1})
    assert "not enrolled: its price is unknown" in daemon.tick("watch_models").skip_message
    bench.configure(automation={"watch": [watch | {"prompt": "socratic"}]})
    assert 'not enrolled: suite tiny: unknown prompt "socratic"' in daemon.tick("watch_models").skip_message


def test_the_nightly_schedule_runs_what_is_missing_and_then_skips(daemon, bench):
    bench.configure(automation={"nightly": "30 1 * * mon-fri", "timezone": "Europe/Paris"})
    daemon.reload()
    schedule = daemon.repository.get_schedule_def("nightly")
    assert schedule.default_status is dg.DefaultScheduleStatus.RUNNING
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("30 1 * * mon-fri", "Europe/Paris")

    [request] = schedule.evaluate_tick(dg.build_schedule_context()).run_requests
    assert names.AUTOMATED_TAG in request.tags
    assert daemon.catch_up(request.tags, request.run_config).success
    assert bench.values("SELECT n_scored FROM leaderboard") == [3]
    assert schedule.evaluate_tick(dg.build_schedule_context()).skip_message == "Everything is up to date."


def test_the_nightly_schedule_can_ask_a_fresh_trial_each_night(daemon, bench):
    bench.configure(automation={"nightly": "0 2 * * *", "nightly_new_trial": True})
    daemon.reload()
    schedule = daemon.repository.get_schedule_def("nightly")
    for trial in (1, 2):
        [request] = schedule.evaluate_tick(dg.build_schedule_context()).run_requests
        assert daemon.catch_up(request.tags, request.run_config).success
        assert bench.values("SELECT max(trial), count(*) FROM responses") == [(trial, 3 * trial)]
    assert bench.plan()["work"] == []
