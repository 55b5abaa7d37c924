import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from headings, with -1, -2 and so on after a repeat."""
    parsed, slugs = tokens(page), []
    for token, inline in pairwise(parsed):
        if token.type == "heading_open":
            title = "".join(part.content for part in inline.children)
            slugs.append(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"))
    return {f"{slug}-{n}" if n else slug for slug in slugs for n in range(slugs.count(slug))}


def links(page):
    parts = [part for token in tokens(page) for part in token.children or ()]
    return filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts))


def broken_links(page):
    return [link for link in links(page) if not resolves(page, urlsplit(link))]


def resolves(page, link):
    if link.scheme or link.netloc:
        return True
    target = page.parent / unquote(link.path) if link.path else page
    if link.fragment and target.suffix == ".md" and target.is_file():
        return unquote(link.fragment) in anchors(target)
    return target.exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [CHECKOUT / "README.md"]
    for page in reached:
        targets = {(page.parent / urlsplit(link).path).resolve() for link in links(page)}
        reached.extend(targets.intersection(PAGES).difference(reached))
    assert set(PAGES) - set(reached) == set()


def test_a_missing_page_image_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# The `no_leak` rule\n\n```sh\n# Comment [x](code.md)\n```\n\n"
        "[ok](a.md#the-no_leak-rule) [page](b.md) ![image](b.png) [heading](#comment)\n"
    )
    assert broken_links(page) == ["b.md", "b.png", "#comment"]
