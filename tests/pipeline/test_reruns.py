"""What each kind of change costs, counted at the server: 17 questions, 2 tutors, 2 trials, 1 judge."""

import shutil
from collections import Counter

import pytest

from tests.support.bench import Bench
from tests.support.model_server import ModelServer
from tutorbench_pipeline.deploy.instance import open_instance
from tutorbench_pipeline.suites.load import load_suite

TUTORS = [{"name": "a", "model": "lab/a"}, {"name": "b", "model": "lab/b"}]
JUDGES = [{"name": "j", "model": "lab/j"}]
RUBRIC = "suites/coral_reef/rubric.yaml"
QUESTION = "suites/coral_reef/questions/EX7/question.yaml"
RESPONSES, EVALUATIONS = "coral_reef/responses", "coral_reef/evaluations/j"
EVERY_PARTITION = {"1|a", "2|a", "1|b", "2|b"}


@pytest.fixture(scope="module")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def first_run(tmp_path_factory, server):
    bench = Bench(tmp_path_factory.mktemp("first"))
    bench.add_shipped_suite("coral_reef")
    bench.configure(server, tutors=TUTORS, trials=2)
    plan = bench.plan()
    bench.cli("run")
    return bench, plan, list(server.calls)


@pytest.fixture
def bench(first_run, tmp_path, server):
    shutil.copytree(first_run[0].root, tmp_path / "copy")
    bench = Bench(tmp_path / "copy")
    bench.models = first_run[0].models.copy()
    server.reset()
    return bench


def materializations(bench):
    with open_instance(bench.workspace) as instance:
        keys = instance.get_asset_keys()
        events = [event for key in keys for event in instance.fetch_materializations(key, limit=100).records]
    return Counter((event.asset_key.to_user_string(), event.partition_key) for event in events)


def rerun(bench, server, tutor_calls, judge_calls):
    """Checks the plan and the server's counts. Returns the plan's reasons and the partitions rebuilt."""
    before, plan = materializations(bench), bench.plan()
    assert (plan["tutor_calls"], plan["judge_calls"]) == (tutor_calls, judge_calls)
    assert not server.calls
    bench.cli("run")
    assert (len(server.tutor_calls), len(server.judge_calls)) == (tutor_calls, judge_calls)
    assert bench.plan()["work"] == []
    assert all(bench.values("SELECT n_scored = 34 FROM leaderboard"))
    rebuilt = {}
    for asset, partition in materializations(bench) - before:
        if partition:
            rebuilt.setdefault(asset, set()).add(partition)
    return {reason for work in plan["work"] for reason in work["reasons"]}, rebuilt


def test_first_run_asks_and_judges_each_response_once(first_run):
    bench, plan, calls = first_run
    assert (plan["tutor_calls"], plan["judge_calls"], plan["cost_usd"]) == (68, 68, None)
    assert Counter(call.is_judge for call in calls) == {False: 68, True: 68}
    assert bench.values("SELECT count(DISTINCT text) FROM responses") == [68]
    assert bench.values("SELECT count(*) FROM scores WHERE status = 'scored'") == [68 * 8]
    assert len(bench.workspace.benchmark_file("coral_reef").read_text().splitlines()) == 17


def test_what_only_scorers_may_see_never_reaches_a_tutor(first_run):
    bench, _, calls = first_run
    to_tutors = "\n".join(call.text for call in calls if not call.is_judge)
    to_judges = "\n".join(call.text for call in calls if call.is_judge)
    for case in load_suite(bench.workspace, "coral_reef").cases:
        hidden = case.scorer_view
        assert case.tutor_view.student_message in to_tutors
        assert hidden.notes in to_judges
        secrets = [hidden.notes, hidden.reference_reply, hidden.answer_reply]
        secrets += [text for it in hidden.criteria for text in (it.description, it.add) if text]
        assert not [secret for secret in secrets if secret[:60] in to_tutors]


def test_nothing_changed_costs_and_rebuilds_nothing(bench, server):
    assert rerun(bench, server, 0, 0) == (set(), {})


def test_renaming_a_tutor_is_free(bench, server):
    bench.configure(tutors=[TUTORS[0], {"name": "renamed", "model": "lab/b"}])
    _, rebuilt = rerun(bench, server, 0, 0)
    assert rebuilt == dict.fromkeys([RESPONSES, EVALUATIONS], {"1|renamed", "2|renamed"})  # noqa: RUF024
    assert bench.values("SELECT tutor FROM leaderboard ORDER BY tutor") == ["a", "renamed"]


def test_editing_a_rule_rescores_for_free(bench, server):
    bench.edit(RUBRIC, "{2: 299, 1: 450}", "{2: 10, 1: 450}")
    assert rerun(bench, server, 0, 0) == ({"criterion conciseness changed"}, {EVALUATIONS: EVERY_PARTITION})
    capped = "SELECT DISTINCT points, judge_points, source FROM scores WHERE criterion = 'conciseness'"
    assert bench.values(capped) == [(1, 2, "cap")]


def test_a_new_version_label_is_free_and_results_take_it(bench, server):
    bench.edit(RUBRIC, "version: 1", "version: 1.10")
    rerun(bench, server, 0, 0)
    assert bench.values("SELECT rubric_version FROM scores UNION SELECT rubric_version FROM leaderboard") == [
        "1.10"
    ]


def test_adding_a_tutor_runs_only_that_tutor(bench, server):
    bench.configure(tutors=[*TUTORS, {"name": "c", "model": "lab/c"}])
    new = {"1|c", "2|c"}
    assert rerun(bench, server, 34, 34) == ({"tutor c is new"}, {RESPONSES: new, EVALUATIONS: new})


def test_editing_a_student_message_reruns_that_question(bench, server):
    bench.edit(QUESTION, "student_message: >-\n  ", "student_message: >-\n  Help! ")
    reasons, _ = rerun(bench, server, 4, 4)
    assert "question EX7 changed" in reasons


def test_editing_evaluator_notes_rejudges_that_question(bench, server):
    bench.edit(QUESTION, "evaluator_notes: >-\n  ", "evaluator_notes: >-\n  Read closely. ")
    assert rerun(bench, server, 0, 4) == ({"notes for EX7 changed"}, {EVALUATIONS: EVERY_PARTITION})


@pytest.mark.slow
def test_rewording_a_criterion_rejudges_its_type_and_history_outlives_the_warehouse(bench, server):
    bench.edit(RUBRIC, "Does it lead toward the fix", "Does it steer toward the fix")
    reasons, rebuilt = rerun(bench, server, 0, 32)
    assert (reasons, rebuilt) == ({"criterion hint_not_solution changed"}, {EVALUATIONS: EVERY_PARTITION})
    history = "FROM score_history ORDER BY ALL"
    before = bench.rows(history)
    assert Counter(row["is_current"] for row in before) == {True: 544, False: 544}
    assert len({row["rubric_hash"] for row in before}) == 2

    server.reset()
    bench.workspace.duckdb_file.unlink()
    shutil.rmtree(bench.workspace.reports_dir)
    assert rerun(bench, server, 0, 0) == (set(), {})
    assert bench.rows(history) == before
    assert bench.workspace.workbook_file("coral_reef").exists()


def test_adding_a_judge_asks_no_tutor(bench, server):
    bench.configure(judges=[*JUDGES, {"name": "k", "model": "lab/k"}])
    assert rerun(bench, server, 0, 68) == ({"judge k is new"}, {"coral_reef/evaluations/k": EVERY_PARTITION})
