"""What is told to Dagster, and read back from it. `deploy/` does the telling and the reading."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from tutorbench_pipeline.automation.names import CALLS, AssetPartition

Metadata = dict[str, str | int | float | Path | list[str] | list[dict[str, str]]]
"""A list of texts is shown as bullets, and a list of rows as a table."""

NOTHING_TO_DO = "INITIAL"
"""The version of an empty plan. It is Dagster's own for an asset that nothing has observed yet."""


@dataclass(frozen=True)
class Materialization:
    of: AssetPartition
    version: str
    metadata: Metadata
    deps: Sequence[str] = ()


class History(Protocol):
    """Dagster's event log. Nothing is returned, so that it can be written by another process."""

    def add_partitions(self, dimension: str, keys: Sequence[str]) -> None: ...

    def begin(self, work: Sequence[AssetPartition], deps: Sequence[str]) -> None:
        """Shows the work as in progress, and then as failed if the run fails without materializing it."""

    def observe(self, of: AssetPartition, version: str | None, metadata: Metadata) -> None:
        """A new version marks what was made from the old one as unsynced. A known one is skipped."""

    def materialize(self, done: Materialization, only_if_needed: bool = False) -> None:
        """`only_if_needed` skips one that already shows as green and in sync, at this version."""

    def check(self, name: str, is_error: bool, findings: Sequence[str]) -> None: ...

    def log(self, text: str, is_warning: bool = False) -> None: ...

    def tag(self, tags: Mapping[str, str]) -> None: ...


@dataclass(frozen=True)
class RunSummary:
    is_active: bool
    is_cancelled: bool
    read_work: Callable[[], set[AssetPartition]]

    def covers(self, part: AssetPartition) -> bool:
        """A run of the whole plan covers everything until it has said what the plan holds."""
        return part in self._work or self._is_open_ended

    @cached_property
    def _work(self) -> set[AssetPartition]:
        return self.read_work()

    @cached_property
    def _is_open_ended(self) -> bool:
        return AssetPartition(CALLS) in self._work and not any(it.partition for it in self._work)
