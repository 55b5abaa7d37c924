"""What a new user does first: `init`, then `run` on the shipped sample."""

import asyncio
import json
import shutil
import subprocess
import sys

import openpyxl
import pytest
from click.testing import CliRunner

import tutorbench_pipeline as tb
from tests.support.bench import Bench
from tutorbench_pipeline.cli.main import COMMANDS, main
from tutorbench_pipeline.reports.facts import read_facts
from tutorbench_pipeline.reports.sections.overview import overview
from tutorbench_pipeline.warehouse.reader import read_warehouse

SAMPLE = "model-labelled"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first") / "new workspace"
    assert CliRunner().invoke(main, ["init", str(folder)]).exit_code == 0
    bench = Bench(folder)
    bench.output = bench.cli("run")
    return bench


def test_the_sample_is_fully_scored_with_no_call_and_ranks_the_controls(sample):
    board = sample.values("SELECT tutor, rank, n_scored FROM leaderboard ORDER BY rank")
    assert board == [
        ("reference", 1, 17),
        ("large-model", 2, 17),
        ("gives-answer", 3, 17),
        ("large-model-short", 4, 17),
        ("generic", 5, 17),
        ("smollm2-135m", 6, 17),
    ]
    assert sample.values("SELECT round(sound_rate) FROM leaderboard ORDER BY rank") == [100, 88, 0, 47, 0, 0]
    assert sample.values("FROM spending") == []
    assert sample.values("SELECT count(*) FROM scores WHERE NOT is_evidence_found") == [0]
    assert sample.values("SELECT count(*) FROM scores WHERE tutor = 'reference' AND source = 'cap'") == [0]


def test_every_output_says_that_it_is_a_sample(sample):
    workbook = openpyxl.load_workbook(sample.workspace.workbook_file("coral_reef"))
    assert SAMPLE in str(list(workbook.worksheets[0].values))
    assert SAMPLE in sample.workspace.html_report.read_text(encoding="utf-8")
    assert SAMPLE in sample.output
    assert SAMPLE in sample.cli("show", "reference", "7")
    assert all(SAMPLE in note for note in sample.values("SELECT note FROM leaderboard"))


def test_the_overview_gives_the_sound_rate_beside_the_total(sample):
    words = "in percent: reference 100.0 (82–100), large-model 88.2 (66–97), large-model-short 47.1 (26–69)"
    with read_warehouse(sample.workspace) as reader:
        assert any(words in getattr(block, "text", "") for block in overview(read_facts(reader)))


@pytest.mark.slow
def test_every_shipped_file_passes_check_and_init_overwrites_nothing(sample):
    assert "No problems." in sample.cli("check")
    assert "already a workspace" in sample.cli("init", sample.root, expect=2)


def test_query_reads_and_cannot_write(sample):
    assert json.loads(sample.cli("query", "SELECT count(*) AS n FROM cases", "--format", "json")) == [
        {"n": 17}
    ]
    assert "read-only" in sample.cli("query", "DELETE FROM scores", expect=2)
    assert "nonesuch" in sample.cli("query", "FROM nonesuch", expect=2)


def test_every_relation_and_column_has_a_comment(sample):
    here = "WHERE database_name = 'tutorbench' AND comment IS NULL"
    assert sample.values(f"SELECT table_name FROM duckdb_tables() {here}") == []
    assert sample.values(f"SELECT table_name, column_name FROM duckdb_columns() {here}") == []


@pytest.mark.parametrize("arguments", [["--help"], ["query", "FROM leaderboard"], ["run"]])
def test_help_query_and_a_run_with_nothing_to_do_import_neither_dagster_nor_an_sdk(sample, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "tutorbench_pipeline", *arguments]
    done = subprocess.run(command, cwd=sample.root, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"dagster", "anthropic", "google.genai", "pandas"}


def test_every_command_has_help(sample):
    assert tb.__version__ in sample.cli("--version")
    for name in COMMANDS:
        assert "Usage:" in sample.cli(name, "--help")


def test_the_python_api_works_inside_a_notebooks_event_loop(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)

    async def cell():
        assert tb.plan(bench.root, limit=2)["tutor_calls"] == 2
        return tb.run(bench.root, suite="tiny", limit=2)

    assert asyncio.run(cell()) == tb.RunResult(True, {"tutor": 2, "judge": 2}, None, [])
    assert tb.results("leaderboard", bench.root)[["tutor", "n_scored"]].values.tolist() == [["a", 2]]
    assert tb.query("SELECT sum(points) AS points FROM scores", bench.root).points[0] == 8
    with pytest.raises(tb.InputError, match="unknown suite"):
        tb.run(bench.root, suite="other")
    with pytest.raises(TypeError, match='Did you mean "limit"'):
        tb.plan(bench.root, limits=2)


@pytest.mark.parametrize("has_run", [False, True])
def test_with_ones_own_models_no_trace_of_the_sample_is_left(sample, server, tmp_path, has_run):
    ignored = shutil.ignore_patterns(*([] if has_run else ["warehouse", "reports"]))
    bench = Bench(shutil.copytree(sample.root, tmp_path / "own", ignore=ignored))
    # The same verdicts, as someone might have imported them.
    verdicts = (bench.data / "ratings/sample/coral_reef.jsonl").read_text(encoding="utf-8").partition("\n")[2]
    bench.write(
        "ratings/mine/coral_reef.jsonl",
        '{"format_version": 1, "rater": "mine", "kind": "external"}\n' + verdicts,
    )
    tutors = [{"name": "a", "model": "lab/a"}, {"name": "reference", "model": "control/reference"}]
    bench.configure(server, suites=["coral_reef"], tutors=tutors)
    printed = bench.cli("run", "--limit", 2)
    assert bench.values("SELECT judge FROM judges ORDER BY ALL") == ["j", "mine"]
    assert bench.values("SELECT n_scored FROM leaderboard WHERE judge = 'mine' AND tutor = 'reference'") == [
        17
    ]
    workbook = openpyxl.load_workbook(bench.workspace.workbook_file("coral_reef"))
    page = bench.workspace.html_report.read_text(encoding="utf-8")
    for text in (printed, page, str([list(sheet.values) for sheet in workbook])):
        assert not [
            words for words in ("by sample", "This is a sample", "smollm2", "large-model") if words in text
        ]
