"""The workspace's Dagster instance, which the command line and the UI share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from tutorbench_pipeline.deploy import cluster
from tutorbench_pipeline.errors import InputError, StorageError, display_path, storage_cause
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.workspace import Workspace

if TYPE_CHECKING:
    import dagster as dg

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
_LAUNCHER = """\
run_launcher:
  module: tutorbench_pipeline.deploy.runs
  class: LocalLauncher
"""


def prepare_home(workspace: Workspace) -> Path:
    """Creates the instance's folder and settings. Settings that the user has edited are left alone."""
    os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
    home, settings, launcher = workspace.dagster_home, _SETTINGS.format(most_runs=10), _LAUNCHER
    if cluster.is_cluster():
        cluster.prepare_environment()
        home, settings, launcher = home / "cluster", _SETTINGS.format(most_runs=64), cluster.INSTANCE_SETTINGS
    file = home / "dagster.yaml"
    # A folder that can't be written is reported, with its fix, when the instance is opened.
    with suppress(OSError, StorageError):
        if not file.exists() or file.read_bytes() == settings.encode():
            write_text(file, settings + launcher)
    return home


def open_instance(workspace: Workspace) -> "dg.DagsterInstance":
    import dagster as dg

    from tutorbench_pipeline.deploy.dagster_compat import read_migrations_once

    read_migrations_once()
    home = prepare_home(workspace)
    # Two processes that create the instance's tables together break each other.
    with explaining_damage(workspace), FileLock(home / "setup.lock"):
        instance = dg.DagsterInstance.from_config(str(home))
        instance.get_dynamic_partitions("none")
    return instance


@contextmanager
def explaining_damage(workspace: Workspace) -> Iterator[None]:
    """Dagster has no error of its own for a file that is damaged or read-only."""
    try:
        yield
    except (InputError, StorageError):
        raise
    except Exception as error:
        if type(error).__module__ == "builtins" and not isinstance(error, OSError | UnicodeError):
            raise
        cause = " ".join(str(getattr(error, "orig", error)).split())[:300]
        raise storage_cause(error) or StorageError(
            f"Dagster cannot use {display_path(workspace.dagster_home)}: {cause}\n"
            "Make its files writable, or delete the folder. That loses the run history and no result."
        ) from error
