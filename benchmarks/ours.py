"""Times `tutorbench run` on a job."""

import sys
import tempfile
import uuid
from collections.abc import Sequence
from pathlib import Path

from benchmarks.jobs import SUITE, Job, edit_question, expecting, servers_for, write_models, write_suite
from benchmarks.measure import Measured, measure
from benchmarks.server import Server

_RUN = [sys.executable, "-m", "tutorbench_pipeline", "run"]


def run_new(job: Job) -> list[Measured]:
    """From a new workspace to a written workbook, and then again with nothing changed."""
    with servers_for(job) as servers, tempfile.TemporaryDirectory() as scratch:
        workspace = Path(scratch)
        write_suite(workspace, job)
        write_models(workspace, job, servers)
        return [_run(workspace, servers, job.calls), _run(workspace, servers, 0)]


def run_stored(job: Job, kept_in: Path, repeats: int) -> list[list[Measured]]:
    """In a workspace that holds the whole job: a run with nothing changed, and one with a question edited."""
    workspace = kept_in / f"{job.calls}-replies"
    if not (workspace / "data_sources" / "models.yaml").exists():
        write_suite(workspace, job)
    runs = []
    with servers_for(job) as servers:
        write_models(workspace, job, servers)
        # Not timed: it makes the calls that are missing, and renews caches that other code wrote.
        measure(_RUN, workspace)
        for _ in range(repeats):
            unchanged = _run(workspace, servers, 0)
            edit_question(workspace, 1, f"Edit {uuid.uuid4().hex[:8]}.")
            runs.append([unchanged, _run(workspace, servers, job.calls // job.cases)])
    return runs


def _run(workspace: Path, servers: Sequence[Server], calls: int) -> Measured:
    with expecting(calls, servers):
        measured = measure(_RUN, workspace, servers[0].client_env)
    if not (workspace / "reports" / f"{SUITE}.xlsx").exists():
        sys.exit("tutorbench wrote no workbook.")
    return measured
