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
from tutorbench_pipeline.reports.html.cases import case_records, image_urls, inert
from tutorbench_pipeline.reports.html.summary import page_summary

_STATIC = Path(__file__).parent / "static"
_SCRIPTS = ("dom.js", "charts.js", "blocks.js", "case_data.js", "case_detail.js", "cases.js", "app.js")


def write_page(facts: Facts, texts: Sequence[CaseTexts], path: Path) -> None:
    before, after = _frame()
    with replacing(path) as draft, draft.open("wb", buffering=2**16) as file:
        file.write(before)
        summary = json.dumps(page_summary(facts), ensure_ascii=False, separators=(",", ":"))
        file.write(b'<script type="application/json" id="summary">%b</script>\n' % inert(summary.encode()))
        for index, suite in enumerate(texts):
            file.write(b'<script type="application/json" id="cases-%d">[' % index)
            for position, record in enumerate(case_records(suite)):
                file.write(b",\n" + record if position else record)
            file.write(b"]</script>\n")
            file.write(
                b'<script type="application/json" id="images-%d">%b</script>\n' % (index, image_urls(suite))
            )
        file.write(after)


def _frame() -> tuple[bytes, bytes]:
    """The page before and after its data."""
    # A browser's developer tools would ask for the source map, which is not shipped.
    library = _read("vendor/chart.umd.min.js").partition("//# sourceMappingURL")[0]
    script = "\n".join(['"use strict";', *map(_read, _SCRIPTS)])
    hashes = (b64encode(sha256(code.encode()).digest()).decode() for code in (library, script))
    page = Template(_read("page.html")).substitute(
        style=_read("page.css"),
        licences="\n".join(_read(f"vendor/LICENSE-{name}.txt") for name in ("chart.js", "kurkle-color")),
        library=library,
        script=script,
        allowed_scripts=" ".join(f"'sha256-{digest}'" for digest in hashes),
    )
    before, _, after = page.encode().partition(b"<!-- data -->\n")
    return before, after


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")
