"""Reading the warehouse: from other programs, at a terminal and in a notebook."""

import json
import os
import signal
import subprocess
import sys
import threading

import pytest
from jupyter_client.manager import start_new_kernel

from tests.support.published import publish


@pytest.fixture
def published(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    publish(bench)
    return bench


def test_json_keeps_columns_of_one_name_and_an_empty_query_is_bad_input(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    bench.cli("report")
    output = bench.cli("query", "SELECT 1 a, 2 a, 3 a_1, 'nan'::DOUBLE b", "--format", "json")
    assert json.loads(output) == [{"a": 1, "a_2": 2, "a_1": 3, "b": None}]
    assert "the query is empty" in bench.cli("query", " ;", expect=2)


def test_ctrl_c_during_a_query_exits_130(published):
    timer = threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT])
    published.cli("query", "SELECT 1")
    timer.start()
    try:
        published.cli("query", "SELECT sum(hash(range)) FROM range(1000000000000)", expect=130)
    finally:
        timer.cancel()


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_stops_a_query_whichever_thread_is_running_it(name):
    program = f"""
import os, signal, threading
from tutorbench_pipeline.warehouse.reader import connect
signal.signal(signal.{name}, signal.default_int_handler)
for _ in range(10):
    try:
        with connect(threads=8) as connection:
            threading.Timer(0.05, os.kill, [os.getpid(), signal.{name}]).start()
            connection.execute("SELECT sum(hash(range)) FROM range(1000000000000)").fetchall()
    except KeyboardInterrupt:
        print(signal.getsignal(signal.{name}) is signal.default_int_handler)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert done.stdout.split() == ["True"] * 10, done.stderr


@pytest.mark.slow
def test_a_notebook_without_ipywidgets_publishes_and_gets_a_data_frame(published):
    cell = f"""
import sys
sys.modules["ipywidgets"] = None
import tutorbench_pipeline as tb
tb.run(workspace={str(published.root)!r})
frame = tb.results(workspace={str(published.root)!r})
print(type(frame).__name__, list(frame.n_scored))
"""
    manager, client = start_new_kernel(startup_timeout=120)
    messages = []
    try:
        reply = client.execute_interactive(cell, timeout=180, output_hook=messages.append)["content"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert reply["status"] == "ok", reply
    assert "DataFrame [1]" in "".join(message["content"].get("text", "") for message in messages)
