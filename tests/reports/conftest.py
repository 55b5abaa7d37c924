import shutil

import pytest

from tests.reports import school, study
from tests.support.bench import Bench
from tests.support.browser import chromium
from tests.support.model_server import ModelServer


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """Shared, so tests that change anything take `copy`."""
    bench = Bench(tmp_path_factory.mktemp("reports"))
    with ModelServer(study.respond) as server:
        study.fill(bench, server)
    return bench


@pytest.fixture(scope="session")
def compared(tmp_path_factory):
    """Shared too."""
    bench = Bench(tmp_path_factory.mktemp("school"))
    with ModelServer() as server:
        school.fill(bench, server)
    return bench


@pytest.fixture(scope="module")
def browser(published, compared):
    """After the runs, since none can start while Playwright holds the thread's event loop."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def copy(published, tmp_path):
    """The warehouse alone: no inputs, ledger, caches or reports."""
    bench = Bench(tmp_path / "copy")
    bench.workspace.warehouse_dir.mkdir()
    shutil.copy(published.workspace.duckdb_file, bench.workspace.duckdb_file)
    return bench
