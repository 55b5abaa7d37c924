"""The workspace's Dagster instance, which the command line and the UI share."""

import os
from pathlib import Path

import dagster as dg
from filelock import FileLock

from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.workspace import Workspace

_SETTINGS = """\
telemetry:
  enabled: false
# Capturing a step's output would swallow the progress bar.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
"""


def prepare_home(workspace: Workspace) -> Path:
    """Creates the instance's folder and settings. Settings that the user has edited are left alone."""
    os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
    home = workspace.dagster_home
    if not (home / "dagster.yaml").exists():
        write_text(home / "dagster.yaml", _SETTINGS)
    return home


def open_instance(workspace: Workspace) -> dg.DagsterInstance:
    home = prepare_home(workspace)
    # Two processes that create the instance's tables together break each other.
    with FileLock(home / "setup.lock"):
        instance = dg.DagsterInstance.from_config(str(home))
        instance.get_dynamic_partitions("none")
    return instance
