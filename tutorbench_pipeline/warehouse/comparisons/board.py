"""One leaderboard's results on one metric, response by response, and paired tests on them."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple, get_args

from tutorbench_pipeline.stats import (
    label_estimate,
    mean_estimate,
    paired_difference,
    paired_label_difference,
    signed_difference,
    signed_estimate,
)
from tutorbench_pipeline.suites.settings import LabelMetric
from tutorbench_pipeline.warehouse.comparisons.figures import Figure, Gap
from tutorbench_pipeline.warehouse.directions import LOWER_IS_BETTER, SIGNED
from tutorbench_pipeline.warehouse.reader import Reader

_RESULTS = """
SELECT tutor, case_id, trial, value / 100, coalesce(expected_label, ''), predicted_label
FROM case_metrics
LEFT JOIN (FROM scores WHERE criterion = {}) USING (suite, tutor, trial, case_id, judge)
WHERE suite = {} AND judge = {} AND metric = {}
"""
_GATE_RESULTS = """
SELECT tutor, case_id, trial, (gate = 'fail')::DOUBLE, '', NULL
FROM case_scores WHERE suite = {} AND judge = {} AND gate IS NOT NULL
"""

Pair = tuple[str, str]
"""A's tutor and B's."""
ResultRow = tuple[str, str, int, float, str, str | None]
"""Tutor, case, trial, value, and the expected and predicted labels."""


@dataclass(frozen=True)
class Metric:
    name: str
    kind: str
    criterion: str | None
    positive: str | None

    @property
    def is_lower_better(self) -> bool:
        return self.kind in LOWER_IS_BETTER

    @property
    def has_labels(self) -> bool:
        return self.kind in get_args(LabelMetric)


FAILED_GATES = Metric("failed gates", "fault_rate", None, None)
"""The share of responses that fail a gate, among those whose gates are settled."""


class _Result(NamedTuple):
    value: float
    expected: str
    predicted: str | None


@dataclass(frozen=True)
class Paired:
    a: Figure
    b: Figure
    gap: Gap
    by_case: dict[str, tuple[float, float]]
    """A's and B's mean on each case that both have, from 0 to 1, or for a gain from -1."""


class Board:
    def __init__(
        self,
        reader: Reader,
        suite: str,
        judge: str,
        metric: Metric,
        saved: Callable[[Metric], Iterable[ResultRow]] = lambda _: (),
    ) -> None:
        """`saved` adds results that are not in the warehouse, under names of their own."""
        self._reader, self._saved = reader, saved
        self.suite, self.judge, self.metric = suite, judge, metric
        cases = reader.table("SELECT case_id, unit FROM cases WHERE suite = {} ORDER BY position", suite)[1]
        self._units: dict[str, str] = dict(cases)
        self._results: dict[str, dict[str, dict[int, _Result]]] = {}
        for tutor, case, trial, value, expected, said in [
            *results_of(reader, suite, judge, metric),
            *saved(metric),
        ]:
            self._results.setdefault(tutor, {}).setdefault(case, {})[trial] = _Result(value, expected, said)

    def on(self, metric: Metric) -> "Board":
        return Board(self._reader, self.suite, self.judge, metric, self._saved)

    def cases_of(self, tutors: Sequence[str]) -> list[str]:
        """Those that any of these tutors has a score on, in the suite's order."""
        return [case for case in self._units if any(case in self._results.get(it, ()) for it in tutors)]

    def paired(self, pairs: Sequence[Pair]) -> Paired | None:
        """Tests as the leaderboard's letters do. However many pairs answer a case, it counts once."""
        sides = [(self._results.get(a, {}), self._results.get(b, {})) for a, b in pairs]
        shared = {
            case: both
            for case in self._units
            if (both := [(a[case], b[case]) for a, b in sides if case in a and case in b])
        }
        if self.metric.has_labels:
            aligned = {
                case: matched
                for case, both in shared.items()
                if (matched := [(a[trial], b[trial]) for a, b in both for trial in sorted(a) if trial in b])
            }
            return self._labelled(aligned) if aligned else None
        by_case = {
            case: (fmean(_mean(a) for a, _ in both), fmean(_mean(b) for _, b in both))
            for case, both in shared.items()
        }
        return self._averaged(by_case) if by_case else None

    def _averaged(self, by_case: dict[str, tuple[float, float]]) -> Paired:
        units = [self._units[case] for case in by_case]
        a, b = zip(*by_case.values(), strict=True)
        is_signed = self.metric.kind in SIGNED
        first, second = (
            Figure.of((signed_estimate if is_signed else mean_estimate)(it, units)) for it in (a, b)
        )
        gap = (signed_difference if is_signed else paired_difference)(b, a, units)
        return Paired(first, second, Gap.of(gap), by_case)

    def _labelled(self, aligned: dict[str, list[tuple[_Result, _Result]]]) -> Paired:
        kind, positive = self.metric.kind, self.metric.positive
        units = [self._units[case] for case, matched in aligned.items() for _ in matched]
        results = [pair for matched in aligned.values() for pair in matched]
        gold = [a.expected for a, _ in results]
        said_a, said_b = [a.predicted for a, _ in results], [b.predicted for _, b in results]
        gap = Gap.of(paired_label_difference(kind, gold, said_b, said_a, units, positive))
        if gap.cases_needed:
            # The test counted replies, and a case has one for each trial and pair.
            gap = replace(gap, cases_needed=math.ceil(gap.cases_needed * len(aligned) / len(results)))
        first, second = (
            Figure.of(label_estimate(kind, gold, it, units, positive)) for it in (said_a, said_b)
        )
        by_case = {
            case: (fmean(a.value for a, _ in matched), fmean(b.value for _, b in matched))
            for case, matched in aligned.items()
        }
        return Paired(first, second, gap, by_case)


def results_of(reader: Reader, suite: str, judge: str, metric: Metric) -> Sequence[ResultRow]:
    if metric is FAILED_GATES:
        return reader.table(_GATE_RESULTS, suite, judge)[1]
    return reader.table(_RESULTS, metric.criterion or "", suite, judge, metric.name)[1]


def metric_of(reader: Reader, suite: str, judge: str, name: str | None) -> Metric | None:
    """The metric of this name, or else the headline."""
    rows = reader.table(
        "SELECT DISTINCT is_headline, metric, kind, criterion, positive FROM metrics "
        "WHERE suite = {} AND judge = {}",
        suite,
        judge,
    )[1]
    return next((Metric(*row[1:]) for row in rows if (row[1] == name if name else row[0])), None)


def metric_beside(reader: Reader, board: Board) -> Metric | None:
    """For a gain, the leak rate. With essential criteria, the sound rate, or beside that the total."""
    if board.metric.kind in SIGNED:
        return metric_of(reader, board.suite, board.judge, "leak_rate")
    sql = "SELECT kind, metric FROM metrics WHERE suite = {} AND judge = {} AND criterion IS NULL"
    # Of several means with no criterion, the others are of one category each.
    names = dict(reader.table(f"{sql} ORDER BY metric = 'score', metric", board.suite, board.judge)[1])
    kind = "mean" if board.metric.kind == "sound_rate" else "sound_rate"
    return Metric(names[kind], kind, None, None) if "sound_rate" in names and kind in names else None


def _mean(trials: dict[int, _Result]) -> float:
    return fmean(result.value for result in trials.values())
