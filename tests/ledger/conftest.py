import contextlib

import pytest

from tests.support.databases import postgres_server
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV


@pytest.fixture(scope="module")
def postgres():
    with postgres_server() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def connect(request, bench, monkeypatch):
    """Each call opens another connection to one new ledger."""
    if request.param == "postgres":
        monkeypatch.setenv(LEDGER_URL_ENV, request.getfixturevalue("postgres").new_database())
    with contextlib.ExitStack() as stack:
        yield lambda: stack.enter_context(open_ledger(bench.workspace))
