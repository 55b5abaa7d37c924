"""Real processes that are killed, interrupted, started together or left without disk space."""

import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
import zlib
from collections import Counter

import pytest

from tests.support.bench import Bench
from tests.support.model_server import ModelServer

CONCURRENCY, QUESTIONS = 4, 12
CALLS = 2 * QUESTIONS * 2
SCORES = "SELECT text, criterion, points FROM scores JOIN responses USING (tutor, case_id) ORDER BY ALL"


def steady(call):
    """The same request always gets the same reply, so that two workspaces can be compared."""
    number = zlib.crc32(f"{call.model} {call.text}".encode())
    if not call.is_judge:
        return f"Reply {number}."
    return json.dumps(
        {name: {"explanation": "So.", "score": number % 3} for name in call.schema["properties"]}
    )


def prepare(bench, server, questions=QUESTIONS):
    bench.add_tiny_suite(questions=questions)
    providers = {"lab": {"api": "openai", "base_url": server.url, "concurrency": CONCURRENCY}}
    bench.configure(
        server, providers=providers, tutors=[{"name": name, "model": f"lab/{name}"} for name in "ab"]
    )
    server.respond = steady


def repeats(server):
    return len(server.calls) - len({(call.model, call.text) for call in server.calls})


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("undisturbed"))
    with ModelServer() as server:
        prepare(bench, server)
        bench.cli("run")
    return bench.values(SCORES)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_after_kill_9_a_rerun_gives_the_same_scores_and_repeats_only_calls_in_flight(
    bench, server, undisturbed, seed
):
    prepare(bench, server)
    chance = random.Random(seed)
    # Most moments fall among the calls; the rest in Dagster's set-up and in publishing.
    at_call = [0, CALLS, CALLS, *[chance.randint(1, CALLS)] * 7][seed % 10]
    delay_s = chance.uniform(0, 0.01 if 0 < at_call < CALLS else 0.8)
    process = bench.start("run")
    while process.poll() is None and not (
        bench.workspace.dagster_home.exists() and len(server.calls) >= at_call
    ):
        time.sleep(0.001)
    time.sleep(delay_s)
    process.kill()
    process.communicate()

    bench.cli("run")
    assert bench.values(SCORES) == undisturbed
    assert repeats(server) <= CONCURRENCY
    assert bench.plan()["work"] == []


@pytest.mark.slow
def test_three_runs_started_together_make_each_call_once(bench, server, undisturbed):
    prepare(bench, server)
    server.latency_s = 0.2
    processes = [bench.start("run") for _ in range(3)]
    outputs = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], outputs
    assert (len(server.calls), repeats(server)) == (CALLS, 0)
    assert server.max_in_flight <= CONCURRENCY
    assert bench.values(SCORES) == undisturbed


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP], ids=["ctrl-c", "closed terminal"])
def test_an_interrupted_run_waits_for_calls_in_flight_and_publishes_them(bench, server, number):
    prepare(bench, server)
    released = threading.Event()
    server.respond = lambda call: steady(call) if call.number <= 6 or released.wait(120) else None
    process = bench.start("run", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    while process.poll() is None and len(server.calls) < 6 + CONCURRENCY:
        time.sleep(0.01)
    process.send_signal(number)
    output = process.stdout.readline()
    released.set()
    output += process.communicate()[0]
    assert process.returncode == 130, output
    assert "Traceback" not in output
    assert len(server.calls) == 6 + CONCURRENCY
    assert bench.values("SELECT count(*) FROM responses WHERE status = 'ok'") == [len(server.tutor_calls)]
    assert bench.values("SELECT count(*) FROM case_scores WHERE status = 'scored'") == [
        len(server.judge_calls)
    ]
    bench.cli("run")
    assert (len(server.calls), repeats(server)) == (CALLS, 0)


@pytest.mark.slow
@pytest.mark.parametrize("read_only", [True, False])
def test_an_analysts_open_connection_never_blocks_a_run(bench, server, read_only):
    prepare(bench, server, questions=2)
    bench.cli("run")
    program = (
        "import duckdb, sys\n"
        f"db = duckdb.connect(sys.argv[1], read_only={read_only})\n"
        f"{read_only} or db.execute('CREATE TABLE mine AS FROM scores')\n"
        "for _ in sys.stdin: print(db.execute('SELECT count(*) FROM responses').fetchall(), flush=True)"
    )
    command = [sys.executable, "-c", program, bench.workspace.duckdb_file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as analyst:

        def ask():
            print(file=analyst.stdin, flush=True)
            return analyst.stdout.readline().strip()

        assert ask() == "[(4,)]"
        bench.cli("run", "--trials", "2")
        assert ask() == "[(4,)]"
        assert bench.values("SELECT count(*) FROM responses") == [8]
        analyst.kill()
    assert bench.values("SELECT count(*) FROM responses") == [8]


@pytest.mark.slow
def test_duckdb_1_opens_the_warehouse(bench, server):
    from tests.support.live_servers import TOOLS

    if not (TOOLS / "duckdb1").is_dir():
        pytest.skip("DuckDB 1.x is not installed; .ci/run installs it")
    prepare(bench, server, questions=2)
    bench.cli("run")
    program = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1], read_only=True)\n"
        "print(duckdb.__version__[0], len(db.execute('FROM scores').fetchall()))"
    )
    env = os.environ | {"PYTHONPATH": str(TOOLS / "duckdb1")}
    assert (
        subprocess.check_output([sys.executable, "-c", program, bench.workspace.duckdb_file], env=env)
        == b"1 8\n"
    )


@pytest.mark.slow
def test_a_workbook_that_cannot_be_replaced_is_a_clear_error_and_loses_no_call(bench, server):
    prepare(bench, server, questions=2)
    workbook = bench.workspace.workbook_file("tiny")
    (workbook / "in the way").mkdir(parents=True)
    output = bench.cli("run", expect=1)
    assert "Could not write" in output
    assert "tiny.xlsx" in output
    shutil.rmtree(workbook)
    bench.cli("run")
    assert workbook.is_file()
    assert len(server.calls) == 8


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_ledger_that_cannot_grow_is_a_clear_error_and_loses_no_call(bench, server, undisturbed):
    prepare(bench, server)

    def respond(call):
        if call.number == 10:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (20_000, 20_000))
        return steady(call)

    server.respond = respond
    process = bench.start("run")
    check_recovery(bench, server, undisturbed, process, lambda: None)


@pytest.mark.slow
def test_a_disk_that_another_program_keeps_full_is_a_clear_error_and_loses_no_call(
    bench, server, undisturbed, small_disk
):
    prepare(bench, server)

    def respond(call):
        if call.number == 10:
            small_disk.keep_full()
        return steady(call)

    server.respond = respond
    check_recovery(bench, server, undisturbed, bench.start("run"), small_disk.make_room)


def check_recovery(bench, server, undisturbed, process, make_room):
    output = process.communicate()[0]
    assert process.returncode == 1, output
    assert "Free some disk space" in output
    assert "Traceback" not in output, output
    assert len(server.calls) < CALLS
    make_room()
    bench.cli("run")
    assert (len(server.calls), repeats(server)) == (CALLS, 0)
    assert bench.values(SCORES) == undisturbed
    with sqlite3.connect(bench.workspace.ledger_file) as ledger:
        assert Counter(ledger.execute("SELECT attempt FROM calls")) == {(1,): CALLS}
