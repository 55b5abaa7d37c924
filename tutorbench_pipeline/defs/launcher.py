"""Sends runs that make calls to Celery workers, and keeps those that write files on the publisher."""

from typing import Any

import dagster as dg
from dagster_celery.launcher import CeleryRunLauncher
from dagster_celery.tags import DAGSTER_CELERY_TASK_ID_TAG

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.deploy.dagster_compat import CheckRunHealthResult, LaunchRunContext, WorkerStatus
from tutorbench_pipeline.deploy.runs import LocalLauncher
from tutorbench_pipeline.study.inputs import data_sources_hash
from tutorbench_pipeline.workspace import Workspace


class PublisherAndWorkersLauncher(CeleryRunLauncher):
    """The publisher is the machine that runs `tutorbench ui`."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._local = LocalLauncher()

    def register_instance(self, instance: dg.DagsterInstance) -> None:
        super().register_instance(instance)
        self._local.register_instance(instance)

    def launch_run(self, context: LaunchRunContext) -> None:
        run = context.dagster_run
        if run.asset_selection and all(names.is_stage(key.to_user_string()) for key in run.asset_selection):
            self._instance.add_run_tags(run.run_id, {names.FILES_TAG: data_sources_hash(Workspace.find())})
            super().launch_run(context)
        else:
            self._local.launch_run(context)

    def terminate(self, run_id: str) -> bool:
        run = self._instance.get_run_by_id(run_id)
        if run is None or DAGSTER_CELERY_TASK_ID_TAG not in run.tags:
            return self._local.terminate(run_id)
        self._instance.report_run_canceling(run)
        return super().terminate(run_id)

    def check_run_worker_health(self, run: dg.DagsterRun) -> CheckRunHealthResult:
        """Celery reports a killed worker's task as started for ever. The ledger knows better: see `runs`."""
        return CheckRunHealthResult(WorkerStatus.RUNNING)
