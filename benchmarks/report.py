"""The size of reports/index.html, and the time that it takes to write and to open. It needs Chromium.

python -m benchmarks.report      # downloads the maths data, unless TUTORBENCH_DATA_DIR has it
"""

import argparse
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.jobs import Job, write_models, write_suite
from benchmarks.math_tasks import WITHOUT_REWARD, make_workspace
from benchmarks.measure import measure
from benchmarks.server import running_server
from tutorbench_pipeline.reports.case_texts import CaseTexts
from tutorbench_pipeline.reports.facts import read_facts
from tutorbench_pipeline.reports.html.page import write_page
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace

_LARGE = Job(cases=10_000, tutors=4, trials=1, latency_s=0)
_REPEATS = 3
# Timed in the page, since Playwright looks for an element only every half second.
_TIME_TO_DRAW = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    async function drawn(selector) {
        while (!document.querySelector(selector)) await frame();
        await frame();
        return performance.now() / 1000;
    }
    const shown = await drawn(".overview");
    document.querySelector("td.figure a, a.bar-row").click();
    return [shown, await drawn(".reply") - shown];
}"""


def _run_maths(folder: Path) -> None:
    with running_server() as server:
        make_workspace(folder, server.url, ["one", "two"])
        measure([*WITHOUT_REWARD, "run", "--suite", "math_*", "--limit", "20"], folder)


def _write_prose(maths: Path, file: Path) -> None:
    """The sentences of the maths problems and dialogues, which are real English."""
    with read_warehouse(Workspace(maths)) as reader:
        _, rows = reader.table(
            "SELECT student_message FROM cases UNION SELECT unnest(history->>'$[*].text') FROM cases"
        )
    sentences = {it for [text] in rows for it in re.findall(r"[A-Z][^.?!\n]{30,200}[.?!]", text)}
    file.write_text("\n".join(sorted(sentences)), encoding="utf-8")


def _run_job(folder: Path, job: Job, prose: Path) -> None:
    write_suite(folder, job)
    with running_server(prose=prose) as server:
        write_models(folder, job, [server])
        measure([sys.executable, "-m", "tutorbench_pipeline", "run"], folder)


def _seconds_to_write(workspace: Workspace) -> list[float]:
    """Of CPU: with an empty cache, with its cases alone as after an edit, and with all of it."""
    seconds = []
    with tempfile.TemporaryDirectory() as cache, read_warehouse(workspace, threads=1) as reader:
        for lost in ([], ["page-sizes", "page-packed"], []):
            for path in (path for name in lost for path in Path(cache).glob(f"*/{name}")):
                path.unlink()
            started = time.process_time()
            facts = read_facts(reader)
            texts = [CaseTexts(reader, suite, Path(cache, suite.name)) for suite in facts.suites]
            write_page(facts, texts, workspace.html_report)
            seconds.append(time.process_time() - started)
    return seconds


def _seconds_to_open(file: Path) -> list[float]:
    """Until the overview is drawn, and then from a click on its first figure until a reply is."""
    runs = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-dev-shm-usage"]
        )
        for _ in range(_REPEATS):
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(file.as_uri(), wait_until="commit")
                runs.append(page.evaluate(_TIME_TO_DRAW))
    return [median(seconds) for seconds in zip(*runs, strict=True)]


def _row(name: str, folder: Path, target: str) -> str:
    workspace = Workspace(folder)
    seconds = [*_seconds_to_write(workspace), *_seconds_to_open(workspace.html_report)]
    size = f"{workspace.html_report.stat().st_size / 1e6:.2f} MB"
    return f"| {' | '.join([name, size, *(f'{it:.2f} s' for it in seconds), target])} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.report", description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the workspaces, and reuse them")
    options = parser.parse_args()
    print(
        "| Workspace | Size | Writing | Suite changed | Suite unchanged | Overview | First replies | Target |"
    )
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        root = (options.keep or Path(scratch)).resolve()
        maths, large = root / "maths", root / str(_LARGE.cases)
        if not Workspace(maths).html_report.exists():
            _run_maths(maths)
        print(_row("Maths", maths, "3 MB"), flush=True)
        if not Workspace(large).html_report.exists():
            _write_prose(maths, root / "prose.txt")
            _run_job(large, _LARGE, root / "prose.txt")
        print(_row("40,000 replies", large, "10 MB; overview in 2 s"), flush=True)


if __name__ == "__main__":
    main()
