"""A real `tutorbench ui`, and waiting for what it does."""

import contextlib
import signal
import socket
import subprocess
import time
from pathlib import Path

import httpx

PATIENCE_S = 300


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}.\n{explain()}"
        time.sleep(0.25)
    return found


def live_processes():
    """Each process's parent, by id. Only Linux lists them this way."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(path.parent.name)] = int(parent)
    return parents


class DagsterUi:
    def __init__(self, bench, env=None):
        self.bench = bench
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._output = bench.root / "ui-output.txt"
        with self._output.open("w") as output:
            self.process = bench.start("ui", "--port", self.port, env=env, stdout=output)

    def __enter__(self):
        try:
            self.wait_for(lambda: self.url in self.printed(), "the UI to start")
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        try:
            return self.process.wait(60)
        except subprocess.TimeoutExpired:
            self.process.kill()
            raise

    def printed(self):
        return self._output.read_text()

    def wait_for(self, condition, what):
        def while_running():
            assert self.process.poll() is None, self._logs()
            return condition()

        return wait_for(while_running, what, self._logs)

    def descendants(self):
        parents, found = live_processes(), {self.process.pid}
        while children := {child for child, parent in parents.items() if parent in found} - found:
            found |= children
        return found - {self.process.pid}

    def graphql(self, query, **variables):
        body = {"query": query, "variables": variables}
        reply = httpx.post(f"{self.url}/graphql", json=body, timeout=120, trust_env=False).json()
        assert "errors" not in reply, reply
        return next(iter(reply["data"].values()))

    def assets(self):
        """Each asset's partition keys, by its name."""
        nodes = self.graphql("{ assetNodes { assetKey { path } partitionKeys } }")
        return {"/".join(node["assetKey"]["path"]): set(node["partitionKeys"]) for node in nodes}

    def runs(self):
        """Oldest first, with `tags` as a dict."""
        found = self.graphql("{ runsOrError { ... on Runs { results { id status tags { key value } } } } }")
        runs = reversed(found["results"])
        return [run | {"tags": {tag["key"]: tag["value"] for tag in run["tags"]}} for run in runs]

    def is_idle(self):
        return all(run["status"] in ("SUCCESS", "FAILURE", "CANCELED") for run in self.runs())

    def _logs(self):
        log = self.bench.workspace.dagster_home / "ui.log"
        return self.printed() + (log.read_text()[-6000:] if log.exists() else "")
