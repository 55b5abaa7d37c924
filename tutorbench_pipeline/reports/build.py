"""Builds the reports from the published warehouse."""

import shutil
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.files.cache import file_hash, read_cache, write_cache
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.reports.case_texts import CaseTexts
from tutorbench_pipeline.reports.facts import Facts, SuiteFacts, read_facts
from tutorbench_pipeline.reports.html.page import write_page
from tutorbench_pipeline.reports.sections.skills import skills
from tutorbench_pipeline.warehouse.outputs import Output, publishing, save_output
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace, code_hash


def build_reports(workspace: Workspace) -> Output:
    """A report that can't be written, such as a workbook that is open in Excel, doesn't stop the others."""
    cache = workspace.cache_dir / "reports"
    # The queries are small, and each further thread would take its own memory for them.
    with publishing(workspace, "reports"), read_warehouse(workspace, threads=1) as reader:
        facts = read_facts(reader)
        texts = [CaseTexts(reader, suite, cache / suite.name) for suite in facts.suites]
        workbooks = [workspace.workbook_file(suite.name) for suite in facts.suites]
        hashes = [_workbook_hash(facts, suite) for suite in facts.suites]
        failures = []
        for its_texts, path, workbook_hash in zip(texts, workbooks, hashes, strict=True):
            try:
                _update_workbook(
                    facts, its_texts, path, workbook_hash, cache / its_texts.suite.name / "workbook"
                )
            except StorageError as error:
                failures.append(str(error))
        try:
            write_page(facts, texts, workspace.html_report)
        except StorageError as error:
            failures.append(str(error))
        _clear_dropped_suites(workspace.reports_dir, cache, {suite.name for suite in facts.suites})
        if failures:
            raise StorageError("\n".join(failures))
        content_hash = short_hash([hashes, repr(facts.skill_suites), repr(facts.unavailable)])
        output = Output(facts.publication["fingerprint"], content_hash, [*workbooks, workspace.html_report])
        return save_output(workspace, "reports", output)


def _workbook_hash(facts: Facts, suite: SuiteFacts) -> str:
    """Beside its own suite, a workbook shows the skills, and the rows of its tutors and judges."""
    roles = [[facts.tutors[row["tutor"]], facts.judges[row["judge"]]] for row in suite.leaderboard]
    return short_hash(
        [
            suite.about["content_hash"],
            roles,
            suite.probes,
            suite.prompts,
            suite.notices,
            suite.about["skill"] and repr(list(skills(facts))),
        ]
    )


def _update_workbook(
    facts: Facts, texts: CaseTexts, path: Path, workbook_hash: str, cache_file: Path
) -> None:
    key = f"{code_hash()} {workbook_hash}"
    if (known := read_cache(cache_file, key)) and known == file_hash(path):
        return
    # Imported here, so that XlsxWriter is loaded only to write.
    from tutorbench_pipeline.reports.workbook.book import write_workbook

    write_workbook(facts, texts, path)
    write_cache(cache_file, key, file_hash(path))


def _clear_dropped_suites(reports: Path, cache: Path, suites: set[str]) -> None:
    for path in reports.glob("*.xlsx"):
        if path.stem not in suites and _is_our_workbook(path):
            with suppress(OSError):
                path.unlink()
    for folder in cache.glob("*"):
        if folder.name not in suites:
            shutil.rmtree(folder, ignore_errors=True)


def _is_our_workbook(path: Path) -> bool:
    """Told by its properties. A copy under another name is the user's, as is any other file."""
    try:
        with ZipFile(path) as book:
            properties = book.read("docProps/core.xml").decode(errors="replace")
    except (OSError, BadZipFile, KeyError):
        return False
    return f"<dc:title>{path.stem}</dc:title>" in properties and " UTC by tutorbench " in properties
