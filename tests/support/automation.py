"""The real definitions, ticked by hand in this process, with a clock that a test can move."""

from unittest import mock

import dagster as dg

from tutorbench_pipeline.defs import automation
from tutorbench_pipeline.defs.definitions import definitions_for
from tutorbench_pipeline.defs.ui_sync import UiSync
from tutorbench_pipeline.deploy.dagster_compat import event_log_kept_open
from tutorbench_pipeline.deploy.instance import open_instance

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


class Daemon:
    def __init__(self, bench):
        self.bench = bench
        self.instance = open_instance(bench.workspace)
        self.now = 1_000_000.0
        self._kept_open = event_log_kept_open(self.instance)
        self._upkeep = UiSync(bench.workspace, self.instance)
        self._cursor = None
        self.reload()

    def __enter__(self):
        self._kept_open.__enter__()
        return self

    def __exit__(self, *_):
        self._kept_open.__exit__(None, None, None)
        self.instance.dispose()

    def reload(self):
        self._upkeep.refresh()
        self.repository = definitions_for(self.bench.workspace).get_repository_def()

    def tick(self, name="reconcile"):
        context = dg.build_sensor_context(self.instance, self._cursor, repository_def=self.repository)
        with mock.patch.object(automation, "time", mock.Mock(time=lambda: self.now)):
            result = self.repository.get_sensor_def(name).evaluate_tick(context)
        self._cursor = result.cursor
        return result

    def launches(self):
        """What the next tick asks for, as sets of asset names."""
        return [assets_of(request) for request in self.tick().run_requests]

    def execute(self, request):
        return self.materialize(assets_of(request), request.tags)

    def materialize(self, assets, tags=None):
        """As a run from the UI does."""
        return self.repository.get_implicit_global_asset_job_def().execute_in_process(
            instance=self.instance,
            asset_selection=[dg.AssetKey.from_user_string(name) for name in assets],
            tags=tags,
            run_config=QUIET,
            raise_on_error=False,
        )

    def settle(self):
        """Executes what each tick asks for, until one skips. Returns the requests and its reason."""
        waves = []
        while (result := self.tick()).run_requests:
            waves.append([assets_of(request) for request in result.run_requests])
            assert len(waves) < 6, f"A launch loop: {waves}"
            for request in result.run_requests:
                self.execute(request)
        return waves, result.skip_message


def assets_of(request):
    return {key.to_user_string() for key in request.asset_selection}
