"""What the UI shows for a materialization. Costs and tokens are of all that a partition holds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import dagster as dg

from tutorbench_pipeline.calls.call import total_cost
from tutorbench_pipeline.defs.published import Published
from tutorbench_pipeline.engine.execute import PartitionResult
from tutorbench_pipeline.warehouse.beside import beside_headline

_SAMPLE_LENGTH = 600


def responses_metadata(filled: PartitionResult) -> dict[str, Any]:
    asked = [response for response in filled.items if response.status]
    answered = [response for response in asked if response.status == "ok"]
    return {
        "calls made": filled.n_made,
        "calls reused": _reused(filled, (response.n_replies for response in filled.items)),
        "replies": len(answered),
        "absent": len(asked) - len(answered),
        "not asked": len(filled.items) - len(asked),
        "input tokens": sum(response.input_tokens or 0 for response in asked),
        "output tokens": sum(response.output_tokens or 0 for response in asked),
        "cost (USD)": _cost([it.cost_usd for it in asked if it.status != "error" or it.turns]),
        "sample reply": _sample(response.text for response in answered),
        **_causes("why absent", (response.detail for response in asked if response.status != "ok")),
    }


def evaluations_metadata(filled: PartitionResult) -> dict[str, Any]:
    statuses = Counter(evaluation.status for evaluation in filled.items)
    scores = [score for evaluation in filled.items for score in evaluation.scores]
    usages = [evaluation.usage for evaluation in filled.items]
    failures = (
        next(score.explanation for score in evaluation.scores if score.status == "judge_failed")
        for evaluation in filled.items
        if evaluation.status == "judge_failed"
    )
    return {
        "calls made": filled.n_made,
        "calls reused": _reused(filled, (usage.n_replies for usage in usages)),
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


def warehouse_metadata(published: Published, path: Path) -> dict[str, Any]:
    boards = groupby(published.leaderboard, key=lambda row: (row["suite"], row["judge"]))
    facts: dict[str, Any] = {f"{suite} by {judge}": _board(list(rows)) for (suite, judge), rows in boards}
    if notices := list(dict.fromkeys(f"{it['suite']}: {it['message']}" for it in published.notices)):
        facts["notices"] = bullets(notices)
    return facts | {"path": dg.MetadataValue.path(path)}


def bullets(lines: Iterable[str]) -> dg.MarkdownMetadataValue:
    return dg.MetadataValue.md("\n".join(f"- {plain(line)}" for line in lines))


def plain(text: str) -> str:
    """Text that the UI's Markdown shows as it is."""
    return re.sub(r"([\\`*\[\]<>|]|(?<!\w)_)", r"\\\1", " ".join(text.split()))


def _board(rows: Sequence[dict[str, Any]]) -> dg.TableMetadataValue:
    records = [
        {
            "rank": "–" if row["rank"] is None else str(row["rank"]),
            "tutor": row["tutor"],
            f"{row['metric']} %": "–" if row["percent"] is None else f"{row['percent']:.1f}",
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
    schema = dg.TableSchema([dg.TableColumn(name) for name in records[0]])
    return dg.MetadataValue.table([dg.TableRecord(record) for record in records], schema)


def _reused(filled: PartitionResult, held: Iterable[int]) -> int:
    return sum(held) - filled.n_made


def _sample(texts: Iterable[str]) -> dg.TextMetadataValue:
    return dg.MetadataValue.text(next(iter(texts), "None yet.")[:_SAMPLE_LENGTH])


def _causes(label: str, causes: Iterable[str]) -> dict[str, dg.TextMetadataValue]:
    common = Counter(causes).most_common(3)
    text = " ".join(f"{count:,} × {cause[:_SAMPLE_LENGTH]}" for cause, count in common)
    return {label: dg.MetadataValue.text(text)} if common else {}


def _cost(costs: Sequence[float | None]) -> float | str:
    dollars = total_cost(costs)
    return "unknown" if dollars is None else round(float(dollars), 6)
