"""Puts the page together."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.reports.case_texts import CaseTexts
from tutorbench_pipeline.reports.facts import Facts
from tutorbench_pipeline.reports.html.cases import inert
from tutorbench_pipeline.reports.html.packing import case_elements
from tutorbench_pipeline.reports.html.summary import page_summary

_STATIC = Path(__file__).parent / "static"
_STYLES = ("page.css", "blocks.css", "cases.css")
_SCRIPTS = (
    "dom.js",
    "address.js",
    "charts.js",
    "tables.js",
    "blocks.js",
    "data.js",
    "matching.js",
    "filters.js",
    "question.js",
    "replies.js",
    "explorer.js",
    "print.js",
    "app.js",
)


def write_page(facts: Facts, texts: Sequence[CaseTexts], path: Path) -> None:
    before, after = _frame()
    summary = json.dumps(page_summary(facts), ensure_ascii=False, separators=(",", ":"))
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(before)
        file.write(b'<script type="application/json" id="summary">%b</script>\n' % inert(summary.encode()))
        file.writelines(case_elements(texts))
        file.write(after)


def _frame() -> tuple[bytes, bytes]:
    """The page before and after its data."""
    script = "\n".join(['"use strict";', *map(_read, _SCRIPTS)])
    page = Template(_read("page.html")).substitute(
        style="\n".join(map(_read, _STYLES)),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    before, _, after = page.encode().partition(b"<!-- data -->\n")
    return before, after


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")
