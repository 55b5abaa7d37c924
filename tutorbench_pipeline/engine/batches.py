"""Which providers get batches, and what a later run needs in order to carry on with one."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from tutorbench_pipeline.calls.limits import RunLimits
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.engine.staleness import Target
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.providers.registry import has_batches
from tutorbench_pipeline.study.scope import Partition, RunOptions


def batched_providers(config: Config, is_all: bool) -> set[str]:
    asked = {name for name, settings in config.providers.items() if settings.batch}
    able = {name for name, settings in config.providers.items() if has_batches(settings)}
    for name in sorted(asked - able):
        message = (
            f'provider "{name}" has no batches: only Anthropic, OpenAI and Google do. Remove `batch: true`.'
        )
        raise InputError(config.source.problem(message, ("providers", name, "batch")))
    return able if is_all else asked


def describe_run(options: RunOptions, limits: RunLimits, targets: Sequence[Target]) -> str:
    # By now the new trial is part of the results, and asking again for absent replies is done once.
    options = replace(options, new_trial=False, retry_absent=False)
    limits = replace(limits, wait=False, retry_absent=False, is_carrying_on=True)
    return json.dumps(
        {"options": asdict(options), "limits": asdict(limits), "targets": targets}, default=list
    )


def read_run(described: str) -> tuple[RunOptions, RunLimits, set[Target]]:
    run = json.loads(described)
    given: dict[str, Any] = {
        name: tuple(it) if isinstance(it, list) else it for name, it in run["options"].items()
    }
    given["responses"] = given["responses"] and frozenset(map(tuple, given["responses"]))
    targets = {Target(suite, judge, Partition(*partition)) for suite, judge, partition in run["targets"]}
    return RunOptions(**given), RunLimits(**run["limits"]), targets
