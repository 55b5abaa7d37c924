"""The processes behind `tutorbench ui`: a code server, the web server and the daemon.

`dagster dev` starts the same three, but its daemon can take a minute to see reloaded definitions.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import dagster as dg
import yaml

from tutorbench_pipeline.automation.reconcile import SESSION_ENV
from tutorbench_pipeline.deploy.dagster_compat import DagsterUserCodeUnreachableError, code_server_client
from tutorbench_pipeline.deploy.instance import prepare_home
from tutorbench_pipeline.deploy.runs import has_local_runs
from tutorbench_pipeline.workspace import WORKSPACE_ENV, Workspace

LOCATION = "tutorbench"

_DEFINITIONS = "tutorbench_pipeline.defs.definitions"
_LOAD_TIMEOUT_S = 300
_STOP_TIMEOUT_S = 2
# Long enough for a run's calls in flight to arrive.
_RUN_STOP_TIMEOUT_S = 20


class ServiceError(Exception):
    """One of the processes ended by itself."""


@dataclass
class Services:
    _processes: dict[str, "subprocess.Popen[bytes]"]
    _code_server: Any

    def check(self) -> None:
        for name, process in self._processes.items():
            if process.poll() is not None:
                raise ServiceError(f"Dagster's {name} stopped with status {process.returncode}.")

    def reload(self) -> None:
        """The web server and the daemon notice within a second. Runs in progress go on."""
        self._code_server.reload_code(timeout=_LOAD_TIMEOUT_S)

    def wait_for_code_server(self) -> None:
        while True:
            self.check()
            with suppress(DagsterUserCodeUnreachableError):
                self._code_server.ping("")
                return
            time.sleep(0.2)


@contextmanager
def running_services(
    workspace: Workspace, instance: dg.DagsterInstance, host: str, port: int, log_file: Path
) -> Iterator[Services]:
    environment = {
        "DAGSTER_HOME": str(prepare_home(workspace)),
        WORKSPACE_ENV: str(workspace.root),
        SESSION_ENV: uuid.uuid4().hex,
        # Planning a very large suite can take longer than the usual minute.
        "DAGSTER_SENSOR_GRPC_TIMEOUT_SECONDS": str(_LOAD_TIMEOUT_S),
        "DAGSTER_SCHEDULE_GRPC_TIMEOUT_SECONDS": str(_LOAD_TIMEOUT_S),
    }
    processes: dict[str, subprocess.Popen[bytes]] = {}
    with tempfile.TemporaryDirectory(prefix="tutorbench-") as folder, log_file.open("wb") as log:

        def start(name: str, *arguments: object) -> None:
            processes[name] = subprocess.Popen(
                [sys.executable, "-m", f"{__package__}.end_with_parent", *map(str, arguments)],
                cwd=workspace.root,
                env=os.environ | environment,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                # A group of its own, so that one signal reaches the runs that it has started.
                start_new_session=True,
            )

        socket, locations = Path(folder) / "code", Path(folder) / "workspace.yaml"
        server = {"socket": str(socket), "location_name": LOCATION}
        locations.write_text(yaml.safe_dump({"load_from": [{"grpc_server": server}]}), encoding="utf-8")
        services = Services(processes, code_server_client(str(socket)))
        try:
            code = ("--socket", socket, "--module-name", _DEFINITIONS, "--location-name", LOCATION)
            start(
                "code server", "dagster", "code-server", "start", *code, "--startup-timeout", _LOAD_TIMEOUT_S
            )
            services.wait_for_code_server()
            start("web server", "dagster_webserver", "-w", locations, "--host", host, "--port", port)
            start("daemon", "dagster._daemon", "run", "-w", locations, "--log-level", "warning")
            yield services
        finally:
            _stop(list(processes.values()), instance)


def _stop(processes: list["subprocess.Popen[bytes]"], instance: dg.DagsterInstance) -> None:
    for process in processes:
        _signal_group(process, signal.SIGTERM)
    try:
        # The servers can take many seconds to wind down, and have nothing to save. Runs do.
        _wait_while(lambda: any(process.poll() is None for process in processes), _STOP_TIMEOUT_S)
        _wait_while(lambda: has_local_runs(instance), _RUN_STOP_TIMEOUT_S)
    finally:
        for process in processes:
            _signal_group(process, signal.SIGKILL)
            process.communicate()


def _wait_while(condition: Callable[[], bool], timeout_s: float) -> None:
    deadline = time.monotonic() + timeout_s
    while time.monotonic() < deadline and condition():
        time.sleep(0.1)


def _signal_group(process: "subprocess.Popen[bytes]", number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, number)
