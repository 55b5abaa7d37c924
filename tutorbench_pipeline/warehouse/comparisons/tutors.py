"""Two tutors on the cases they share, or two prompts on the models and cases they share."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tutorbench_pipeline.config.roles import DEFAULT_PROMPT
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.warehouse.comparisons.board import (
    FAILED_GATES,
    Board,
    Pair,
    Paired,
    metric_beside,
    metric_of,
)
from tutorbench_pipeline.warehouse.comparisons.figures import Figure, Gap, percent_of
from tutorbench_pipeline.warehouse.comparisons.notes import notes_for
from tutorbench_pipeline.warehouse.comparisons.subjects import Scope
from tutorbench_pipeline.warehouse.reader import Reader

COUNTS = ("n_expected", "n_scored", "n_absent", "n_judge_failed", "n_pending", "n_gate_failed")

Published = Mapping[str, Mapping[str, Any]]
"""Leaderboard rows by tutor."""


@dataclass(frozen=True)
class Side:
    """A tutor or a prompt. Its figure is on the shared cases, and its counts are of all its responses."""

    name: str
    figure: Figure | None
    unpaired_cases: list[str]
    """Scored on this side only, and so left out."""
    n_expected: int
    n_scored: int
    n_absent: int
    n_judge_failed: int
    n_pending: int
    n_gate_failed: int


@dataclass(frozen=True)
class CaseGap:
    case_id: str
    category: str | None
    a: float
    b: float
    points: float


@dataclass(frozen=True)
class ModelGap:
    a: str
    b: str
    a_percent: float | None
    b_percent: float | None
    difference: Gap | None
    n_cases: int


@dataclass(frozen=True)
class MetricGap:
    metric: str
    a: Figure
    b: Figure
    difference: Gap


@dataclass(frozen=True)
class TutorComparison:
    suite: str
    judge: str
    metric: str
    is_lower_better: bool
    a: Side
    b: Side
    difference: Gap | None
    """None if no case is scored on both sides."""
    n_cases: int
    cases: list[CaseGap]
    """Every shared case, those that do most for the difference first."""
    models: list[ModelGap]
    """For prompts, each model's own difference."""
    notes: list[str]
    failed_gates: Gap | None = None
    """In the share of responses that fail a gate. None if no case has its gates settled on both sides."""
    beside: MetricGap | None = None
    """The sound rate, or the total if that is the metric. None if the suite has no essential criteria."""


def compare_tutors(reader: Reader, scope: Scope, a: str, b: str) -> list[TutorComparison]:
    found = [
        compare_on(reader, board, published, (a, b), [(a, b)], [])
        for board, published in boards_in(reader, scope)
        if a in published and b in published
    ]
    if not found:
        raise InputError.at(f"{a} and {b} share no suite here. Run both on one, or change --suite.")
    return worth_showing(found)


def compare_prompts(reader: Reader, scope: Scope, names: Sequence[str]) -> list[TutorComparison]:
    """Without names, each prompt is compared with the default one."""
    tutors = reader.rows("FROM tutors WHERE kind = 'model' ORDER BY tutor")
    found = []
    for board, published in boards_in(reader, scope):
        # The board's row has the parameters that were sent in this suite.
        present = [{**it, **published[it["tutor"]]} for it in tutors if it["tutor"] in published]
        for a, b in _prompt_pairs(sorted({tutor["prompt"] for tutor in present}), names):
            if pairs := _same_model(present, a, b):
                paired = {name for pair in pairs for name in pair}
                alone = [
                    it["tutor"] for it in present if it["prompt"] in (a, b) and it["tutor"] not in paired
                ]
                notes = [f"Left out, having only one of the prompts: {', '.join(alone)}."] if alone else []
                found.append(compare_on(reader, board, published, (a, b), pairs, notes))
    if not found:
        raise InputError.at(
            f"no model has been run under {' and '.join(names) if len(names) == 2 else 'two prompts'} with "
            "the same parameters. Give a tutor both, as in `prompts: [default, short]`, and run it."
        )
    return worth_showing(found)


def boards_in(reader: Reader, scope: Scope) -> Iterator[tuple[Board, Published]]:
    metrics = {board: metric_of(reader, *board, scope.metric) for board in scope.boards(reader)}
    if scope.metric and not any(metrics.values()):
        known = [
            row[2]
            for row in reader.table("SELECT suite, judge, metric FROM metrics")[1]
            if row[:2] in metrics
        ]
        raise InputError.at(f"--metric: {unknown('metric', scope.metric, known)}")
    for (suite, judge), metric in metrics.items():
        if metric:
            rows = reader.rows("FROM leaderboard WHERE suite = {} AND judge = {}", suite, judge)
            yield Board(reader, suite, judge, metric), {row["tutor"]: row for row in rows}


def _prompt_pairs(used: Sequence[str], names: Sequence[str]) -> list[tuple[str, str]]:
    if len(names) == 2:
        return [(names[0], names[1])]
    if names or DEFAULT_PROMPT in used:
        return [(DEFAULT_PROMPT, name) for name in names or used if name != DEFAULT_PROMPT]
    return [(used[0], name) for name in used[1:]]


def _same_model(tutors: Sequence[Mapping[str, Any]], a: str, b: str) -> list[Pair]:
    """Tutors that differ in nothing but these prompts."""
    models: dict[tuple[str, ...], dict[str, list[str]]] = {}
    for tutor in tutors:
        params = sorted(json.loads(tutor["params"] or "{}").items())
        model = (tutor["provider"], tutor["model"], repr(params), tutor["revision"])
        models.setdefault(model, {}).setdefault(tutor["prompt"], []).append(tutor["tutor"])
    return [pair for it in models.values() for pair in zip(it.get(a, ()), it.get(b, ()), strict=False)]


def compare_on(
    reader: Reader, board: Board, published: Published, names: Pair, pairs: Sequence[Pair], notes: list[str]
) -> TutorComparison:
    paired = board.paired(pairs)
    gates = board.on(FAILED_GATES).paired(pairs)
    tutors_a, tutors_b = zip(*pairs, strict=True)

    def side(name: str, tutors: Sequence[str], figure: Figure | None) -> Side:
        unpaired = [case for case in board.cases_of(tutors) if not paired or case not in paired.by_case]
        counts = {count: sum(published[tutor][count] for tutor in tutors) for count in COUNTS}
        return Side(name, figure, unpaired, **counts)

    caveats = notes_for(reader, board.suite, [board.judge], {*tutors_a, *tutors_b}, with_pending=not paired)
    return TutorComparison(
        suite=board.suite,
        judge=board.judge,
        metric=board.metric.name,
        is_lower_better=board.metric.is_lower_better,
        a=side(names[0], tutors_a, paired.a if paired else None),
        b=side(names[1], tutors_b, paired.b if paired else None),
        difference=paired.gap if paired else None,
        n_cases=len(paired.by_case) if paired else 0,
        cases=_case_gaps(reader, board.suite, paired) if paired else [],
        models=[] if list(pairs) == [names] else [_model_gap(board, pair) for pair in pairs],
        notes=[*notes, *caveats],
        failed_gates=gates.gap if gates else None,
        beside=_beside(reader, board, pairs),
    )


def _beside(reader: Reader, board: Board, pairs: Sequence[Pair]) -> MetricGap | None:
    metric = metric_beside(reader, board)
    paired = board.on(metric).paired(pairs) if metric else None
    return MetricGap(metric.name, paired.a, paired.b, paired.gap) if metric and paired else None


def _case_gaps(reader: Reader, suite: str, paired: Paired) -> list[CaseGap]:
    categories = dict(reader.table("SELECT case_id, category FROM cases WHERE suite = {}", suite)[1])
    gaps = [
        CaseGap(case, categories[case], percent_of(a), percent_of(b), percent_of(b - a))
        for case, (a, b) in paired.by_case.items()
    ]
    return sorted(gaps, key=lambda gap: gap.points if paired.gap.points < 0 else -gap.points)


def _model_gap(board: Board, pair: Pair) -> ModelGap:
    paired = board.paired([pair])
    if paired is None:
        return ModelGap(*pair, None, None, None, 0)
    return ModelGap(*pair, paired.a.percent, paired.b.percent, paired.gap, len(paired.by_case))


def worth_showing(found: list[TutorComparison]) -> list[TutorComparison]:
    """A judge that has scored neither side is left out, unless its suite would go unmentioned."""
    useful = [it for it in found if it.a.n_scored or it.b.n_scored or it.b.n_gate_failed]
    suites = {it.suite for it in useful}
    return [it for it in found if it in useful or it.suite not in suites]
