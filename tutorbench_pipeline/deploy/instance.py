"""The workspace's Dagster instance, which the command line and the UI share."""

import os
from pathlib import Path

import dagster as dg
from filelock import FileLock

from tutorbench_pipeline.deploy import cluster
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.workspace import Workspace

_SETTINGS = """\
telemetry:
  enabled: false
nux:
  enabled: false
# Capturing a step's output would swallow the progress bar.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
run_queue:
  max_concurrent_runs: {most_runs}
  dequeue_interval_seconds: 1
"""


def prepare_home(workspace: Workspace) -> Path:
    """Creates the instance's folder and settings. Settings that the user has edited are left alone."""
    os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
    home, settings = workspace.dagster_home, _SETTINGS.format(most_runs=10)
    if cluster.is_cluster():
        cluster.prepare_environment()
        home, settings = home / "cluster", _SETTINGS.format(most_runs=64) + cluster.INSTANCE_SETTINGS
    if not (home / "dagster.yaml").exists():
        write_text(home / "dagster.yaml", settings)
    return home


def open_instance(workspace: Workspace) -> dg.DagsterInstance:
    home = prepare_home(workspace)
    # Two processes that create the instance's tables together break each other.
    with FileLock(home / "setup.lock"):
        instance = dg.DagsterInstance.from_config(str(home))
        instance.get_dynamic_partitions("none")
    return instance
