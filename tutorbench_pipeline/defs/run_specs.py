"""Turns a plan into Dagster runs. A run covers a rectangle of partitions, which then share one event loop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import dagster as dg

from tutorbench_pipeline.defs import names
from tutorbench_pipeline.engine.plan import Plan
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition

Rectangle = tuple[Partition, ...]


@dataclass
class RunSpec:
    assets: list[dg.AssetKey]
    suite: str | None = None
    partitions: Rectangle = ()
    """A rectangle, from corner to corner."""

    @property
    def tags(self) -> dict[str, str]:
        tags = {names.SUITE_TAG: self.suite} if self.suite else {}
        if self.partitions:
            corners = (str(names.partition_key(self.partitions[end])) for end in (0, -1))
            tags |= zip(names.RANGE_TAGS, corners, strict=True)
        return tags


def partition_keys(participants: Participants) -> dict[str, list[str]]:
    """By the name of the dimension."""
    most_trials = max((partition.trial for partition in participants.partitions), default=0)
    keys = (list(participants.tutors), [str(trial) for trial in range(1, most_trials + 1)])
    return dict(zip(names.dimension_names(participants.name), keys, strict=True))


def sync_partitions(instance: dg.DagsterInstance, participants: Participants) -> None:
    """Adds the participants's tutors and trials. None is removed, since a run in progress may name it."""
    for dimension, keys in partition_keys(participants).items():
        known = instance.get_dynamic_partitions(dimension)
        if new := [key for key in keys if key not in known]:
            instance.add_dynamic_partitions(dimension, new)


def batches_for(plan: Plan, instance: dg.DagsterInstance) -> list[RunSpec]:
    """In the order that they must run. They cover the plan's partitions and no others."""
    batches = []
    for suite in dict.fromkeys([*plan.benchmarks, *(task.suite for task in plan.partitions)]):
        found = _suite_batches(plan, suite, instance)
        if suite in plan.benchmarks:
            found = found or [RunSpec([], suite)]
            found[0].assets.insert(0, names.benchmark_key(suite))
        batches += found
    return batches


def _suite_batches(plan: Plan, suite: str, instance: dg.DagsterInstance) -> list[RunSpec]:
    tutors, trials = (
        instance.get_dynamic_partitions(dimension) for dimension in names.dimension_names(suite)
    )
    by_stage: dict[str | None, set[Partition]] = {None: set()}
    for task in plan.partitions:
        if task.suite == suite:
            by_stage.setdefault(task.judge, set()).add(task.partition)
    collecting = [
        RunSpec([names.stage_key(suite, None)], suite, it)
        for it in _rectangles(by_stage.pop(None), tutors, trials)
    ]
    # Evaluations join the run that collects the same rectangle. The others wait for every such run.
    batches = {batch.partitions: batch for batch in collecting}
    for judge, partitions in by_stage.items():
        for rectangle in _rectangles(partitions, tutors, trials):
            batches.setdefault(rectangle, RunSpec([], suite, rectangle)).assets.append(
                names.stage_key(suite, judge)
            )
    return list(batches.values())


def _rectangles(
    partitions: set[Partition], tutors: Sequence[str], trials: Sequence[str]
) -> Iterator[Rectangle]:
    numbers = [int(trial) for trial in trials]
    left = set(partitions)
    for row, tutor in enumerate(tutors):
        for column, trial in enumerate(numbers):
            if Partition(tutor, trial) not in left:
                continue
            right = column + 1
            while right < len(numbers) and Partition(tutor, numbers[right]) in left:
                right += 1
            bottom = row + 1
            while bottom < len(tutors) and all(
                Partition(tutors[bottom], n) in left for n in numbers[column:right]
            ):
                bottom += 1
            rectangle = tuple(
                Partition(name, n) for name in tutors[row:bottom] for n in numbers[column:right]
            )
            left -= set(rectangle)
            yield rectangle
