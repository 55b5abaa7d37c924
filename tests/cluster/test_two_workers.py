"""A publisher and two Celery workers, each in a folder of its own, on real Redis and Postgres."""

import contextlib
import json
import os
import shutil
import signal
import threading
import zlib
from collections import Counter

import pytest

from tests.support.bench import TINY_RUBRIC, Bench
from tests.support.dagster_ui import PATIENCE_S, DagsterUi
from tests.support.databases import PASSWORD, postgres_server, query, redis_server
from tests.support.model_server import ModelServer, example_of
from tutorbench_pipeline.warehouse.outputs import read_output

pytestmark = pytest.mark.slow

CONCURRENCY, N_QUESTIONS, N_ANSWERED, TUTORS = 3, 6, 2, "abc"
SCORES = "SELECT tutor, trial, case_id, judge, criterion, status, points FROM scores ORDER BY ALL"
OWN_RULE = {"id": "own", "description": "Ends in an even digit.", "rule": "is_even"}
PLUG_IN = "import tutorbench_pipeline as tb\n@tb.rule\ndef is_even(reply): return reply[-2] in '02468'"
OWN_TUTOR = "def reply(messages, case_id): return f'What about {case_id}?'"
BACKFILL = """mutation($partitions: [String!]) {
    launchPartitionBackfill(backfillParams: {
        partitionNames: $partitions,
        assetSelection: [{path: ["tiny", "responses"]}, {path: ["tiny", "evaluations", "j"]}]
    }) { __typename ... on PythonError { message } } }"""


class Models:
    """Replies that depend only on the request. Each worker has its own key, which tells who is calling."""

    def __init__(self):
        self._lock = threading.Lock()
        self.doomed_is_dead = threading.Event()
        self.by_worker = Counter()

    def __call__(self, call):
        worker = call.headers["authorization"].removeprefix("Bearer key-of-")
        with self._lock:
            self.by_worker[worker] = count = self.by_worker[worker] + 1
        # Its first calls are answered, and later ones held until it is killed.
        if worker == "doomed" and count > N_ANSWERED:
            self.doomed_is_dead.wait(PATIENCE_S)
        number = zlib.crc32(f"{call.model} {call.text}".encode())
        if call.is_judge:
            return json.dumps(example_of(call.schema, lambda points: points[number % len(points)]))
        return f"Good start. What about {number}?"


@contextlib.contextmanager
def worker(publisher, name, env):
    bench = Bench(publisher.root.parent / name)
    shutil.copytree(publisher.data, bench.data, dirs_exist_ok=True)
    with (bench.root / "output.txt").open("w") as output:
        env = env | {"LAB_KEY": f"key-of-{name}"}
        process = bench.start("worker", "--runs", 1, env=env, stdout=output, start_new_session=True)
    try:
        yield bench, process
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_a_backfill_survives_a_killed_worker_with_the_scores_of_one_machine(tmp_path, monkeypatch):
    pytest.importorskip("dagster_celery", reason="the cluster extra is not installed")
    with contextlib.ExitStack() as stack:
        ledger_url = stack.enter_context(postgres_server()).new_database()
        env = {
            "TUTORBENCH_LEDGER_URL": ledger_url,
            "TUTORBENCH_BROKER_URL": stack.enter_context(redis_server()),
        }
        server = stack.enter_context(ModelServer(models := Models(), latency_s=0.1))
        stack.callback(models.doomed_is_dead.set)
        alone, publisher = Bench(tmp_path / "alone"), Bench(tmp_path / "publisher")
        lab = {"api": "openai", "base_url": server.url, "api_key_env": "LAB_KEY", "concurrency": CONCURRENCY}
        for bench in (alone, publisher):
            bench.add_tiny_suite(
                questions=N_QUESTIONS, rubric={"criteria": [*TINY_RUBRIC["criteria"], OWN_RULE]}
            )
            bench.write("plugins/checks.py", PLUG_IN)
            bench.write("plugins/tutor.py", OWN_TUTOR)
            tutors = [{"name": name, "model": f"lab/{name}"} for name in TUTORS]
            tutors.append({"name": "mine", "model": "python/plugins/tutor.py:reply"})
            bench.configure(server, providers={"lab": lab}, tutors=tutors, plugins=["plugins/checks.py"])
        monkeypatch.setenv("LAB_KEY", "key-of-publisher")
        alone.cli("run")
        n_needed = len(server.calls)
        server.reset()
        models.by_worker.clear()

        ui = stack.enter_context(DagsterUi(publisher, env))
        survivor, _ = stack.enter_context(worker(publisher, "survivor", env))
        doomed, doomed_process = stack.enter_context(worker(publisher, "doomed", env))
        for bench in (survivor, doomed):
            ui.wait_for(lambda bench=bench: "ready." in (bench.root / "output.txt").read_text(), "a worker")
        launched = ui.graphql(BACKFILL, partitions=[f"1|{name}" for name in TUTORS])
        assert launched == {"__typename": "LaunchBackfillSuccess"}

        def runs_under_way():
            return [run for run in ui.runs() if run["status"] == "STARTED"]

        ui.wait_for(lambda: models.by_worker["doomed"] == N_ANSWERED + CONCURRENCY, "calls in flight")
        # It now holds all of the provider's slots, so the survivor has to wait.
        ui.wait_for(lambda: models.by_worker["survivor"] or len(runs_under_way()) == 2, "the second worker")
        most_in_flight = server.max_in_flight
        os.killpg(doomed_process.pid, signal.SIGKILL)
        models.doomed_is_dead.set()
        ui.wait_for(
            lambda: "FAILURE" in [run["status"] for run in ui.runs()], "the dead run to show as failed"
        )
        ui.wait_for(lambda: ui.is_idle() and models.by_worker["survivor"], "the backfill's other runs")
        assert len({run["tags"]["tutorbench/worker"] for run in ui.runs()}) == 2

        for bench in (survivor, publisher):
            bench.write("models.yaml", publisher.models | {"automation": {"reconcile": True}})
        ui.wait_for(lambda: read_output(publisher.workspace, "reports").results_hash, "the reports")

        assert publisher.values(SCORES) == alone.values(SCORES)
        assert len({row[-1] for row in alone.values(SCORES)}) == 3
        assert {row[-1] for row in publisher.values(SCORES) if row[4] == "own"} == {0, 1}
        assert publisher.values("SELECT n_scored FROM leaderboard WHERE tutor = 'mine'") == [N_QUESTIONS]
        own_runs = [run["tags"] for run in ui.runs() if "1|mine" in run["tags"].values()]
        assert own_runs and all("tutorbench/worker" in tags for tags in own_runs)
        assert models.by_worker.keys() == {"survivor", "doomed"}
        assert len(server.calls) == n_needed + CONCURRENCY
        assert most_in_flight <= CONCURRENCY
        n_stored = n_needed + N_QUESTIONS  # The Python tutor's calls reach no server.
        assert query(ledger_url, "SELECT count(*) FROM tutorbench_ledger.calls") == [(n_stored,)]
        for bench in (survivor, doomed):
            assert not {"tutorbench.duckdb", "ledger.sqlite", "reports"} & {
                p.name for p in bench.root.rglob("*")
            }
        stored = str(query(ledger_url, "SELECT * FROM event_logs") + query(ledger_url, "SELECT * FROM runs"))
        stored += str([path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()])
        assert PASSWORD not in stored
        assert "key-of-" not in stored
