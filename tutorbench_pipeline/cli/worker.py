"""`worker`."""

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.workspace import Workspace


@click.command("worker")
@workspace_option
@click.option(
    "--runs", type=click.IntRange(min=1), default=2, show_default=True, metavar="N", help="Runs at a time."
)
def worker_command(workspace: Workspace, runs: int) -> None:
    """Make calls for a `tutorbench ui` on another machine, as a Celery worker, until Ctrl-C.

    It needs TUTORBENCH_LEDGER_URL, TUTORBENCH_BROKER_URL, the API keys and the same data_sources.
    """
    from tutorbench_pipeline.deploy.cluster import prepare_environment

    prepare_environment()
    from tutorbench_pipeline.deploy.worker import serve

    serve(workspace, runs)
