"""The Dagster run of a command: it writes what `command_run` tells it, and passes on a cancellation."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import dagster as dg

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.deploy.dagster_compat import event_log_kept_open
from tutorbench_pipeline.deploy.history import DagsterHistory
from tutorbench_pipeline.deploy.instance import explaining_damage, open_instance
from tutorbench_pipeline.errors import StorageError

_LOOK_EVERY_S = 1
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_CANCELLED = (dg.DagsterRunStatus.CANCELING, dg.DagsterRunStatus.CANCELED)


def serve(connection: Connection) -> None:
    """Sends back "" when the run is cancelled in the UI, and any other text for trouble of its own."""
    with connection, suppress(EOFError, OSError):
        _, (workspace, tags), _ = connection.recv()
        try:
            with (
                explaining_damage(workspace),
                open_instance(workspace) as instance,
                event_log_kept_open(instance),
                suppress(dg.Failure),
            ):
                _job(connection).execute_in_process(_QUIET, instance, tags=tags)
        except StorageError as error:
            connection.send(str(error))


def _job(connection: Connection) -> dg.JobDefinition:
    @dg.op(out=dg.Out(dg.Nothing, is_required=False))
    def run_what_is_missing(context: dg.OpExecutionContext) -> Iterator[Any]:
        history = DagsterHistory(context.instance, context)
        for method, arguments, options in _messages(connection, context):
            if method == "end":
                break
            getattr(history, method)(*arguments, **options)
        problems, is_cancelled = arguments
        if is_cancelled:
            context.instance.report_run_canceling(context.run)
        if problems:
            raise dg.Failure("\n".join(problems), allow_retries=False)
        yield from ()

    @dg.job(name=names.COMMAND_JOB)
    def job() -> None:
        run_what_is_missing()

    return job


def _messages(connection: Connection, context: dg.OpExecutionContext) -> Iterator[Any]:
    with suppress(EOFError, OSError):
        while True:
            if connection.poll(_LOOK_EVERY_S):
                yield connection.recv()
            elif (run := context.instance.get_run_by_id(context.run.run_id)) and run.status in _CANCELLED:
                connection.send("")
    yield "end", (["Its process died. Every reply that had arrived is saved."], False), {}


def main() -> None:
    serve(Connection(int(sys.argv[1])))
    # The command is waiting, and there is nothing left to tidy.
    os._exit(0)
