"""Driving reports/index.html as a reader does."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

_IS_DRAWN = "() => shownAddress === location.hash && document.querySelector('main').ariaBusy === 'false'"


@contextmanager
def opened(browser, bench, place="", width=1280, **options):
    """Fails if the page raises, logs an error or asks for anything but itself."""
    address = bench.workspace.html_report.as_uri()
    with browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options) as context:
        page, trouble = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or trouble.append(request.url))
        page.goto(f"{address}#{place}")
        yield drawn(page)
        assert trouble == []


def drawn(page):
    """Waits until the page shows its address."""
    while not page.evaluate(_IS_DRAWN):
        page.wait_for_timeout(10)
    assert page.locator("h1").inner_text() != "This view can't be shown", page.locator("main").inner_text()
    return page


def go(page, place):
    page.evaluate("(place) => { location.hash = place; }", place)
    drawn(page)


def follow(link):
    link.click()
    drawn(link.page)


def choose(page, label, value):
    page.get_by_label(label, exact=True).select_option(value)
    drawn(page)


def search(page, words):
    page.get_by_label("Search").fill(words)
    page.wait_for_url(lambda _: address_of(page).get("search", "") == words)


def back(page):
    page.go_back()
    drawn(page)


def address_of(page):
    return dict(parse_qsl(urlsplit(page.url).fragment))


def card(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading))


def cell(table, row, column):
    """In the first row whose first cell reads so."""
    first = table.page.locator("td:first-child").get_by_text(row, exact=True)
    return table.locator("tr", has=first).first.locator(f'td[data-title="{column}"]')


def listed(page):
    return page.locator("[data-case] b").all_inner_texts()


def open_case(page):
    return page.locator(".question h2").inner_text()
