"""Runs a program for the Question Builder, beside a proof that may be only half written."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, get_args

from tutorbench_pipeline.contrib.vex.proofs.conditions import parse_condition
from tutorbench_pipeline.contrib.vex.simulator import Outcome, playground, playground_names, simulate
from tutorbench_pipeline.contrib.vex.simulator.animation import animate
from tutorbench_pipeline.contrib.vex.simulator.outcome import Ending
from tutorbench_pipeline.contrib.vex.simulator.words import summarize

_SEEDS_SEARCHED = 10


def choices() -> dict[str, Any]:
    fields = {name: playground(name) for name in playground_names()}
    return {
        "playgrounds": {
            name: {"seconds": it.seconds, "zones": [z.name for z in it.zones], "in_vexcode": it.in_vexcode}
            for name, it in fields.items()
        },
        "measures": Outcome().measures | {"drawing": "fix"},
        "endings": get_args(Ending),
    }


def play(settings: Mapping[str, Any], xml: str, seed: int | None) -> dict[str, Any]:
    """With no seed it takes the first that shows the symptom, since a bug may need bad luck."""
    field = playground(settings["playground"]).changed(settings["seconds"], settings["trash"])

    def findings(texts: list[str], run: Outcome, seed: int) -> dict[str, dict[str, Any]]:
        found = {}
        for text in texts:
            with suppress(ValueError):
                condition, fixed = parse_condition(text), None
                if condition.measure == "drawing":
                    if not settings["fix"]:
                        continue
                    fixed = simulate(settings["fix"], field, seed)
                holds = condition.holds(run, fixed)
                is_plain = condition.measure != "drawing" or not holds
                found[text] = {"holds": holds, "found": condition.found(run) if is_plain else ""}
        return found

    def shows_symptom(seed: int) -> bool:
        run = simulate(xml, field, seed)
        return not run.used_seed or all(
            it["holds"] for it in findings(settings["symptom"], run, seed).values()
        )

    if seed is None:
        searched = range(_SEEDS_SEARCHED if settings["shows"] == "sometimes" else 0)
        seed = next(filter(shows_symptom, searched), 0)
    run, animation = animate(xml, field, seed)
    return animation | {
        "seed": seed,
        "used_seed": run.used_seed,
        "ended": run.ended,
        "summary": summarize(run),
        "measures": run.measures | {f"var {name}": value for name, value in run.variables.items()},
        "conditions": findings([*settings["goal"], *settings["symptom"]], run, seed),
    }
