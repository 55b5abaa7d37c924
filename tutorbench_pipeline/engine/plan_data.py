"""A plan as plain data: what `plan --json` prints, and the UI shows."""

from typing import Any

from tutorbench_pipeline.calls.drivers.estimate import Demand
from tutorbench_pipeline.engine.plan import Plan, setup_problems
from tutorbench_pipeline.ledger.loss import describe_loss
from tutorbench_pipeline.providers.registry import open_model
from tutorbench_pipeline.study.study import Study


def plan_as_data(
    study: Study, plan: Plan, max_cost: float | None = None, *, with_requests: bool = False
) -> dict[str, Any]:
    notes = [*plan.notes, *study.left_out(), *study.rule_failures()]
    notes += filter(None, [describe_loss(study.workspace)])
    notes += map(str, setup_problems(study, plan, is_capped=max_cost is not None))
    if with_requests and plan.calls("tutor") and plan.calls() > plan.calls("tutor"):
        notes.append("In these requests, a reply not yet made is shown as a row of x's.")
    if max_cost is not None and (plan.cost_usd or 0) > max_cost:
        notes.append(f"A run would stop before the cap of ${max_cost:g}, with calls left to make.")
    return {
        **{f"{role}_calls": plan.calls(role) for role in ("tutor", "student", "judge", "reward")},
        "cost_usd": plan.cost_usd,
        "live_cost_usd": plan.cost_with(()),
        "batch_cost_usd": plan.cost_with(study.config.providers),
        "models": [_demand(study, demand, with_requests) for demand in plan.demands],
        "work": _work(plan),
        "notes": notes,
    }


def _demand(study: Study, demand: Demand, with_request: bool) -> dict[str, Any]:
    data = {name: value for name, value in vars(demand).items() if name != "example"}
    if with_request:
        model = open_model(demand.provider, study.config.providers[demand.provider])
        data["request"] = model.wire_request(demand.example.request)
    return data


def _work(plan: Plan) -> list[dict[str, Any]]:
    """Partitions of one asset that run for the same reasons make one entry."""
    groups: dict[tuple[str, str, tuple[str, ...]], dict[str, Any]] = {}
    for stale in sorted(plan.partitions, key=lambda stale: (stale.suite, stale.judge or "")):
        asset = f"evaluations/{stale.judge}" if stale.judge else "responses"
        blank = {
            "suite": stale.suite,
            "asset": asset,
            "tutors": [],
            "partitions": 0,
            "calls": 0,
            "reasons": stale.reasons,
        }
        group = groups.setdefault((stale.suite, asset, tuple(stale.reasons)), blank)
        group["tutors"] = list(dict.fromkeys([*group["tutors"], stale.partition.tutor]))
        group["partitions"] += 1
        group["calls"] += stale.n_calls
    blank = {"tutors": [], "partitions": 0, "reasons": ["calls not made yet"]}
    probes = (
        {"suite": suite, "asset": f"probes/{judge}", "calls": calls} | blank
        for (suite, judge), calls in plan.probes.items()
    )
    return [*groups.values(), *probes]
