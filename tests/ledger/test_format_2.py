"""Stored requests, and ledgers that format 1 wrote."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.model_server import Raw
from tutorbench_pipeline.calls.call import Attempt, Call
from tutorbench_pipeline.ledger import Budget, Claim, migrations, open_ledger
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV
from tutorbench_pipeline.providers.base import Reply, Request

RELEASED_LEDGER = Path(__file__).parents[1] / "inputs" / "workspace_v1" / "ledger.sql"
ANSWER = Attempt(Reply("Why?"))


def call(key):
    return Call(key, "tutor", "lab", Request("m", ()), str)


def chat(system, user):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
    return {"url": "here", "body": {"model": "m", "messages": messages, "schema": {"type": "object"}}}


def printed_requests(output):
    decoder, starts = json.JSONDecoder(), output.split("\n{\n")[1:]
    return [decoder.raw_decode("{" + start)[0]["body"] for start in starts]


def test_a_request_comes_back_as_it_was_sent(connect):
    odd = chat('\0 \ud800 🐢 %s? {"role": }],', "a\n\n" * 900 + "\\n\\")
    log = connect().calls
    log.record_failed_try(call("one"), Attempt(None, "Timed out.", cost_usd=0.5, is_estimate=True), sent=odd)
    log.record(call("one"), ANSWER, odd)
    assert [(it.attempt.is_estimate, it.sent) for it in log.tries("one")] == [(True, odd), (False, odd)]


def test_what_requests_share_is_stored_once(connect):
    ledger, system, case = connect(), "Rubric.\n\n" * 1000, "Code. " * 300
    for number in range(50):
        ledger.calls.record(call(str(number)), ANSWER, chat(system, f"{case}\n\nReply {number}."))
    [(size,)] = ledger.database.query("SELECT sum(length(content)) FROM request_pieces")
    assert size < len(json.dumps(system + case)) + 50 * 30


def test_the_try_of_a_process_that_died_counts_once_at_its_reservation(connect, bench):
    dead, ledger = connect(), connect()
    dead.calls.claim(Claim(call("one"), 0, 1, budget=Budget("day", 1), reserved_usd=0.6))
    ledger.calls.recover(bench.workspace.rescue_dir)
    assert ledger.calls.spending() == []
    dead.close()
    for _ in range(2):
        ledger.calls.recover(bench.workspace.rescue_dir)
    assert [row[1:] for row in ledger.calls.spending()] == [
        ("lab", "m", "tutor", 0, 0, None, None, 0.6, 0, 1, 0.6, 0.6)
    ]
    assert ledger.calls.spent_usd("day") == 0.6


def test_format_1_is_read_as_it_is_and_migrated_only_for_writing(connect, bench, monkeypatch):
    with monkeypatch.context() as release:
        release.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS[:1])
        old = connect().database
    for key, tokens in (("counted", 5), ("guessed", None)):
        row = [key, 1, "tutor", "lab", "m", '{"text": "Hm"}', None, 1.0, tokens, tokens, 0.5, "2026-01-01"]
        old.query(f"INSERT INTO calls VALUES ({', '.join('?' * 12)})", row)
    old.query("INSERT INTO claims VALUES ('out', '00000000000000ff', 'lab', 'm', 'day', 0.25)")

    with open_ledger(bench.workspace, create=False) as looking:
        before = looking.calls.tries("guessed")
    assert [(it.attempt.reply.text, it.sent) for it in before] == [("Hm", None)]
    assert old.query("SELECT version FROM ledger_format") == [(1,)]

    log = connect().calls
    log.recover(bench.workspace.rescue_dir)
    assert log.tries("guessed") == before
    assert log.spending()[0][4:] == (2, 0, 5, 5, 1.0, 0, 0, 0, 0.5)
    assert log.spent_usd("day") == 0.25


def load_released_ledger(bench):
    bench.workspace.warehouse_dir.mkdir()
    with closing(sqlite3.connect(bench.workspace.ledger_file)) as ledger:
        ledger.executescript(RELEASED_LEDGER.read_text(encoding="utf-8"))
    return bench.workspace.ledger_file.read_bytes()


def test_a_command_that_only_looks_leaves_an_old_ledgers_bytes(bench, server):
    bench.add_tiny_suite()
    bench.configure(server)
    before = load_released_ledger(bench)
    for command in (["plan"], ["check"], ["ledger", "backup", bench.root / "backup"]):
        bench.cli(*command)
    assert bench.workspace.ledger_file.read_bytes() == before


@pytest.mark.slow
def test_both_formats_are_copied_whole_into_postgres(bench, postgres, monkeypatch):
    def copied(key):
        with monkeypatch.context() as patch:
            patch.setenv(LEDGER_URL_ENV, url)
            bench.cli("ledger", "copy")
            with open_ledger(bench.workspace) as target:
                return target.calls.spending(), target.calls.tries(key)

    url, before = postgres.new_database(), load_released_ledger(bench)
    assert copied("one")[0]
    assert bench.workspace.ledger_file.read_bytes() == before
    with open_ledger(bench.workspace) as source:
        source.calls.record_failed_try(call("one"), Attempt(None, "Down.", cost_usd=1), sent=chat("A", "B"))
        source.calls.record(call("one"), ANSWER, chat("A", "C"))
        assert copied("one") == (source.calls.spending(), source.calls.tries("one"))


@pytest.mark.slow
def test_a_plan_makes_nothing_in_an_empty_postgres(bench, server, postgres, monkeypatch):
    from tests.support.databases import query

    bench.add_tiny_suite()
    bench.configure(server)
    monkeypatch.setenv(LEDGER_URL_ENV, url := postgres.new_database())
    assert bench.plan()["tutor_calls"] == 3
    assert query(url, "SELECT 1 FROM pg_namespace WHERE nspname = 'tutorbench_ledger'") == []


def test_show_prints_each_request_as_the_server_got_it(bench, server):
    def respond(call):
        if "response_format" in call.body:
            return Raw(400, {"error": {"message": "response_format json_schema is not supported"}})
        verdict = json.dumps({name: {"explanation": "So.", "score": 2} for name in ("tone", "hint")})
        return "Olá \x9b" if call.model == "a" else verdict if "could not be used" in call.text else "Hm."

    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    server.respond = respond
    bench.cli("run")
    sent = [call.body for call in server.calls if "response_format" not in call.body]
    output = bench.cli("show", "a", "1", "--requests")
    assert (len(sent), printed_requests(output)) == (3, sent)
    assert "Adjusted: schema moved into the prompt" in output
    assert "format 1" not in output
    assert "\x9b" not in output

    with open_ledger(bench.workspace) as ledger:
        ledger.database.query("UPDATE calls SET request = NULL")
    output = bench.cli("show", "a", "1", "--requests")
    tutors, _, asked_again = printed_requests(output)
    assert (output.count("format 1"), tutors) == (3, sent[0])
    assert "could not be used" in str(asked_again)
