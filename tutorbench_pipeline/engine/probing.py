"""Prices a judge's probes, and makes their calls."""

import asyncio
from collections.abc import Callable, Sequence

from tutorbench_pipeline.calls.drivers.estimate import CallEstimate
from tutorbench_pipeline.calls.drivers.live import WorkItem, perform
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.engine.plan import Plan, setup_problems
from tutorbench_pipeline.engine.run import Watcher
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.scoring.probes import Probed
from tutorbench_pipeline.study.probing import Probing, save_probings
from tutorbench_pipeline.study.study import Study


def plan_probes(study: Study, probings: Sequence[Probing]) -> Plan:
    plan, estimate = Plan(), CallEstimate(study.config, study.ledger.calls, retry_absent=False)
    for probing in probings:
        before = estimate.n_calls
        estimate.run(probing.scripts())
        if estimate.n_calls > before:
            plan.probes[probing.suite, probing.judge.name] = estimate.n_calls - before
    plan.demands = estimate.priced()
    return plan


def run_probes(
    study: Study, probings: Sequence[Probing], plan: Plan, max_cost: float | None, watch: Watcher
) -> RunStats:
    """Makes the open calls and publishes. Bad input is raised before any call."""
    if problems := setup_problems(study, plan, is_capped=max_cost is not None):
        raise InputError(*problems)
    records, stats, limits = study.ledger.records, RunStats(), RunLimits(max_cost)
    save_probings(study, probings)
    scored: set[tuple[str, str]] = set()

    def noting(probing: Probing) -> Callable[[Probed, int], tuple[()]]:
        def note(found: Probed, _: int) -> tuple[()]:
            if any(score.source for scores in found.values() for score in scores):
                scored.update((probing.suite, it.name) for it in probing.judge.members or [probing.judge])
            return ()

        return note

    items = (
        WorkItem(script, noting(it), [(model.provider, model.id) for model in it.models])
        for it in probings
        for script in it.scripts()
    )
    with watch(plan) as on_progress:
        asyncio.run(perform(items, study.config, study.ledger.calls, limits, stats, on_progress))
    # A judge or suite that only this command named stays in the results if it answered.
    asked = [it for participants in study.selected_participants() for it in participants.enrolments]
    records.enrol(it for it in asked if it.role == "judge" and (it.suite, it.name) in scored)
    study.drop_additions()

    from tutorbench_pipeline.deploy.command_run import materialize_plan

    materialize_plan(study, Plan(), limits, stats, lambda _: None)
    return stats
