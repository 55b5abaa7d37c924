"""A plan as data, and as text."""

import json
from typing import Any

from tutorbench_pipeline.calls.drivers.estimate import Demand
from tutorbench_pipeline.cli.printing import dollars, print_table, say
from tutorbench_pipeline.engine.plan import Plan, setup_problems
from tutorbench_pipeline.providers.registry import open_model
from tutorbench_pipeline.study.study import Study


def plan_as_data(
    study: Study, plan: Plan, max_cost: float | None = None, *, with_requests: bool = False
) -> dict[str, Any]:
    notes = [*plan.notes, *study.left_out()]
    notes += map(str, setup_problems(study, plan, is_capped=max_cost is not None))
    if with_requests and plan.calls("tutor") and plan.calls() > plan.calls("tutor"):
        notes.append("In these requests, a reply not yet made is shown as a row of x's.")
    if max_cost is not None and (plan.cost_usd or 0) > max_cost:
        notes.append(f"A run would stop before the cap of {dollars(max_cost)}, with calls left to make.")
    return {
        **{f"{role}_calls": plan.calls(role) for role in ("tutor", "student", "judge", "reward")},
        "cost_usd": plan.cost_usd,
        "models": [_demand(study, demand, with_requests) for demand in plan.demands],
        "work": _work(plan),
        "notes": notes,
    }


def print_plan(data: dict[str, Any]) -> None:
    if data["work"]:
        rows = [
            [
                it["suite"],
                it["asset"],
                _few(it["tutors"]),
                it["partitions"],
                f"{it['calls']:,}",
                "; ".join(it["reasons"]),
            ]
            for it in data["work"]
        ]
        print_table(
            ["Suite", "Asset", "Tutors", "Partitions", "Calls", "Why"], rows, right=["Partitions", "Calls"]
        )
        say()
    if data["models"]:
        headers = ["Provider", "Model", "Role", "Calls", "Tokens in", "Tokens out", "Cost"]
        rows = [
            [
                *(it["provider"], it["model"], it["role"]),
                *(f"{it[name]:,}" for name in ("calls", "input_tokens", "output_tokens")),
                dollars(it["cost_usd"]),
            ]
            for it in data["models"]
        ]
        print_table(headers, rows, right=headers[3:])
        say()
    others = "".join(
        f", {data[f'{role}_calls']:,} {role} calls" for role in ("student", "reward") if data[f"{role}_calls"]
    )
    total = f"{data['tutor_calls']:,} tutor calls, {data['judge_calls']:,} judge calls{others}"
    say(
        f"{total}. Estimated cost: {dollars(data['cost_usd'])}." if data["work"] else f"Up to date: {total}.",
        "bold",
    )
    for note in data["notes"]:
        say(note, "yellow")
    for model in data["models"]:
        if "request" in model:
            say(f"\nThe first {model['role']} request to {model['provider']}/{model['model']}:", "bold")
            say(json.dumps(model["request"], indent=2, ensure_ascii=False))


def _demand(study: Study, demand: Demand, with_request: bool) -> dict[str, Any]:
    data = {name: value for name, value in vars(demand).items() if name != "example"}
    if with_request:
        model = open_model(demand.provider, study.config.providers[demand.provider])
        data["request"] = model.wire_request(demand.example.request)
    return data


def _work(plan: Plan) -> list[dict[str, Any]]:
    """Partitions of one asset that run for the same reasons make one entry."""
    groups: dict[tuple[str, str, tuple[str, ...]], dict[str, Any]] = {}
    for task in sorted(plan.tasks, key=lambda task: (task.suite, task.judge or "")):
        asset = f"evaluations/{task.judge}" if task.judge else "responses"
        blank = {
            "suite": task.suite,
            "asset": asset,
            "tutors": [],
            "partitions": 0,
            "calls": 0,
            "reasons": task.reasons,
        }
        group = groups.setdefault((task.suite, asset, tuple(task.reasons)), blank)
        group["tutors"] = list(dict.fromkeys([*group["tutors"], task.partition.tutor]))
        group["partitions"] += 1
        group["calls"] += task.n_calls
    return list(groups.values())


def _few(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"
