"""Checks on the warehouse. None of them stops the reports: a partial result is published as partial."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

import dagster as dg

from tutorbench_pipeline.defs import metadata, names
from tutorbench_pipeline.defs.published import Published
from tutorbench_pipeline.engine.plan import make_plan
from tutorbench_pipeline.study.study import Study

_MOST_LISTED = 50


@dataclass(frozen=True)
class _Check:
    description: str
    severity: dg.AssetCheckSeverity
    findings: Callable[[Study, Published], list[str]]


def _thin_coverage(study: Study, published: Published) -> list[str]:
    all_participants = {participants.name: participants for participants in study.all_participants()}
    return [
        f"{_name(row)}: {row['n_scored']:,} of {row['n_expected']:,} scored, {row['n_absent']:,} absent, "
        f"{row['n_judge_failed']:,} judge failed, {row['n_pending']:,} pending."
        for row in published.leaderboard
        # People rate samples, which is no gap in the pipeline's work.
        if row["suite"] in all_participants and row["judge"] in all_participants[row["suite"]].judges
        if 10 * row["n_scored"] < 9 * row["n_expected"]
    ]


def _failed_verdicts(_: Study, published: Published) -> list[str]:
    return [
        f"{_name(row)}: {row['n_judge_failed']:,} replies got no usable verdict. The next run asks again."
        for row in published.leaderboard
        if row["n_judge_failed"]
    ]


def _out_of_date(study: Study, published: Published) -> list[str]:
    found = [
        f"{task.suite}, {task.partition.tutor}, trial {task.partition.trial}, "
        f"{f'scores by {task.judge}' if task.judge else 'responses'}: {'; '.join(task.reasons)}."
        for task in make_plan(study).partitions
    ]
    if published.fingerprint != study.results_hash():
        found.append("The inputs or the ledger have changed since the warehouse was published.")
    return found


def _notices(kind: str, _: Study, published: Published) -> list[str]:
    return [f"{it['suite']}: {it['message']}" for it in published.notices if it["kind"] == kind]


def _name(row: dict[str, object]) -> str:
    return f"{row['suite']}, {row['tutor']} under {row['judge']}"


_ERROR, _WARN = dg.AssetCheckSeverity.ERROR, dg.AssetCheckSeverity.WARN
_CHECKS = {
    "coverage": _Check("Each tutor has at least 90% of its responses scored.", _ERROR, _thin_coverage),
    "verdicts": _Check("Every reply that a judge was asked about got a verdict.", _ERROR, _failed_verdicts),
    "up_to_date": _Check("A run would have nothing to do.", _WARN, _out_of_date),
    "controls": _Check(
        "Each judge puts the reference reply above the generic and answer-giving ones.",
        _WARN,
        partial(_notices, "controls"),
    ),
    "own_model": _Check("No judge scores its own model.", _WARN, partial(_notices, "own_model")),
}


def specs() -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(name, asset=names.WAREHOUSE, description=check.description)
        for name, check in _CHECKS.items()
    ]


def results(
    study: Study, published: Published, selected: Collection[dg.AssetCheckKey]
) -> Iterator[dg.AssetCheckResult]:
    for name, check in _CHECKS.items():
        if dg.AssetCheckKey(names.WAREHOUSE, name) in selected:
            found = check.findings(study, published)
            more = f" And {len(found) - 1:,} more." if found[1:] else ""
            listed = {"findings": metadata.bullets(found[:_MOST_LISTED])} if found else {}
            yield dg.AssetCheckResult(
                asset_key=names.WAREHOUSE,
                check_name=name,
                passed=not found,
                severity=check.severity,
                description=found[0] + more if found else None,
                metadata={"found": len(found), **listed},
            )
