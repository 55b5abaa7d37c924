"""Runs that overlap, name something unusual, or repeat a request."""

import threading
import time

import pytest

from tests.support.model_server import Raw

A, B = ({"name": name, "model": f"lab/{name}"} for name in "ab")
BAD_KEY = Raw(401, {"error": {"message": "Incorrect API key"}})


def lab(server, **settings):
    return {"lab": {"api": "openai", "base_url": server.url, "max_retries": 0, **settings}}


@pytest.mark.slow
def test_a_slow_run_does_not_publish_old_inputs_over_a_later_runs(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    released = threading.Event()
    server.respond = lambda call: "At last." if call.model == "a" and released.wait(120) else None
    with bench.start("run") as slow:
        while not server.calls and slow.poll() is None:
            time.sleep(0.05)
        bench.edit("suites/tiny/rubric.yaml", "version: 1", "version: 2")
        bench.cli("run", "--model", "lab/b")
        released.set()
        slow.communicate()
    board = bench.values("SELECT tutor, rubric_version, n_scored FROM leaderboard ORDER BY ALL")
    assert board == [("a", "2", 1), ("lab/b", "2", 1)]


@pytest.mark.slow
def test_replies_that_no_judge_is_asked_about_are_published_too(bench, server):
    bench.add_tiny_suite("one", questions=1)
    bench.add_tiny_suite("two", questions=2)
    bench.configure(
        server, judges=[{"name": "j", "model": "lab/j"}, {"name": "k", "model": "lab/k", "suites": ["one"]}]
    )
    bench.cli("run", "--judge", "k")
    assert bench.values("SELECT suite FROM responses ORDER BY ALL") == ["one", "two", "two"]


@pytest.mark.slow
def test_a_misspelt_judge_leaves_no_trace_after_the_next_run(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server, judges=[])
    server.respond = lambda call: (
        Raw(404, {"error": {"message": "model not found"}}) if call.is_judge else None
    )
    bench.cli("run", "--judge", "lab/typo", expect=1)
    bench.cli("run")
    assert bench.values("SELECT tutor, judge FROM leaderboard") == [("a", "rules")]


@pytest.mark.slow
def test_a_tutor_run_outside_its_own_suites_stays_in_the_results(bench, server):
    bench.add_tiny_suite("one", questions=1)
    bench.add_tiny_suite("two", questions=2)
    bench.configure(server, tutors=[A, B | {"suites": ["one"]}])
    bench.cli("run", "--model", "b", "--suite", "two")
    bench.cli("report")
    assert bench.values("SELECT n_scored FROM leaderboard WHERE suite = 'two' AND tutor = 'b'") == [2]


@pytest.mark.slow
def test_retry_absent_exits_1_when_its_calls_fail_and_new_trial_says_how_to_go_on(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    server.respond = lambda _: " "
    bench.cli("run")
    server.respond = lambda _: BAD_KEY
    assert "1 of its calls failed" in bench.cli("run", "--retry-absent", expect=1)
    assert "Run again to make" in bench.cli("run", "--new-trial", expect=1)
    server.respond = lambda call: BAD_KEY if call.is_judge else None
    assert "again without --new-trial" in bench.cli("run", "--new-trial", expect=1)


@pytest.mark.slow
def test_a_bad_key_stops_calls_that_wait_for_their_turn(bench, server):
    bench.add_tiny_suite(questions=6)
    bench.configure(server, providers=lab(server, requests_per_minute=30))
    server.respond = lambda _: BAD_KEY
    bench.cli("run", expect=1)
    # One request's refusal never stops a model, so it takes a second.
    assert len(server.calls) == 2


@pytest.mark.slow
def test_identical_replies_share_the_limit_on_asking_a_judge_again(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server, providers=lab(server, concurrency=1), tutors=[A, B])
    server.respond = lambda _: "The same words, and no verdict."
    bench.cli("run", expect=1)
    assert len(server.judge_calls) == 3


@pytest.mark.slow
def test_a_suite_with_every_question_excluded_or_no_tutor_runs_and_says_so(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.edit("suites/tiny/questions/EX1/question.yaml", "type:", "exclude: true\ntype:")
    bench.configure(server)
    bench.cli("run")
    assert (server.calls, bench.values("SELECT n_expected FROM leaderboard")) == ([], [0])
    bench.configure(tutors=[])
    assert "no tutor takes part" in bench.cli("run")
