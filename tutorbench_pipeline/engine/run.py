"""One run from start to finish, for the command line and the Python API."""

import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from tutorbench_pipeline.calls.limits import Tally
from tutorbench_pipeline.engine.plan import Plan, make_plan, setup_problems
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.ledger import Budget
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse.outputs import is_published

Watcher = Callable[[Plan, Tally], AbstractContextManager[object]]


def execute(
    study: Study,
    max_cost: float | None = None,
    watch: Watcher = lambda *_: nullcontext(),
    tally: Tally | None = None,
) -> Tally:
    """Materializes what is missing and publishes. Bad input is raised before any call."""
    plan = make_plan(study, everything=not study.workspace.dagster_home.exists(), is_rough=True)
    if problems := setup_problems(study, plan, is_capped=max_cost is not None):
        raise InputError(*problems)
    study.enrol()
    tally = tally or Tally()
    tally.budget = None if max_cost is None else Budget(f"run:{uuid.uuid4().hex}", max_cost)
    tally.retry_absent = study.options.retry_absent
    # With nothing to do, Dagster isn't even imported.
    if plan.tasks or plan.benchmarks or not is_published(study.workspace, study.results_hash()):
        with watch(plan, tally):
            from tutorbench_pipeline.defs.in_process import materialize_plan

            materialize_plan(study, plan, tally)
    return tally
