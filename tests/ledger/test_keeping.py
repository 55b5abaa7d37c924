"""Backups, a lost ledger, and replies that wait to be rescued."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

import tutorbench_pipeline as tb
from tests.support.bench import Bench
from tests.support.model_server import ModelServer
from tutorbench_pipeline.calls.call import Attempt, Call
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.ledger import Budget, Claim, Ledger, open_ledger
from tutorbench_pipeline.ledger.loss import open_for_work
from tutorbench_pipeline.ledger.rescue import Rescue
from tutorbench_pipeline.ledger.sqlite import SqliteDatabase
from tutorbench_pipeline.providers.base import Reply, Request
from tutorbench_pipeline.study.study import Study

CALL = Call("one", "tutor", "lab", Request("m", ()), str)
ANSWER = Attempt(Reply("Why?"), cost_usd=0.25)
FORMAT_1_RESCUE = ["old", "tutor", "lab", "m", '{"text": "Hm"}', None, 1.0, 2, 3, 0.5, "2026-01-01T00:00:00"]

RECORD_AND_DIE = """
import os, sys
from tutorbench_pipeline.calls.call import Attempt, Call
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.providers.base import Reply, Request
from tutorbench_pipeline.workspace import Workspace
ledger = open_ledger(Workspace.find(sys.argv[1]))
ledger.calls.record(Call("one", "tutor", "lab", Request("m", ()), str), Attempt(Reply("Why?")))
os.kill(os.getpid(), 9)
"""


def n_calls(path):
    with Ledger(SqliteDatabase(path), writable=False) as ledger:
        return ledger.calls.count()


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("finished"))
    with ModelServer() as server:
        bench.add_tiny_suite(questions=1)
        bench.configure(server)
        bench.cli("run")
    return bench


@pytest.fixture
def paid(finished, bench, server):
    shutil.copytree(finished.root, bench.root, dirs_exist_ok=True)
    bench.configure(server)
    return bench


def test_a_backup_after_kill_9_has_the_calls_that_the_file_lacks(bench, tmp_path):
    subprocess.run([sys.executable, "-c", RECORD_AND_DIE, bench.root], check=False)
    assert n_calls(shutil.copy(bench.workspace.ledger_file, tmp_path / "copied")) == 0
    assert "Backed up 1 call" in bench.cli("ledger", "backup", f"{tmp_path}/backups/")
    [backup] = (tmp_path / "backups").iterdir()
    assert n_calls(backup) == 1


def test_a_backup_does_not_wait_for_a_run_that_is_writing(bench, tmp_path):
    with open_ledger(bench.workspace) as running:
        running.calls.record(CALL, ANSWER)
        with running.database.transaction():
            running.database.query("DELETE FROM calls")
            bench.cli("ledger", "backup", tmp_path / "backup")
    assert n_calls(tmp_path / "backup") == 1


@pytest.mark.slow
def test_a_backup_replaces_only_an_earlier_backup_of_the_same_ledger(paid, tmp_path):
    backup, notes = tmp_path / "backup", tmp_path / "notes.txt"
    notes.write_text("Mine.")
    for _ in range(2):
        paid.cli("ledger", "backup", backup)
    assert "ledger itself" in paid.cli("ledger", "backup", paid.workspace.ledger_file, expect=2)
    assert "not an earlier backup" in paid.cli("ledger", "backup", notes, expect=2)
    with open_ledger(paid.workspace) as ledger:
        ledger.database.query("DELETE FROM calls WHERE role = 'judge'")
    assert "not an earlier backup" in paid.cli("ledger", "backup", backup, expect=2)
    assert (notes.read_text(), n_calls(backup)) == ("Mine.", 2)


def test_a_backup_of_postgres_names_pg_dump(bench, monkeypatch):
    monkeypatch.setenv("TUTORBENCH_LEDGER_URL", "postgresql://me:hunter2@127.0.0.1/db")
    said = bench.cli("ledger", "backup", "file", expect=2)
    assert "pg_dump" in said
    assert "hunter2" not in said


def test_a_restored_backup_needs_no_call(paid, tmp_path):
    paid.cli("ledger", "backup", tmp_path / "backup")
    (tmp_path / "backup").replace(paid.workspace.ledger_file)
    plan = paid.plan()
    assert (plan["tutor_calls"], plan["judge_calls"], plan["notes"]) == (0, 0, [])


@pytest.mark.parametrize("loss", ["missing", "no bytes", "no rows"])
def test_a_lost_ledger_stops_whatever_would_pay_or_publish(paid, server, loss):
    path, published = paid.workspace.ledger_file, paid.workspace.duckdb_file.read_bytes()
    path.unlink()
    if loss == "no bytes":
        path.touch()
    elif loss == "no rows":
        open_ledger(paid.workspace).close()
    for command in (["run"], ["report"], ["ledger", "backup", paid.root / "backup"]):
        assert "built from 2 replies" in paid.cli(*command, expect=2)
    # Sensors and the UI's runs open their study in this way.
    for start in (lambda: tb.run(paid.root), lambda: Study(paid.workspace, writable=True)):
        with pytest.raises(InputError, match="--start-afresh"):
            start()
    assert "--start-afresh" in paid.plan()["notes"][0]
    assert not server.calls
    assert paid.workspace.duckdb_file.read_bytes() == published


def test_a_damaged_ledger_is_not_taken_for_an_empty_one(paid):
    paid.workspace.ledger_file.write_text("Not a database. " * 100)
    for command in (["plan"], ["run", "--start-afresh"]):
        assert "restore a backup" in paid.cli(*command, expect=1)
    assert paid.workspace.duckdb_file.exists()


@pytest.mark.slow
def test_starting_afresh_keeps_the_old_warehouse(paid, server):
    published = paid.workspace.duckdb_file.read_bytes()
    paid.workspace.ledger_file.unlink()
    assert "Starting afresh" in paid.cli("run", "--start-afresh")
    assert len(server.calls) == 2
    assert "Starting afresh" not in paid.cli("run", "--start-afresh")
    [kept] = paid.workspace.warehouse_dir.glob("before-*.duckdb")
    assert kept.read_bytes() == published


def write_rescue(bench, name, text):
    bench.workspace.rescue_dir.mkdir(parents=True, exist_ok=True)
    (bench.workspace.rescue_dir / name).write_text(text)
    return bench.workspace.rescue_dir / name


def test_only_a_durable_ledger_takes_rescued_replies(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    file = write_rescue(bench, "a.json", json.dumps(FORMAT_1_RESCUE))
    bench.cli("plan")
    bench.cli("check")
    assert file.exists()
    open_for_work(bench.workspace).close()
    assert (file.exists(), n_calls(bench.workspace.ledger_file)) == (False, 1)


@pytest.mark.parametrize("damage", ["", '["old", "tu', "[1, 2]", "null", "{}", "\0\0\0"])
def test_a_damaged_rescue_file_is_named_and_costs_only_itself(bench, server, damage):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    write_rescue(bench, "a.json", damage)
    write_rescue(bench, "b.json", json.dumps(FORMAT_1_RESCUE))
    said = bench.cli("run", expect=2)
    assert "a.json" in said
    assert "Delete the file" in said
    assert n_calls(bench.workspace.ledger_file) == 1


def test_a_rescued_reply_keeps_its_request_and_is_charged_once(bench):
    sent = {"url": "here", "body": {"prompt": "Help"}}
    with open_for_work(bench.workspace) as ledger:
        ledger.calls.claim(Claim(CALL, 0, 1, budget=Budget("day", 1), reserved_usd=0.6))
        ledger.database.query("PRAGMA query_only = 1")
        with pytest.raises(StorageError):
            ledger.calls.record(CALL, ANSWER, sent)
    with open_for_work(bench.workspace) as ledger:
        assert [(it.attempt, it.sent) for it in ledger.calls.tries("one")] == [(ANSWER, sent)]
        assert ledger.calls.spent_usd("day") == 0.25


@pytest.mark.slow
def test_two_processes_share_the_reserve_on_a_disk_that_stays_full(bench, small_disk):
    huge = {"url": "here", "body": {"image": "x" * 5_000_000}}
    with open_for_work(bench.workspace) as first, open_for_work(bench.workspace) as second:
        calls = [(ledger, replace(CALL, key=str(n))) for n, ledger in enumerate([first, second] * 20)]
        for ledger, call in calls:
            ledger.calls.claim(Claim(call, 0, 40))
        small_disk.keep_full()
        for ledger, call in calls:
            with pytest.raises(StorageError):
                ledger.calls.record(call, ANSWER, huge)
        small_disk.make_room()
    assert Rescue(bench.workspace.rescue_dir).count() == 40
    with open_for_work(bench.workspace) as ledger:
        keys = [call.key for _, call in calls]
        assert ledger.calls.attempts(keys) == {key: [ANSWER] for key in keys}
    assert not any(b"Why?" in path.read_bytes() for path in bench.workspace.rescue_dir.iterdir())
