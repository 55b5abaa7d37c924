"""How the page stays small. benchmarks/report.py measures it."""

import json
import shutil

import duckdb
import pytest

from tests.reports.browsing import card, cell, follow, go, listed, open_case, opened, search
from tests.support.bench import Bench
from tutorbench_pipeline.erasing.phrases import Phrases
from tutorbench_pipeline.files.packed import unpacked_from
from tutorbench_pipeline.reports.build import build_reports
from tutorbench_pipeline.reports.html import packing, selection


@pytest.mark.parametrize(
    ("needs", "allowed"),
    [([], []), ([10, 20], [10, 20]), ([500, 10, 300], [45, 10, 45]), ([0, 500], [0, 100])],
)
def test_large_suites_share_what_small_ones_leave(monkeypatch, needs, allowed):
    monkeypatch.setattr(selection, "MAX_TEXT_BYTES", 100)
    assert selection.allowances(needs) == allowed


def test_erasing_can_see_into_a_compressed_page(copy, monkeypatch):
    monkeypatch.setattr(packing, "_MAX_PLAIN_BYTES", 0)
    build_reports(copy.workspace)
    page, message = copy.workspace.html_report, "Why does step 4 fail?"
    assert message not in page.read_text(encoding="utf-8")
    assert Phrases([message]).are_in_file(page)


@pytest.fixture
def squeezed(compared, tmp_path, monkeypatch):
    """With room for the texts of only some cases."""
    monkeypatch.setattr(selection, "MAX_TEXT_BYTES", 7000)
    monkeypatch.setattr(packing, "_MAX_PLAIN_BYTES", 0)
    bench = Bench(tmp_path)
    bench.workspace.warehouse_dir.mkdir()
    shutil.copy(compared.workspace.duckdb_file, bench.workspace.duckdb_file)
    build_reports(bench.workspace)
    return bench


@pytest.mark.slow
def test_questions_that_only_floors_answered_are_left_out(squeezed):
    arrays = [json.loads(it) for it in unpacked_from(squeezed.workspace.html_report)]
    assert [case[0] for case in arrays[-2]] == [f"EX{number}" for number in range(1, 9)]


@pytest.mark.slow
def test_beyond_the_limit_the_worst_keep_their_texts_and_all_their_scores(browser, squeezed):
    with opened(browser, squeezed, "suite=python") as page:
        follow(cell(card(page, "Leaderboard"), "weak", "Score (%)").locator("a"))
        assert (len(listed(page)), open_case(page)) == (12, "EX3")
        assert "j on tone of ('weak', 3)." in page.locator(".reply").inner_text()
        go(page, "suite=python&view=compare&other_judge=strict")
        assert "strict on tone of ('ace', 9)." in page.locator(".reply").first.inner_text()
        go(page, "suite=python&view=cases&case=EX8")
        assert page.locator(".total").all_inner_texts() == ["total 100%", "total 25%"]
        assert page.locator(".case-detail code").inner_text() == "tutorbench show ace EX8 --suite python"


@pytest.mark.slow
def test_ten_thousand_responses_put_only_a_few_on_the_page(browser, copy):
    with duckdb.connect(copy.workspace.duckdb_file) as connection:
        for table in ("cases", "responses", "scores", "case_scores"):
            position = ", n AS position" if table == "cases" else ""
            connection.execute(
                f"INSERT INTO {table} SELECT it.* REPLACE ('EX' || n AS case_id{position}) "
                f"FROM {table} it, range(7, 2501) copies(n) WHERE suite = 'tiny' AND case_id = 'EX2'"
            )
        connection.execute("UPDATE suites SET n_cases = 2500 WHERE suite = 'tiny'")
    build_reports(copy.workspace)
    assert copy.workspace.html_report.stat().st_size < 1_000_000
    with opened(browser, copy, "view=cases") as page:
        assert page.get_by_role("status").inner_text() == "10,000 replies in 2,500 of 2,500 cases"
        assert page.locator("main *").count() < 1000
        follow(page.get_by_role("link", name="Later cases"))
        assert (open_case(page), listed(page)[-1]) == ("EX51", "EX100")
        search(page, "EX2500")
        assert page.locator(".reply").count() == 4
