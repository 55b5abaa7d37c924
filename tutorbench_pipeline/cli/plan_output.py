"""A plan as text."""

import json
from typing import Any

from tutorbench_pipeline.cli.printing import dollars, print_table, say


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
        has_batches = any(it["batch_cost_usd"] is not None for it in data["models"])
        headers = [
            "Provider",
            "Model",
            "Role",
            "Calls",
            "Tokens in",
            "Tokens out",
            "Cost",
            *["In batches"] * has_batches,
        ]
        rows = [
            [
                *(it["provider"], it["model"], it["role"]),
                *(f"{it[name]:,}" for name in ("calls", "input_tokens", "output_tokens")),
                dollars(it["cost_usd"]),
                *(["" if it["batch_cost_usd"] is None else dollars(it["batch_cost_usd"])] * has_batches),
            ]
            for it in data["models"]
        ]
        print_table(headers, rows, right=headers[3:])
        say()
    say(calls_and_cost(data), "bold")
    for note in data["notes"]:
        say(note, "yellow")
    for model in data["models"]:
        if "request" in model:
            say(f"\nThe first {model['role']} request to {model['provider']}/{model['model']}:", "bold")
            say(json.dumps(model["request"], indent=2, ensure_ascii=False))


def calls_and_cost(data: dict[str, Any]) -> str:
    others = "".join(
        f", {data[f'{role}_calls']:,} {role} calls" for role in ("student", "reward") if data[f"{role}_calls"]
    )
    total = f"{data['tutor_calls']:,} tutor calls, {data['judge_calls']:,} judge calls{others}"
    other_ways = "".join(
        f" {words}: {dollars(data[name])}."
        for name, words in (("live_cost_usd", "With no batches"), ("batch_cost_usd", "All in batches"))
        if data[name] != data["cost_usd"]
    )
    return (
        f"{total}. Estimated cost: {dollars(data['cost_usd'])}.{other_ways}"
        if data["work"]
        else f"Up to date: {total}."
    )


def _few(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"
