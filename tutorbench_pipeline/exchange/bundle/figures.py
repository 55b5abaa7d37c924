"""The figures that a bundle stands for, and whether a workspace gives the same."""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.warehouse.schema import tables
from tutorbench_pipeline.workspace import Workspace

Figures = Mapping[str, Sequence[Mapping[str, Any]]]
"""Rows by relation."""

_TOLERANCE = 1e-6


def read_figures(workspace: Workspace, suites: Collection[str]) -> Figures:
    """Every relation that has intervals, without its prose, which a later release may reword."""
    found = {}
    with read_warehouse(workspace, threads=1) as reader:
        for name, table in tables().items():
            columns = {it.name: it.type for it in table.columns if it.name not in ("note", "finding")}
            has_intervals = any(column.endswith("_low") for column in columns)
            if has_intervals and "suite" in columns and "published_at" not in columns:
                order = [column for column, kind in columns.items() if kind == "VARCHAR"]
                selected = ", ".join(column for column, kind in columns.items() if kind != "JSON")
                rows = reader.rows(f"SELECT {selected} FROM {name} ORDER BY {', '.join(order)}")
                found[name] = [row for row in rows if row["suite"] in suites]
    return found


def figures_json(figures: Figures) -> bytes:
    return json.dumps(figures, ensure_ascii=False).encode()


def differences(expected: Figures, found: Figures) -> list[str]:
    """The first in each relation, in words. Columns that only one release has are passed over."""
    lines = []
    for name in (name for name in expected if name in found):
        if len(expected[name]) != len(found[name]):
            lines.append(f"{name} had {len(expected[name]):,} rows, and has {len(found[name]):,}")
            continue
        unequal = (
            f"{name}.{column} of {_whose(was)} was {was[column]}, and is {now[column]}"
            for was, now in zip(expected[name], found[name], strict=True)
            for column in was
            if column in now and not _is_same(was[column], now[column])
        )
        lines += filter(None, [next(unequal, None)])
    return lines


def _whose(row: Mapping[str, Any]) -> str:
    return ", ".join(str(row[name]) for name in ("suite", "tutor", "judge") if name in row)


def _is_same(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, abs_tol=_TOLERANCE)
    return one == other
