"""What reports/index.html shows, in real Chromium: on a laptop, on a phone and on paper."""

import re
import shutil
import subprocess
from itertools import combinations

import pytest

from tests.reports import school, study
from tests.reports.browsing import back, card, cell, choose, follow, go, listed, opened
from tests.support.bench import CHECKOUT
from tests.support.published import publish

pytestmark = pytest.mark.slow

BOXES = "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"
CLIPPED = """() => [...document.querySelectorAll("html, .scroller, .case-list b")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.innerText.slice(0, 80))"""


def printed(page, folder):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    page.pdf(path=folder / "page.pdf", format="A4")
    # Cropped to the sheet, so that what runs off the paper does not count.
    command = ["pdftotext", "-raw", "-x", "0", "-y", "0", "-W", "595", "-H", "842", folder / "page.pdf", "-"]
    return "".join(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_it_opens_on_the_overview(browser, compared):
    with opened(browser, compared) as page:
        assert page.locator("h2").all_inner_texts() == [
            "Who leads",
            "Failed gates",
            "Cost",
            "How far the judge can be trusted",
            "What is incomplete",
        ]
        assert "`" not in page.locator("main").inner_text()
        assert "tutorbench export sheet" in page.locator("code").first.inner_text()


def test_bars_and_whiskers_stand_where_the_warehouse_says(browser, published):
    stored = published.values(
        "SELECT percent, ci_low, ci_high FROM leaderboard "
        "WHERE suite = 'tiny' AND judge = 'j' AND tutor = 'good'"
    )
    with opened(browser, published, "suite=tiny") as page:
        row = page.locator(".bar-row", has_text="good")
        track, bar, whisker = row.locator(".track, .bar, .whisker").evaluate_all(BOXES)
        ends = (bar["right"], whisker["left"], whisker["right"])
        assert [100 * (x - track["left"]) / track["width"] for x in ends] == pytest.approx(stored[0], abs=0.3)


def test_the_results_hold_each_breakdown(browser, published):
    with opened(browser, published, "suite=tiny") as page:
        assert "The price is unknown for odd." in card(page, "Score against cost").inner_text()
        figures = card(page, "By criterion").locator("td.figure b").all_inner_texts()
        assert figures == ["100.0", "100.0", "0.0", "0.0"]
        assert "1.00" in card(page, "Judge agreement: j against rater").inner_text()
        assert "can't be told apart" in card(page, "Leaderboard").inner_text()


def test_a_notice_shows_only_under_its_own_judge(browser, published):
    with opened(browser, published, "suite=tiny&judge=j") as page:
        assert study.RATER_NOTE not in page.locator(".notice").all_inner_texts()
        assert "Corrected by rater (%)" in card(page, "Leaderboard").inner_text()
        choose(page, "Judge", "rater")
        assert page.locator(".notice").all_inner_texts() == [study.RATER_NOTE]


def test_choosing_a_judge_changes_the_figures_until_back(browser, published):
    with opened(browser, published, "suite=tiny") as page:
        choose(page, "Judge", "flaky")
        assert "2 judge failed" in card(page, "By criterion, scored by flaky").inner_text()
        back(page)
        assert "judge failed" not in card(page, "By criterion, scored by j").inner_text()


def test_a_tutor_without_a_rank_has_a_reason_and_a_striped_bar(browser, published):
    with opened(browser, published, "suite=tiny") as page:
        assert cell(card(page, "Leaderboard"), "odd", "Why no rank").inner_text() == "10 of 12 scored"
        assert page.locator(".bar-row:has(.unranked) .label").all_inner_texts() == ["odd"]


def test_a_partial_run_is_explained_and_never_charted(browser, compared):
    with opened(browser, compared, "suite=big") as page:
        assert page.locator(".notice").all_inner_texts() == [
            "ace and weak have been asked 8 of 120 questions."
        ]
        assert page.locator(".bar-row .label").all_inner_texts() == ["floor/echo"]
        choose(page, "Suite", "*skills")
        assert "partial" in card(page, "Skill averages").inner_text()
        assert page.locator(".bar").count() == 0


def test_skills_have_a_page_with_every_task(browser, published):
    with opened(browser, published, "suite=*skills") as page:
        assert card(page, "Every task").locator("th.figure").count() == 4
        assert page.locator(".bar-row .value").first.inner_text() == "50.0"


def test_markup_in_a_reply_is_shown_and_never_run(browser, published):
    # Without the page's content security policy, so that the escaping alone is on trial.
    with opened(browser, published, "view=cases&case=EX1", bypass_csp=True) as page:
        assert study.MARKUP in page.locator(".reply .said").all_text_contents()
        assert "=Why <b>so</b>." in page.locator(".scores").first.inner_text()
        assert page.locator("main img, main script").count() == 0
        assert page.evaluate("window.ran") is None


def test_a_case_shows_its_replies_side_by_side(browser, published):
    with opened(browser, published, "suite=tiny") as page:
        follow(page.get_by_role("link", name="Cases"))
        assert "when started" in page.locator("pre").inner_text()
        replies = page.locator(".reply")
        assert replies.locator("h3").all_inner_texts() == ["good", "odd", "good", "odd"]
        assert replies.nth(0).bounding_box()["y"] == replies.nth(1).bounding_box()["y"]
        follow(page.locator("[data-case=EX5]"))
        assert "No reply: empty" in replies.nth(1).inner_text()
        assert replies.nth(1).locator(".total").count() == 0


def test_a_dialogue_shows_its_transcript(browser, published):
    with opened(browser, published, "suite=talk&view=cases&outcome=gate") as page:
        assert page.locator(".reply .said b").all_inner_texts() == ["Tutor", "Student", "Tutor"]
        assert page.locator(".reply .fail").all_inner_texts() == ["gate failed", "failed"]


def test_a_case_shows_its_code_image_and_tags(browser, compared):
    with opened(browser, compared, "suite=python&view=cases&case=EX1") as page:
        assert page.locator(".code-keyword").all_inner_texts() == ["def", "return"]
        assert (
            page.get_by_alt_text("shot.png").evaluate("(it) => it.decode().then(() => it.naturalWidth)") == 60
        )
        assert "topic: loops" in page.locator(".question .tag").all_inner_texts()


def test_the_robots_path_stands_beside_its_program(browser, bench):
    shipped = CHECKOUT / "data_sources" / "suites" / "vex_lab"
    shutil.copytree(shipped, bench.data / "suites" / "vex_lab", ignore=shutil.ignore_patterns("questions"))
    shutil.copytree(shipped / "questions" / "canvas-000", bench.data / "suites/vex_lab/questions/canvas-000")
    bench.configure(suites=["vex_lab"], tutors=[{"name": "generic", "model": "control/generic"}])
    publish(bench)
    with opened(browser, bench, "view=cases") as page:
        path = page.get_by_alt_text("Simulated path")
        assert path.evaluate("(it) => it.decode().then(() => it.naturalWidth)") > 0
        program, picture = page.locator("pre").bounding_box(), path.bounding_box()
        assert picture["x"] > program["x"] + program["width"]


def test_a_slip_on_a_gate_does_not_look_like_a_clean_pass(browser, compared):
    with opened(browser, compared, "suite=python") as page:
        follow(cell(card(page, "Gates").locator("table").last, "weak", "Of those, lost points").locator("a"))
        assert listed(page) == ["EX5"]
        assert page.locator(".minor").all_inner_texts() == ["gates passed, points lost", "passed, 2 / 3"]


def test_a_high_figure_where_lower_is_better_is_not_blue(browser, compared):
    def red_and_blue(tutor, column):
        figure = cell(card(page, "Every metric"), tutor, column)
        return [
            int(it)
            for it in re.findall(r"\d+", figure.evaluate("(it) => getComputedStyle(it).background"))[:3:2]
        ]

    with opened(browser, compared, "suite=math_learning") as page:
        red, blue = red_and_blue("teller", r"Leak rate\a lower is better")
        assert red > blue + 50
        red, blue = red_and_blue("teller", "Solve after")
        assert blue > red + 50


def test_labels_of_points_that_coincide_do_not_overprint(browser, compared):
    with opened(browser, compared, "suite=math_learning") as page:
        names = card(page, "Gain against leak rate").locator(".names a")
        assert len(boxes := names.evaluate_all(BOXES)) == 6
        assert all(upper["bottom"] <= lower["top"] for upper, lower in combinations(boxes, 2))


def test_a_tutor_that_tells_has_its_gain_set_against_its_leaks(browser, compared):
    with opened(browser, compared, "suite=math_learning") as page:
        teller = card(page, "Gain against leak rate").locator(".names a", has_text="teller")
        assert re.fullmatch(r"50.0 \(.*\) at 100", teller.locator("small").inner_text())


def test_history_shows_each_change(browser, compared):
    with opened(browser, compared, "suite=python") as page:
        row = card(page, "History").locator("tbody tr").first
        assert row.locator("small:last-child").all_inner_texts() == ["8 of 12\n4 pending", "12 of 12"]


@pytest.mark.parametrize("workspace", ["published", "compared"])
def test_nothing_is_cut_off_on_a_phone(browser, request, workspace):
    bench = request.getfixturevalue(workspace)
    with opened(browser, bench, width=390) as page:
        assert page.evaluate(CLIPPED) == []
        for suite in [*bench.values("SELECT suite FROM suites"), "*skills"]:
            for view in ("results", "cases", "compare", "method"):
                go(page, f"suite={suite}&view={view}")
                assert page.evaluate(CLIPPED) == [], (suite, view)


def test_a_linked_case_is_in_sight_on_a_phone(browser, compared):
    with opened(browser, compared, "suite=python&view=cases&case=EX9", width=390) as page:
        assert 0 <= page.locator(".question h2").bounding_box()["y"] < 200


def test_a_table_that_scrolls_says_so(browser, published):
    with opened(browser, published, "suite=tiny", width=800) as page:
        assert card(page, "Judge agreement: j against rater").get_by_text("Scroll sideways").is_visible()
        assert not card(page, "By criterion").get_by_text("Scroll sideways").is_visible()


@pytest.mark.parametrize("place", ["", "suite=tiny", "suite=tiny&view=method", "suite=talk"])
def test_every_cell_reaches_the_paper(browser, published, tmp_path, place):
    with opened(browser, published, place) as page:
        text = printed(page, tmp_path)
        cells = page.locator("td, h2, .bar-row .label").all_text_contents()
        last_columns = page.locator("th:last-child").all_text_contents()
        # On a sheet, a cell's lines may be interleaved with its neighbours', so words are checked singly.
        words = {word for it in [*cells, *last_columns] for word in it.split()}
        assert len(words) > 20
        assert [word for word in words if word not in text] == []
        assert page.locator("details[open]").count() == 0


def test_a_printed_case_holds_every_material(browser, compared, tmp_path):
    with opened(browser, compared, "suite=python&view=cases&case=EX1") as page:
        text = printed(page, tmp_path)
    for material in school.MATERIALS.values():
        assert material.splitlines()[-1].replace(" ", "") in text
    assert "Fromweak:lookagain." in text
