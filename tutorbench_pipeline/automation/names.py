"""The names of assets, partitions and run tags, and what each asset is made from."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tutorbench_pipeline.hashing import short_hash

# The process that writes a command's run needs these names, and must not wait for the engine to load.
if TYPE_CHECKING:
    from tutorbench_pipeline.engine.staleness import Target
    from tutorbench_pipeline.study.scope import Partition

PLAN, CALLS, WAREHOUSE, REPORTS = "plan", "calls", "warehouse", "reports"

COMMAND_JOB = "command_line"
"""The name of a run that a command or the Python API started."""

SUITE_TAG = "tutorbench/suite"
WORKER_TAG = "tutorbench/worker"
NIGHTLY_TAG = "tutorbench/nightly"
BATCH_TAG = "tutorbench/batch"
"""On a run that carries on from the one that sent this batch."""
AUTOMATED_TAG = "tutorbench/automated"
"""On runs that nobody asked for, which the daily cap applies to."""
OWNER_TAG = ".dagster/tutorbench_owner"
"""The ledger's name for the process that is executing the run. The UI hides tags with this prefix."""
INPUTS_TAG = ".dagster/tutorbench_inputs"
"""The workspace's `inputs_hash`. A cancelled run stays cancelled for as long as it holds."""
FILES_TAG = ".dagster/tutorbench_files"
"""A hash of the `data_sources/` that a worker must hold."""


class AssetPartition(NamedTuple):
    asset: str
    partition: str | None = None
    """None if the asset has no partitions."""

    def __str__(self) -> str:
        return f"{self.asset} [{self.partition}]" if self.partition else self.asset

    @classmethod
    def of(cls, target: "Target") -> "AssetPartition":
        return cls(stage(target.suite, target.judge), partition_key(target.partition))


def safe_name(name: str) -> str:
    """Dagster takes few characters in a name. The hash keeps `j-4.6` and `j-4_6` apart."""
    cleaned = re.sub(r"[^A-Za-z0-9_]", "_", name)
    return name if cleaned == name else f"{cleaned}_{short_hash(name)[:4]}"


def benchmark(suite: str) -> str:
    return f"{safe_name(suite)}/benchmark"


def rubric(suite: str) -> str:
    return f"{safe_name(suite)}/rubric"


def settings(suite: str, judge: str | None) -> str:
    """The asset that stands for how the tutors are set up, or how this judge is."""
    return f"{safe_name(suite)}/{f'judge_{safe_name(judge)}' if judge else 'tutors'}"


def stage(suite: str, judge: str | None) -> str:
    """The responses asset, or with a judge that judge's evaluations."""
    return f"{safe_name(suite)}/{f'evaluations/{safe_name(judge)}' if judge else 'responses'}"


def is_stage(asset: str) -> bool:
    """Whether it is responses or evaluations, which write to the ledger and publish nothing."""
    return asset.split("/")[1:2] in (["responses"], ["evaluations"])


def stage_deps(suite: str, judge: str | None) -> list[str]:
    # Dagster marks only what is next to a change, and a new tutor model outdates the scores as well.
    own = [stage(suite, None), rubric(suite), settings(suite, judge)] if judge else [benchmark(suite)]
    return [*own, settings(suite, None)]


def warehouse_deps(judges_by_suite: Mapping[str, Sequence[str]]) -> list[str]:
    return [stage(suite, judge) for suite, judges in judges_by_suite.items() for judge in judges]


def dimensions(suite: str) -> dict[str, str]:
    """Dagster's names for the lists of a suite's tutors and trials."""
    return {name: f"{safe_name(suite)}_{name}s" for name in ("tutor", "trial")}


def partition_key(partition: "Partition") -> str:
    # Dagster orders a key's dimensions by name.
    return f"{partition.trial}|{partition.tutor}"
