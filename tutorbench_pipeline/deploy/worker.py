"""A Celery worker that executes runs in its own workspace."""

import os
import socket
from typing import Any

import dagster as dg
from celery.signals import task_prerun  # type: ignore[import-untyped]
from dagster_celery.launcher import CeleryRunLauncher
from dagster_celery.tasks import create_execute_job_task

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.deploy import cluster
from tutorbench_pipeline.deploy.dagster_compat import run_id_of
from tutorbench_pipeline.deploy.instance import open_instance, prepare_home
from tutorbench_pipeline.ledger import Ledger, open_ledger
from tutorbench_pipeline.workspace import WORKSPACE_ENV, Workspace


def serve(workspace: Workspace, n_runs: int) -> None:
    open_ledger(workspace).close()
    os.environ.update({"DAGSTER_HOME": str(prepare_home(workspace)), WORKSPACE_ENV: str(workspace.root)})
    with open_instance(workspace) as instance:
        launcher = instance.run_launcher
        assert isinstance(launcher, CeleryRunLauncher)
        app = launcher.celery
    create_execute_job_task(app)
    app.conf.update(
        # A run that a busy worker held in reserve would be stranded if that worker died.
        worker_disable_prefetch=True,
        # A process keeps the definitions that it loaded, and would miss a new judge.
        worker_max_tasks_per_child=1,
        broker_connection_retry_on_startup=True,
    )
    held: list[Ledger] = []

    def own_the_run(kwargs: dict[str, Any], **_: object) -> None:
        """From the first moment, so that the publisher can tell if this worker dies while it loads."""
        held.append(ledger := open_ledger(workspace))
        run_id = run_id_of(kwargs)
        with dg.DagsterInstance.get() as instance:
            instance.add_run_tags(run_id, {names.OWNER_TAG: ledger.database.owner(), names.WORKER_TAG: name})

    task_prerun.connect(own_the_run)
    name = f"{os.getpid()}@{socket.gethostname()}"
    options = [
        f"--queues={cluster.QUEUE}",
        f"--concurrency={n_runs}",
        f"--hostname={name}",
        "--loglevel=INFO",
    ]
    app.worker_main(["worker", *options, "--without-gossip", "--without-mingle"])
