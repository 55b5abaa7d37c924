"""Moving to Postgres, and what its address may and may not show."""

import pytest

from tests.support.dagster_ui import free_port
from tests.support.databases import PASSWORD
from tutorbench_pipeline.calls.call import Attempt, Call
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV, open_postgres_ledger
from tutorbench_pipeline.providers.base import Reply, Request

CALL = Call("one", "tutor", "lab", Request("m", ()), str)


@pytest.mark.slow
def test_a_copied_ledger_gives_the_same_scores_with_no_call(bench, server, postgres, monkeypatch):
    bench.add_tiny_suite()
    bench.configure(server)
    bench.cli("run", "--model", "a,lab/guest")
    scores = bench.rows("FROM score_history ORDER BY ALL")

    monkeypatch.setenv(LEDGER_URL_ENV, postgres.new_database())
    assert "Copied 12 calls" in bench.cli("ledger", "copy")
    again = bench.cli("ledger", "copy")
    assert "Copied 0 calls and 0 other records" in again
    assert PASSWORD not in again

    server.reset()
    bench.workspace.ledger_file.unlink()
    bench.workspace.duckdb_file.unlink()
    bench.cli("run")
    assert bench.rows("FROM score_history ORDER BY ALL") == scores
    assert not server.calls
    assert not bench.workspace.ledger_file.exists()


@pytest.mark.slow
def test_a_call_that_both_ledgers_made_keeps_both_replies(bench, postgres, monkeypatch):
    url = postgres.new_database()
    with open_ledger(bench.workspace) as source, open_postgres_ledger(url) as target:
        source.calls.record(CALL, Attempt(Reply("here")))
        target.calls.record(CALL, Attempt(Reply("there")))
        monkeypatch.setenv(LEDGER_URL_ENV, url)
        for _ in range(2):
            bench.cli("ledger", "copy")
        assert [it.reply.text for it in target.calls.attempts(["one"])["one"]] == ["there", "here"]

        source.records.note_digests("ollama", {"m": "first"})
        target.records.note_digests("ollama", {"m": "second"})
        assert "different weights for ollama/m" in bench.cli("ledger", "copy", expect=2)


@pytest.mark.parametrize(
    ("address", "status", "fix"),
    [
        ("postgresql://me:hunter2secret@127.0.0.1:{port}/db", 1, "Could not use the Postgres ledger"),
        ("postgresql://me:x@hunter2secret@127.0.0.1:{port}/db", 2, "%40"),
        ("postgresql://me:hunter2secret%zz@127.0.0.1:{port}/db", 2, "%25"),
        ("mysql://me:hunter2secret@127.0.0.1:{port}/db", 2, "should look like postgresql://"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(bench, monkeypatch, address, status, fix):
    pytest.importorskip("psycopg2", reason="the cluster extra is not installed")
    bench.add_tiny_suite()
    bench.configure()
    monkeypatch.setenv(LEDGER_URL_ENV, address.format(port=free_port()))
    said = bench.cli("plan", expect=status)
    assert fix in said
    assert "hunter2" not in said
