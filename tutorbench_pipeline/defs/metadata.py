"""What the UI shows for a materialization."""

from collections import Counter
from typing import Any

import dagster as dg

from tutorbench_pipeline.calls.call import total_cost
from tutorbench_pipeline.pipeline.evaluation import Evaluation
from tutorbench_pipeline.pipeline.response import Response
from tutorbench_pipeline.pipeline.stages import Filled


def responses_metadata(filled: Filled[Response]) -> dict[str, Any]:
    asked = [response for response in filled.items if response.status]
    answered = [response for response in asked if response.status == "ok"]
    return {
        "calls made": filled.n_made,
        "replies": len(answered),
        "absent": len(asked) - len(answered),
        "not asked": len(filled.items) - len(asked),
        "input tokens": sum(response.input_tokens or 0 for response in asked),
        "output tokens": sum(response.output_tokens or 0 for response in asked),
        "cost (USD)": _cost(total_cost([response.cost_usd for response in answered])),
        "sample reply": dg.MetadataValue.text(answered[0].text[:600] if answered else "None yet."),
    }


def evaluations_metadata(filled: Filled[Evaluation]) -> dict[str, Any]:
    statuses = Counter(evaluation.status for evaluation in filled.items)
    return {
        "calls made": filled.n_made,
        "scored": statuses["scored"],
        "absent": statuses["absent"],
        "judge failed": statuses["judge_failed"],
        "pending": statuses["pending"],
        "cost (USD)": _cost(total_cost([evaluation.cost_usd for evaluation in filled.items])),
    }


def _cost(dollars: float | None) -> float | str:
    return "unknown" if dollars is None else round(dollars, 6)
