"""Keeps the UI in step with the workspace, whether or not any automation is on. It spends nothing."""

import dagster as dg

from tutorbench_pipeline.automation import names, states
from tutorbench_pipeline.automation.definition_inputs import DefinitionInputs, read_definition_inputs
from tutorbench_pipeline.automation.history import Metadata
from tutorbench_pipeline.automation.names import AssetPartition
from tutorbench_pipeline.automation.reconcile import Situation
from tutorbench_pipeline.deploy.dagster_compat import event_log_kept_open
from tutorbench_pipeline.deploy.history import DagsterHistory
from tutorbench_pipeline.deploy.runs import read_situation
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


class UiSync:
    def __init__(self, workspace: Workspace, instance: dg.DagsterInstance) -> None:
        self._workspace = workspace
        self._instance = instance
        self._seen: Situation | None = None
        self._was_loading = False
        self.loaded = DefinitionInputs()

    def refresh(self) -> bool:
        """Brings the plan, the partitions and dead runs up to date. Says whether to reload definitions."""
        now, seen = read_situation(self._workspace, self._instance), self._seen
        was_loading, self._was_loading = self._was_loading, False
        if seen and now.state_hash == seen.state_hash:
            return False
        earlier, loaded = self.loaded, read_definition_inputs(self._workspace)
        with event_log_kept_open(self._instance):
            self._record(now, loaded)
        self._seen, self.loaded = now, loaded
        # After an edit made while the definitions loaded, there is no telling which version they hold.
        is_edited = not seen or now.inputs_hash != seen.inputs_hash
        self._was_loading = (was_loading and is_edited) or loaded != earlier
        return self._was_loading

    def _record(self, now: Situation, loaded: DefinitionInputs) -> None:
        instance, history = self._instance, DagsterHistory(self._instance)
        # Read first, so that a tutor which a run adds meanwhile isn't taken for a removed one.
        dimensions = [it for suite in loaded.judges for it in names.dimensions(suite).values()]
        known = {dimension: instance.get_dynamic_partitions(dimension) for dimension in dimensions}
        try:
            with Study(self._workspace, download=False, writable=True) as study:
                states.record_workspace(study, history, now.is_running)
                study.save_caches()
                # A run in progress may name a tutor that is gone.
                for participants in () if now.n_active else study.all_participants():
                    for dimension, keys in states.partition_keys(participants).items():
                        for key in set(known.get(dimension, ())) - set(keys):
                            instance.delete_dynamic_partition(dimension, key)
        except InputError as error:
            notes = str(error).splitlines()
            facts: Metadata = {"summary": "Nothing can run until this is mended.", "notes": notes}
            history.observe(AssetPartition(names.PLAN), short_hash(notes), facts)
