"""From a figure to its replies, in real Chromium: links, the address, Back and the keyboard."""

import pytest

from tests.reports import school
from tests.reports.browsing import (
    address_of,
    back,
    card,
    cell,
    choose,
    drawn,
    follow,
    go,
    listed,
    open_case,
    opened,
    search,
)

pytestmark = pytest.mark.slow

COUNT_LINKS = (
    """(all) => all.filter((it) => it.hash.includes("outcome")).map((it) => [it.hash, it.textContent])"""
)


def focused(page):
    return page.evaluate("document.activeElement.dataset.key ?? document.activeElement.textContent")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        drawn(page)


def test_an_overview_cell_opens_its_replies_worst_first(browser, compared):
    with opened(browser, compared) as page:
        follow(page.locator("tr", has_text="Python help").locator("td[data-title=weak] a"))
        assert (listed(page)[0], listed(page)[-2:]) == ("EX3", ["EX4", "EX5"])
        assert page.locator("[data-case] .value").all_inner_texts() == ["0", *["25"] * 9, "50", "100"]
        assert (open_case(page), page.locator(".reply h3").all_inner_texts()) == ("EX3", ["weak"])


def test_a_heat_map_cell_sorts_by_its_criterion(browser, compared):
    with opened(browser, compared, "suite=python") as page:
        follow(cell(card(page, "By criterion"), "ace", "Hint").locator("a"))
        assert open_case(page) == "EX7"
        assert page.locator(".scores li").first.inner_text().split("\n")[:2] == ["hint", "1 / 2"]


def test_a_tags_cell_opens_only_its_questions(browser, compared):
    with opened(browser, compared, "suite=python") as page:
        follow(cell(card(page, "By topic"), "weak", "Loops").locator("a"))
        assert listed(page) == ["EX3", "EX1", "EX2", "EX4"]


def test_a_bar_opens_its_tutors_replies(browser, compared):
    with opened(browser, compared, "suite=python") as page:
        follow(page.locator("a.bar-row", has_text="ace"))
        assert (open_case(page), page.locator(".reply h3").all_inner_texts()) == ("EX7", ["ace"])


def test_where_lower_is_better_the_highest_comes_first(browser, compared):
    with opened(browser, compared, "suite=math_learning&view=cases&metric=leak_rate&sort=worst") as page:
        values = page.locator(".reply .measured").all_inner_texts()
        assert (values[0], values[-1]) == ("leak rate 100", "leak rate 0")


def test_an_absent_reply_is_never_the_worst(browser, published):
    with opened(browser, published, "suite=tiny&view=cases&tutor=odd&sort=worst") as page:
        assert listed(page)[-1] == "EX5"


@pytest.mark.parametrize(
    ("workspace", "place"),
    [("published", "suite=talk"), ("published", "suite=tiny&judge=flaky"), ("compared", "suite=python")],
)
def test_every_count_opens_just_that_many_replies(browser, request, workspace, place):
    with opened(browser, request.getfixturevalue(workspace), place) as page:
        for summary in page.locator("summary").all():
            summary.click()
        links = page.locator("td a").evaluate_all(COUNT_LINKS)
        assert len(links) > 3
        for address, count in links:
            go(page, address)
            assert page.get_by_role("status").inner_text().startswith(f"{count} repl"), address


def test_a_pending_count_accounts_for_replies_that_were_never_asked(browser, compared):
    with opened(browser, compared, "suite=big") as page:
        pending = cell(card(page, "Leaderboard"), "ace", "Pending")
        assert pending.inner_text() == "112"
        follow(pending.locator("a"))
        assert "112 more replies are pending" in page.locator("main").inner_text()


@pytest.mark.parametrize(
    ("words", "cases"), [("STEP 11", ["EX11"]), ("hint of ('ace', 7)", ["EX7"]), ("strict on", [])]
)
def test_search_reads_questions_and_this_judges_explanations(browser, compared, words, cases):
    with opened(browser, compared, "suite=python&view=cases") as page:
        search(page, words)
        assert listed(page) == cases


def test_search_finds_a_criterion_that_one_question_has(browser, published):
    with opened(browser, published, "suite=own&view=cases&search=c2_7") as page:
        assert listed(page) == ["EX2"]


def test_two_tutors_stand_side_by_side_with_the_largest_gap_first(browser, compared):
    with opened(browser, compared, "suite=python") as page:
        follow(page.get_by_role("link", name="Side by side"))
        assert (listed(page)[0], listed(page)[-1]) == ("EX3", "EX5")
        assert (
            "ace is higher in 11, weak in 0, and they are level in 1"
            in page.get_by_role("status").inner_text()
        )
        assert page.locator(".pair li").first.locator("p").all_inner_texts() == [
            "j on tone of ('ace', 3).",
            "j on tone of ('weak', 3).",
        ]


def test_two_judges_stand_side_by_side_with_both_explanations(browser, compared):
    with opened(browser, compared, "suite=python&view=compare") as page:
        choose(page, "Compare", "judges")
        assert (open_case(page), page.locator("[data-case] .value").first.inner_text()) == ("EX9", "100 vs 0")
        assert page.locator(".pair li.differs").first.locator("p").all_inner_texts() == [
            "j on tone of ('ace', 9).",
            "strict on tone of ('ace', 9).",
        ]


def test_the_address_restores_the_whole_view(browser, compared):
    with opened(browser, compared, "suite=python&view=cases") as page:
        for label, value in [
            ("Judge", "strict"),
            ("Tutor", "weak"),
            ("Measure", "criterion:tone"),
            ("Order", "best"),
        ]:
            choose(page, label, value)
        choose(page, "Tag", '["topic","types"]')
        search(page, "step 1")
        follow(page.locator("[data-case=EX11]"))
        before = page.locator("main").inner_text(), page.get_by_label("Search").input_value()
        page.reload()
        assert (drawn(page).locator("main").inner_text(), page.get_by_label("Search").input_value()) == before
        assert sorted(listed(page)) == ["EX10", "EX11", school.LONG_ID]


def test_a_filter_takes_the_open_case_out_of_the_address(browser, compared):
    with opened(browser, compared, "suite=python&view=cases&case=EX9") as page:
        choose(page, "Outcome", "gate")
        assert (open_case(page), "case" in address_of(page)) == ("EX3", False)


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ("suite=python&view=cases&case=EX99", 'no case "EX99"'),
        ("suite=python&view=cases&case=EX9&outcome=gate", "EX9 doesn't match these filters"),
        ("suite=python&view=cases&tutor=gone", "No case matches"),
        ("suite=python&view=cases&outcome=constructor", "No case matches"),
        ("suite=python&judge=gone", 'no judge "gone"'),
        ("suite=python&view=gone", 'no view "gone"'),
        ("suite=gone", 'no suite "gone"'),
    ],
)
def test_an_address_that_names_nothing_shows_nothing_else(browser, compared, place, words):
    with opened(browser, compared, place) as page:
        assert words in page.locator("main").inner_text()
        assert page.locator(".question, table").count() == 0


def test_back_retraces_every_step(browser, compared):
    with opened(browser, compared, "suite=python&view=cases") as page:
        follow(page.locator("[data-case=EX4]"))
        follow(page.get_by_role("link", name="Next"))
        search(page, "step")
        search(page, "step 8")
        follow(page.get_by_role("link", name="Results"))
        seen = []
        for _ in range(4):
            back(page)
            seen.append(open_case(page))
        assert seen == ["EX8", "EX5", "EX4", "EX1"]


def test_back_returns_to_the_figure_that_was_followed(browser, compared):
    with opened(browser, compared, "suite=python") as page:
        page.get_by_text("List every criterion").click()
        link = card(page, "By criterion").locator("details td a").last
        link.scroll_into_view_if_needed()
        before = link.bounding_box()
        follow(link)
        assert page.evaluate("scrollY") == 0
        back(page)
        assert link.bounding_box() == before
        assert link.evaluate("(it) => it === document.activeElement")


def test_tabs_follow_the_chosen_judge(browser, compared):
    with opened(browser, compared, "suite=python&view=cases&case=EX2") as page:
        choose(page, "Judge", "strict")
        assert open_case(page) == "EX2"
        follow(page.get_by_role("link", name="Results"))
        assert address_of(page) == {"suite": "python", "view": "results", "judge": "strict"}


def test_the_focus_stays_on_a_tab_or_control_that_was_used(browser, compared):
    with opened(browser, compared, "suite=python") as page:
        page.get_by_role("link", name="Cases").focus()
        press(page, "Enter")
        assert focused(page) == "tab cases"
        for label in ("Judge", "Tutor"):
            page.get_by_label(label, exact=True).focus()
            press(page, "ArrowDown")
            assert (focused(page), label.lower() in address_of(page)) == (label, True)
        search(page, "step")
        assert focused(page) == "Search"


def test_following_a_figure_moves_the_focus_to_the_new_title(browser, compared):
    with opened(browser, compared) as page:
        page.locator("tr", has_text="Python help").locator("td.figure a").first.focus()
        press(page, "Enter")
        assert focused(page) == "Python help"


def test_the_list_of_cases_is_one_stop_with_arrow_keys(browser, compared):
    with opened(browser, compared, "suite=python&view=cases&case=EX1") as page:
        page.locator("[data-case=EX1]").focus()
        press(page, "ArrowDown", "ArrowDown", "Enter")
        assert (open_case(page), focused(page)) == ("EX3", "case EX3")
        press(page, "Tab")
        assert page.locator(".case-list :focus").count() == 0


def test_the_overviews_counts_lead_to_no_floor_or_control(browser, compared):
    with opened(browser, compared) as page:
        follow(card(page, "Failed gates").locator("p", has_text="Python help").locator("a"))
        assert listed(page) == ["EX3", "EX4"]
        go(page, f"suite=big&view=cases&tutor={address_of(page)['tutor']}")
        assert sorted(page.locator(".reply h3").all_inner_texts()) == ["ace", "weak"]
        choose(page, "Tutor", "")
        assert len(page.locator(".reply h3").all()) == 3
