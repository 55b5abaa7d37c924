"""Writes to Dagster's event log, inside a run or outside any."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import dagster as dg

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.automation.history import NOTHING_TO_DO, Materialization, Metadata
from tutorbench_pipeline.automation.names import AssetPartition
from tutorbench_pipeline.deploy import dagster_compat as compat
from tutorbench_pipeline.hashing import short_hash

_MADE_FROM_TAG = "tutorbench/made_from"
"""A hash of a materialization's version and its inputs', which tells whether it is in sync."""
_MOST_LISTED = 50


def asset_key(asset: str) -> dg.AssetKey:
    return dg.AssetKey(asset.split("/"))


def plain(text: str) -> str:
    """Text that the UI's Markdown shows as it is."""
    return re.sub(r"([\\`*\[\]<>|]|(?<!\w)_)", r"\\\1", " ".join(text.split()))


@dataclass
class _Latest:
    """What the event log holds of one asset."""

    tags: dict[str | None, Mapping[str, str]]
    """Of each partition's latest event."""
    event_id: int | None = None
    """Of the latest of them all. None until it is needed."""
    unfinished: set[str | None] | None = None
    """The partitions that a later run took up and did not materialize. None until they are needed."""

    def version(self, partition: str | None) -> str | None:
        return (self.tags.get(partition) or self.tags.get(None, {})).get(compat.VERSION_TAG)


class DagsterHistory:
    """A `History`. It reads each asset once, so an edit that is observed during a run outdates that run."""

    def __init__(self, instance: dg.DagsterInstance, context: dg.OpExecutionContext | None = None) -> None:
        self._instance = instance
        self._context = context
        self._assets: dict[str, _Latest] = {}

    def add_partitions(self, dimension: str, keys: Sequence[str]) -> None:
        known = set(self._instance.get_dynamic_partitions(dimension))
        if new := [key for key in keys if key not in known]:
            self._instance.add_dynamic_partitions(dimension, new)

    def begin(self, work: Sequence[AssetPartition], deps: Sequence[str]) -> None:
        assert self._context
        for dep in deps:
            self._event_id(dep)
        # A run that was launched for partitions has announced them itself.
        if not (self._context.has_partition_key or self._context.has_partition_key_range):
            for part in work:
                compat.report_planned(self._context, asset_key(part.asset), part.partition)

    def observe(self, of: AssetPartition, version: str | None, metadata: Metadata) -> None:
        if version is None:
            self._write(dg.AssetObservation, of, metadata, {})
        elif version != self._latest(of.asset).version(of.partition):
            self._write(dg.AssetObservation, of, metadata, {compat.VERSION_TAG: version})

    def materialize(self, done: Materialization, only_if_needed: bool = False) -> None:
        asset, partition = done.of
        # `calls` is in sync only with an empty plan, however much of the plan this run did.
        versions = {
            dep: (dep != names.PLAN and self._latest(dep).version(partition)) or NOTHING_TO_DO
            for dep in done.deps
        }
        made_from = short_hash([done.version, versions])
        if only_if_needed:
            latest = self._latest(asset)
            if latest.unfinished is None:
                latest.unfinished = compat.unfinished_partitions(self._instance, asset_key(asset), partition)
            is_synced = latest.tags.get(partition, {}).get(_MADE_FROM_TAG) == made_from
            if is_synced and partition not in latest.unfinished:
                return
        inputs = {asset_key(dep): (version, self._event_id(dep)) for dep, version in versions.items()}
        tags = compat.version_tags(done.version, inputs) | {_MADE_FROM_TAG: made_from}
        self._write(dg.AssetMaterialization, done.of, done.metadata, tags)

    def check(self, name: str, is_error: bool, findings: Sequence[str]) -> None:
        assert self._context
        more = f" And {len(findings) - 1:,} more." if findings[1:] else ""
        listed = {"findings": _value(list(findings[:_MOST_LISTED]))} if findings else {}
        compat.report_check(
            self._context,
            asset_key(names.WAREHOUSE),
            check_name=name,
            passed=not findings,
            severity=dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN,
            description=findings[0] + more if findings else None,
            metadata={"found": len(findings), **listed},
        )

    def log(self, text: str, is_warning: bool = False) -> None:
        assert self._context
        (self._context.log.warning if is_warning else self._context.log.info)(text)

    def tag(self, tags: Mapping[str, str]) -> None:
        assert self._context
        self._instance.add_run_tags(self._context.run.run_id, tags)

    def _write(self, kind: Any, of: AssetPartition, metadata: Metadata, tags: dict[str, str]) -> None:
        partition = of.partition and dg.MultiPartitionKey(
            dict(zip(("trial", "tutor"), of.partition.split("|", 1), strict=True))
        )
        shown = {name: _value(value) for name, value in metadata.items()}
        event = kind(asset_key(of.asset), metadata=shown, partition=partition, tags=tags)
        if self._context:
            self._context.log_event(event)
        else:
            self._instance.report_runless_asset_event(event)
        if tags:
            latest = self._latest(of.asset)
            latest.tags[of.partition], latest.event_id = tags, None

    def _latest(self, asset: str) -> _Latest:
        if asset not in self._assets:
            self._assets[asset] = _Latest(compat.latest_tags(self._instance, asset_key(asset)))
        return self._assets[asset]

    def _event_id(self, asset: str) -> int | None:
        latest = self._latest(asset)
        if latest.event_id is None and (record := compat.latest_record(self._instance, asset_key(asset))):
            latest.event_id = record.storage_id
        return latest.event_id


def _value(value: Any) -> Any:
    if isinstance(value, Path):
        return dg.MetadataValue.path(value)
    if not isinstance(value, list):
        return value
    if value and isinstance(value[0], dict):
        schema = dg.TableSchema([dg.TableColumn(name) for name in value[0]])
        return dg.MetadataValue.table([dg.TableRecord(row) for row in value], schema)
    return dg.MetadataValue.md("\n".join(f"- {plain(line)}" for line in value))
