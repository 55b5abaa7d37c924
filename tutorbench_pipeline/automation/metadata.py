"""What the UI shows beside an asset. A partition's costs and tokens are of all that it holds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from tutorbench_pipeline.automation.checks import Published, plan_summary
from tutorbench_pipeline.automation.history import Metadata
from tutorbench_pipeline.calls.call import total_cost
from tutorbench_pipeline.engine.execute import PartitionResult
from tutorbench_pipeline.engine.plan import Plan
from tutorbench_pipeline.engine.plan_data import plan_as_data
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.warehouse.beside import beside_headline
from tutorbench_pipeline.workspace import Workspace

_SAMPLE_LENGTH = 600


def of_plan(study: Study, plan: Plan, is_unpublished: bool) -> Metadata:
    data = plan_as_data(study, plan)
    work = [
        {
            "asset": f"{it['suite']}/{it['asset']}",
            "tutors": ", ".join(it["tutors"]),
            "calls": f"{it['calls']:,}",
            "why": "; ".join(it["reasons"]),
        }
        for it in data["work"]
    ]
    models = [
        {
            "model": f"{it['provider']}/{it['model']}",
            "role": it["role"],
            "calls": f"{it['calls']:,}",
            "cost (USD)": str(_cost([it["cost_usd"]])),
        }
        for it in data["models"]
    ]
    idle = "No call is needed, but the results are not published." if is_unpublished else "Nothing to do."
    lists = {"work": work, "models": models, "notes": data["notes"]}
    return {
        "summary": plan_summary(plan) if work else idle,
        "calls": plan.calls(),
        "cost (USD)": _cost([plan.cost_usd]),
        **{name: entries for name, entries in lists.items() if entries},
    }


def of_benchmark(suite: Suite, workspace: Workspace) -> Metadata:
    path = workspace.benchmark_file(suite.name)
    return {"cases": len(suite.cases), "rubric version": suite.rubric.version, "path": path}


def of_partition(result: PartitionResult) -> Metadata:
    return _of_evaluations(result) if result.target.judge else _of_responses(result)


def of_warehouse(published: Published, workspace: Workspace) -> Metadata:
    boards = groupby(published.leaderboard, key=lambda row: (row["suite"], row["judge"]))
    facts: Metadata = {f"{suite} by {judge}": _board(list(rows)) for (suite, judge), rows in boards}
    if notices := list(dict.fromkeys(f"{it['suite']}: {it['message']}" for it in published.notices)):
        facts["notices"] = notices
    return facts | {"path": workspace.duckdb_file}


def _of_responses(result: PartitionResult) -> Metadata:
    asked = [response for response in result.items if response.status]
    answered = [response for response in asked if response.status == "ok"]
    return {
        "calls made": result.n_made,
        "calls reused": _reused(result, (response.n_replies for response in result.items)),
        "replies": len(answered),
        "absent": len(asked) - len(answered),
        "not asked": len(result.items) - len(asked),
        "input tokens": sum(response.input_tokens or 0 for response in asked),
        "output tokens": sum(response.output_tokens or 0 for response in asked),
        "cost (USD)": _cost([it.cost_usd for it in asked if it.status != "error" or it.turns]),
        "sample reply": _sample(response.text for response in answered),
        **_causes("why absent", (response.detail for response in asked if response.status != "ok")),
    }


def _of_evaluations(result: PartitionResult) -> Metadata:
    statuses = Counter(evaluation.status for evaluation in result.items)
    scores = [score for evaluation in result.items for score in evaluation.scores]
    usages = [evaluation.usage for evaluation in result.items]
    failures = (
        next(score.explanation for score in evaluation.scores if score.status == "judge_failed")
        for evaluation in result.items
        if evaluation.status == "judge_failed"
    )
    return {
        "calls made": result.n_made,
        "calls reused": _reused(result, (usage.n_replies for usage in usages)),
        "scored": statuses["scored"],
        "absent": statuses["absent"],
        "judge failed": statuses["judge_failed"],
        "pending": statuses["pending"],
        "input tokens": sum(usage.input_tokens for usage in usages),
        "output tokens": sum(usage.output_tokens for usage in usages),
        "cost (USD)": _cost([usage.cost_usd for usage in usages]),
        "sample explanation": _sample(
            f"{score.criterion.id}: {score.explanation}"
            for score in scores
            if score.status == "scored" and score.explanation
        ),
        **_causes("why the judge failed", failures),
    }


def _board(rows: Sequence[dict[str, Any]]) -> list[dict[str, str]]:
    return [
        {
            "rank": "–" if row["rank"] is None else str(row["rank"]),
            "tutor": row["tutor"],
            f"{row['metric']} %": _percent(row),
            "95% interval": "–" if row["ci_low"] is None else f"{row['ci_low']:.1f}–{row['ci_high']:.1f}",
            "tie group": row["tie_group"] or "",
            **{f"{it.title.lower()} %": it.text(row) for it in beside_headline(rows)},
            "scored": f"{row['n_scored']:,}/{row['n_expected']:,}",
            "absent": str(row["n_absent"]),
            "judge failed": str(row["n_judge_failed"]),
            "pending": str(row["n_pending"]),
        }
        for row in rows
    ]


def _percent(row: dict[str, Any]) -> str:
    return "–" if row["percent"] is None else "partial" if row["is_partial"] else f"{row['percent']:.1f}"


def _reused(result: PartitionResult, held: Iterable[int]) -> int:
    return sum(held) - result.n_made


def _sample(texts: Iterable[str]) -> str:
    return next(iter(texts), "None yet.")[:_SAMPLE_LENGTH]


def _causes(label: str, causes: Iterable[str]) -> dict[str, str]:
    common = Counter(causes).most_common(3)
    text = " ".join(f"{count:,} × {cause[:_SAMPLE_LENGTH]}" for cause, count in common)
    return {label: text} if common else {}


def _cost(costs: Sequence[float | None]) -> float | str:
    dollars = total_cost(costs)
    return "unknown" if dollars is None else round(float(dollars), 6)
