"""What the ledger promises, on SQLite and on Postgres."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.dagster_ui import wait_for
from tutorbench_pipeline.calls.call import Attempt, Call
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.ledger import Budget, Claim, ClaimState, Enrolment, PartitionState, migrations
from tutorbench_pipeline.providers.base import Reply, Request, ToolCall

GRANTED, ANSWERED = ClaimState.GRANTED, ClaimState.ANSWERED
WAIT, OVER_BUDGET = ClaimState.WAIT, ClaimState.OVER_BUDGET
ANSWER = Attempt(Reply("Why?", input_tokens=7, output_tokens=2), latency_ms=12.5, cost_usd=0.25)

HOLD_A_CLAIM = """
import sys
from tutorbench_pipeline.calls.call import Call
from tutorbench_pipeline.ledger import Claim, open_ledger
from tutorbench_pipeline.providers.base import Request
from tutorbench_pipeline.workspace import Workspace
ledger = open_ledger(Workspace.find(sys.argv[1]))
print(ledger.calls.claim(Claim(Call("one", "tutor", "lab", Request("m", ()), str), 0, 1)).name, flush=True)
sys.stdin.read()
"""


def call(key, provider="lab", model="m"):
    return Call(key, "tutor", provider, Request(model, ()), str)


def claim(ledger, key, *, seen=0, concurrency=100, provider="lab", model="m", **more):
    return ledger.calls.claim(Claim(call(key, provider, model), seen, concurrency, **more))


def test_attempts_come_back_as_they_were_saved_and_in_order(connect):
    odd = Reply("100% 'sure'? \\ \0 🐢 %s", is_truncated=True, tool_calls=(ToolCall("1", "run", {"x": [1]}),))
    saved = [Attempt(None, "down? 50%"), Attempt(odd, None, 0.1, 1e-9), ANSWER]
    writer = connect()
    for attempt in saved:
        writer.calls.record(call("one"), attempt)
    reader = connect().calls
    assert reader.attempts(["one", *map(str, range(600))]) == {"one": saved}
    assert reader.count() == 3
    assert reader.mean_output_tokens() == {("tutor", "lab", "m"): 2.0}
    assert [row[1:] for row in reader.spending()] == [
        ("lab", "m", "tutor", 2, 1, 7, 2, 0.25 + 1e-9, 0, 0, 0, 0)
    ]


def test_a_claimed_call_waits_until_it_is_answered_or_released(connect):
    first, second = connect(), connect()
    assert [claim(first, "one"), claim(first, "two"), claim(second, "one")] == [GRANTED, GRANTED, WAIT]
    second.calls.claims.release(call("one"))
    assert claim(second, "one") is WAIT, "only its owner releases a claim"
    first.calls.record(call("one"), ANSWER)
    first.calls.claims.release(call("two"))
    assert [claim(second, "one"), claim(second, "one", seen=1), claim(second, "two")] == [
        ANSWERED,
        GRANTED,
        GRANTED,
    ]


def test_connections_that_start_together_are_granted_each_call_once(connect):
    def take(_):
        ledger = connect()
        return [key for key in map(str, range(40)) if claim(ledger, key) is GRANTED]

    with ThreadPoolExecutor(4) as pool:
        granted = [key for keys in pool.map(take, range(4)) for key in keys]
    assert sorted(granted, key=int) == list(map(str, range(40)))


def test_a_killed_process_loses_its_claims_with_no_lease_to_wait_out(connect, bench):
    ledger = connect()
    command = [sys.executable, "-c", HOLD_A_CLAIM, bench.root]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        assert holder.stdout.readline() == "GRANTED\n"
        [(owner,)] = ledger.database.query("SELECT owner FROM claims")
        assert claim(ledger, "one") is WAIT
        holder.kill()
    # Postgres takes a moment to be scheduled and see the closed connection.
    wait_for(lambda: not ledger.database.is_alive(owner), "the owner to be seen dead")
    assert claim(ledger, "one", concurrency=1) is GRANTED
    assert ledger.database.is_alive(ledger.database.owner())


def test_a_providers_concurrency_holds_across_connections(connect):
    first, second = connect(), connect()
    assert [claim(first, "1", concurrency=2), claim(second, "2", concurrency=2)] == [GRANTED, GRANTED]
    assert claim(second, "3", concurrency=2, model="other") is WAIT
    assert claim(second, "4", concurrency=2, provider="elsewhere") is GRANTED
    assert claim(second, "5", model="other", is_one_model_at_a_time=True) is WAIT
    first.calls.record(call("1"), ANSWER)
    assert claim(second, "3", concurrency=2) is GRANTED


def test_a_budget_counts_what_every_connection_has_spent_and_reserved(connect):
    first, second, budget = connect(), connect(), Budget("day:1", 1.0)
    assert claim(first, "1", budget=budget, reserved_usd=0.6) is GRANTED
    assert claim(second, "2", budget=budget, reserved_usd=0.6) is WAIT
    first.calls.record(call("1"), ANSWER)
    assert claim(second, "2", budget=budget, reserved_usd=0.6) is GRANTED
    second.calls.record(call("2"), ANSWER)
    assert claim(first, "3", budget=budget, reserved_usd=0.6) is OVER_BUDGET
    assert (first.calls.spent_usd("day:1"), first.calls.spent_usd("day:2")) == (0.5, 0.0)


def test_records_are_kept_once_and_merged(connect):
    records = connect().records
    entry = {"name": "x", "model": "lab/x"}
    records.enrol([Enrolment("s", "tutor", "x", entry, trials=3)])
    records.enrol([Enrolment("s", "tutor", "x", None, trials=2, origin="watch")])
    for fingerprint in ("old", "new"):
        records.save_states("s", {("responses", "x", 1): PartitionState(fingerprint, "basis")})
    [name, again] = records.save_snapshots("case", [{"text": "é?"}] * 2)
    for digest in ("a", "a", "b"):
        records.note_digests("ollama", {"m": digest})
    records.save_evaluations("s", [("id", '{"percent": 50}')] * 2)

    records = connect().records
    assert records.enrolments() == [Enrolment("s", "tutor", "x", entry, 3, "watch")]
    assert records.states("s") == {("responses", "x", 1): PartitionState("new", "basis")}
    assert (name, records.snapshot(name)) == (again, {"text": "é?"})
    assert records.digests() == {("ollama", "m"): ["a", "b"]}
    assert records.evaluations(list(records.evaluation_times("s"))) == [("id", {"percent": 50})]


def test_a_failed_transaction_leaves_nothing_and_the_connection_usable(connect):
    ledger = connect()
    with pytest.raises(StorageError), ledger.database.transaction():
        ledger.database.query("INSERT INTO budgets VALUES ('b', 1)")
        ledger.database.query("INSERT INTO budgets VALUES ('b', 2)")
    assert ledger.calls.spent_usd("b") == 0
    assert claim(connect(), "one") is GRANTED


def test_an_older_format_is_migrated_and_a_newer_one_refused_untouched(connect, monkeypatch):
    first = connect()
    first.calls.record(call("one"), ANSWER)
    with monkeypatch.context() as later:
        later.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ["CREATE TABLE extra (x TEXT)"]])
        assert connect().database.query("SELECT * FROM extra") == []
    before = first.database.query("SELECT version FROM ledger_format")
    with pytest.raises(InputError, match="Upgrade tutorbench"):
        connect()
    assert first.database.query("SELECT version FROM ledger_format") == before
    assert first.calls.attempts(["one"]) == {"one": [ANSWER]}
