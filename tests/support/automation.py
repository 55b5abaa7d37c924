"""The real definitions, ticked by hand in this process, with a clock that a test can move."""

from unittest import mock

import dagster as dg
from dagster._core.definitions.data_version import CachingStaleStatusResolver
from dagster._core.loader import LoadingContextForTest

from tutorbench_pipeline.defs import sensors
from tutorbench_pipeline.defs.assets import STEP
from tutorbench_pipeline.defs.definitions import definitions_for
from tutorbench_pipeline.deploy.dagster_compat import event_log_kept_open
from tutorbench_pipeline.deploy.instance import open_instance
from tutorbench_pipeline.deploy.ui_sync import UiSync

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def between(first, last):
    """The tags of a run for a rectangle of partitions."""
    return {"dagster/asset_partition_range_start": first, "dagster/asset_partition_range_end": last}


def config_of(**settings):
    return {"ops": {STEP: {"config": settings}}}


class Daemon:
    def __init__(self, bench):
        self.bench = bench
        self.instance = open_instance(bench.workspace)
        self.now = 1_000_000.0
        self._kept_open = event_log_kept_open(self.instance)
        self._ui_sync = UiSync(bench.workspace, self.instance)
        self._cursor = None

    def __enter__(self):
        self._kept_open.__enter__()
        self.reload()
        return self

    def __exit__(self, *_):
        self._kept_open.__exit__(None, None, None)
        self.instance.dispose()

    def reload(self):
        self._ui_sync.refresh()
        self.repository = definitions_for(self.bench.workspace).get_repository_def()

    def tick(self, name="reconcile"):
        context = dg.build_sensor_context(self.instance, self._cursor, repository_def=self.repository)
        with mock.patch.object(sensors, "time", mock.Mock(time=lambda: self.now)):
            result = self.repository.get_sensor_def(name).evaluate_tick(context)
        self._cursor = result.cursor
        return result

    def catch_up(self, tags=None, run_config=None):
        return self.repository.get_job("catch_up").execute_in_process(
            QUIET | (run_config or {}), self.instance, tags=tags, raise_on_error=False
        )

    def materialize(self, assets, tags=None, **settings):
        """As a run from the UI does."""
        return self.repository.get_implicit_global_asset_job_def().execute_in_process(
            instance=self.instance,
            asset_selection=[dg.AssetKey.from_user_string(name) for name in assets],
            tags=tags,
            run_config=QUIET | (config_of(**settings) if settings else {}),
            raise_on_error=False,
        )

    def settle(self):
        """Executes what each tick asks for, until one skips. Returns what each run made, and the reason."""
        made = []
        while (result := self.tick()).run_requests:
            [request] = result.run_requests
            made.append(set(self.events(self.catch_up(request.tags, request.run_config))))
            assert len(made) < 6, f"A launch loop: {made}"
        return made, result.skip_message

    def events(self, result, kind=dg.DagsterEventType.ASSET_MATERIALIZATION):
        """The metadata of a run's events, by names such as `tiny/responses [1|a]`."""
        entries = self.instance.all_logs(result.run_id, kind)
        events = [entry.asset_materialization or entry.asset_observation for entry in entries]
        return {
            it.asset_key.to_user_string() + (f" [{it.partition}]" if it.partition else ""): {
                name: value.value for name, value in it.metadata.items()
            }
            for it in events
        }

    def stale_status(self, asset):
        """What Dagster makes of the versions of an asset's materialized partitions."""
        key, context = dg.AssetKey.from_user_string(asset), LoadingContextForTest(self.instance)
        resolver = CachingStaleStatusResolver(self.instance, self.repository.asset_graph, context)
        return {resolver.get_status(key, it).value for it in self.instance.get_materialized_partitions(key)}

    def checks(self, run_id):
        entries = self.instance.all_logs(run_id, dg.DagsterEventType.ASSET_CHECK_EVALUATION)
        return {it.check_name: it for it in (entry.dagster_event.event_specific_data for entry in entries)}


def why_failed(result):
    [failure] = result.get_step_failure_events()
    return failure.event_specific_data.error.message
