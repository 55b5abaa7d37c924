"""Builds every report from the published warehouse."""

from functools import partial

from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.reports.facts import read_facts
from tutorbench_pipeline.reports.html.page import write_page
from tutorbench_pipeline.warehouse.outputs import Output, publishing, save_output
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace


def build_reports(workspace: Workspace) -> Output:
    """A report that can't be written, such as a workbook that is open in Excel, doesn't stop the others."""
    # Imported here, so that loading the assets doesn't load XlsxWriter.
    from tutorbench_pipeline.reports.workbook.book import write_workbook

    with publishing(workspace), read_warehouse(workspace) as reader:
        # The queries are small, and each further thread would take its own memory for them.
        reader.connection.execute("SET threads = 1")
        facts = read_facts(reader)
        writers = {
            workspace.workbook_file(suite.name): partial(write_workbook, reader, facts, suite)
            for suite in facts.suites
        }
        writers[workspace.html_report] = partial(write_page, reader, facts)
        failures = []
        for path, write in writers.items():
            try:
                write(path)
            except StorageError as error:
                failures.append(str(error))
        if failures:
            raise StorageError("\n".join(failures))
        results_hash = facts.publication["fingerprint"]
        return save_output(workspace, "reports", Output(results_hash, results_hash, list(writers)))
