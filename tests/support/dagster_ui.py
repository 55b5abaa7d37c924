"""A real `tutorbench ui`, and waiting for what it does."""

import contextlib
import signal
import socket
import subprocess
import time
from pathlib import Path

import httpx

from tests.support.automation import config_of

PATIENCE_S = 300

# The server closes an idle connection after five seconds, perhaps just as a query is sent on it.
_NO_KEEP_ALIVE = {"connection": "close"}
_ENDS = ("SUCCESS", "FAILURE", "CANCELED")
_REPOSITORY = {"repositoryLocationName": "tutorbench", "repositoryName": "__repository__"}
_TICKS = """query($selector: SensorSelector!) { sensorOrError(sensorSelector: $selector) {
    ... on Sensor { sensorState { ticks(limit: 2) { skipReason } } } } }"""
_STATES = {
    "materializedPartitions": "green",
    "failedPartitions": "failed",
    "materializingPartitions": "running",
}
_PARTITIONS = """partitionKeys staleStatusByPartition assetPartitionStatuses { ... on MultiPartitionStatuses {
    ranges { primaryDimStartKey primaryDimEndKey secondaryDim { ... on DefaultPartitionStatuses {
        materializedPartitions failedPartitions materializingPartitions } } } } }"""
_OBSERVATION = """assetObservations(limit: 1) { metadataEntries { label
    ... on TextMetadataEntry { text } ... on IntMetadataEntry { intValue }
    ... on FloatMetadataEntry { floatValue } ... on TableMetadataEntry { table { records } } } }"""
_BACKFILL = """mutation($params: LaunchBackfillParams!) { launchPartitionBackfill(backfillParams: $params) {
    ... on LaunchBackfillSuccess { backfillId } ... on PythonError { message } } }"""
_BACKFILL_STATUS = """query($id: String!) { partitionBackfillOrError(backfillId: $id) {
    ... on PartitionBackfill { status } } }"""
_LOG = """query($id: ID!) { logsForRun(runId: $id) { ... on EventConnection { events {
    ... on LogMessageEvent { message } ... on ExecutionStepFailureEvent { error { message } } } } } }"""


def _key(asset):
    return {"path": asset.split("/")}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}.\n{explain()}"
        time.sleep(0.5)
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
        # Making a client loads every certificate, which costs more than the query does.
        self._client = httpx.Client(base_url=self.url, timeout=120, trust_env=False, headers=_NO_KEEP_ALIVE)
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
        self._client.close()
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

    def wait_for(self, condition, what, explain=str):
        def while_running():
            assert self.process.poll() is None, self._logs()
            return condition()

        return wait_for(while_running, what, lambda: f"{explain()}\n{self._logs()}")

    def descendants(self):
        parents, found = live_processes(), {self.process.pid}
        while children := {child for child, parent in parents.items() if parent in found} - found:
            found |= children
        return found - {self.process.pid}

    def graphql(self, query, **variables):
        body = {"query": query, "variables": variables}
        reply = self._client.post("/graphql", json=body).json()
        assert "errors" not in reply, reply
        return next(iter(reply["data"].values()))

    def assets(self):
        """Each asset's partition keys, by its name."""
        nodes = self.graphql("{ assetNodes { assetKey { path } partitionKeys } }")
        return {"/".join(node["assetKey"]["path"]): set(node["partitionKeys"]) for node in nodes}

    def runs(self):
        """Oldest first, with `tags` as a dict."""
        found = self.graphql(
            "{ runsOrError { ... on Runs { results { id jobName status tags { key value } } } } }"
        )
        runs = reversed(found["results"])
        return [run | {"tags": {tag["key"]: tag["value"] for tag in run["tags"]}} for run in runs]

    def is_idle(self):
        return all(run["status"] in _ENDS for run in self.runs())

    def partitions(self, asset):
        """How each partition shows: green, unsynced, failed, running or missing."""
        node = self._node(asset, _PARTITIONS)
        shown = dict.fromkeys(node["partitionKeys"], "missing")
        for rows in node["assetPartitionStatuses"]["ranges"]:
            # The trial is the first dimension, and neighbouring trials that look alike share an entry.
            for trial in range(int(rows["primaryDimStartKey"]), int(rows["primaryDimEndKey"]) + 1):
                for field, state in _STATES.items():
                    shown |= {f"{trial}|{tutor}": state for tutor in rows["secondaryDim"][field]}
        stale = dict(zip(node["partitionKeys"], node["staleStatusByPartition"], strict=True))
        return {
            key: "unsynced" if (it, stale[key]) == ("green", "STALE") else it for key, it in shown.items()
        }

    def stale_status(self, asset):
        """What "Materialize unsynced" goes by."""
        return self._node(asset, "staleStatus")["staleStatus"]

    def version(self, asset, partition=""):
        return self._node(asset, f'dataVersion(partition: "{partition}")' if partition else "dataVersion")[
            "dataVersion"
        ]

    def observed(self, asset):
        """The metadata of the latest observation."""
        [latest] = self._node(asset, _OBSERVATION)["assetObservations"]
        return {it.pop("label"): next(iter(it.values()), None) for it in latest["metadataEntries"]}

    def launch(self, job="catch_up", assets=None, tags=None, **settings):
        """As the launchpad does. Returns the run's id."""
        params = {
            "selector": _REPOSITORY | {"jobName": job, "assetSelection": assets and list(map(_key, assets))},
            "runConfigData": config_of(**settings),
            "executionMetadata": {"tags": [{"key": key, "value": it} for key, it in (tags or {}).items()]},
        }
        return self._launched("launchRun", "executionParams: ExecutionParams!", params)

    def re_execute(self, run_id, strategy="FROM_FAILURE"):
        params = {"parentRunId": run_id, "strategy": strategy}
        return self._launched("launchRunReexecution", "reexecutionParams: ReexecutionParams!", params)

    def backfill(self, assets, partitions):
        """Returns its status, once it has ended."""
        params = {"assetSelection": list(map(_key, assets)), "partitionNames": partitions}
        backfill_id = self.graphql(_BACKFILL, params=params)["backfillId"]

        def status():
            return self.graphql(_BACKFILL_STATUS, id=backfill_id)["status"]

        self.wait_for(lambda: status().startswith("COMPLETED"), "the backfill to end")
        return status()

    def terminate(self, run_id):
        answer = self.graphql("mutation($id: String!) { terminateRun(runId: $id) { __typename } }", id=run_id)
        assert answer == {"__typename": "TerminateRunSuccess"}

    def end_of(self, run_id):
        """Waits for a run's last status."""
        return self.wait_for(
            lambda: next(
                (it["status"] for it in self.runs() if it["id"] == run_id and it["status"] in _ENDS), None
            ),
            "the run to end",
        )

    def skip_reason(self, sensor):
        """What its latest ticks say."""
        selector = _REPOSITORY | {"sensorName": sensor}
        return str(self.graphql(_TICKS, selector=selector)["sensorState"]["ticks"])

    def log_of(self, run_id):
        return str(self.graphql(_LOG, id=run_id)["events"])

    def _launched(self, mutation, parameter, value):
        name, _, kind = parameter.partition(": ")
        found = "{ __typename ... on LaunchRunSuccess { run { id } } ... on PythonError { message } }"
        answer = self.graphql(
            f"mutation($value: {kind}) {{ {mutation}({name}: $value) {found} }}", value=value
        )
        assert "run" in answer, answer
        return answer["run"]["id"]

    def _node(self, asset, fields):
        node = f"assetNodeOrError(assetKey: $key) {{ ... on AssetNode {{ {fields} }} }}"
        query = f"query($key: AssetKeyInput!) {{ {node} }}"
        return self.graphql(query, key=_key(asset))

    def _logs(self):
        log = self.bench.workspace.dagster_home / "ui.log"
        return self.printed() + (log.read_text()[-6000:] if log.exists() else "")
