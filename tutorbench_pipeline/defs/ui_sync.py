"""Keeps the UI in step with the workspace, whether or not any automation is on. It spends nothing."""

from contextlib import suppress

import dagster as dg

from tutorbench_pipeline.defs import names
from tutorbench_pipeline.defs.outline import Outline, current_outline
from tutorbench_pipeline.defs.run_specs import partition_keys, sync_partitions
from tutorbench_pipeline.defs.runs import active_runs
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.study.inputs import inputs_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


class UiSync:
    def __init__(self, workspace: Workspace, instance: dg.DagsterInstance) -> None:
        self._workspace = workspace
        self._instance = instance
        self._stamp: str | None = None
        self._was_loading = False
        self.outline = Outline()

    def refresh(self) -> bool:
        """Brings partitions and dead runs up to date. Says whether to reload the definitions."""
        with open_ledger(self._workspace) as ledger:
            stamp = inputs_hash(self._workspace, ledger.records)
            is_busy = bool(active_runs(self._instance, ledger))
        was_loading, self._was_loading = self._was_loading, False
        if stamp == self._stamp:
            return False
        self._stamp = stamp
        earlier, self.outline = self.outline, current_outline(self._workspace)
        with (
            suppress(InputError, StorageError),
            Study(self._workspace, download=False, writable=True) as study,
        ):
            for suite in study.shown_suites:
                with suppress(InputError):
                    self._match_partitions(study, suite, may_remove=not is_busy)
        # After an edit made while the definitions loaded, there is no telling which version they hold.
        self._was_loading = was_loading or self.outline != earlier
        return self._was_loading

    def _match_partitions(self, study: Study, suite: str, may_remove: bool) -> None:
        instance = self._instance
        # Read first, so that a tutor which a run adds meanwhile isn't taken for a removed one.
        known = {name: instance.get_dynamic_partitions(name) for name in names.dimension_names(suite)}
        participants = study.participants(suite)
        sync_partitions(instance, participants)
        if may_remove:
            for dimension, keys in partition_keys(participants).items():
                for key in set(known[dimension]) - set(keys):
                    instance.delete_dynamic_partition(dimension, key)
