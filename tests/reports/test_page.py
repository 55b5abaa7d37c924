"""reports/index.html in real Chromium."""

from contextlib import contextmanager

import duckdb
import pytest

from tests.reports import study
from tests.support.browser import chromium
from tutorbench_pipeline.reports.build import build_reports

pytestmark = pytest.mark.slow

CHARTS = """Object.values(Chart.instances).map((chart) => ({
    type: chart.config.type, labels: chart.data.labels, figures: chart.data.datasets[0].figures
}))"""
INK_AT = """(percent) => {
    const [chart] = Object.values(Chart.instances);
    const [x, y] = [chart.scales.x.getPixelForValue(percent), chart.getDatasetMeta(0).data[0].y];
    const reds = chart.ctx.getImageData(x - 1, y - 3, 3, 1).data.filter((_, index) => index % 4 === 0);
    return Math.min(...reds) < 60;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@contextmanager
def opened(browser, bench, place="", width=1280, **options):
    """Fails if the page raises, logs an error or asks for anything but itself."""
    address = bench.workspace.html_report.as_uri()
    with browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options) as context:
        page, trouble = context.new_page(), []
        page.set_default_timeout(120_000)
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or trouble.append(request.url))
        page.goto(f"{address}#{place}")
        yield page
        assert trouble == []


def go(page, place):
    page.evaluate(
        "(place) => new Promise((done) => { onhashchange = () => done(); location.hash = place; })", place
    )


def card(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading))


def test_the_results_show_the_warehouses_figures_with_error_bars(browser, published):
    stored = published.values(
        "SELECT percent, ci_low, ci_high FROM leaderboard WHERE suite = 'tiny' AND judge = 'j' ORDER BY tutor"
    )
    with opened(browser, published) as page:
        assert page.locator(".notice").all_inner_texts() == [study.RATER_NOTE]
        bars, cost, latency = page.evaluate(CHARTS)
        assert bars["labels"] == ["good", "odd"]
        assert [tuple(figure[:3]) for figure in bars["figures"]] == stored
        assert page.evaluate(INK_AT, stored[0][1])
        assert not page.evaluate(INK_AT, stored[0][1] - 5)
        assert [(it["type"], len(it["figures"])) for it in (cost, latency)] == [
            ("scatter", 1),
            ("scatter", 2),
        ]
        assert "The price is unknown for odd." in card(page, "Score against cost").inner_text()
        assert card(page, "By criterion").locator("td.figure b").all_inner_texts() == 2 * ["100.0"] + 2 * [
            "0.0"
        ]
        assert "1.00" in card(page, "Judge agreement: j against rater").inner_text()


def test_choosing_a_judge_changes_the_figures_and_back_returns(browser, published):
    with opened(browser, published) as page:
        page.get_by_label("Judge").select_option("flaky")
        assert "2 judge failed" in card(page, "By criterion, scored by flaky").inner_text()
        page.go_back()
        assert "judge failed" not in card(page, "By criterion, scored by j").inner_text()


def test_markup_in_a_reply_is_shown_and_never_run(browser, published):
    # Without the page's content security policy, so that the escaping alone is on trial.
    with opened(browser, published, "view=cases&case=EX1", bypass_csp=True) as page:
        assert study.MARKUP in page.locator(".reply .said").all_text_contents()
        assert "=Why <b>so</b>." in page.locator(".scores").first.inner_text()
        assert page.locator("main img, main script").count() == 0
        assert page.evaluate("window.ran") is None


def test_a_case_shows_its_program_and_replies_side_by_side(browser, published):
    with opened(browser, published) as page:
        page.get_by_role("link", name="Cases").click()
        assert "when started" in page.locator("pre").inner_text()
        replies = page.locator(".reply")
        assert replies.locator("h3").all_inner_texts() == ["good", "odd", "good", "odd"]
        assert replies.nth(0).bounding_box()["y"] == replies.nth(1).bounding_box()["y"]
        page.locator("[data-case=EX5]").click()
        assert "No reply: empty" in replies.nth(1).inner_text()
        assert replies.nth(1).locator(".total").count() == 0
        assert page.url.endswith("case=EX5")


def test_filters_narrow_the_cases(browser, published):
    with opened(browser, published, "view=cases") as page:
        listed = page.locator("[data-case] b")
        page.get_by_label("Search").fill("sum(1")
        assert listed.all_inner_texts() == ["EX2"]
        page.get_by_label("Search").fill("")
        page.get_by_label("Filter by outcome").select_option("absent")
        assert listed.all_inner_texts() == ["EX5"]
        page.get_by_label("Filter by tutor").select_option("good")
        assert "No case matches" in page.locator(".case-detail").inner_text()


def test_gates_and_transcripts_are_shown(browser, published):
    with opened(browser, published, "suite=talk") as page:
        odd = card(page, "Gates").locator("table").first.locator("tr").last
        assert odd.locator("td").all_inner_texts() == ["odd", "1", "1", "1", "3"]
        go(page, "suite=talk&view=cases")
        page.get_by_label("Filter by outcome").select_option("gate")
        assert page.locator(".reply .said b").all_inner_texts() == ["Tutor", "Student", "Tutor"]
        assert page.locator(".reply .fail").all_inner_texts() == ["gate failed", "failed"]


def test_skills_have_a_page_with_every_task_and_a_chart(browser, published):
    with opened(browser, published) as page:
        page.get_by_label("Suite").select_option(label="Skills: all tasks")
        card(page, "Every task").wait_for()
        assert card(page, "Every task").locator("th.figure").count() == 4
        [chart] = page.evaluate(CHARTS)
        assert chart["figures"][0][0] == 50


def test_no_view_is_wider_than_a_phone(browser, published):
    with opened(browser, published, width=360) as page:
        for suite in ("tiny", "talk", "own", "short", "*skills"):
            for view in ("results", "cases", "method"):
                go(page, f"suite={suite}&view={view}")
                assert page.evaluate("document.documentElement.scrollWidth") <= 360, (suite, view)


def test_a_crowded_table_never_cuts_a_name_in_two(browser, published):
    with opened(browser, published, width=800) as page:
        name = card(page, "Judge agreement: j against rater").locator("td.name").first
        count_lines = """(cell) => {
            cell.textContent = "misconception_reinforcement";
            const range = new Range();
            range.selectNodeContents(cell);
            return range.getClientRects().length;
        }"""
        assert name.evaluate(count_lines) == 1


def test_ten_thousand_responses_put_only_a_few_on_the_page(browser, copy):
    with duckdb.connect(copy.workspace.duckdb_file) as connection:
        for table in ("cases", "responses", "scores", "case_scores"):
            position = ", n AS position" if table == "cases" else ""
            connection.execute(
                f"INSERT INTO {table} SELECT it.* REPLACE ('EX' || n AS case_id{position}) "
                f"FROM {table} it, range(7, 2501) copies(n) WHERE suite = 'tiny' AND case_id = 'EX2'"
            )
        connection.execute("UPDATE suites SET n_cases = 2500 WHERE suite = 'tiny'")
    assert copy.values("SELECT count(*) FROM responses WHERE suite = 'tiny'") == [10_000]
    build_reports(copy.workspace)
    with opened(browser, copy, "view=cases") as page:
        assert page.get_by_role("status").inner_text() == "2,500 of 2,500 cases"
        assert page.locator("main *").count() < 1000
        page.get_by_role("button", name="Show more cases").click()
        assert page.locator("[data-case]").count() == 200
        page.get_by_label("Search").fill("EX2500")
        assert page.locator(".reply").count() == 4
