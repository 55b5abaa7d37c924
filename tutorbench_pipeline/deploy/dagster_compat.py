"""Every use of a part of Dagster that is not its public API. These are why it is held below 1.14."""

import logging
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

import dagster as dg
import sqlalchemy as sa
from alembic.script import ScriptDirectory
from dagster._core.definitions import data_version
from dagster._core.definitions.asset_checks.asset_check_evaluation import (
    AssetCheckEvaluationTargetMaterializationData,
)
from dagster._core.errors import DagsterUserCodeUnreachableError
from dagster._core.events import AssetMaterializationPlannedData
from dagster._core.launcher import CheckRunHealthResult, LaunchRunContext, WorkerStatus
from dagster._core.storage.event_log.sqlite.sqlite_event_log import SqliteEventLogStorage
from dagster._core.storage.sql import ALEMBIC_SCRIPTS_LOCATION
from dagster._serdes import unpack_value

__all__ = ["CheckRunHealthResult", "DagsterUserCodeUnreachableError", "LaunchRunContext", "WorkerStatus"]

VERSION_TAG = data_version.DATA_VERSION_TAG

_BUSY_TIMEOUT_S = 60


def version_tags(version: str, inputs: Mapping[dg.AssetKey, tuple[str, int | None]]) -> dict[str, str]:
    """What Dagster compares to show "unsynced": the version and latest event's id of each input."""
    tags = {
        VERSION_TAG: version,
        data_version.DATA_VERSION_IS_USER_PROVIDED_TAG: "true",
        # Without one, the inputs are not read.
        data_version.CODE_VERSION_TAG: "1",
    }
    for key, (input_version, event_id) in inputs.items():
        tags[data_version.get_input_data_version_tag(key)] = input_version
        tags[data_version.get_input_event_pointer_tag(key)] = str(event_id or data_version.NULL_EVENT_POINTER)
    return tags


def latest_record(instance: dg.DagsterInstance, key: dg.AssetKey) -> dg.EventLogRecord | None:
    """The latest materialization, or of an asset that has none the latest observation."""
    return instance.get_latest_data_version_record(key)


def latest_tags(instance: dg.DagsterInstance, key: dg.AssetKey) -> dict[str | None, Mapping[str, str]]:
    """The tags of each partition's `latest_record`."""
    record = latest_record(instance, key)
    records = [record] if record else []
    if record and record.partition_key:
        ids = list(instance.get_latest_storage_id_by_partition(key, record.event_type).values())
        fetch = (
            instance.fetch_materializations if record.asset_materialization else instance.fetch_observations
        )
        records = list(fetch(dg.AssetRecordsFilter(key, storage_ids=ids), limit=len(ids)).records)
    return {it.partition_key: it.event_log_entry.tags or {} for it in records}


def unfinished_partitions(
    instance: dg.DagsterInstance, key: dg.AssetKey, example: str | None
) -> set[str | None]:
    """Those that a run took up after their last materialization. The example is any partition's key."""
    storage = instance.event_log_storage
    if example:
        return {*storage.get_latest_asset_partition_materialization_attempts_without_materializations(key)}
    planned, made = storage.get_latest_planned_materialization_info(key), latest_record(instance, key)
    return {None} if planned and made and planned.storage_id > made.storage_id else set()


def report_planned(context: dg.OpExecutionContext, key: dg.AssetKey, partition: str | None) -> None:
    """Dagster announces only what a run was launched for: one rectangle of one suite's partitions."""
    kind = dg.DagsterEventType.ASSET_MATERIALIZATION_PLANNED
    _report(context, kind, AssetMaterializationPlannedData(key, partition=partition), logging.DEBUG)


def report_check(context: dg.OpExecutionContext, key: dg.AssetKey, **fields: Any) -> None:
    """A run may evaluate a check that it was not launched for."""
    made = latest_record(context.instance, key)
    target = made and AssetCheckEvaluationTargetMaterializationData(
        storage_id=made.storage_id, run_id=made.run_id, timestamp=made.timestamp
    )
    evaluation = dg.AssetCheckEvaluation(key, target_materialization_data=target, **fields)
    _report(context, dg.DagsterEventType.ASSET_CHECK_EVALUATION, evaluation, logging.INFO)


def _report(context: dg.OpExecutionContext, kind: dg.DagsterEventType, data: Any, level: int) -> None:
    event = dg.DagsterEvent(kind.value, context.job_name, event_specific_data=data, step_key=context.op.name)
    context.instance.report_dagster_event(event, context.run.run_id, level)


def code_server_client(socket: str) -> Any:
    from dagster._grpc.client import DagsterGrpcClient

    return DagsterGrpcClient(socket=socket)


def run_id_of(celery_arguments: dict[str, Any]) -> str:
    from dagster._grpc.types import ExecuteRunArgs

    return unpack_value(celery_arguments["execute_job_args_packed"], ExecuteRunArgs).run_id


@cache
def read_migrations_once() -> None:
    """Left alone, Dagster loads its hundred migration scripts again for each database that it opens."""
    read, scripts = ScriptDirectory.from_config, {}

    def from_config(config: Any) -> Any:
        location = config.get_main_option("script_location")
        if location != ALEMBIC_SCRIPTS_LOCATION or location not in scripts:
            scripts[location] = read(config)
        return scripts[location]

    ScriptDirectory.from_config = from_config  # type: ignore[method-assign]


@contextmanager
def event_log_kept_open(instance: dg.DagsterInstance) -> Iterator[None]:
    """Left alone, Dagster builds an engine, compiles its SQL and flushes the disk for every statement."""
    storage = instance.event_log_storage
    if type(storage) is not SqliteEventLogStorage or "_connect" in vars(storage):
        yield
        return
    engines: dict[str, sa.Engine] = {}
    mutex = threading.Lock()

    @contextmanager
    def connect(shard: str) -> Iterator[sa.Connection]:
        with mutex:
            if shard not in engines:
                engines[shard] = _engine(storage.conn_string_for_shard(shard))
                if shard not in storage._initialized_dbs:
                    storage._initdb(engines[shard])
                    storage._initialized_dbs.add(shard)
            with engines[shard].begin() as connection:
                yield connection

    vars(storage).update(_connect=connect, has_table=cache(storage.has_table))
    try:
        yield
    finally:
        del vars(storage)["_connect"], vars(storage)["has_table"]
        for engine in engines.values():
            engine.dispose()


def _engine(address: str) -> sa.Engine:
    engine = sa.create_engine(address, connect_args={"timeout": _BUSY_TIMEOUT_S})

    # As in the ledger: a commit survives any crash of the process, without a flush of its own.
    @sa.event.listens_for(engine, "connect")
    def flush_less(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous = NORMAL")

    return engine
