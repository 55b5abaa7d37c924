"""Asset keys and partitions."""

import re

import dagster as dg

from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.study.scope import Partition

WAREHOUSE = dg.AssetKey("warehouse")
REPORTS = dg.AssetKey("reports")

RANGE_TAGS = ("dagster/asset_partition_range_start", "dagster/asset_partition_range_end")
SUITE_TAG = "tutorbench/suite"
WORKER_TAG = "tutorbench/worker"
AUTOMATED_TAG = "tutorbench/automated"
"""On runs that nobody asked for, which the daily cap applies to."""
OWNER_TAG = ".dagster/tutorbench_owner"
"""The ledger's name for the process that is executing the run. The UI hides tags with this prefix."""
FILES_TAG = ".dagster/tutorbench_files"
"""A digest of the `data_sources/` that a worker must hold."""


def safe_name(name: str) -> str:
    """Dagster takes few characters in a name. The hash keeps `j-4.6` and `j-4_6` apart."""
    cleaned = re.sub(r"[^A-Za-z0-9_]", "_", name)
    return name if cleaned == name else f"{cleaned}_{short_hash(name)[:4]}"


def benchmark_key(suite: str) -> dg.AssetKey:
    return dg.AssetKey([safe_name(suite), "benchmark"])


def stage_key(suite: str, judge: str | None) -> dg.AssetKey:
    """The responses asset, or with a judge that judge's evaluations."""
    return dg.AssetKey([safe_name(suite), *(["evaluations", safe_name(judge)] if judge else ["responses"])])


def dimension_names(suite: str) -> tuple[str, str]:
    return f"{safe_name(suite)}_tutors", f"{safe_name(suite)}_trials"


def partitions_of(suite: str) -> dg.MultiPartitionsDefinition:
    tutors, trials = dimension_names(suite)
    return dg.MultiPartitionsDefinition(
        {
            "tutor": dg.DynamicPartitionsDefinition(name=tutors),
            "trial": dg.DynamicPartitionsDefinition(name=trials),
        }
    )


def partition_key(partition: Partition) -> dg.MultiPartitionKey:
    return dg.MultiPartitionKey({"tutor": partition.tutor, "trial": str(partition.trial)})


def partition_from(key: str) -> Partition:
    # Dagster orders a key's dimensions by name.
    trial, _, tutor = key.partition("|")
    return Partition(tutor, int(trial))


def is_stage(asset: dg.AssetKey) -> bool:
    """Whether it is responses or evaluations, which write to the ledger and to no file."""
    return len(asset.path) > 1 and asset.path[1] in ("responses", "evaluations")
