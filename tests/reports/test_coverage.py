"""A figure says how much stands behind it, and what it cost."""

import json
import shutil

import pytest

from tests.reports.study import table_under, workbook
from tests.support.bench import TINY_RUBRIC, Bench
from tests.support.model_server import ModelServer, Raw, example_of
from tests.support.published import publish
from tutorbench_pipeline.scoring.judge_prompt import NOT_APPLICABLE

GATE = {
    "id": "short",
    "description": "Short?",
    "gate": True,
    "rule": {"name": "length", "max_chars": {1: 40}},
}
CRITERIA = [it | {"allow_not_applicable": True} for it in TINY_RUBRIC["criteria"]]
TUTORS = ("full", "vague", "one", "three", "wordy", "slip")


def respond(call):
    if call.is_judge:
        verdict = example_of(call.schema)
        for score in verdict.values() if "Whatever." in call.text else ():
            score["score"] = NOT_APPLICABLE
        return json.dumps(verdict)
    if "Hang up" in call.text:
        return Raw(500, {"error": {"message": "The server fell over."}})
    among_first = lambda count: any(f"step {n} " in call.text for n in range(1, count + 1))  # noqa: E731
    return {
        "vague": "Good start." if among_first(1) else "Whatever.",
        "one": "Good start." if among_first(1) else "",
        "three": "Good start." if among_first(3) else "",
        "wordy": "Good start. " * 9,
        "slip": "Good start. " * (9 if among_first(1) else 1),
    }.get(call.model, "Good start.")


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("coverage"))
    bench.add_tiny_suite(
        questions=10, rubric={"criteria": [*CRITERIA, GATE]}, params={"max_tokens": 77, "top_p": 0.5}
    )
    bench.add_tiny_suite("talk", questions=0, params={"max_tokens": 77}, skill="Talking")
    for number, followup in enumerate(["Thanks.", "Hang up.", "Hang up!"], start=1):
        question = {"type": "chat", "student_message": f"Hello {number}.", "student_followups": [followup]}
        bench.write(f"suites/talk/questions/EX{number}/question.yaml", question)
    tutors = [{"name": name, "model": f"lab/{name}", "suites": ["tiny"]} for name in TUTORS]
    tutors[0] |= {"suites": ["tiny", "talk"], "params": {"temperature": 0.25}}
    with ModelServer(respond) as server:
        bench.configure(
            server, suites=["tiny", "talk"], tutors=tutors, prices={"lab/*": {"input": 1, "output": 2}}
        )
        bench.printed = bench.cli("run", expect=1)
        bench.calls = server.tutor_calls
    return bench


def page_board(bench):
    page = bench.workspace.html_report.read_text(encoding="utf-8")
    summary = json.loads(page.partition('id="summary">')[2].partition("</script>")[0])
    [judge] = next(suite for suite in summary["suites"] if suite["name"] == "tiny")["judges"]
    table, _, bars = judge["results"][1:4]
    rows = {
        row[0]: dict(zip([title for title, _ in table["columns"]], row, strict=True)) for row in table["rows"]
    }
    return rows, bars["labels"], summary["skills"]


def test_coverage_counts_the_responses_that_have_a_total(bench):
    columns = "n_scored, n_not_applicable, n_expected"
    where = "WHERE tutor = 'vague'"
    assert bench.values(f"SELECT rank, {columns} FROM leaderboard {where}") == [(None, 1, 9, 10)]
    assert bench.values(f"SELECT {columns} FROM type_summary {where}") == [(1, 9, 10)]


def test_a_reply_on_which_no_essential_criterion_applies_is_not_in_the_sound_rate(bench, tmp_path):
    copy = Bench(shutil.copytree(bench.root, tmp_path / "copy"))
    settings = "essential: [tone]\nmetrics: [{name: sound, kind: sound_rate}]\nparams:"
    copy.edit("suites/tiny/suite.yaml", "params:", settings)
    publish(copy)
    assert copy.values("SELECT metric, n_scored FROM leaderboard WHERE tutor = 'vague'") == [("sound", 1)]


def test_the_terminal_shows_one_of_ten_as_partial_and_not_as_a_score(bench):
    lines = {line.split()[0]: line.split() for line in bench.printed.splitlines() if "partial" in line}
    assert "100.0" not in lines["one"]
    assert "100.0" not in lines["vague"]
    assert lines["three"][1:3] == ["partial", "100.0"]
    assert "So far is the figure" in bench.printed


def test_both_reports_show_it_as_partial(bench):
    in_workbook = {
        row["Tutor"]: row for row in table_under(workbook(bench, "tiny")["Leaderboard"], "Leaderboard")
    }
    for rows in (in_workbook, page_board(bench)[0]):
        shown = [(rows[name]["Score (%)"], rows[name]["So far (%)"]) for name in ("full", "one", "three")]
        assert shown == [(100, None), ("partial", None), ("partial", 100)]


def test_a_partial_figure_gets_no_bar(bench):
    assert set(page_board(bench)[1]) == {"full", "wordy", "slip"}


def test_a_skill_made_of_partial_figures_is_partial(bench):
    tables = [block["rows"] for block in page_board(bench)[2] if block["block"] == "Table"]
    assert [(rows[0][1][0], "partial" in rows[0][1][3]) for rows in tables] == [(None, True)] * 2


def test_the_cost_includes_the_paid_turns_of_dialogues_that_broke_off(bench):
    costs = bench.values("SELECT cost_usd FROM responses WHERE suite = 'talk'")
    assert len(costs) == 3
    assert all(costs)
    assert bench.values("SELECT cost_usd FROM leaderboard WHERE suite = 'talk'") == [
        pytest.approx(sum(costs))
    ]


def test_parameters_are_published_as_they_were_sent(bench):
    published = dict(bench.values("SELECT suite, params FROM leaderboard WHERE tutor = 'full'"))
    for suite, words in (("tiny", "step 1 "), ("talk", "Hello 1.")):
        body = next(call.body for call in bench.calls if call.model == "full" and words in call.text)
        sent = {name: body[name] for name in ("max_tokens", "top_p", "temperature") if name in body}
        assert json.loads(published[suite]) == sent
    [shared] = bench.values("SELECT params FROM tutors WHERE tutor = 'full'")
    assert json.loads(shared) == {"max_tokens": 77, "temperature": 0.25}
    assert "top_p" in table_under(workbook(bench, "tiny")["Settings"], "Tutors")[0]["Model"]


@pytest.mark.parametrize(
    ("a", "b", "status", "words"),
    [
        ("full", "wordy", 1, "wordy fails gates more often than full, by 100.0 points"),
        ("full", "slip", 0, "by too little to call a regression"),
        ("wordy", "full", 0, "Passed"),
    ],
)
def test_failed_gates_are_a_regression_though_the_scores_are_equal(bench, a, b, status, words):
    assert words in bench.cli("compare", a, b, "--fail-on-regression", expect=status)
